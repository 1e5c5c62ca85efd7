"""The mean rating of the documents about each topic, against that of the rest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from leiju.base.arrays import Indices
from leiju.experiments.statistics import LEVEL
from leiju.exporting.breakdown.sections import Section
from leiju.exporting.breakdown.significance import MARKS, Counts, Numbers, corrected, mean_tests


@dataclass(frozen=True)
class Ratings:
    """Arrays are 2 x topics: the rated documents that mention a topic, then all other rated ones."""

    section: Section
    title: str
    topics: dict[int, str]  # the lowest mean first
    sizes: Counts
    means: Numbers  # NaN where there is no document
    p_values: Numbers  # one a topic, corrected over the topics
    values: Numbers  # of each document; NaN where it has none or is filtered out

    @classmethod
    def of(cls, section: Section, title: str, values: Numbers) -> "Ratings":
        values = np.where(section.scope.documents, values, np.nan)
        rated = ~np.isnan(values)
        powers = np.where(rated, [rated, values, values**2], 0)
        inside = (powers @ section.scope.table())[:, [topic.id for topic in section.topics]]
        sizes, sums, squares = np.stack([inside, powers.sum(axis=1, keepdims=True) - inside], axis=1)
        sizes = sizes.round().astype(np.int64)
        means = np.divide(sums, sizes, out=np.full(sums.shape, np.nan), where=sizes > 0)
        order = np.argsort(means[0], kind="stable")[: np.count_nonzero(sizes[0])]
        topics = {section.topics[at].id: section.topics[at].name for at in order}
        p_values = corrected(mean_tests(sizes, sums, squares))
        return cls(section, title, topics, sizes[:, order], means[:, order], p_values[order], values)

    @property
    def overall(self) -> float:
        return float(np.nanmean(self.values))

    @cached_property
    def differences(self) -> Numbers:
        return np.nan_to_num(self.means[0] - self.means[1])

    @cached_property
    def marks(self) -> NDArray[np.int64]:
        return np.sign(self.differences).astype(np.int64) * (self.p_values < LEVEL)

    def notable(self, count: int) -> list[int]:
        """The rows of the topics that differ most surely, the furthest below the rest first."""
        general = np.isin(list(self.topics), list(self.section.general))
        weights = np.abs(self.differences) * np.sqrt(self.sizes[0])
        rows = np.lexsort((-weights, self.p_values, general))[:count]
        return rows[np.argsort(self.differences[rows], kind="stable")].tolist()

    def mean_text(self, row: int, side: int = 0) -> str:
        mean = self.means[side, row]
        return "–" if np.isnan(mean) else f"{'' if side else MARKS[self.marks[row]]} {mean:.2f}".lstrip()

    def documents(self, row: int) -> Indices:
        mentioning = self.section.scope.table()[:, [list(self.topics)[row]]].nonzero()[0]
        return mentioning[~np.isnan(self.values[mentioning])].astype(np.int32)
