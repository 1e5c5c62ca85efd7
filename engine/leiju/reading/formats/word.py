"""What the readers of Word files miss: text under a pinyin guide, embedded pages, and old or flawed files."""

import io
import posixpath
import re
import struct
import zipfile
from collections.abc import Iterator
from itertools import pairwise
from xml.etree import ElementTree

from leiju.base.patterns import regex
from leiju.reading import refusals
from leiju.reading.decoding import decode
from leiju.reading.formats.packages import repacked
from leiju.reading.kinds import COMPOUND

BODY = "word/document.xml"
RUBY = regex(rb"<w:ruby\b.*?<w:rubyBase>(.*?)</w:rubyBase>\s*</w:ruby>", re.S)
CHUNK = regex(rb"<w:altChunk\b(?:[^>]*/>|.*?</w:altChunk>)", re.S)
COMMENT_LABEL = regex(r"^Comment \([^()\n]*\): ", re.M)
FIELD_CODE = regex("\x13[^\x13\x14\x15]*[\x14\x15]")
MARKS = {**dict.fromkeys(range(32), ""), **dict.fromkeys(b"\7\t\n\v\f\r", "\n"), 0x1E: "-"}
WORD_97, ENCRYPTED, SECOND_TABLE, ONE_BYTE = 0xC1, 0x100, 0x200, 1 << 30


def opened_up(data: bytes) -> tuple[bytes, list[tuple[str, bytes]]]:
    """The docx with guided text as ordinary text, and the name and bytes of each page taken out of it."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        names = package.namelist()
        body = package.read(BODY) if BODY in names else b""
        chunks = []
        if b":altChunk " in body:
            links = ElementTree.fromstring(package.read("word/_rels/document.xml.rels"))
            targets = [link.get("Target", "") for link in links if link.get("Type", "").endswith("/aFChunk")]
            places = [posixpath.normpath(posixpath.join("/word", target))[1:] for target in targets]
            chunks = [(place, package.read(place)) for place in places if place in names]
        if not chunks and b"<w:rubyBase>" not in body:
            return data, chunks
        body = CHUNK.sub(b"", RUBY.sub(rb"</w:r>\1<w:r>", body))
        return repacked(package, {BODY: body}), chunks


def old_word_text(data: bytes) -> str:
    """The text alone, for Word 2 to 2003, whatever else in the file is flawed."""
    import olefile

    compound = olefile.OleFileIO(io.BytesIO(data)) if data.startswith(COMPOUND) else None
    stream = compound.openstream("WordDocument").read() if compound else data
    version, flags, first, end = struct.unpack_from("<2xH6xH12xII", stream)
    if flags & ENCRYPTED:
        raise refusals.locked()
    if compound and version >= WORD_97:
        text = "".join(
            _pieces(stream, compound.openstream("1Table" if flags & SECOND_TABLE else "0Table").read())
        )
    else:
        text = decode(stream[first:end])[0]
    return FIELD_CODE.sub("", text).translate(MARKS)


def _pieces(stream: bytes, table: bytes) -> Iterator[str]:
    """The piece table says where each run of characters lies, and whether a character takes one byte."""
    (place,) = struct.unpack_from("<I", stream, 0x1A2)
    while table[place] == 1:  # formatting
        place += 3 + struct.unpack_from("<H", table, place + 1)[0]
    count = (struct.unpack_from("<I", table, place + 1)[0] - 4) // 12
    for piece, (first, end) in enumerate(pairwise(struct.unpack_from(f"<{count + 1}I", table, place + 5))):
        (offset,) = struct.unpack_from("<I", table, place + 5 + 4 * (count + 1) + 8 * piece + 2)
        start, width, encoding = (
            ((offset - ONE_BYTE) // 2, 1, "cp1252") if offset & ONE_BYTE else (offset, 2, "utf-16le")
        )
        yield stream[start : start + width * (end - first)].decode(encoding, "replace")
