"""The text exports of WhatsApp, WeChat and QQ: a document a message."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from leiju.base.patterns import regex
from leiju.base.progress import Progress
from leiju.reading.cells import AmbiguousDates, Cell, with_dates
from leiju.reading.content import DATE, SENDER, TIME, Document
from leiju.reading.tidying import tidy

DAY = r"(?P<day>\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?)"
PART_OF_DAY = "[上中下]午|凌晨|清晨|早上|傍晚|晚上"
CLOCK = rf"(?P<clock>(?:{PART_OF_DAY})? ?\d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?[AaPp]\.? ?[Mm]\b\.?)?)"
WHEN, WHO = rf"{DAY},? ?{CLOCK}", r"(?P<who>[^\s:：][^\n:：]{0,59}?)"
# The ways in which a message is headed. One without a sender is a notice from the program.
HEADINGS = [
    regex(rf"^\[?{WHEN}(?:\] | - )(?:{WHO}[:：](?: |$))?", re.M),
    regex(rf"^{WHEN} +{WHO}[:：]? *$", re.M),
    regex(rf"^{WHO}(?: +|\n| ?[(（]){WHEN}(?:[)）]? *[:：] ?|[)）]? *$)", re.M),
    regex(rf"^{WHEN} +{WHO}[:：] ?", re.M),
    regex(rf"^(?:—+ *{DAY} *—+\s+)?{WHO} +{CLOCK} *$", re.M),  # WeChat's export by mail
]
TELLING_TIME, TELLING_DAY = regex(r"[:.](?<=\d.)\d\d"), regex(r"[-/.年]\d\d?[-/.月]\d")
DAY_LINE = regex(r"^—+ *\d{4}-", re.M)
LOG_LEVEL = regex(r"\b(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b|\[\d+\]")
NO_WORDS = regex(
    r"(?i)<[^<>\n]*(?:omitted|attached|edited|省略|忽略|附件|ausgeschlossen|omitido|omis)[^<>\n]*>"
    r"|^(?:.*\b(?:image|video|audio|sticker|GIF|document|card) omitted"
    r"|.*\(file attached\)|null|missed (?:voice|video) call"
    r"|(?:this message was deleted|you deleted this message)\.?"
    r"|messages and calls are end-to-end encrypted.*"
    r"|.{0,30}撤回了一条消息|.{0,30}拍了拍.{0,30}|.{0,60}加入了群聊|(?:这条|此)消息已删除。?)$"
    r"|\[(?:图片|照片|语音|视频|小视频|表情|表情包|动画表情|文件|位置|链接|名片|红包|微信红包|转账|聊天记录|语音通话|视频通话"
    r"|photo|image|video|voice|sticker)\]",
    re.M,
)
OPENING, PREAMBLE, MIN_MESSAGES = 6000, 600, 3


def chat_messages(text: str) -> list[Document]:
    """Empty where the text is no chat. A picture, a sticker or a notice alone is left out."""
    if not (TELLING_DAY.search(text, 0, PREAMBLE) and TELLING_TIME.search(text, 0, PREAMBLE)):
        return []
    opening = _plain(text[:OPENING])
    headings = HEADINGS if DAY_LINE.search(opening) else HEADINGS[:-1]  # without days, it is an interview
    heading = next((heading for heading in headings if _heads_messages(heading, opening)), None)
    if heading is None:
        return []
    text = _plain(text)
    found = list(heading.finditer(text))
    ends = [*(each.start() for each in found[1:]), len(text)]
    documents = []
    for number, (each, end, day) in enumerate(zip(found, ends, _days(found), strict=True), 1):
        if each["who"] and (words := tidy(NO_WORDS.sub("", text[each.end() : end].strip()))):
            attributes = {SENDER: each["who"].strip(" '~"), DATE: day, TIME: _moment(day, each["clock"])}
            documents.append(Document(words, attributes, number=number))
    return documents


def _plain(text: str) -> str:
    return text.replace("\u200e", "").replace("\u202f", " ")


def _heads_messages(heading: re.Pattern[str], opening: str) -> bool:
    """Several people write more than once, unlike the headings of a diary; a log has levels for senders."""
    found = list(heading.finditer(opening))
    senders = [each["who"] for each in found if each["who"]]
    if len(senders) < MIN_MESSAGES or found[0].start() > PREAMBLE or LOG_LEVEL.search(" ".join(senders)):
        return False
    has_words = sum(bool(opening[one.end() : other.start()].strip()) for one, other in pairwise(found))
    return 2 * has_words >= len(found) and (heading is HEADINGS[0] or 1 < len(set(senders)) < len(senders))


def _days(found: list[re.Match[str]]) -> list[Cell]:
    """As dates, unless either the day or the month may be first."""
    written = list(_carried(each["day"] for each in found))
    with suppress(AmbiguousDates):
        return with_dates("", [re.sub(r"[-.]", "/", day) for day in written], Progress())
    return list(written)


def _carried(days: Iterator[str | None]) -> Iterator[str]:
    last = ""
    for day in days:
        yield (last := day or last)


def _moment(day: Cell, clock: str) -> Cell:
    hour, minute, second = [*map(int, re.findall(r"\d+", clock)), 0][:3]
    if half := re.search(r"([Pp]|[中下]午|晚)|[Aa上晨]", clock):
        hour = hour % 12 + 12 * bool(half[1])
    if isinstance(day, datetime.date) and hour < 24 and max(minute, second) < 60:
        return datetime.datetime.combine(day, datetime.time(hour, minute, second))
    return f"{day} {clock}"
