"""Topics against an attribute, as a chart and a table. A click on a count opens its documents."""

from functools import partial

from PySide6.QtCore import QModelIndex

from leiju.base.language import tr
from leiju.base.progress import Progress
from leiju.exporting.breakdown import charts
from leiju.exporting.breakdown.attributes import NUMBERS, Attribute, attributes, numbers_of
from leiju.exporting.breakdown.defaults import is_rating, most_useful
from leiju.exporting.breakdown.groups import Groups, group
from leiju.exporting.breakdown.ratings import Ratings
from leiju.exporting.breakdown.sections import Section
from leiju.exporting.breakdown.shares import Breakdown
from leiju.exporting.wording import COUNTED, join_sentences, marks_note
from leiju.project.filters import Scope
from leiju.reading.collection import Collection
from leiju_app.base_view import View
from leiju_app.exporting.chart import BreakdownChart
from leiju_app.exporting.counts_table import FIRST_GROUP, CountsTable
from leiju_app.session import Session
from leiju_app.widgets.basics import button, column, label, row, splitter
from leiju_app.widgets.chooser import Chooser

SHARES, COUNTS, MEAN = "shares", "counts", "mean"
MOST_LINES = 8


class BreakdownView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._collection: Collection | None = None
        self._groups: dict[Attribute, Groups] = {}
        self._drawn_topics: list[int] = []  # that the user picked; without any, the notable ones are drawn
        self.attribute = Chooser(tr("Attribute"))
        self.attribute.setMaximumWidth(220)
        self.measure = Chooser(tr("What the chart shows"))
        self.counted = Chooser(tr("What is counted"), {tone: tr(title) for tone, title in COUNTED.items()})
        self.chart, self.table = BreakdownChart(), CountsTable()
        self.caption, self.note = label(kind="muted", wrap=True), label(kind="muted", wrap=True)
        halves = splitter({self.chart: 460, self.table: 540}, upright=True)
        links = (
            button(tr("Copy table"), self._copy, "link"),
            button(tr("Save figure…"), self.chart.ask_to_save, "link"),
        )
        choices = row(
            label(tr("Topics by")),
            self.attribute,
            self.measure,
            self.counted,
            self.caption,
            margin=(10, 8, 10, 8),
            grow=self.caption,
        )
        foot = row(self.note, *links, margin=(10, 4, 10, 4), grow=self.note)
        self.content.setLayout(column(choices, halves, foot, spacing=0, grow=halves))
        self.attribute.activated.connect(self._offer_measures)
        for changed in (
            session.scope_changed,
            self.attribute.activated,
            self.measure.activated,
            self.counted.activated,
        ):
            changed.connect(self.invalidate)
        session.selection.narrowed.connect(self._follow_topics)
        self.chart.chosen.connect(self._open)
        self.table.selectionModel().selectionChanged.connect(self._draw_selected)
        for chosen in (self.table.clicked, self.table.activated):
            chosen.connect(self._open_cell)

    def refresh(self) -> None:
        self.worker.cancel()
        scope = self.session.scope
        if scope is None:
            self._collection = self.table.shown = None
            self.say(tr("Open a table or a folder to compare its topics by column, month or subfolder."))
        elif scope.state.collection is not self._collection:
            self.worker.start(
                lambda _: (attributes(scope.state), most_useful(scope)), partial(self._offer, scope)
            )
        elif not self.attribute.count():
            self.say(tr("These documents have no column to compare the topics by."))
        elif not scope.n_documents:
            self.say(tr("No document passes the filter."))
        else:
            self._count(scope)

    def _offer(self, scope: Scope, found: tuple[list[Attribute], Attribute | None]) -> None:
        self._collection, self._groups, self._drawn_topics = scope.state.collection, {}, []
        self.attribute.offer({each: each.title for each in found[0]}, found[1])
        self._offer_measures()
        self.refresh()

    def _offer_measures(self) -> None:
        attribute, state = self.attribute.value, self.session.state
        measures = {SHARES: tr("Percentages"), COUNTS: tr("Counts")}
        self.measure.offer(measures | ({MEAN: tr("Mean")} if attribute and attribute.kind == NUMBERS else {}))
        if state and attribute and is_rating(state, attribute):
            self.measure.choose(MEAN)

    def _count(self, scope: Scope) -> None:
        attribute, groups, means = self.attribute.value, self._groups, self.measure.value == MEAN
        by_tone = scope.state.has_tone and scope.filter.tone is None and not means
        self.counted.setVisible(by_tone)
        tone = self.counted.value if by_tone else None

        def count(progress: Progress) -> Breakdown | Ratings:
            section = Section.of(scope)
            if means:
                return Ratings.of(section, attribute.title, numbers_of(scope.state, attribute.column))
            if attribute not in groups:
                groups[attribute] = group(scope.state, attribute, progress)
            breakdown = Breakdown.of(section, groups[attribute], tone)
            breakdown.marks, breakdown.tone_counts  # noqa: B018 (worked out here, and not on the thread that draws)
            return breakdown

        self.worker.start(count, self._show)

    def _show(self, shown: Breakdown | Ratings) -> None:
        self.table.show_counts(shown)
        hint = tr("Select topics' names to chart them.") if isinstance(shown, Breakdown) else ""
        self.note.setText(join_sentences([marks_note(), hint]))
        self._draw()
        self.say("")

    def _draw_selected(self) -> None:
        places = [each.row() for each in self.table.selectionModel().selectedIndexes() if not each.column()]
        if places and self.table.shown:
            ids = list(self.table.shown.topics)
            self._drawn_topics = [ids[self.table.rows.items[place]] for place in places]
            self._draw()

    def _follow_topics(self) -> None:
        if topics := self.session.selection.topics:
            self._drawn_topics = list(topics)
            self._draw()

    def _draw(self) -> None:
        shown, drawing = self.table.shown, None
        if isinstance(shown, Ratings) and shown.topics:
            drawing = partial(charts.rating_bars, shown)
        elif isinstance(shown, Breakdown):
            ids, in_time = list(shown.topics), len(shown.groups.times) > 2
            picked = [ids.index(topic) for topic in self._drawn_topics if topic in shown.topics]
            most, usual = (MOST_LINES, charts.LINES) if in_time else (charts.PANELS, charts.PANELS)
            rows = picked[-most:] or shown.notable(usual)
            draw = charts.trend_lines if in_time else charts.group_bars
            drawing = partial(draw, shown, rows, shares=self.measure.value == SHARES) if rows else None
        self.chart.show_drawing(drawing)
        self.caption.setText(self.chart.accessibleDescription())

    def _copy(self) -> None:
        self.table.copy()
        self.session.announced.emit(tr("The table is on the clipboard."))

    def _open_cell(self, index: QModelIndex) -> None:
        if index.column():
            self._open(int(self.table.rows.items[index.row()]), index.column() - FIRST_GROUP)

    def _open(self, at: int, place: int) -> None:
        """A `place` below 0 stands for all groups."""
        if shown := self.table.shown:
            parts = [list(shown.topics.values())[at]]
            if isinstance(shown, Breakdown):
                if shown.tone is not None:
                    parts.append(tr(COUNTED[shown.tone]))
                if place >= 0:
                    parts.append(shown.groups.names[place])
                documents = shown.documents(at, place if place >= 0 else None)
            else:
                documents = shown.documents(at)
            topic = list(shown.topics)[at]
            self.session.selection.pick([])
            self.session.selection.select_subset(" · ".join(parts), documents, (topic,) * (topic >= 0))
