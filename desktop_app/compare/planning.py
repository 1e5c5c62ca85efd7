"""The dialog that sets up an experiment."""

from dataclasses import replace

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QMenu,
    QPushButton,
    QScrollArea,
    QWidget,
)

from desktop_app.widgets.basics import STRETCH, button, column, label, row
from desktop_app.widgets.form import ParameterForm
from engine.base.language import mark, tr
from engine.base.messages import LeijuError
from engine.base.parameters import Parameter
from engine.experiments.papers import SET_UPS
from engine.experiments.plan import (
    DATA_PARAMETERS,
    RUNS,
    SAMPLE,
    SCORE,
    K,
    Plan,
    method_of,
    parameters_of,
    split_list,
)
from engine.features.parameters import FEATURE_PARAMETERS
from engine.methods.catalogue import METHODS
from engine.methods.parameters import DISTANCE, EVALUATIONS, FITNESS, ITERATIONS, POPULATION
from engine.settings import PRESET, SEED

WHOLE = (PRESET, RUNS, replace(SEED, label=mark("First seed")), SCORE)
FOR_ALL = mark("Gives every method the same value in place of its own.")
# Methods differ in these, so each has a value that leaves them their own.
OVERRIDES: tuple[Parameter, ...] = (
    *(
        replace(each, default=0, paper=None, limits=(0, 1_000_000), help=FOR_ALL)
        for each in (ITERATIONS, POPULATION)
    ),
    *(
        replace(each, default="own", paper=None, choices=(mark("own"), *each.choices), help=FOR_ALL)
        for each in (FITNESS, DISTANCE)
    ),
)
SHARED = (K, EVALUATIONS, *OVERRIDES, *DATA_PARAMETERS, *FEATURE_PARAMETERS)
ZERO_MEANS = {
    K.name: mark("As many as the known classes"),
    EVALUATIONS.name: mark("No limit"),
    SAMPLE.name: mark("All documents"),
    **dict.fromkeys((ITERATIONS.name, POPULATION.name), mark("Each method's own")),
}


class PlanDialog(QDialog):
    """`plan` is always valid; the sweep and the classes join it when the dialog is accepted."""

    def __init__(self, plan: Plan, parent: QWidget) -> None:
        super().__init__(parent, windowTitle=tr("New comparison"))
        self._own = self.plan = plan
        self.set_up = QComboBox()
        self.set_up.addItem(tr("Your own"))
        for name, set_up in SET_UPS.items():
            self.set_up.addItem(tr(set_up.title), name)
        self.whole, self.form = ParameterForm(), ParameterForm()
        self.sweep = QComboBox(accessibleName=tr("Setting to vary"), maxVisibleItems=25)
        self.values = QLineEdit(accessibleName=tr("Values"), placeholderText=tr("Values, such as 10, 20, 50"))
        self.classes = QLineEdit(placeholderText=tr("All; or name some, with commas between them"))
        self.entries = QListWidget(accessibleName=tr("Methods"))
        self.about, self.problem = label(kind="muted", wrap=True), label(kind="error", wrap=True)
        self.remove = button(tr("Remove"), self._remove)
        self._arrange()
        self.set_up.activated.connect(self._choose_set_up)
        self.entries.currentRowChanged.connect(self._show_entry)
        self.whole.changed.connect(self._take_whole)
        self.whole.changed.connect(self._show_entry)
        self.form.changed.connect(self._take_entry)
        self._show_plan()

    def _arrange(self) -> None:
        methods = QMenu(self)
        for name, method in METHODS.items():
            methods.addAction(f"{tr(method.title)}\t{name}", lambda name=name: self.add(name))
        add = QPushButton(tr("Add method"), autoDefault=False)
        add.setMenu(methods)
        top = QFormLayout()
        top.addRow(tr("Set-up"), self.set_up)
        top.addRow(tr("Vary"), row(self.sweep, self.values))
        top.addRow(tr("Classes"), self.classes)
        scrolled, inside = QScrollArea(widgetResizable=True), QWidget()
        inside.setLayout(column(self.about, self.form, STRETCH, margin=12))
        scrolled.setWidget(inside)
        halves = row(column(self.whole, self.entries, row(add, self.remove)), scrolled, spacing=16)
        halves.setStretchFactor(scrolled, 1)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(tr("Run"), QDialogButtonBox.ButtonRole.AcceptRole).setProperty("kind", "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        bottom = row(self.problem, buttons)
        bottom.setStretchFactor(self.problem, 1)
        self.setLayout(column(top, halves, bottom, margin=16, spacing=12))
        self.resize(820, 640)

    def _choose_set_up(self) -> None:
        name, own = self.set_up.currentData(), self._own
        self.plan = own
        if name:
            plan = SET_UPS[name].plan
            data = {each.name: own.changes[each.name] for each in (K, SAMPLE) if each.name in own.changes}
            self.plan = replace(
                plan, changes=data | plan.changes, user_words=own.user_words, stop_words=own.stop_words
            )
        self._show_plan()

    def _show_plan(self) -> None:
        plan = self.plan
        self.whole.show_parameters([replace(each, default=getattr(plan, each.name)) for each in WHOLE])
        self._opened = self.plan = replace(plan, sweep="", values=())  # `whole` departs from `_opened`
        self.values.setText(", ".join(map(str, plan.values)))
        self.classes.setText(", ".join(plan.classes))
        self._list_entries(plan.sweep, 0)

    def _list_entries(self, sweep: str, chosen: int) -> None:
        self.sweep.clear()
        self.sweep.addItem(tr("Nothing"), "")
        for each in sorted(self.plan.parameters, key=lambda each: tr(each.label)):
            self.sweep.addItem(tr(each.label), each.name)
        self.sweep.setCurrentIndex(max(0, self.sweep.findData(sweep)))
        self.entries.clear()
        self.entries.addItems([tr("All methods"), *self.plan.entries])
        self.entries.setCurrentRow(chosen)

    @property
    def _entry(self) -> str | None:
        place = self.entries.currentRow()
        return list(self.plan.entries)[place - 1] if place > 0 else None

    def _show_entry(self) -> None:
        plan, name = self.plan, self._entry
        self.remove.setEnabled(name is not None and len(plan.entries) > 1)
        if name is None:
            self.about.setText(tr("These hold for every method. Select a method to change it alone."))
            known = {each.name: each for each in plan.parameters}
            shown = {each.name: each for each in SHARED if each.name in known}
            more = [known[each] for each in plan.changes if each not in shown]
            self.form.show_parameters([*shown.values(), *more], plan.preset, plan.changes)
            for each, meaning in ZERO_MEANS.items():
                if each in self.form.editors:
                    self.form.editors[each].setProperty("specialValueText", tr(meaning))
            return
        method = METHODS[method_of(name)]
        self.about.setText("\n".join(filter(None, (tr(method.summary), tr(method.paper)))))
        inherited = replace(plan, entries=plan.entries | {name: {}}).own(name, None)
        parameters = [replace(each, default=inherited[each], paper=None) for each in parameters_of(name)]
        self.form.show_parameters(parameters, changes=plan.entries[name])

    def _change(self, **changes: object) -> bool:
        try:
            self.plan = replace(self.plan, **changes)  # type: ignore[arg-type]
        except LeijuError as error:
            self.problem.setText(str(error))
            return False
        self.problem.clear()
        return True

    def _take_whole(self) -> bool:
        shown = {each.name: getattr(self._opened, each.name) for each in WHOLE} | self.whole.changes
        return self._change(**shown)

    def _take_entry(self) -> bool:
        name, changes = self._entry, dict(self.form.changes)
        if name is None:
            return self._change(changes=changes)
        return self._change(entries=self.plan.entries | {name: changes})

    def add(self, method: str) -> None:
        names = (method, *(f"{method}:{number}" for number in range(2, len(self.plan.entries) + 2)))
        name = next(name for name in names if name not in self.plan.entries)
        self._change(entries=self.plan.entries | {name: {}})
        self._list_entries(self.sweep.currentData(), len(self.plan.entries))

    def _remove(self) -> None:
        entries = {name: own for name, own in self.plan.entries.items() if name != self._entry}
        known = {each.name for each in Plan(entries).parameters}
        changes = {name: value for name, value in self.plan.changes.items() if name in known}
        self._change(entries=entries, changes=changes)
        self._list_entries(self.sweep.currentData(), min(self.entries.currentRow(), len(entries)))

    def accept(self) -> None:
        sweep = self.sweep.currentData()
        values = split_list(self.values.text()) if sweep else ()
        typed = {"sweep": sweep, "values": values, "classes": split_list(self.classes.text())}
        if self._take_whole() and self._take_entry() and self._change(**typed):
            super().accept()
