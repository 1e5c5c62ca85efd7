"""Tells which rows of a table a project has already, however the table was sorted, numbered or trimmed."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import chain

from leiju.base.files import numbered
from leiju.reading.cells import as_text
from leiju.reading.collection import Collection

Matches = dict[int, int]  # the old row that each incoming row is

NEARLY_ALL = 0.9
# Of the texts that one survey has just once, a second has at most 1/e just once, if answers come by chance.
SHARE_RECURRING, FEWEST_RECURRING = 0.5, 3


def match_rows(old: Collection, incoming: Collection) -> Matches:
    """In another table, an answer such as "none" recurs by chance, and is another answer all the same."""
    by_content = _by_content(old, incoming)
    by_id = _by_id(old, incoming) if old.id_column and incoming.id_column else {}
    taken = set(by_content.values())
    return {row: known for row, known in by_id.items() if known not in taken} | by_content


def _by_id(old: Collection, incoming: Collection) -> Matches:
    """Where nearly every known ID comes with its known text, the others have been corrected."""
    row_of = {name: row for row, name in enumerate(old.ids)}
    matches: Matches = {}
    for prefix in chain([""], (f"{name}/" for name in numbered(incoming.name))):
        taken = {
            row: row_of[prefix + name] for row, name in enumerate(incoming.ids) if prefix + name in row_of
        }
        if not taken:
            break
        same = {incoming.texts[row] for row in taken if incoming.texts[row] == old.texts[taken[row]]}
        if len(same) >= NEARLY_ALL * len({incoming.texts[row] for row in taken}):
            matches |= taken
    # A text that has only moved to another ID shows that the IDs are a running count.
    pairs = _anchors(old.texts, incoming.texts).items()
    return {} if any(matches.get(row, known) != known for row, known in pairs) else matches


def _by_content(old: Collection, incoming: Collection) -> Matches:
    anchors = _anchors(old.texts, incoming.texts)
    steady = [
        name for name in incoming.columns if name in old.columns and _agrees(old, incoming, name, anchors)
    ]
    old_keys, keys = _keys(old, steady), _keys(incoming, steady)
    by_key = _anchors(old_keys, keys)
    read_before = set(incoming.sources) <= set(old.sources)
    fewest = 1 if read_before else FEWEST_RECURRING
    if _recur(old.texts, incoming.texts, anchors, fewest, SHARE_RECURRING):
        anchors = by_key | anchors  # a row whose other cells were corrected is still the same row
    elif _recur(old_keys, keys, by_key, fewest, NEARLY_ALL):
        anchors = by_key
    elif old_keys == keys[: len(old_keys)] or (read_before and Counter(keys) <= Counter(old_keys)):
        return _with_equals({}, old_keys, keys)
    else:
        return _stretches(anchors, old_keys, keys)
    stretches = _stretches(anchors, old_keys, keys)
    if _only_overlap(stretches, anchors, old_keys, len(keys)):
        shared = _old_rows(stretches)  # a "none" outside the overlap is another person's
        return {row: known for row, known in anchors.items() if known in shared} | stretches
    return _with_equals(stretches | anchors, old_keys, keys)


def _only_overlap(stretches: Matches, anchors: Matches, old_keys: Sequence[Hashable], n_rows: int) -> bool:
    """Whether one export begins within the other, rather than being the same table with rows taken out."""
    if not _joins(stretches, len(old_keys), n_rows):
        return False
    shared = _old_rows(stretches)
    outside = {known for known in _singles(old_keys).values() if known not in shared}
    n_found = len(outside.intersection(anchors.values()))
    return len(stretches) >= NEARLY_ALL * len(shared) and 2 * n_found < len(outside)


def _old_rows(stretches: Matches) -> range:
    return range(min(stretches.values()), max(stretches.values()) + 1)


def _singles(keys: Sequence[Hashable]) -> dict[Hashable, int]:
    counts = Counter(keys)
    return {key: row for row, key in enumerate(keys) if counts[key] == 1}


def _anchors(old_keys: Sequence[Hashable], keys: Sequence[Hashable]) -> Matches:
    """The rows whose key each table has exactly once."""
    known = _singles(old_keys)
    return {row: known[key] for key, row in _singles(keys).items() if key in known}


def _recur(
    old_keys: Sequence[Hashable], keys: Sequence[Hashable], anchors: Matches, fewest: int, share: float
) -> bool:
    """Whether more rows recur than chance explains."""
    return len(anchors) >= max(fewest, share * min(len(_singles(old_keys)), len(_singles(keys))))


def _agrees(old: Collection, incoming: Collection, column: str, anchors: Matches) -> bool:
    """A running number, or a column that was recoded, says nothing about which row is which."""
    before, after = old.columns[column], incoming.columns[column]
    n_same = sum(as_text(after[row]) == as_text(before[known]) for row, known in anchors.items())
    # A running number agrees up to the first deleted row, so unique values must agree in every row.
    share = 1 if len(set(after)) == len(after) else NEARLY_ALL
    return n_same >= share * len(anchors)


def _keys(table: Collection, columns: list[str]) -> list[tuple[str, ...]]:
    return list(zip(table.texts, *(map(as_text, table.columns[name]) for name in columns), strict=True))


def _stretches(anchors: Matches, old_keys: Sequence[Hashable], keys: Sequence[Hashable]) -> Matches:
    """Stretches of equal rows, in the same or the reverse order, that chance does not explain.

    Such a stretch holds two anchors, or else holds one and joins the two tables end to end.
    """
    found: Matches = {}
    for anchor, known in anchors.items():
        for direction in (1, -1):
            if anchor not in found:
                stretch = _stretch_around(anchor, known, direction, old_keys, keys)
                if sum(row in anchors for row in stretch) > 1 or _joins(stretch, len(old_keys), len(keys)):
                    found |= stretch
    return found


def _stretch_around(
    anchor: int, known: int, direction: int, old_keys: Sequence[Hashable], keys: Sequence[Hashable]
) -> Matches:
    stretch: Matches = {}
    for rows in (range(anchor, -1, -1), range(anchor + 1, len(keys))):
        for row in rows:
            other = known + (row - anchor) * direction
            if not 0 <= other < len(old_keys) or keys[row] != old_keys[other]:
                break
            stretch[row] = other
    return stretch


def _joins(stretch: Matches, n_old_rows: int, n_rows: int) -> bool:
    """Whether it is long enough, and one of the tables ends on either side of it."""
    return len(stretch) >= FEWEST_RECURRING and all(
        row in (0, n_rows - 1) or stretch[row] in (0, n_old_rows - 1) for row in (min(stretch), max(stretch))
    )


def _with_equals(matches: Matches, old_keys: Sequence[Hashable], keys: Sequence[Hashable]) -> Matches:
    """Each old row that is left over takes one equal incoming row."""
    spare, used = defaultdict(list), set(matches.values())
    for known, key in enumerate(old_keys):
        if known not in used:
            spare[key].append(known)
    return matches | {
        row: spare[key].pop() for row, key in enumerate(keys) if row not in matches and spare[key]
    }
