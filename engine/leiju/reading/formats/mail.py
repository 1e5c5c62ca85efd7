"""Mail and news messages, singly or in a mailbox."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from mmap import mmap
from typing import TYPE_CHECKING, NamedTuple, cast

import webencodings

from leiju.base.patterns import regex
from leiju.reading.decoding import decode, detected
from leiju.reading.formats.markup import html_text
from leiju.reading.kinds import HEAD_BYTES
from leiju.reading.sources import Source, fetch

if TYPE_CHECKING:
    from email.message import Message as Part

# Apple Mail puts the message's length before it, and a list of properties after it.
EMLX = regex(rb"\d+ *\r?\n(?=[!-9;-~]+:)")
PROPERTY_LIST = regex(rb"<\?xml[^>]*>\s*(?:<!DOCTYPE[^>]*>\s*)?<plist(?:(?!<plist).)*\Z", re.S)
HEADERS = regex(
    rb"(?:\xef\xbb\xbf)?(?:From .*\n)?(?:(?:[!-9;-~]{1,80}:|[ \t]+\S).*\n|[ \t]+\r?\n(?=[ \t])){2,1000}"
)
# Before the first header: white space, or the further lines of one whose name was cut off.
LEAD_IN = regex(rb"(?:\xef\xbb\xbf)?(?:[ \t]+(?![!-9;-~]+:|From )\S.*\n)*\s*")
FIELD = regex(r"\n(subject|from|to|date|newsgroups|lines):(.*(?:\n[ \t].*)*)", re.I)
ROUTING = regex(rb"\n(?:from:.*[@!<]|(?:message-id|received|newsgroups|mime-version|lines):)")
MIME = regex(
    rb"\ncontent-(?:type:(?! text/plain(?:; charset=us-ascii)?\r?\n)|transfer-encoding:(?! [78]bit))"
)
ENCODED_WORDS = regex(r"=\?[^?\s]+\?[bBqQ]\?[^?]*\?=(?:\s*=\?[^?\s]+\?[bBqQ]\?[^?]*\?=)*")
SEPARATOR = rb"From (?:.*\d:\d\d.*|-? *\r?)\n(?=[!-9;-~]+:)"
FIRST_SEPARATOR, NEXT_SEPARATOR = (
    regex(rb"(?:\xef\xbb\xbf)?\s*" + SEPARATOR),
    regex(rb"\n" + SEPARATOR),
)
ESCAPED_FROM = regex(rb"\n>(?=>*From )")  # within an mbox
SHOWN = ("text/plain", "text/html", "text/enriched")
WRAPPING = "signature", "delivery-status", "rfc822-headers", "vcard", "calendar", "pgp-keys"  # ends of types


class Mail(NamedTuple):
    subject: str
    body: str
    sender: str
    recipient: str
    date: datetime.date | None
    encoding: str = ""
    attachments: tuple[tuple[str, "bytes | Mail"], ...] = ()  # with their names
    is_news: bool = False


def is_message(data: bytes) -> bool:
    """Notes that merely open with "Subject:" or "From:" lines are not messages."""
    length = EMLX.match(data)
    headers = HEADERS.match(data, length.end() if length else 0)
    return bool(headers and ROUTING.search(b"\n" + headers[0].lower()))


def is_mailbox(source: Source) -> bool:
    """Of a file on disk, which may be too large to fetch."""
    return bool(FIRST_SEPARATOR.match(fetch(source._replace(span=(0, HEAD_BYTES)))))


def message_spans(data: bytes | mmap) -> Iterator[tuple[int, int]]:
    """Where each message of an mbox begins and ends; nothing for another file."""
    if first := FIRST_SEPARATOR.match(data):
        start = first.end()
        for separator in NEXT_SEPARATOR.finditer(data, start):
            yield start, separator.start()
            start = separator.end()
        yield start, len(data)


def simple_mail(data: bytes, encoding: str | None) -> Mail | None:
    """None for a message that uses MIME.

    The standard parser takes ten times as long, and a message without MIME has nothing for it to do.
    """
    data = LEAD_IN.sub(b"", data, count=1)
    headers = HEADERS.match(data)
    if not headers or b"=?" in headers[0] or MIME.search(b"\n" + headers[0].lower()):
        return None
    head, taken = decode(headers[0], encoding or detected(data))
    fields = {name.lower(): value for name, value in reversed(FIELD.findall("\n" + head))}
    return _mail(fields, decode(data[headers.end() :], taken)[0], taken)


def any_mail(data: bytes, encoding: str | None) -> Mail:
    from email import message_from_bytes

    if length := EMLX.match(data):
        data = PROPERTY_LIST.sub(b"", data[length.end() :])
    return simple_mail(data, encoding) or _parsed(
        message_from_bytes(LEAD_IN.sub(b"", data, count=1)), encoding
    )


def _mail(fields: dict[str, str], body: str, encoding: str) -> Mail:
    day = _day(fields["date"]) if "date" in fields else None
    subject, sender, recipient = (
        " ".join(fields.get(name, "").split()) for name in ("subject", "from", "to")
    )
    is_news = "newsgroups" in fields or ("lines" in fields and not recipient)
    return Mail(subject, body, sender, recipient, day, encoding, is_news=is_news)


def _day(written: str) -> datetime.date | None:
    """As the sender's clock showed it."""
    from email.utils import parsedate_tz

    with suppress(ValueError, OverflowError, IndexError):
        return (parts := parsedate_tz(written)) and datetime.date(*parts[:3])
    return None


def _parsed(message: "Part", encoding: str | None) -> Mail:
    texts, taken, bodies = [], "", _bodies(message)
    for part in bodies:
        text, taken = _decoded(_payload(part), encoding, part.get_content_charset())
        texts.append(html_text(text) if part.get_content_subtype() == "html" else text)
    fields = {name.lower(): value for name, value in reversed(list(message.raw_items()))}
    wanted = ("subject", "from", "to", "date", "newsgroups", "lines")
    fields = {name: _header(fields[name], encoding, taken) for name in wanted if name in fields}
    return _mail(fields, "\n\n".join(texts), taken)._replace(
        attachments=tuple(_attachments(message, encoding))
    )


def _decoded(content: bytes, encoding: str | None, declared: str | None) -> tuple[str, str]:
    known = declared and declared != "us-ascii" and webencodings.lookup(declared)
    return decode(content, encoding or (declared if known else None))


def _header(value: str, encoding: str | None, usual: str | None = None) -> str:
    """A badly encoded word costs only itself."""
    from email.errors import HeaderParseError
    from email.header import decode_header

    def words(found: re.Match[str]) -> str:
        try:
            return "".join(
                _decoded(piece, encoding, declared)[0] for piece, declared in decode_header(found[0])
            )
        except HeaderParseError:
            each = found[0].split()
            return "".join(ENCODED_WORDS.sub(words, word) for word in each) if len(each) > 1 else ""

    raw = value.encode(errors="surrogateescape")
    return ENCODED_WORDS.sub(words, _decoded(raw, encoding, None if usual == "utf-8" else usual)[0])


def _payload(part: "Part") -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _children(part: "Part") -> list["Part"]:
    return cast(list["Part"], part.get_payload()) if part.is_multipart() else []


def _is_attached(part: "Part") -> bool:
    return part.get_content_disposition() == "attachment" or part.get_content_type() == "message/rfc822"


def _bodies(part: "Part") -> list["Part"]:
    """The parts that a mail program shows: no attachments, and one of several alternatives."""
    if _is_attached(part):
        return []
    if not part.is_multipart():
        # A multipart message whose boundary is missing is all one text.
        return (
            [part] if part.get_content_type() in SHOWN or part.get_content_maintype() == "multipart" else []
        )
    children = [_bodies(child) for child in _children(part)]
    if part.get_content_subtype() == "alternative":
        return next((bodies for bodies in children if any(_payload(body).strip() for body in bodies)), [])
    return [body for bodies in children for body in bodies]


def _attachments(part: "Part", encoding: str | None) -> Iterator[tuple[str, bytes | Mail]]:
    """Not the logos within the body, nor signatures, cards and invitations."""
    kind = part.get_content_type()
    if kind == "message/rfc822":
        for inner in map(_parsed, _children(part), [encoding]):
            yield inner.subject, inner
    elif kind.startswith("multipart/"):
        for child in _children(part):
            yield from _attachments(child, encoding)
    elif not kind.endswith(WRAPPING) and (_is_attached(part) or not (kind in SHOWN or _is_logo(part))):
        yield _header(part.get_filename() or kind.replace("/", "."), encoding), _payload(part)


def _is_logo(part: "Part") -> bool:
    return part.get_content_maintype() == "image" and "content-id" in part
