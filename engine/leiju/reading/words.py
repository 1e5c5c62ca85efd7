"""Lists of user words and stop words."""

from pathlib import Path

from leiju.base.han import HAN_RANGES
from leiju.base.patterns import regex
from leiju.reading.collection import Collection, NothingRead
from leiju.reading.decoding import decode
from leiju.reading.refusals import Refused
from leiju.reading.sources import Source, fetch
from leiju.reading.tidying import check_readable

# A jieba dictionary follows a Chinese word with its frequency, its part of speech, or both.
JIEBA_FIELDS = regex(rf"(?<=[{HAN_RANGES}]) +(?:\d+(?: +[a-z]{{1,3}})?|n[a-z]?)$| +\d+ +n[a-z]?$|\t.*")


def parse_word_list(text: str) -> tuple[str, ...]:
    """One entry a line, spaces and symbols included. A line that starts with "# " is a comment."""
    lines = (line.strip() for line in text.splitlines())
    return tuple(dict.fromkeys(JIEBA_FIELDS.sub("", line) for line in lines if line and line[:2] != "# "))


def read_word_list(path: Path) -> tuple[str, ...]:
    try:
        text, _ = decode(fetch(Source(path.name, str(path))))
        check_readable(text)
    except Refused as refusal:
        raise NothingRead(Collection.refused(path, refusal)) from refusal
    return parse_word_list(text)
