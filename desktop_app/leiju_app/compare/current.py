"""The scores and the confusion matrix of the topics as they are now, corrections included."""

import textwrap

from leiju.base.language import tr
from leiju.base.sheets import Sheet
from leiju.evaluation.agreement import Confusion
from leiju.evaluation.scores import HIGHER, LOWER, SCORES, score
from leiju.experiments.tables import confusion_table
from leiju.project.state import State
from leiju_app.base_view import View
from leiju_app.compare.displays import SheetTable
from leiju_app.session import Session
from leiju_app.widgets.basics import column, label, pane, row, splitter
from leiju_app.widgets.empty import EmptyState


class CurrentScores(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.scores = SheetTable(tr("Scores"), sortable=False)
        self.confusion = SheetTable(tr("Confusion matrix"), sortable=False)
        self.no_classes = EmptyState(self.confusion)
        scores = pane(column(label(tr("Scores"), "heading"), self.scores))
        confusion = pane(column(label(tr("Confusion matrix"), "heading"), self.no_classes))
        self.content.setLayout(row(splitter({scores: 380, confusion: 900})))
        session.topics_changed.connect(self.invalidate)

    def refresh(self) -> None:
        if state := self.session.state:
            self.worker.start(lambda _: _sheets(state), self._show)

    def _show(self, sheets: tuple[Sheet, Sheet | None]) -> None:
        scores, confusion = sheets
        self.scores.show_sheet(scores)
        margin = 2 * self.fontMetrics().height()  # for the frame and a scroll bar
        self.scores.setMinimumWidth(self.scores.horizontalHeader().length() + margin)
        if confusion:
            self.confusion.show_sheet(confusion)
        advice = tr("To score against known classes, choose a class column or the subfolders under Source.")
        self.no_classes.say("" if confusion else advice)


def _sheets(state: State) -> tuple[Sheet, Sheet | None]:
    scores = score(state.document_features, state.labels, state.collection.classes, state.settings.distance)
    words = {HIGHER: tr("higher"), LOWER: tr("lower")}
    rows = [
        (tr(each.title), scores[name], words.get(each.better))
        for name, each in SCORES.items()
        if name in scores
    ]
    confusion = Confusion.of(state.labels, state.collection.classes)
    # Narrow columns keep the diagonal in sight.
    names = {
        topic: textwrap.fill(name, 10, max_lines=3, placeholder="…") for topic, name in state.names.items()
    }
    matrix = confusion_table(confusion, names) if confusion else None
    return Sheet("", [tr("Score"), tr("Value"), tr("Better if")], rows), matrix
