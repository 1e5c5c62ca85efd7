"""Tells what a file is from its content, since a suffix may lie."""

import io
import zipfile

from leiju.base.patterns import regex
from leiju.reading import refusals

HEAD_BYTES = 1024
MAX_DEFLATE_RATIO = 1032
ZIP, COMPOUND = b"PK\3\4", b"\xd0\xcf\x11\xe0"  # the containers of new and of old Office files
PDF, SPSS, WORD_2, OUTLOOK_STORE = b"%PDF-", (b"$FL2", b"$FL3"), (b"\xdb\xa5-\0", b"\x9b\xa5!\0"), b"!BDN"
SIGNATURES = (ZIP, COMPOUND, PDF, b"{\\rtf", *SPSS, *WORD_2)
# Netpbm pictures and Outlook's stores begin like text.
OTHER_SIGNATURE = regex(rb"P[456]\s(?:#.*\s)*\d+\s+\d+\s|!BDN")
LATE_START = regex(rb"(?:\xef\xbb\xbf)?\s*(?=%PDF-\d|\{\\rtf)")
WIDE_TEXT = (b"\xff\xfe", b"\xfe\xff")
NOT_CONTROLS = bytes([0, *range(8, 14), *range(26, 256)])
OFFICE_TYPES = ("doc", "docx", "ppt", "pptx", "xls", "xlsx")
OPEN_TYPES = ("rtf", "odt", "ods", "odp", "epub")
NATIVE_TYPES = {"pdf", "msg", "zip", "sav", "zsav", *OFFICE_TYPES, *OPEN_TYPES}
COMPOUND_STREAMS = {"__properties_version1.0": "msg", "EncryptedPackage": "locked", "WordDocument": "doc"}


def is_text(data: bytes) -> bool:
    """Stray NULs and control codes are allowed: real text files have them."""
    head = data[:HEAD_BYTES]
    controls = head.translate(None, NOT_CONTROLS)
    binary = len(controls) > len(head) / 50 and len(set(controls)) > 2 and not head.startswith(WIDE_TEXT)
    if binary or head.startswith(SIGNATURES) or OTHER_SIGNATURE.match(head) or LATE_START.match(head):
        return False
    return b"\0" not in head or head.startswith(WIDE_TEXT) or not _foreign_type(head)


def _foreign_type(head: bytes) -> str | None:
    import filetype

    found: str | None = filetype.guess_mime(head)
    return found


def check_not_foreign(data: bytes, pictures: bool = False) -> None:
    """Refuse a sound, a program or the like and, unless `pictures` may pass, a picture."""
    if data.startswith(OUTLOOK_STORE):
        raise refusals.outlook_store()
    kind = None if data.startswith(SIGNATURES) or is_text(data) else _foreign_type(data[:HEAD_BYTES])
    if kind and not (pictures and kind.startswith("image/")):
        raise refusals.unsupported()


def native_kind(data: bytes) -> str | None:
    """The usual suffix of the format, where a native reader knows it. Call it only in a worker."""
    import anydoc

    if data.startswith((*SPSS, *WORD_2)):
        return "sav" if data.startswith(SPSS) else "doc"
    if data.startswith(ZIP) and len(data) * MAX_DEFLATE_RATIO > refusals.MAX_OFFICE_UNPACKED_BYTES:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            n_unpacked = sum(member.file_size for member in package.infolist())
        refusals.check_size(n_unpacked, refusals.MAX_OFFICE_UNPACKED_BYTES)
    kind: str | None = anydoc.format_from_bytes(data)
    if data.startswith(COMPOUND):
        kind = kind or next(
            (it for name, it in COMPOUND_STREAMS.items() if name.encode("utf-16le") in data), None
        )
        if kind == "locked":
            raise refusals.locked()
        return "xls" if kind == "xlsx" else kind
    return kind
