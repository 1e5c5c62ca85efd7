"""The scores and the confusion matrix of the topics as they are now, corrections included."""

import textwrap

from PySide6.QtWidgets import QSplitter, QWidget

from desktop_app.compare.displays import SheetTable
from desktop_app.plots.view import View
from desktop_app.session import Session
from desktop_app.widgets.basics import column, label, row
from desktop_app.widgets.empty import EmptyState
from desktop_app.workers import Worker
from engine.base.language import tr
from engine.base.sheets import Sheet
from engine.evaluation.agreement import Confusion
from engine.evaluation.scores import HIGHER, LOWER, SCORES, score
from engine.experiments.tables import confusion_table
from engine.methods.parameters import DISTANCE
from engine.project.state import State


class CurrentScores(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._worker = Worker(session.jobs, self, quiet=True)
        self.scores = SheetTable(tr("Scores"), sortable=False)
        self.confusion = SheetTable(tr("Confusion matrix"), sortable=False)
        self.no_classes = EmptyState(self.confusion)
        halves = QSplitter(childrenCollapsible=False)
        for title, part in ((tr("Scores"), self.scores), (tr("Confusion matrix"), self.no_classes)):
            half = QWidget()
            half.setLayout(column(label(title, "heading"), part))
            halves.addWidget(half)
        halves.setSizes([380, 900])
        self.setLayout(row(halves))
        session.topics_changed.connect(self.invalidate)

    def refresh(self) -> None:
        if state := self.session.state:
            self._worker.start(lambda _: _sheets(state), self._show)

    def _show(self, sheets: tuple[Sheet, Sheet | None]) -> None:
        scores, confusion = sheets
        self.scores.show_sheet(scores)
        if confusion:
            self.confusion.show_sheet(confusion)
        advice = tr("To score against known classes, choose a class column or the subfolders under Source.")
        self.no_classes.say("" if confusion else advice)


def _sheets(state: State) -> tuple[Sheet, Sheet | None]:
    result = state.result
    distance = str(result.settings.values.by_name.get(DISTANCE.name, DISTANCE.default))
    scores = score(result.features, state.labels, result.collection.classes, distance)
    words = {HIGHER: tr("higher"), LOWER: tr("lower")}
    rows = [
        (tr(each.title), scores[name], words.get(each.better))
        for name, each in SCORES.items()
        if name in scores
    ]
    confusion = Confusion.of(state.labels, result.collection.classes)
    # Narrow columns keep the diagonal in sight.
    names = {
        topic: textwrap.fill(name, 10, max_lines=3, placeholder="…") for topic, name in state.names.items()
    }
    matrix = confusion_table(confusion, names) if confusion else None
    return Sheet("", [tr("Score"), tr("Value"), tr("Better if")], rows), matrix
