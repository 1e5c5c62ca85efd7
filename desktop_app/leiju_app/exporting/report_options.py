"""The report's title, columns and quotes. Each change is kept in the project at once."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from leiju.base.language import tr
from leiju.base.progress import Progress
from leiju.coding.assignments import TONE_NAMES
from leiju.exporting.breakdown.defaults import default_columns
from leiju.exporting.breakdown.sections import sections
from leiju.exporting.privacy.people import Masker
from leiju.exporting.report.contents import default_title
from leiju.exporting.report.topic_quotes import quotes_by_topic
from leiju.project.filters import Scope
from leiju.project.project import Project
from leiju.reading.collection import excerpt
from leiju_app.session import Session
from leiju_app.widgets.basics import STRETCH, button, column, label, named, row
from leiju_app.widgets.table import Column, Table
from leiju_app.workers import Worker

COLUMN_NAME = Qt.ItemDataRole.UserRole


class QuoteRow(NamedTuple):
    document: int
    passage: int | None  # None for a vetoed document
    topic: str
    tone: str
    status: str
    text: str


class ReportDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget, export: Callable[[str], None]) -> None:
        """`export` asks where to save a file with a given suffix."""
        super().__init__(parent)
        self.setWindowTitle(tr("Report options"))
        self._session, self._worker = session, Worker(session.jobs, self, quiet=True)
        self.rows: list[QuoteRow] = []
        self.title = named(QLineEdit(), tr("Title"))
        self.columns = named(QListWidget(), tr("Compare the topics by"))
        self.columns.setMaximumWidth(230)
        self.sources = QCheckBox(tr("Name the quoted documents and the skipped files"))
        self.quotes = Table(tr("Quotes"), sortable=False)
        self.quotes.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.quotes.horizontalHeader().setStretchLastSection(True)
        self.whole = label(wrap=True, selectable=True)
        self.whole.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.pin = button(tr("Pin"), lambda: self._decide(lambda project, at: project.pin_quote(*at[:2])))
        self.veto = button(
            tr("Veto"), lambda: self._decide(lambda project, at: project.veto_quote(at.document))
        )
        self.release = button(
            tr("Release"), lambda: self._decide(lambda project, at: project.release_quote(at.document))
        )
        self._lay_out(export)
        self.title.editingFinished.connect(self._keep_title)
        self.columns.itemChanged.connect(self._keep_columns)
        self.sources.clicked.connect(lambda shown: self._keep(show_sources=shown))
        self.quotes.selectionModel().selectionChanged.connect(self._follow_selection)
        session.scope_changed.connect(self._refresh)

    def _lay_out(self, export: Callable[[str], None]) -> None:
        def save(suffix: str) -> None:
            self._keep_title()
            export(suffix)

        caution = label(tr("The values of a ticked column appear in the report."), "muted", wrap=True)
        caution.setMaximumWidth(self.columns.maximumWidth())
        left = column(label(tr("Compare the topics by"), "heading"), self.columns, caution)
        hint = label(
            tr("A pinned quote always appears. A vetoed one gives way to the next best."), "muted", wrap=True
        )
        decisions = row(self.pin, self.veto, self.release, hint, grow=hint)
        right = column(label(tr("Quotes"), "heading"), self.quotes, self.whole, decisions, grow=self.quotes)
        middle = row(left, right, spacing=16, grow=right)
        saving = (
            button(tr("Save as web page…"), lambda: save(".html")),
            button(tr("Save for Word…"), lambda: save(".docx"), "primary"),
        )
        foot = row(self.sources, STRETCH, *saving, button(tr("Close"), self.close))
        self.setLayout(
            column(row(label(tr("Title")), self.title), middle, foot, margin=16, spacing=12, grow=middle)
        )
        self.resize(1040, 600)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._keep_title()
        super().hideEvent(event)

    def _refresh(self) -> None:
        if (scope := self._session.scope) is None:
            self.hide()
        elif self.isVisible():
            choices = scope.state.report
            if not self.title.isModified():
                self.title.setText(choices.title)
            self.title.setPlaceholderText(default_title(scope.state))
            self.sources.setChecked(choices.show_sources)
            self._worker.start(
                lambda progress: (scope, default_columns(scope.state), _quote_rows(scope, progress)),
                self._show,
            )

    def _show(self, found: tuple[Scope, list[str], list[QuoteRow]]) -> None:
        scope, defaults, rows = found
        collection, ticked = scope.state.collection, scope.state.report.columns
        names = [
            name
            for name in collection.attributes
            if name not in collection.hidden_columns or name in (ticked or ())
        ]
        with QSignalBlocker(self.columns):
            if names != [item.data(COLUMN_NAME) for item in self._items()]:
                self.columns.clear()
                for name in names:
                    QListWidgetItem(collection.title_of(name), self.columns).setData(COLUMN_NAME, name)
            for name, item in zip(names, self._items(), strict=True):
                shown = name in (defaults if ticked is None else ticked)
                item.setCheckState(Qt.CheckState.Checked if shown else Qt.CheckState.Unchecked)
        self.rows = rows
        place = self.quotes.currentIndex().row()
        scrolled = self.quotes.verticalScrollBar().value()
        titles = {"topic": tr("Topic"), "tone": tr("Tone"), "status": tr("Status"), "text": tr("Quote")}
        if not self.quotes.fill(
            [Column(title, partial(_field, rows, name)) for name, title in titles.items()], len(rows)
        ):
            self.quotes.set_widths([160, 76, 76])
        self.quotes.setColumnHidden(1, not scope.state.has_tone)
        self.quotes.verticalScrollBar().setValue(scrolled)
        self.quotes.selectRow(min(max(place, 0), len(rows) - 1))
        self._follow_selection()

    def _items(self) -> list[QListWidgetItem]:
        return [self.columns.item(at) for at in range(self.columns.count())]

    def _selected(self) -> QuoteRow | None:
        return next((self.rows[at] for at in self.quotes.selected_items()), None)

    def _follow_selection(self) -> None:
        chosen = self._selected()
        self.whole.setText(chosen.text if chosen else "")
        self.pin.setEnabled(bool(chosen and not chosen.status))
        self.veto.setEnabled(bool(chosen and chosen.passage is not None))
        self.release.setEnabled(bool(chosen and chosen.status))

    def _decide(self, decision: Callable[[Project, QuoteRow], None]) -> None:
        if chosen := self._selected():
            self._session.edit(lambda project, _: decision(project, chosen))

    def _keep_title(self) -> None:
        if self.title.isModified():
            self.title.setModified(False)
            self._keep(title=self.title.text())

    def _keep_columns(self) -> None:
        self._keep(
            columns=[
                item.data(COLUMN_NAME) for item in self._items() if item.checkState() == Qt.CheckState.Checked
            ]
        )

    def _keep(self, **choices: Any) -> None:
        self._session.edit(lambda project, _: project.set_report(**choices))


def _quote_rows(scope: Scope, progress: Progress) -> list[QuoteRow]:
    """What the report would quote now, and then what is vetoed."""
    state, rows, hide = scope.state, [], Masker(scope.state.collection)
    for section in sections(scope):
        for topic, quotes in quotes_by_topic(section, progress).items():
            for each in quotes:
                shown = tr(TONE_NAMES[each.tone]), tr("pinned") * each.pinned, hide(each.text, each.document)
                rows.append(QuoteRow(each.document, each.passage, state.names[topic], *shown))
    texts = state.collection.texts
    return rows + [
        QuoteRow(each, None, "", "", tr("vetoed"), excerpt(texts[each])) for each in state.report.vetoed
    ]


def _field(rows: list[QuoteRow], name: str, at: int) -> str:
    return getattr(rows[at], name)
