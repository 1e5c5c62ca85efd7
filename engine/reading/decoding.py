"""Bytes to text, and the tidying that text from every format gets."""

import html
import re
from html.entities import html5
from itertools import chain

import webencodings
from chardetng_py import EncodingDetector

from engine.base.language import mark
from engine.base.messages import LeijuError
from engine.reading.refusals import garbled

HAN = "[\u3400-\u9fff]"
ENTITY = re.compile(r"&(?:#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|(nbsp;?|\w{2,8};))")
BROKEN_ENGLISH = re.compile(r"-\n(?<=[A-Za-z][a-z]-\n)(?=[a-z]{2})")
BROKEN_CHINESE_LINE = re.compile(rf"\n(?={HAN})(?<={HAN}\n)")
# Outside a PDF only a full line was broken by wrapping; a short one is a heading or an item of a list.
BROKEN_CHINESE = re.compile(BROKEN_CHINESE_LINE.pattern + r"(?<=[^\n]{18}\n)")
# No language has runs of accented letters and signs, control codes, or many undecodable bytes.
GARBAGE = re.compile(
    "[\x80-\x9f\xa1-\xff\u0152-\u0192\u02c6-\u02dd\u2020-\u2022\u2030-\u203a]{4,}|[\1-\7\16-\31\ufffd]"
)
# A stretch of bytes beyond ASCII, with the letters that follow it.
TELLING = re.compile(rb"[\x80-\xff][\x30-\xff]{0,8192}")
MIN_SAMPLE, MAX_SAMPLE = 96, 8192  # bytes


def check_encoding(label: str) -> None:
    if webencodings.lookup(label) is None:
        template = mark("“{label}” is no known encoding; try utf-8, gbk, big5, utf-16 or windows-1252.")
        raise LeijuError("bad-value", template, label=label)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, without NULs, and its encoding. A byte order mark wins over `encoding`."""
    text, taken = webencodings.decode(data, _wider(encoding or _detected(data)))
    return text.replace("\0", ""), taken.name


def check_readable(text: str) -> None:
    """Refuse text that is in no language, so that it never becomes a topic."""
    middle = text[max(0, len(text) // 2 - 200) :][:400] if len(text) < 4000 else text[len(text) // 2 :][:400]
    if sum(map(len, GARBAGE.findall(middle))) > max(2, len(middle) / 8):
        raise garbled()


def unescaped(text: str) -> str:
    """Entities decoded. `html.unescape` alone would also rewrite `&copy=1` in an address."""
    if "&" not in text:
        return text
    return ENTITY.sub(_character, text.replace("&nbsp;", " ").replace("&nbsp", " "))


def tidy(text: str) -> str:
    """One kind of line end, entities decoded, and words that were broken across lines joined again."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = BROKEN_ENGLISH.sub("", unescaped(text))
    return (text if text.isascii() else BROKEN_CHINESE.sub("", text)).strip()


def _character(entity: re.Match[str]) -> str:
    return html5.get(entity[1], entity[0]) if entity[1] else html.unescape(entity[0])


def _wider(label: str) -> str:
    """Files called GBK often hold characters of its superset."""
    encoding = webencodings.lookup(label)
    return "gb18030" if encoding.name == "gbk" else encoding.name


def _detected(data: bytes) -> str:
    """The detector manages only 4 MB a second, so it is shown a sample of the words that can tell."""
    detector = EncodingDetector()
    wanted = min(MIN_SAMPLE + len(data) // 128, MAX_SAMPLE)
    if not data.isascii():
        # The middle comes first: a heading has too few kinds of character.
        middle = data.find(b"\n", len(data) // 3, -wanted) + 1
        for word in chain(TELLING.finditer(data, middle), TELLING.finditer(data, 0, middle)):
            piece = data[max(0, word.start() - 1) : word.end() + 1][:wanted]
            detector.feed(piece, last=False)
            if not (wanted := wanted - len(piece)):
                break
    return detector.guess(tld=None, allow_utf8=True)
