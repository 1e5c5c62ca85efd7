"""The one filter: a search, a question, a tone, and conditions on columns."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QPushButton, QSizePolicy, QWidget

from leiju.base.language import tr
from leiju.coding.assignments import NEGATIVE, NEUTRAL, POSITIVE, TONE_NAMES
from leiju.project.filters import Filter
from leiju.reading.collection import excerpt
from leiju_app.corrections import Corrections
from leiju_app.session import Session
from leiju_app.views.filtering.conditions import Conditions
from leiju_app.widgets.actions import action, menu_button
from leiju_app.widgets.basics import RIGHT, after_typing, button, label, menu_text, named, row, tooltip
from leiju_app.widgets.chooser import Chooser
from leiju_app.widgets.icons import ThemedIcon

MOST_CHIPS = 3  # further conditions are changed through the menu
CHIP_WIDTH, WIDEST_LIST = 215, 700
SEARCH_PAUSE = 150  # milliseconds


class FilterBar(QWidget):
    def __init__(self, session: Session, corrections: Corrections) -> None:
        super().__init__()
        self._session, self._new_rule = session, corrections.codebook.new_rule
        self._searched = ""
        self.conditions = Conditions(session, self)
        self.search = named(
            QLineEdit(clearButtonEnabled=True, placeholderText=tr("Find in the text")), tr("Find in the text")
        )
        self.search.setToolTip(
            tooltip(tr('All words must occur. Use OR, NOT, "exact phrase", star* and file:name.'))
        )
        self.search.setFixedWidth(250)
        ThemedIcon(
            self.search.addAction(self.windowIcon(), QLineEdit.ActionPosition.LeadingPosition), "search"
        )
        self.by_meaning = QCheckBox(tr("By meaning"))
        self.by_meaning.setToolTip(tooltip(tr("Also finds what says the same in other words.")))
        self.question = Chooser(tr("Question"), letters=14)
        tones = {tone: tr(TONE_NAMES[tone]).capitalize() for tone in (NEGATIVE, POSITIVE, NEUTRAL)}
        self.tone = Chooser(tr("Tone"), {None: tr("Any tone")} | tones)
        self.columns = QMenu(self)
        self._add = menu_button(tr("Filter"), "filter", self.columns)
        self.chips = [button("", partial(self._change, place), "chip") for place in range(MOST_CHIPS)]
        self.clear = button(tr("Clear"), partial(session.change_filter, Filter()), "link")
        self.make_rule = button(tr("Make this search a topic"), self._new_rule.trigger, "link")
        self.tally = label(kind="muted")
        self.tally.setAlignment(RIGHT)
        self.tally.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        parts = self.search, self.by_meaning, self.question, self.tone, self._add, *self.chips, self.clear
        self.setLayout(row(*parts, self.make_rule, self.tally, margin=(8, 0, 12, 6), grow=self.tally))
        self.setMinimumWidth(600)  # so that many conditions never widen the window
        self._pause = after_typing(self, self._search)
        self._pause.setInterval(SEARCH_PAUSE)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._search)
        self.search.returnPressed.connect(session.selection.list_wanted)
        self.by_meaning.toggled.connect(lambda on: self._ask(by_meaning=on))
        self.question.currentIndexChanged.connect(lambda: self._ask(question=self.question.value))
        self.tone.currentIndexChanged.connect(lambda: self._ask(tone=self.tone.value))
        self.columns.aboutToShow.connect(self._list_columns)
        session.scope_changed.connect(self._follow)
        self._follow()

    def _ask(self, **changes: Any) -> None:
        self._session.change_filter(replace(self._session.filter, **changes))

    def _search(self) -> None:
        self._pause.stop()
        self._searched = self.search.text().strip()
        self._ask(search=self._searched)

    def _list_columns(self) -> None:
        self.columns.clear()
        if collection := self._session.collection:
            for column in collection.attributes:
                title = menu_text(excerpt(collection.title_of(column), 60))
                self.columns.addAction(action(self.columns, title, partial(self._open, column, self._add)))

    def _change(self, place: int) -> None:
        if conditions := self._session.filter.conditions[place:]:
            self._open(conditions[0].column, self.chips[place])

    def _open(self, column: str, under: QWidget) -> None:
        self.conditions.open(column, under.mapToGlobal(QPoint(0, under.height() + 2)))

    def _follow(self) -> None:
        scope, wanted = self._session.scope, self._session.filter
        collection = scope and scope.state.collection
        self.setEnabled(scope is not None)
        with (
            QSignalBlocker(self.search),
            QSignalBlocker(self.by_meaning),
            QSignalBlocker(self.tone),
            QSignalBlocker(self.question),
        ):
            if wanted.search != self._searched:  # by something other than typing
                self._searched = wanted.search
                self.search.setText(wanted.search)
            self.by_meaning.setChecked(wanted.by_meaning)
            self.tone.choose(wanted.tone)
            several = scope and scope.state.has_several_questions
            questions = collection.text_columns if collection and several else []
            self.question.offer({None: tr("All questions")} | dict(enumerate(questions)))
            self.question.choose(wanted.question)
        self.question.view().setMinimumWidth(min(self.question.view().sizeHintForColumn(0) + 30, WIDEST_LIST))
        self.question.setVisible(bool(questions))
        self.tone.setVisible(bool(scope and scope.state.has_tone))
        self._add.setVisible(bool(collection and collection.attributes))
        self.clear.setVisible(bool(wanted))
        self.make_rule.setVisible(self._new_rule.isEnabled())
        for place, chip in enumerate(self.chips):
            self._label_chip(
                chip, Filter(wanted.conditions[place : place + 1]).describe(collection) if collection else ""
            )
        template = tr("{count:,} of {total:,} documents")
        self.tally.setText(
            template.format(count=scope.n_documents, total=len(scope.found)) if scope and wanted else ""
        )
        self.tally.setToolTip(tooltip(scope.description if scope else ""))

    def _label_chip(self, chip: QPushButton, text: str) -> None:
        chip.setVisible(bool(text))
        chip.setText(menu_text(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, CHIP_WIDTH)))
        chip.setToolTip(tooltip(text))
