"""What text from every format gets: a check that it is in some language, and mended line ends."""

import html
import re
import unicodedata
from collections.abc import Callable
from html.entities import html5

from leiju.base.han import HAN_CHARACTER, HAN_RANGES
from leiju.base.patterns import regex
from leiju.reading.refusals import Refused, garbled

ENTITY = regex(r"&(?:#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|(nbsp;?|\w{2,8};))")
COLOUR = regex(r"\x1b\[[\d;]*m")
BROKEN_ENGLISH = regex(r"-\n(?<=[A-Za-z][a-z]-\n)(?=[a-z]{2})")
BROKEN_CHINESE_LINE = regex(rf"\n(?=[{HAN_RANGES}])(?<=[{HAN_RANGES}]\n)")
# Outside a PDF only a full line was broken by wrapping; a short one is a heading or an item of a list.
BROKEN_CHINESE = regex(BROKEN_CHINESE_LINE.pattern + r"(?<=[^\n]{18}\n)")
# No language has runs of accented letters and signs: they are another script in the wrong encoding.
WESTERN = "[\x80-\x9f\xa1-\xb6\xb8-\xff\u0152-\u0192\u02c6-\u02dd\u2020\u2021\u2030\u2039\u203a]"
GARBAGE = regex(f"{WESTERN}{WESTERN}{{2,}}")
CONTROL = regex("[\1-\10\13\14\16-\37\x7f-\x9f\ufffd]")
CHECKED_CHARACTERS = 400
LOOK_ALIKES = regex("[\u2e80-\u2fd5\uf900-\ufad9\ufb00-\ufb06\u2011\u2060\ufeff\xad](?:(?<=\xad)\n)?")
# Unicode's Equivalent_Unified_Ideograph for the radicals from U+2E80; NFKC knows those from U+2F00.
RADICALS = (
    "⺀厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑𫜹忄心扌攵⺚旡日月歺母民氵氺灬爫爫丬牛犭王𤴔目示礻𥫗糹"
    "纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠"
    "饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟"
)
MEANT = {chr(code): meant for code, meant in enumerate(RADICALS, 0x2E80)} | {"\u2011": "-"}
MEANT |= dict.fromkeys(["\xad", "\xad\n", "\u2060", "\ufeff"], "")
CHINESE = f"[{HAN_RANGES}，。、；：？！“”（）《》]"
# Single characters with a space between them. Longer pieces are phrases, which their writer set apart.
SPACED_OUT = regex(
    f"[ \u3000](?={CHINESE}(?!{CHINESE}))(?<={CHINESE}.)(?<!{CHINESE}{CHINESE}.)"
    "(?!(?<=[“”].)[“”])"  # English has these quotation marks too
)
SPACE_IN_CHINESE = regex(f" (?=[{HAN_RANGES}])(?<=[{HAN_RANGES}] )")
UNANSWERED = {"(空)", "(跳过)", "（空）", "（跳过）"}  # what 问卷星 writes in place of a blank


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
        or middle.count("ÿ") > max(5, len(middle) / 4)  # the white of a picture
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


def tidy_cell(text: str) -> str:
    """A cell's line ends are its writer's own, so they stay."""
    text = unescaped(text)
    return text if text.isascii() else "" if text in UNANSWERED else _as_typed(text)


def tidy_page(text: str) -> str:
    """On a page, every line may end within a word, and justification opens spaces within Chinese."""
    text = tidy(text)
    return text if text.isascii() else BROKEN_CHINESE_LINE.sub("", SPACE_IN_CHINESE.sub("", text))


def _as_typed(text: str) -> str:
    """Without what typesetting left: radicals for characters, ligatures, soft hyphens and letter spacing."""
    text = LOOK_ALIKES.sub(lambda found: MEANT.get(found[0], unicodedata.normalize("NFKC", found[0])), text)
    text = unicodedata.normalize("NFC", text)
    return SPACED_OUT.sub("", text) if HAN_CHARACTER.search(text) else text


def plain_lines(text: str) -> str:
    """With one kind of line end and of space."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\xa0", " ")


def tidy(text: str) -> str:
    """One kind of line end, entities decoded, and words that were broken across lines joined again."""
    text = plain_lines(unescaped(text))
    if " \n" in text:
        text = "\n".join(map(str.rstrip, text.split("\n")))
    text = BROKEN_ENGLISH.sub("", text)
    return (text if text.isascii() else BROKEN_CHINESE.sub("", _as_typed(text))).strip()


def _character(entity: re.Match[str]) -> str:
    return html5.get(entity[1], entity[0]) if entity[1] else html.unescape(entity[0])
