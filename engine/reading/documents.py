"""One file becomes one text, by the reader that its content calls for."""

import re
from typing import NamedTuple

from engine.reading import refusals
from engine.reading.decoding import check_readable, decode, tidy
from engine.reading.mail import is_message, message_text
from engine.reading.markup import HTML_START, html_text
from engine.reading.refusals import Refused
from engine.reading.sources import Source, fetch

NOT_TEXT = re.compile(rb"[\1-\7\16-\31]")
WIDE_MARKS = (b"\xff\xfe", b"\xfe\xff")
Job = tuple[Source, str | None]  # with the encoding that the user named


class Text(NamedTuple):
    text: str
    encoding: str = ""  # where the format leaves it open


def read_plain(job: Job) -> Text | Refused | None:
    """None for a file that needs a native reader."""
    source, encoding = job
    try:
        data = fetch(source)
        text, taken = message_text(data, encoding) if is_message(data) else decode(data, encoding)
        check_readable(text)
        return Text(tidy(text), taken)
    except Refused as refusal:
        return refusal


read_any = read_plain
