"""How often each group of documents mentions each topic."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, hstack

from leiju.base.arrays import NO_TOPIC, Indices, membership
from leiju.base.language import mark, tr
from leiju.base.percentages import percent_text
from leiju.coding.assignments import NEGATIVE, POSITIVE
from leiju.experiments.statistics import LEVEL
from leiju.exporting.breakdown.groups import Groups
from leiju.exporting.breakdown.sections import Section
from leiju.exporting.breakdown.significance import FEWEST, MARKS, Counts, Numbers, corrected, share_tests
from leiju.exporting.wording import COUNTED, items, titled

ANY_TOPIC = -2
SHARE_TITLES = {
    None: mark("Share of {items} about each topic"),
    NEGATIVE: mark("Share of {items} that complain about a topic"),
    POSITIVE: mark("Share of {items} that praise a topic"),
}


@dataclass(frozen=True)
class Breakdown:
    """A document counts once under every topic that it mentions. Arrays are rows of `topics` x groups."""

    section: Section
    groups: Groups
    tone: int | None  # of the mentions that count
    topics: dict[int, str]  # the last may be NO_TOPIC, or with a tone ANY_TOPIC

    @classmethod
    def of(cls, section: Section, groups: Groups, tone: int | None = None) -> "Breakdown":
        sizes = section.scope.table(tone).sum(axis=0)
        topics = {each.id: each.name for each in sorted(section.topics, key=lambda each: -sizes[each.id])}
        if tone is not None:
            topics[ANY_TOPIC] = tr("Any topic")
        elif section.counts.n_aside:
            topics[NO_TOPIC] = tr("No topic")
        return cls(section, groups.among(section.scope.documents), tone, topics)

    @cached_property
    def bases(self) -> Counts:
        return np.bincount(self.groups.group_of + 1, minlength=len(self.groups.names) + 1)[1:]

    @cached_property
    def counts(self) -> Counts:
        return self._counted(self._members)

    @cached_property
    def shares(self) -> Numbers:
        return self.counts / self.bases

    @cached_property
    def tone_counts(self) -> Counts:
        """Negative, mixed, neutral and positive x rows x groups, which add up to `counts`."""
        blame, praise = (self._table(tone).multiply(self._members) for tone in (NEGATIVE, POSITIVE))
        negative, positive, mixed = map(self._counted, (blame, praise, blame.multiply(praise)))
        return np.array(
            [negative - mixed, mixed, self.counts - negative - positive + mixed, positive - mixed]
        )

    @cached_property
    def p_values(self) -> Numbers:
        """Of each group against the others, corrected over the table. Blanks take no part."""
        n_named, p_values = self.groups.n_named, np.ones(self.counts.shape)
        tests = share_tests(self.counts[:, :n_named], self.bases[:n_named])
        p_values[:, :n_named] = corrected(tests[:, :1] if n_named == 2 else tests)  # two groups are one test
        return p_values

    @property
    def is_tested(self) -> bool:
        """Whether any group is large enough for a test."""
        named = self.bases[: self.groups.n_named]
        return bool((np.minimum(named, named.sum() - named) >= FEWEST).any())

    @cached_property
    def rest(self) -> tuple[Counts, Counts]:
        """The counts and bases of the other groups that each group is tested against."""
        named = slice(self.groups.n_named)
        counts = self.counts[:, named].sum(axis=1, keepdims=True) - self.counts
        return counts, self.bases[named].sum() - self.bases

    @cached_property
    def marks(self) -> NDArray[np.int64]:
        """1 or -1 where a share is significantly above or below that of the other groups."""
        counts, bases = self.rest
        return np.sign(self.counts * bases - counts * self.bases) * (self.p_values < LEVEL)

    def title(self, shares: bool = True) -> str:
        if not shares:
            return titled(tr(COUNTED[self.tone]), tr("Counts"))
        return tr(SHARE_TITLES[self.tone]).format(items=items(self.section.scope.state))

    def share_text(self, row: int, column: int) -> str:
        share = percent_text(self.counts[row, column], self.bases[column])
        return f"{MARKS[self.marks[row, column]]} {share}".lstrip()

    def notable(self, count: int) -> list[int]:
        """The rows of the topics that differ most surely, then of the largest. General remarks come last."""
        rows = [row for row, topic in enumerate(self.topics) if topic >= 0 and self.counts[row].any()]
        surest = self.p_values.min(axis=1, initial=1)
        ids, general = list(self.topics), self.section.general
        rows.sort(key=lambda row: (ids[row] in general, surest[row] if surest[row] < LEVEL else 1))
        return rows[:count]

    def documents(self, row: int, column: int | None = None) -> Indices:
        found = np.sort(self._members[:, [row]].nonzero()[0]).astype(np.int32)
        return found if column is None else found[self.groups.group_of[found] == column]

    @cached_property
    def _members(self) -> csc_array:
        return self._table(self.tone)

    def _table(self, tone: int | None) -> csc_array:
        """Documents x rows."""
        scope = self.section.scope
        table = scope.table(tone).tocsc()
        some = table.sum(axis=1) > 0
        last = csc_array(np.column_stack([some, scope.documents & ~some & (tone is None)]))
        return hstack([table, last], "csc")[:, list(self.topics)]  # ANY_TOPIC and NO_TOPIC count from the end

    def _counted(self, table: csc_array) -> Counts:
        group_of = self.groups.group_of + 1
        in_group = membership(group_of, len(self.groups.names) + 1, np.ones(len(group_of), np.int64))
        return (in_group @ table).toarray()[1:].T
