"""Puts documents into groups by their value of an attribute."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from leiju.base.arrays import Indices
from leiju.base.language import tr
from leiju.base.progress import Progress
from leiju.exporting.breakdown.attributes import (
    LANGUAGE,
    MOST_VALUES,
    PERIODS,
    WAVES,
    Attribute,
    number_in,
    wave_order,
)
from leiju.project.state import State
from leiju.reading.cells import Cell, as_text, usual_spellings
from leiju.reading.languages import language_name, languages_of

RANGES, RANGE_DASH = 6, " – "


@dataclass(frozen=True)
class Groups:
    """Documents by their value of one attribute."""

    names: list[str]
    group_of: Indices
    blanks: bool = False  # the last group is of documents without a value
    times: tuple[int, ...] = ()  # of each named group: its first day's ordinal, or its wave's number

    @property
    def n_named(self) -> int:
        return len(self.names) - self.blanks

    def among(self, documents: np.ndarray) -> "Groups":
        """Without the groups that have none of these documents. Other documents get the group -1."""
        filled = np.bincount(self.group_of[documents], minlength=len(self.names)) > 0
        kept = np.flatnonzero(filled).tolist()
        return Groups(
            [self.names[at] for at in kept],
            np.where(documents, (filled.cumsum() - 1)[self.group_of], -1).astype(np.int32),
            self.blanks and bool(filled[-1]),
            tuple(self.times[at] for at in kept if at < len(self.times)),
        )


def group(state: State, attribute: Attribute, progress: Progress | None = None, smallest: int = 1) -> Groups:
    """Values that fewer than `smallest` documents have go into "(other)"."""
    collection = state.collection
    if attribute.kind == LANGUAGE:
        codes = languages_of(collection.texts, progress or Progress())
        cells: Sequence[Cell] = [tr(language_name(code)) for code in codes]
    elif attribute.column is None:
        numbers = range(len(state.wave_starts) + 1)
        waves = np.searchsorted(state.wave_starts, np.arange(len(collection)), "right").astype(np.int32)
        return Groups(
            [tr("Wave {number}").format(number=n + 1) for n in numbers], waves, times=tuple(numbers)
        )
    else:
        cells = collection.columns[attribute.column]
    counted = Counter(cells)
    filled = {cell: count for cell, count in counted.items() if as_text(cell)}
    times: Sequence[int] = ()
    if period := PERIODS.get(attribute.kind):
        dates = (cell for cell in counted if isinstance(cell, datetime.date))
        start_of = {cell: period.start(datetime.date(cell.year, cell.month, cell.day)) for cell in dates}
        name_of: dict[Any, str] = {
            cell: period.name(start_of[cell]) for cell in sorted(start_of, key=start_of.__getitem__)
        }
        times = sorted({start.toordinal() for start in start_of.values()})
    elif attribute.kind == WAVES:
        spelt = usual_spellings(filled)
        name_of = {cell: spelt[cell] for cell in sorted(filled, key=lambda cell: wave_order(spelt[cell]))}
        times = range(len(set(name_of.values())))
    else:
        name_of = _names(filled, smallest)
    names = list(dict.fromkeys(name_of.values()))
    number_of = {name: number for number, name in enumerate(names)}
    group_of = {cell: number_of[name] for cell, name in name_of.items()}
    if unnamed := counted.keys() - name_of.keys():
        group_of |= dict.fromkeys(unnamed, len(names))
        names.append(tr("Undated") if period else tr("(blank)"))
    return Groups(names, np.array([group_of[cell] for cell in cells], np.int32), bool(unnamed), tuple(times))


def value_sizes(counted: Mapping[Any, int]) -> tuple[dict[Any, str], Counter[str]]:
    """Each cell's usual spelling, and how many documents have each of those."""
    spelt, sizes = usual_spellings(counted), Counter[str]()
    for cell, count in counted.items():
        sizes[spelt[cell]] += count
    return spelt, sizes


def _names(counted: dict[Any, int], smallest: int) -> dict[Any, str]:
    """Each value's group, in the order to show them."""
    numbers = {cell: number for cell in counted if (number := number_in(cell)) is not None}
    if len(numbers) > max(MOST_VALUES, len(counted) // 2):
        return _ranges(numbers, counted) | dict.fromkeys(counted.keys() - numbers.keys(), tr("(other)"))
    spelt, sizes = value_sizes(counted)
    common = {name for name, size in sizes.most_common(MOST_VALUES) if size >= smallest}
    shown = [cell for cell in counted if spelt[cell] in common]
    shown.sort(key=lambda cell: (numbers.get(cell, np.inf), spelt[cell].casefold()))
    return {cell: spelt[cell] for cell in shown} | dict.fromkeys(counted.keys() - set(shown), tr("(other)"))


def _ranges(numbers: dict[Any, float], counted: dict[Any, int]) -> dict[Any, str]:
    """Ranges that hold about equally many documents."""
    cells = sorted(numbers, key=numbers.__getitem__)
    running = np.cumsum([counted[cell] for cell in cells])
    ends = np.unique(np.searchsorted(running, np.linspace(0, running[-1], RANGES + 1)[1:]) + 1).tolist()
    name_of: dict[Any, str] = {}
    for start, end in zip([0, *ends], ends, strict=False):
        bounds = dict.fromkeys(f"{numbers[cells[at]]:.12g}" for at in (start, end - 1))
        name_of |= dict.fromkeys(cells[start:end], RANGE_DASH.join(bounds))
    return name_of
