"""How many documents speak of each topic and theme, and in what tone."""

from typing import NamedTuple

import numpy as np

from leiju.base.arrays import Indices, count_labels
from leiju.coding.assignments import MIXED, NEGATIVE, NEUTRAL, POSITIVE, TONE_NAMES
from leiju.project.filters import Scope

# In their order along a bar. Each is also a field of `Count` and a colour role.
BAR_TONES = tuple(TONE_NAMES[tone] for tone in (NEGATIVE, MIXED, NEUTRAL, POSITIVE))


class Count(NamedTuple):
    """Each document counts once. One with praise and complaint is `mixed` alone, which is shown as "both"."""

    documents: int = 0
    positive: int = 0
    negative: int = 0
    mixed: int = 0

    @property
    def neutral(self) -> int:
        return self.documents - self.positive - self.negative - self.mixed

    @property
    def complaints(self) -> int:
        """The documents with a complaint, whether or not they also praise."""
        return self.negative + self.mixed

    @property
    def praise(self) -> int:
        return self.positive + self.mixed

    @property
    def by_tone(self) -> dict[str, int]:
        return {tone: getattr(self, tone) for tone in BAR_TONES}


class Tally(NamedTuple):
    topics: dict[int, Count]
    themes: dict[str, Count]  # "" holds the topics without a theme
    whole: Count  # every document that passes, with the tone of its mentions
    n_aside: int  # of those, the ones without a topic


def tally(scope: Scope) -> Tally:
    codebook, themes = scope.state.codebook, scope.state.codebook.themes
    topics = scope.state.assignments.topic[scope.mentions]
    theme_of = np.zeros(codebook.next_id, np.int32)
    for number, members in enumerate(themes.values()):
        theme_of[members] = number
    by_topic, (coded,) = _counts(scope, topics, codebook.next_id), _counts(scope, np.zeros_like(topics), 1)
    return Tally(
        {topic: by_topic[topic] for topic in codebook.ids()},
        dict(zip(themes, _counts(scope, theme_of[topics], len(themes)), strict=True)),
        coded._replace(documents=scope.n_documents),
        scope.n_documents - coded.documents,
    )


def main_topic_sizes(scope: Scope) -> list[int]:
    """By topic id, the documents whose main topic it is."""
    return count_labels(scope.state.labels[scope.documents], scope.state.codebook.next_id).tolist()


def _counts(scope: Scope, groups: Indices, n_groups: int) -> list[Count]:
    """`groups` has an entry for each of the scope's mentions."""
    assignments = scope.state.assignments
    pairs = assignments.pairs(assignments.document[scope.mentions], groups)
    _, firsts, pair_of = np.unique(pairs, return_index=True, return_inverse=True)
    tones = assignments.tone[scope.mentions]
    praise, blame = (np.bincount(pair_of, tones == tone, len(firsts)) > 0 for tone in (POSITIVE, NEGATIVE))
    kinds = np.ones_like(praise), praise & ~blame, blame & ~praise, praise & blame
    columns = (np.bincount(groups[firsts][kind], minlength=n_groups).tolist() for kind in kinds)
    return [Count(*counts) for counts in zip(*columns, strict=True)]
