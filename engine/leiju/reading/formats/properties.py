"""The title, author, date and number of pages that a document records about itself."""

import datetime
import io
import zipfile
from contextlib import suppress
from xml.etree import ElementTree

from leiju.base.patterns import regex
from leiju.reading.cells import Cell
from leiju.reading.content import AUTHOR, DATE, PAGES, TITLE
from leiju.reading.decoding import decode, from_code_page
from leiju.reading.kinds import COMPOUND, ZIP

PARTS = ("docProps/core.xml", "docProps/app.xml", "meta.xml")
DAY = regex(r"(?:D:)?(\d{4})-?(\d\d)-?(\d\d)")
UNSET = {"untitled", "(anonymous)", "anonymous", "unknown", "(unspecified)"}
FIRST_YEAR = 1981  # earlier dates are what programs write when they know none


def properties(title: object, author: object, date: object, pages: object) -> dict[str, Cell]:
    """As attributes, without those that are empty."""
    day = None
    if written := DAY.match(str(date)):
        with suppress(ValueError):
            day = datetime.date(*map(int, written.groups()))
    found: dict[str, Cell] = {
        TITLE: " ".join(str(title or "").replace("\0", "").split()),
        AUTHOR: " ".join(str(author or "").replace("\0", "").split()),
        DATE: day if day and day.year >= FIRST_YEAR else None,
        PAGES: int(str(pages)) if str(pages).isdecimal() else None,
    }
    return {name: value for name, value in found.items() if value and str(value).lower() not in UNSET}


def office_properties(data: bytes) -> dict[str, Cell]:
    """Of an Office, OpenDocument or EPUB file. Damaged properties do not cost it its text."""
    with suppress(Exception):
        if data.startswith(ZIP):
            return _of_package(data)
        if data.startswith(COMPOUND):
            return _of_compound(data)
    return {}


def _of_package(data: bytes) -> dict[str, Cell]:
    found: dict[str, str | None] = {}
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        for part in (name for name in package.namelist() if name in PARTS or name.endswith(".opf")):
            for element in ElementTree.fromstring(package.read(part)).iter():
                for name, value in [(element.tag, element.text), *element.items()]:
                    found.setdefault(name.rpartition("}")[2], value)

    def first(*names: str) -> str | None:
        return next(filter(None, map(found.get, names)), None)

    return properties(
        first("title"),
        first("initial-creator", "creator"),
        first("created", "creation-date", "date"),
        first("Pages", "Slides", "page-count"),
    )


def _of_compound(data: bytes) -> dict[str, Cell]:
    import olefile

    with olefile.OleFileIO(io.BytesIO(data)) as compound:
        about = compound.get_metadata()
    encoding = from_code_page(about.codepage or 0)
    title, author = (
        decode(value, encoding)[0] if isinstance(value, bytes) else value
        for value in (about.title, about.author)
    )
    return properties(title, author, about.create_time, about.num_pages or about.slides)
