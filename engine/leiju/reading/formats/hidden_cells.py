"""Which rows and columns a sheet hides. The workbook's reader gives only values."""

import io
import struct
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from xml.etree import ElementTree

from leiju.base.patterns import regex

TRUE = ("1", "true")
MAX_COLUMNS, MAX_ROWS = 16_384, 1_048_576
HIDING_TAG = regex(rb"<(?:\w+:)?(row|col) ([^>]*hidden=[^>]*)>")
ATTRIBUTE = regex(r"""(\w+)=["']([^"']*)""")
OPEN_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
BIFF_SHEET, BIFF_ROW, BIFF_COLUMNS, BIFF_END = 0x85, 0x208, 0x7D, 0x0A


class Hidden(NamedTuple):
    """Places from 0."""

    rows: set[int]
    columns: set[int]


def hidden_cells(data: bytes, kind: str, sheet: int) -> Hidden:
    """`sheet` is the sheet's place among all the sheets of the workbook."""
    hidden = Hidden(set(), set())
    with suppress(KeyError, IndexError, OSError, struct.error):  # a rare layout, such as xlsb
        for is_row, first, last in {"xlsx": _of_xlsx, "ods": _of_ods, "xls": _of_xls}[kind](data, sheet):
            places, most = (hidden.rows, MAX_ROWS) if is_row else (hidden.columns, MAX_COLUMNS)
            places.update(range(max(first, 0), min(last + 1, most)))
    return hidden


def _of_xlsx(data: bytes, sheet: int) -> Iterator[tuple[bool, int, int]]:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        entry = ElementTree.fromstring(package.read("xl/workbook.xml")).findall("{*}sheets/{*}sheet")[sheet]
        link = next(value for name, value in entry.items() if name.endswith("}id"))
        links = ElementTree.fromstring(package.read("xl/_rels/workbook.xml.rels"))
        target = {each.get("Id"): each.get("Target", "") for each in links}[link]
        xml = package.read(target[1:] if target.startswith("/") else f"xl/{target}")
    for tag, attributes in HIDING_TAG.findall(xml) if b"hidden=" in xml else ():
        values = dict(ATTRIBUTE.findall(attributes.decode()))
        if values.get("hidden") in TRUE:
            first, last = ("r", "r") if tag == b"row" else ("min", "max")
            yield tag == b"row", int(values[first]) - 1, int(values[last]) - 1


def _of_ods(data: bytes, sheet: int) -> Iterator[tuple[bool, int, int]]:
    places = {"row": 0, "column": 0}
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        xml = package.read("content.xml")
    if b'"collapse"' not in xml and b'"filter"' not in xml:
        return
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        sheet -= element.tag == f"{OPEN_TABLE}table"
        if (kind := element.tag.removeprefix(f"{OPEN_TABLE}table-")) in places and sheet == 0:
            first = places[kind]
            places[kind] += int(element.get(f"{OPEN_TABLE}number-{kind}s-repeated", 1))
            if element.get(f"{OPEN_TABLE}visibility", "visible") != "visible":
                yield kind == "row", first, places[kind] - 1
        if kind in places:
            element.clear()


def _of_xls(data: bytes, sheet: int) -> Iterator[tuple[bool, int, int]]:
    import olefile

    with olefile.OleFileIO(io.BytesIO(data)) as compound:
        stream = compound.openstream("Workbook" if compound.exists("Workbook") else "Book").read()

    def records(place: int) -> Iterator[tuple[int, int]]:
        while (header := struct.unpack_from("<HH", stream, place))[0] != BIFF_END:
            yield header[0], place + 4
            place += 4 + header[1]

    starts = [struct.unpack_from("<I", stream, at)[0] for code, at in records(0) if code == BIFF_SHEET]
    for code, at in records(starts[sheet]):
        if code == BIFF_ROW and stream[at + 12] & 0x20:
            (row,) = struct.unpack_from("<H", stream, at)
            yield True, row, row
        elif code == BIFF_COLUMNS and stream[at + 8] & 1:
            first, last = struct.unpack_from("<HH", stream, at)
            yield False, first, last
