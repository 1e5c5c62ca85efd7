"""A method in words: what it does, where it was published and how it was set."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop_app.widgets.basics import column, label, row, tooltip
from desktop_app.widgets.table import RIGHT
from engine.base.language import mark, tr
from engine.base.parameters import Value
from engine.methods.catalogue import METHODS
from engine.methods.parameters import LIMITS
from engine.methods.variant import variant
from engine.settings import Settings

VARIANTS = {
    "as-published": mark("As published"),
    "repaired": mark("Repaired form"),
    "changed": mark("Differs from the paper"),
    "own-method": mark("Leiju's own method"),
}
FORMULAS: dict[Value, str] = {
    "distance-sum": "Σ d(x, c)",
    "addc": "(1/K) Σ (1/n) Σ d(x, c)",
    "sse": "Σ |x − c|²",
    "cosine": "d = 1 − cos(x, c)",
    "euclidean": "d = |x − c|",
}


class MethodCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.variant = label(kind="title"), label(kind="muted")
        self.status, self.summary = label(), label(wrap=True)
        self.paper, self.parameters = label(kind="muted", wrap=True), label(kind="muted", wrap=True)
        self._settings: Settings | None = None
        line = self.fontMetrics().height()
        self.status.setFixedSize(14 * line, line)  # or each new figure would lay the window out again
        self.variant.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.status.setAlignment(RIGHT)
        self.paper.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        heading = row(self.title, self.variant, self.status, spacing=12)
        heading.setStretch(1, 1)
        self.setLayout(column(heading, self.summary, self.paper, self.parameters, spacing=3))

    def show_settings(self, settings: Settings) -> None:
        if settings is self._settings:
            return
        self._settings = settings
        method, values = METHODS[settings.method], settings.values
        self.title.setText(tr(method.title))
        verdict = variant(method, values)
        self.variant.setText(tr(VARIANTS[verdict.code]))
        self.variant.setToolTip(tooltip(str(verdict)))
        self.summary.setText(tr(method.summary))
        self.paper.setText(tr(method.paper))
        self.paper.setVisible(bool(method.paper))
        shown = [each for each in method.parameters if each not in LIMITS or each.name in settings.changes]
        pairs = [f"{tr(each.label)}: {_written(values[each])}" for each in shown]
        pairs = [re.sub("(?<=[一-鿿])", "\N{WORD JOINER}", pair) for pair in pairs]  # Chinese wraps anywhere
        self.parameters.setText("    ".join(pair.replace(" ", "\N{NO-BREAK SPACE}") for pair in pairs))
        helps = (f"{tr(each.label)}: {tr(each.help)}" for each in shown)
        self.parameters.setToolTip(tooltip("\n".join(helps)))


def _written(value: Value) -> str:
    if isinstance(value, bool):
        return tr("on") if value else tr("off")
    if value in FORMULAS:
        return f"{tr(str(value))}, {FORMULAS[value]}"
    return f"{value:g}" if isinstance(value, float) else tr(str(value))
