"""A parameter is declared once; forms, `--set`, validation, saving and the manual all come from that."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError

Value = bool | int | float | str
V = TypeVar("V", bool, int, float, str)

PRESETS = {"default": mark("Best topics"), "paper": mark("As published")}
SWITCH_WORDS = dict.fromkeys(("true", "on", "yes", "1"), True) | dict.fromkeys(
    ("false", "off", "no", "0"), False
)


@dataclass(frozen=True)
class Parameter(Generic[V]):
    """The type of `default` is the parameter's type. A method varies a shared one with `replace`."""

    name: str
    label: str
    help: str
    default: V
    paper: V | None = None  # None where the paper preset keeps the default
    limits: tuple[float, float] | None = None  # for a number, inclusive
    choices: Sequence[str] = ()
    titles: tuple[str, ...] = ()  # what a form calls the choices, where not their own names
    pattern: str = ".*"  # for free text
    example: str = ""  # of text that fits `pattern`
    needs: "Parameter | None" = None  # it has no effect while that one is off, 0 or "none"
    needs_choice: str = ""  # or, if this is given, while that one is any other choice

    def preset(self, preset: str) -> V:
        return self.paper if preset == "paper" and self.paper is not None else self.default

    def in_words(self, value: Value) -> str:
        if isinstance(value, bool):
            return tr("on") if value else tr("off")
        if value in self.choices:
            return tr((self.titles or self.choices)[self.choices.index(str(value))])
        return f"{value:g}" if isinstance(value, float) else str(value)

    def parse(self, given: Value) -> V:
        """The value meant by `given`, which may be as typed on a command line."""
        text = str(given).strip().lower()
        if isinstance(self.default, bool):
            if text not in SWITCH_WORDS:
                raise self._not_among(given, ("on", "off"))
            return SWITCH_WORDS[text]
        if isinstance(self.default, str):
            if self.choices and text not in self.choices:
                raise self._not_among(given, self.choices)
            if not re.fullmatch(self.pattern, text):
                template = mark("{name} must be written like {example}, not “{given}”.")
                raise LeijuError("bad-value", template, name=self.name, example=self.example, given=given)
            return text
        return type(self.default)(self._number(text))

    def _number(self, text: str) -> float:
        low, high = self.limits or (float("-inf"), float("inf"))
        whole = isinstance(self.default, int)
        try:
            number = int(text) if whole else float(text)
        except ValueError:
            number = float("nan")
        if low <= number <= high:
            return number
        template = (
            mark("{name} must be a whole number from {low} to {high}, not “{given}”.")
            if whole
            else mark("{name} must be a number from {low} to {high}, not “{given}”.")
        )
        raise LeijuError("bad-value", template, name=self.name, low=low, high=high, given=text)

    def _not_among(self, given: Value, choices: Iterable[str]) -> LeijuError:
        template = mark("{name} must be one of {choices}, not “{given}”.")
        return LeijuError("bad-value", template, name=self.name, choices=", ".join(choices), given=given)


@dataclass(frozen=True)
class Values:
    """A checked value for each of some parameters: `values[POPULATION]`."""

    by_name: Mapping[str, Value]

    @classmethod
    def of(
        cls,
        parameters: Iterable[Parameter],
        preset: str = "default",
        changes: Mapping[str, Value] | None = None,
    ) -> "Values":
        declared = {parameter.name: parameter for parameter in parameters}
        by_name = {name: parameter.preset(preset) for name, parameter in declared.items()}
        for name, given in (changes or {}).items():
            if name not in declared:
                template = mark("There is no setting “{name}” here; the settings are {known}.")
                raise LeijuError("unknown-setting", template, name=name, known=", ".join(sorted(declared)))
            by_name[name] = declared[name].parse(given)
        return cls(by_name)

    def __getitem__(self, parameter: Parameter[V]) -> V:
        return cast(V, self.by_name[parameter.name])

    def applies(self, parameter: Parameter) -> bool:
        if (needed := parameter.needs) is None:
            return True
        value = self.by_name.get(needed.name)
        is_on = value == parameter.needs_choice if parameter.needs_choice else value not in (0, "none")
        return is_on and self.applies(needed)
