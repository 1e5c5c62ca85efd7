"""Tells text from what a PDF gives when its fonts do not say which characters they draw."""

import unicodedata
from collections import Counter

from leiju.base.han import HAN_CHARACTER
from leiju.base.patterns import regex

SAMPLE, MIN_SAMPLE = 600, 30  # characters
VOWELS, SIGNS = b"aeiouyAEIOUY", b"!\"#$%&'()*+/;<=>?@[\\]^_`{|}~"
LETTERS = regex(r"[A-Za-z]{3,}")
UNPRINTED = regex("[\1-\10\16-\37\x7f-\x9f\ue000-\uf8ff\ufffd\U000f0000-\U0010ffff]")
ACCENTED = regex("[\xa1-\u024f]")
MAX_SCRIPTS, FEW_KINDS = 5, 10


def is_gibberish(text: str) -> bool:
    """Glyph numbers taken for characters give control codes, signs, shifted letters or mixed scripts."""
    start = max(0, len(text) - SAMPLE) // 2
    sample = text[start : start + SAMPLE]
    n_printed = len(sample) - sample.count(" ") - sample.count("\n")
    unprinted = UNPRINTED.findall(sample)
    # Bullets and a formula's brackets are unprinted too, but they are of few kinds.
    if len(unprinted) > (0.1 if len(set(unprinted)) > FEW_KINDS else 0.3) * n_printed:
        return True
    if n_printed < MIN_SAMPLE:
        return False
    plain, letters = sample.encode("ascii", "ignore"), "".join(LETTERS.findall(sample)).encode()
    if _count(plain, SIGNS) > 0.4 * n_printed and len(set(plain) & set(SIGNS)) > 10:
        return True
    if len(letters) > 0.5 * n_printed and _count(letters, VOWELS) < 0.25 * len(letters):
        return True
    return not sample.isascii() and _is_jumble(sample, n_printed)


def _count(data: bytes, kinds: bytes) -> int:
    return len(data) - len(data.translate(None, kinds))


def _is_jumble(sample: str, n_printed: int) -> bool:
    han = "".join(HAN_CHARACTER.findall(sample))
    # Each of these encodings holds only the usual characters of its language.
    n_usual = max(len(han.encode(name, "ignore")) // 2 for name in ("gb2312", "shift_jis"))
    n_usual = max(n_usual, sum(b"\xa4" <= character.encode("big5", "ignore") < b"\xc7" for character in han))
    scripts = Counter(unicodedata.name(each, "?").split()[0] for each in set(sample) if each.isalpha())
    return (
        (len(han) > 0.3 * n_printed and n_usual < 0.7 * len(han))
        or len(ACCENTED.findall(sample)) > 0.5 * n_printed
        or sum(count > 1 for count in scripts.values()) > MAX_SCRIPTS
    )
