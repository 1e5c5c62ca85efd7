"""Bytes to text, and the tidying that text from every format gets."""

import html
import io
import re
from collections.abc import Callable, Iterator
from functools import cache
from html.entities import html5
from itertools import islice

import webencodings
from chardetng_py import EncodingDetector

from engine.base.language import mark
from engine.base.messages import LeijuError
from engine.reading.refusals import Refused, garbled

HAN = "[\u3400-\u9fff]"
ENTITY = re.compile(r"&(?:#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|(nbsp;?|\w{2,8};))")
COLOUR = re.compile(r"\x1b\[[\d;]*m")
BROKEN_ENGLISH = re.compile(r"-\n(?<=[A-Za-z][a-z]-\n)(?=[a-z]{2})")
BROKEN_CHINESE_LINE = re.compile(rf"\n(?={HAN})(?<={HAN}\n)")
# Outside a PDF only a full line was broken by wrapping; a short one is a heading or an item of a list.
BROKEN_CHINESE = re.compile(BROKEN_CHINESE_LINE.pattern + r"(?<=[^\n]{18}\n)")
# No language has runs of accented letters and signs: they are another script in the wrong encoding.
WESTERN = "[\x80-\x9f\xa1-\xb6\xb8-\xff\u0152-\u0192\u02c6-\u02dd\u2020\u2021\u2030\u2039\u203a]"
GARBAGE = re.compile(f"{WESTERN}{WESTERN}{{2,}}")
CONTROL = re.compile("[\1-\10\13\14\16-\37\x7f-\x9f\ufffd]")
CHECKED_CHARACTERS = 400
# A stretch of bytes beyond ASCII, with the letters that follow it.
TELLING = re.compile(rb"[\x80-\xff][\x30-\xff]*")
MIN_SAMPLE, MAX_SAMPLE, FEW_WORDS = 256, 16_384, 200  # bytes


def check_encoding(label: str) -> None:
    if webencodings.lookup(label) is None:
        template = mark("“{label}” is no known encoding; try utf-8, gbk, big5, utf-16 or windows-1252.")
        raise LeijuError("bad-value", template, label=label)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, without NULs, and its encoding. A byte order mark wins over `encoding`."""
    text, taken = webencodings.decode(data, _codec(encoding or _detected(data)))
    return text.replace("\0", ""), taken.name


def decode_lines(data: bytes, encoding: str | None = None) -> tuple[Iterator[str], str]:
    """As `decode`, but a line at a time, with its line end."""
    taken = _codec(decode(data[:4], encoding or _detected(data))[1])
    lines = io.TextIOWrapper(io.BytesIO(data), taken.codec_info.name, "replace", newline="")
    return (line.replace("\0", "").lstrip("\ufeff") for line in lines), taken.name


def check_readable(text: str, refusal: Callable[[], Refused] = garbled) -> None:
    """Refuse text that is in no language, so that it never becomes a topic."""
    if text.isascii():
        return
    start = max(0, len(text) - CHECKED_CHARACTERS) // 2
    middle = text[start : start + CHECKED_CHARACTERS]
    runs = (run for run in GARBAGE.findall(middle) if len(set(run)) > 2)  # fewer kinds draw a line or a box
    controls = CONTROL.findall(middle)
    if (
        sum(map(len, runs)) > max(5, len(middle) / 4)
        or (len(set(controls)) > 2 and len(controls) > len(middle) / 20)
        or text.count("\ufffd") > 2 + len(text) / 10
    ):
        raise refusal()


def unescaped(text: str) -> str:
    """Without terminal colours, and entities decoded. `html.unescape` would also rewrite `&copy=1`."""
    if "\x1b" in text:
        text = COLOUR.sub("", text)
    if "&" not in text:
        return text
    return ENTITY.sub(_character, text.replace("&nbsp;", " ").replace("&nbsp", " "))


def tidy(text: str) -> str:
    """One kind of line end, entities decoded, and words that were broken across lines joined again."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = unescaped(text).replace("\xa0", " ")
    if " \n" in text:
        text = "\n".join(map(str.rstrip, text.split("\n")))
    text = BROKEN_ENGLISH.sub("", text)
    return (text if text.isascii() else BROKEN_CHINESE.sub("", text)).strip()


def _character(entity: re.Match[str]) -> str:
    return html5.get(entity[1], entity[0]) if entity[1] else html.unescape(entity[0])


@cache
def _codec(label: str) -> webencodings.Encoding:
    """Files called GBK often hold characters of its superset."""
    encoding = webencodings.lookup(label)
    return webencodings.lookup("gb18030") if encoding.name == "gbk" else encoding


def _detected(data: bytes) -> str:
    """The detector manages only 4 MB a second, so it is fed just the first words that can tell."""
    size = min(MIN_SAMPLE + len(data) // 256, MAX_SAMPLE)
    words = () if data.isascii() else islice(TELLING.finditer(data), size // 8)
    sample = b"".join(data[max(0, word.start() - 1) : word.end() + 1] for word in words)
    detector = EncodingDetector()
    detector.feed(sample[:size], last=False)
    guess = detector.guess(tld=None, allow_utf8=True)
    # A few words of GBK are valid Korean or Japanese too. The detector settles that by the country.
    doubtful = guess.startswith("EUC") and len(data) < FEW_WORDS
    return detector.guess(tld=b"cn", allow_utf8=True) if doubtful else guess
