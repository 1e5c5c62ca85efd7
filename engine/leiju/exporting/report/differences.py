"""Sentences on what changed and on which groups differ. Only significant differences are reported."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from leiju.base.arrays import NO_TOPIC
from leiju.base.language import mark, tr
from leiju.base.percentages import percent_text
from leiju.coding.assignments import NEGATIVE
from leiju.experiments.statistics import LEVEL
from leiju.exporting.breakdown.analysis import Analysis, CrossTable
from leiju.exporting.breakdown.attributes import LANGUAGE, WAVES
from leiju.exporting.breakdown.groups import Groups
from leiju.exporting.breakdown.shares import ANY_TOPIC, Breakdown
from leiju.exporting.wording import items, listed, long_date

# By whether the share rose.
CHANGES = {
    True: mark("The share of {items} {subject} rose from {before} {earlier} to {after} {later}."),
    False: mark("The share of {items} {subject} fell from {before} {earlier} to {after} {later}."),
}


class Contrast(NamedTuple):
    """A table in which a finding may be sought."""

    title: str
    breakdown: Breakdown
    in_time: bool
    is_change: bool = False  # it has an earlier and a later group


class Difference(NamedTuple):
    p_value: float
    contrast: Contrast
    row: int
    column: int


def differences(analysis: Analysis, most: int, n_questions: int = 1) -> tuple[list[str], list[str]]:
    """Picking the best of many tables would find something in noise, so the level is divided among them."""
    tables = [table for table in analysis.cross_tables if not table.is_rating]
    if analysis.section.scope.state.unit == "document":  # their topics part by language anyway
        tables = [table for table in tables if table.attribute.kind != LANGUAGE]
    contrasts = [each for table in tables for each in _contrasts(table)]
    contrasts = [each for each in contrasts if each.breakdown.is_tested]
    level = LEVEL / max(len(contrasts) * n_questions, 1)
    changes = _clearest([each for each in contrasts if each.in_time], level, most)
    groups = _clearest([each for each in contrasts if not each.in_time], level, most)
    if not changes and any(each.in_time for each in contrasts):
        changes = [tr("No topic shows a clear rise or fall.")]
    titles = list(dict.fromkeys(f"“{each.title}”" for each in contrasts if not each.in_time))
    if not groups and titles:
        groups = [tr("No topic differs clearly by {columns}.").format(columns=listed(titles))]
    return changes, groups


def _contrasts(table: CrossTable) -> Iterator[Contrast]:
    whole, in_time = table.whole, table.attribute.in_time
    for tone in table.breakdowns.keys() & {None, NEGATIVE}:
        if not in_time or whole.groups.n_named > 2:
            yield Contrast(table.attribute.title, table.breakdowns[tone], in_time)
        for halves in _before_and_after(table) if in_time else ():
            yield Contrast(table.attribute.title, Breakdown.of(whole.section, halves, tone), True, True)


def _before_and_after(table: CrossTable) -> Iterator[Groups]:
    """The last wave against the one before; of dates, the later half and the last period against the past."""
    groups = table.whole.groups
    group_of, n = groups.group_of, groups.n_named
    for split in {n - 1} if table.attribute.kind == WAVES else sorted({n // 2, n - 1}):
        if table.attribute.kind == WAVES:
            first = split - 1
            names = [tr("in “{wave}”").format(wave=name) for name in groups.names[split - 1 : n]]
        else:
            day = long_date(datetime.date.fromordinal(groups.times[split]))
            first, names = 0, [tr("before {day}").format(day=day), tr("from then on")]
        halves = np.where((group_of >= first) & (group_of < n), group_of >= split, 2).astype(np.int32)
        yield Groups([*names, ""], halves, blanks=True)


def _clearest(contrasts: list[Contrast], level: float, most: int) -> list[str]:
    """Sentences on the clearest differences, one a topic. General topics serve only if no other differs."""
    found: dict[int, list[Difference]] = {}
    for contrast in contrasts:
        breakdown = contrast.breakdown
        ids, names = list(breakdown.topics), breakdown.groups.names
        for row, column in np.argwhere(breakdown.p_values < level).tolist():
            wanted = column == 1 if contrast.is_change else breakdown.marks[row, column] > 0
            if wanted and ids[row] != NO_TOPIC and names[column] != tr("(other)"):
                found.setdefault(ids[row], []).append(
                    Difference(breakdown.p_values[row, column], contrast, row, column)
                )
    specific = [topic for topic in found if topic not in contrasts[0].breakdown.section.general]
    ranked = sorted(specific or found, key=lambda topic: min(each.p_value for each in found[topic]))
    # Complaints say more than mere mentions.
    best = (
        min(found[topic], key=lambda each: (each.contrast.breakdown.tone is None, each.p_value))
        for topic in ranked[:most]
    )
    return [_sentence(each.contrast, each.row, each.column) for each in best]


def _sentence(contrast: Contrast, row: int, column: int) -> str:
    breakdown = contrast.breakdown
    topic, name = list(breakdown.topics.items())[row]
    if topic == ANY_TOPIC:
        subject = tr("with a complaint")
    else:
        subject = (tr("that complain about “{topic}”") if breakdown.tone else tr("about “{topic}”")).format(
            topic=name
        )
    own = _with_base(breakdown.counts[row, column], breakdown.bases[column])
    rest = _with_base(breakdown.rest[0][row, column], breakdown.rest[1][column])
    words, names = {"items": items(breakdown.section.scope.state), "subject": subject}, breakdown.groups.names
    if contrast.in_time and not contrast.is_change:
        template = tr(
            "The share of {items} {subject} stood out in “{period}”: {share}, against {rest} at other times."
        )
        return template.format(**words, period=names[column], share=own, rest=rest)
    if contrast.is_change:
        template = tr(CHANGES[bool(breakdown.marks[row, column] > 0)])
        return template.format(**words, before=rest, earlier=names[0], after=own, later=names[1])
    template = tr(
        "Where “{column}” is “{group}”, the share of {items} {subject} is {share}, against {rest} elsewhere."
    )
    return template.format(**words, column=contrast.title, group=names[column], share=own, rest=rest)


def _with_base(count: int, base: int) -> str:
    return tr("{share} ({count:,} of {base:,})").format(
        share=percent_text(count, base), count=count, base=base
    )
