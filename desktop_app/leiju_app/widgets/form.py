"""A form made from parameter declarations."""

from collections.abc import Iterable, Mapping
from functools import partial

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from leiju.base.language import tr
from leiju.base.parameters import Parameter, Value, Values
from leiju_app.widgets.basics import label, tooltip
from leiju_app.widgets.chooser import Chooser

WIDEST = 2**31 - 1


class ParameterForm(QWidget):
    """`changes` holds what departs from the preset, and is always valid."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.changes: dict[str, Value] = {}
        self.editors: dict[str, QWidget] = {}
        self._preset = "default"
        self._parameters: tuple[Parameter, ...] = ()
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setHorizontalSpacing(16)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def show_parameters(
        self,
        parameters: Iterable[Parameter],
        preset: str = "default",
        changes: Mapping[str, Value] | None = None,
    ) -> None:
        """Changes to other parameters than these are left out."""
        while self._form.rowCount():
            self._form.removeRow(0)
        self._preset, self.changes, self.editors = preset, {}, {}
        self._parameters = tuple(parameters)
        for parameter in self._parameters:
            if changes and parameter.name in changes:
                self.changes[parameter.name] = changes[parameter.name]
            editor = self._editor(parameter, self.changes.get(parameter.name, parameter.preset(preset)))
            editor.setParent(self)
            editor.ensurePolished()
            editor.setAccessibleName(tr(parameter.label))
            editor.setAccessibleDescription(tr(parameter.help))
            editor.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            caption = label(tr(parameter.label))
            caption.setMinimumHeight(min(editor.sizeHint().height(), editor.maximumHeight()))  # to be level
            for widget in (caption, editor):
                widget.setToolTip(tooltip(tr(parameter.help)))
            self._form.addRow(caption, editor)
            self.editors[parameter.name] = editor
        self._disable_inapplicable()

    def _editor(self, parameter: Parameter, value: Value) -> QWidget:
        take = partial(self._take, parameter)
        if isinstance(value, bool):
            box = QCheckBox()
            box.setChecked(value)
            box.toggled.connect(take)
            return box
        if parameter.choices:
            choice = Chooser(
                tr(parameter.label), {each: parameter.in_words(each) for each in parameter.choices}
            )
            choice.choose(value)
            choice.currentIndexChanged.connect(lambda: take(choice.value))
            return choice
        if isinstance(value, str):
            line = QLineEdit(value)
            line.setValidator(QRegularExpressionValidator(QRegularExpression(parameter.pattern), line))
            line.textChanged.connect(lambda text: line.hasAcceptableInput() and take(text))
            return line
        low, high = parameter.limits or (-WIDEST, WIDEST)
        number = QSpinBox() if isinstance(parameter.default, int) else _Decimal()
        kind = type(parameter.default)
        number.setRange(kind(max(low, -WIDEST)), kind(min(high, WIDEST)))
        number.setValue(kind(value))
        number.valueChanged.connect(take)
        return number

    def _take(self, parameter: Parameter, given: Value) -> None:
        self.changes[parameter.name] = parameter.parse(given)
        if self.changes[parameter.name] == parameter.preset(self._preset):
            del self.changes[parameter.name]
        self._disable_inapplicable()
        self.changed.emit()

    def _disable_inapplicable(self) -> None:
        values = Values.of(self._parameters, self._preset, self.changes)
        for parameter in self._parameters:
            editor = self.editors[parameter.name]
            for widget in (editor, self._form.labelForField(editor)):
                widget.setEnabled(values.applies(parameter))


class _Decimal(QDoubleSpinBox):
    """Holds a tolerance such as 0.000001, yet shows 0.72 without trailing zeros."""

    def __init__(self) -> None:
        super().__init__(decimals=9, stepType=QDoubleSpinBox.StepType.AdaptiveDecimalStepType)

    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value).rstrip("0").rstrip(self.locale().decimalPoint())
