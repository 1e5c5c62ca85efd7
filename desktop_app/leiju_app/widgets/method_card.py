"""A method in words: what it does, where it was published and how it was set."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from leiju.base.language import tr
from leiju.base.parameters import Parameter, Value
from leiju.methods.catalogue import METHODS
from leiju.methods.method import Method
from leiju.methods.parameters import LIMITS
from leiju.methods.variant import VARIANT, reconstruction, variant
from leiju.settings import Settings
from leiju_app.widgets.basics import RIGHT, button, column, label, pane, row, tooltip
from leiju_app.widgets.rich import unbroken

FORMULAS: dict[Value, str] = {
    "distance-sum": "Σ d(x, c)",
    "addc": "(1/K) Σ (1/n) Σ d(x, c)",
    "sse": "Σ |x − c|²",
    "cosine": "d = 1 − cos(x, c)",
    "euclidean": "d = |x − c|",
    "normalised-euclidean": "d = |x − c| / √m",
    "minkowski": "d = (Σ |x − c|ᵖ)^(1/p)",
}


class MethodWords(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines = [label(kind=kind, wrap=True, selectable=True) for kind in ("", "", "muted")]
        self.setLayout(column(*self.lines, spacing=3))

    def show_method(self, method: Method) -> None:
        for line, text in zip(self.lines, (method.summary, method.rule, method.paper), strict=True):
            line.setText(tr(text))
            line.setVisible(bool(text))


class MethodCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.variant = label(kind="title"), label(kind="muted")
        self.status, self.words, self.parameters = label(), MethodWords(), label(kind="muted", wrap=True)
        self._shown: tuple[Settings, str] | None = None
        longest = self.fontMetrics().size(0, _status(0.000123456, 1_000_000))
        self.status.setFixedSize(longest)  # or each new figure would lay the window out again
        self.variant.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.status.setAlignment(RIGHT)
        self.more = button(tr("How it works"), self._toggle, "link")
        heading = row(self.title, self.more, self.variant, self.status, spacing=12, grow=self.variant)
        self.form = label(kind="muted", wrap=True)
        self.details = pane(column(self.words, self.parameters, spacing=3))
        self.details.hide()
        self.setLayout(column(heading, self.form, self.details, spacing=3))

    def _toggle(self) -> None:
        self.details.setVisible(self.details.isHidden())
        self.more.setText(tr("How it works") if self.details.isHidden() else tr("Hide"))

    def show_best(self, fitness: float, evaluations: int) -> None:
        self.status.setText(_status(fitness, evaluations))

    def show_settings(self, settings: Settings, polished: str = "") -> None:
        """`polished` says what the polish changed, if these settings have run."""
        if (settings, polished) == self._shown:
            return
        self._shown = settings, polished
        method, values = METHODS[settings.method], settings.values
        self.title.setText(tr(method.title))
        verdict = variant(method, values)
        self.variant.setText(VARIANT.in_words(verdict.code))
        self.variant.setToolTip(tooltip(str(verdict)))
        self.form.setText(" ".join(filter(None, [str(reconstruction(method) or ""), polished])))
        self.form.setVisible(bool(self.form.text()))
        self.words.show_method(method)
        shown = [each for each in method.parameters if each not in LIMITS or each.name in settings.changes]
        shown = list(filter(values.applies, shown))
        pairs = [f"{tr(each.label)}: {_written(each, values[each])}" for each in shown]
        self.parameters.setText("    ".join(map(unbroken, pairs)))
        helps = (f"{tr(each.label)}: {tr(each.help)}" for each in shown)
        self.parameters.setToolTip(tooltip("\n".join(helps)))


def _status(fitness: float, evaluations: int) -> str:
    template = tr("Best {fitness:.6g} after {evaluations:,} evaluations")
    return template.format(fitness=fitness, evaluations=evaluations)


def _written(parameter: Parameter, value: Value) -> str:
    return ", ".join(filter(None, [parameter.in_words(value), FORMULAS.get(value)]))
