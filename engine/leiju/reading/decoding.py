"""Bytes to text."""

import io
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import webencodings
from chardetng_py import EncodingDetector

from leiju.base.language import mark
from leiju.base.messages import LeijuError
from leiju.base.patterns import regex

WORD_BEYOND_ASCII = regex(rb"[\x80-\xff][\x30-\xff]*")
SIGNS = {*range(128), *"€…‘’“”•–—™\xa0¢£§©«»®°´·¼½¾".encode("cp1252")}
MIN_SAMPLE, MAX_SAMPLE = 256, 16_384  # bytes; with fewer, GBK with a stray byte is taken for Big5
# What the detector's names mean here. A few words of GBK are valid Korean or Japanese too.
MEANT = {"EUC-KR": "gbk", "EUC-JP": "gbk", "cp874": "windows-874"}
CODE_PAGES = {932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 10000: "macintosh", 20866: "koi8-r"}
CODE_PAGES |= {50220: "iso-2022-jp", 51932: "euc-jp", 54936: "gb18030", 65001: "utf-8"}
CODE_PAGES |= {28590 + part: f"iso-8859-{part}" for part in range(1, 16)}


def check_encoding(label: str) -> None:
    if webencodings.lookup(label) is None:
        template = mark("“{label}” is no known encoding; try utf-8, gbk, big5, utf-16 or windows-1252.")
        raise LeijuError("bad-value", template, label=label)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, without NULs, and its encoding. A byte order mark wins over `encoding`."""
    text, taken = webencodings.decode(data, _codec(encoding or detected(data)))
    return text.replace("\0", ""), taken.name


def decode_lines(data: bytes, encoding: str | None = None) -> tuple[Iterator[str], str]:
    """As `decode`, but a line at a time, with its line end."""
    taken = _codec(decode(data[:4], encoding or detected(data))[1])
    lines = io.TextIOWrapper(io.BytesIO(data), taken.codec_info.name, "replace", newline="")
    return (line.replace("\0", "").lstrip("\ufeff") for line in lines), taken.name


def from_code_page(number: int) -> str | None:
    """The encoding that Windows knows by this number, if it is known here."""
    label = CODE_PAGES.get(number % 2**16, f"windows-{number}")
    return label if webencodings.lookup(label) else None


@lru_cache
def _codec(label: str) -> webencodings.Encoding:
    """Files called GBK often hold characters of its superset."""
    encoding = webencodings.lookup(label)
    return webencodings.lookup("gb18030") if encoding.name == "gbk" else encoding


def detected(data: bytes) -> str:
    """The likeliest encoding, without regard to a byte order mark."""
    if data.isascii():
        return "utf-8"
    detector, sample = EncodingDetector(), _telling_words(data)
    detector.feed(sample, last=False)
    # Signs and one accent cannot tell a language: without a country, "£5" would be taken for Polish.
    guess = detector.guess(tld=b"uk" if len(set(sample) - SIGNS) <= 1 else None, allow_utf8=True)
    return MEANT.get(guess, guess)


def _telling_words(data: bytes) -> bytes:
    """The first words that are not ASCII, since the detector manages only 4 MB a second."""
    sample, size = b"", min(MIN_SAMPLE + len(data) // 256, MAX_SAMPLE)
    for found in islice(WORD_BEYOND_ASCII.finditer(data), size // 8):
        sample += data[max(0, found.start() - 1) : found.end() + 1]
        if len(sample) >= size:
            break
    return sample[:size]
