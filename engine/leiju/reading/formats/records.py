"""JSON and JSON Lines: as the rows of a table, or as one text."""

import json
from collections.abc import Iterator
from typing import Any

from leiju.base.language import mark
from leiju.base.patterns import regex
from leiju.reading.cells import Cell, Row
from leiju.reading.refusals import Refused, check_cells

JSON_TYPES = {"json", "jsonl", "ndjson"}
BETWEEN_VALUES = regex(r"[\s\x1e\ufeff]*")
SURROGATE = regex("[\ud800-\udfff]")


def parse_json(text: str) -> Iterator[Any]:
    """Each value in turn: one for JSON, and one a line for JSON Lines, whatever the suffix says."""
    decoder = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
    place = 0
    while (place := BETWEEN_VALUES.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, place = decoder.raw_decode(text, place)
        except (ValueError, RecursionError) as error:
            template = mark("It is damaged: line {line} is not valid JSON. Correct it, or export it again.")
            line = getattr(error, "lineno", text.count("\n", 0, place) + 1)
            raise Refused("damaged", template, line=line) from error
        yield value


def json_text(value: Any) -> str:
    """The strings of a value; keys and numbers say nothing about its subject."""
    if isinstance(value, dict | list):
        return "\n".join(filter(None, map(json_text, value.values() if isinstance(value, dict) else value)))
    return SURROGATE.sub("\ufffd", value) if isinstance(value, str) else ""


def json_rows(values: list[Any]) -> tuple[list[Row], bool] | None:
    """The rows, and whether the first names the columns; None where the values are one document."""
    records = values if len(values) > 1 else _records(values[0]) if values else []
    if not records:
        return None
    if all(isinstance(record, list) for record in records):
        return [list(map(_cell, record)) for record in records], False
    flat = [dict(_fields(record if isinstance(record, dict) else {"text": record})) for record in records]
    names = list(dict.fromkeys(name for record in flat for name in record))
    check_cells(len(names) * len(flat))
    return [list(map(_cell, names)), *([record.get(name) for name in names] for record in flat)], True


def _records(value: Any) -> list[Any]:
    """The records within a value, in the shapes that services and pandas write."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else []
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [value["columns"], *value["data"]]
    if len(parts) > 1 and all(isinstance(part, dict) for part in parts):
        if all(key.isdecimal() for key in parts[0]):  # columns, each by row number
            return [{name: column.get(key) for name, column in value.items()} for key in parts[0]]
        if all(part.keys() & parts[0].keys() for part in parts):  # records, each by ID
            return [{"id": key, **record} for key, record in value.items()]
    if parts and all(_is_column(part) and len(part) == len(parts[0]) for part in parts):
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    # A wrapper around the records, unless they are only a detail of one document, such as its authors.
    largest = max(parts, key=lambda part: len(json_text(part)), default=None)
    records = _records(largest)
    return records if records and isinstance(records[0], dict | str) and len(records) > 1 else []


def _is_column(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 1 and not isinstance(value[0], dict | list)


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Cell]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key}.")
        else:
            yield prefix + key, _cell(value)


def _cell(value: Any) -> Cell:
    if isinstance(value, list | dict):
        return json_text(value) or json.dumps(value).strip("[]{}")
    return json_text(value) if isinstance(value, str) else value
