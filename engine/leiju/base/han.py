"""What counts as a Chinese character."""

from leiju.base.patterns import regex

# For a character class: extension A, the unified ideographs, and extensions B to H.
HAN_RANGES = "\u3400-\u9fff\U00020000-\U000323af"
HAN_CHARACTER = regex(f"[{HAN_RANGES}]")


def is_han(character: str) -> bool:
    return HAN_CHARACTER.match(character) is not None
