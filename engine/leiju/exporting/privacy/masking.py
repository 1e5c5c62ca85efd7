"""Hides telephone numbers, e-mail addresses and identity numbers in text that is shown to others."""

import re

HIDDEN = "*"
FEWEST_DIGITS = 7  # of a local telephone number
EMAIL = re.compile(r"[A-Za-z0-9_.+'%-]{1,64} ?[@＠] ?[A-Za-z0-9-]+(?:[.．。][A-Za-z0-9-]+)+|@[^\W\d]\w{2,30}")
# Digits in groups, with the letters that passports, student numbers and account names have at their ends.
NUMBER = re.compile(
    r"[A-Za-z_]{0,12}[+＋]?[(（]?\d(?:[-‐–—－./ \xa0()（）]{0,3}\d)*(?: ?[A-Z]\b|[A-Za-z]{1,3})?"
)
DATE = re.compile(
    r"(?:(?:(?:19|20)\d\d[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./](?:19|20)\d\d)(?: \d\d?)?[-–— ]*)+"
    r"|(?:(?:19|20)\d\d[-–—/ ]*)+|(?:\d\d?\.\d\d[-–— ]*){2}|\d{1,3}\.\d{1,2}"
)
LETTERED_DIGITS = 6  # the fewest in a number that starts with letters, such as AB123456C


def masked(text: str) -> str:
    """Of the same length, so that places in the text still hold."""
    return NUMBER.sub(_number, EMAIL.sub(lambda found: HIDDEN * len(found[0]), text))


def _number(found: re.Match[str]) -> str:
    number = found[0]
    fewest = LETTERED_DIGITS if number[0].isalpha() else FEWEST_DIGITS
    if sum(map(str.isdigit, number)) < fewest or DATE.fullmatch(number.lstrip("(（")):
        return number
    return HIDDEN * len(number)
