"""Subtitles and typed interviews give what was said, without who said it and when."""

import re
from collections import Counter
from itertools import groupby
from statistics import median

from leiju.base.patterns import regex
from leiju.reading.content import SPEAKERS, Document

CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
CUE = regex(r"^[ \t]*(?:\d+:)?\d+:\d+(?:[.,]\d+)? *--> *[\d:.,]+.*\n?", re.M)
CUE_NAME = regex(r"(?:\n\n[^\n]*|\n\d+[ \t]*|\A\d+)\n\Z")  # the line above a cue's times
COMMENT = regex(r"\n\n(?:NOTE|STYLE|REGION)\b.*?(?=\n\n|\Z)", re.S)
VOICE = regex(r"<v(?:\.[\w.]+)? ([^<>]+)>")
STYLING = regex(
    r"<[^<>\n]*>|\{\\[^{}]*\}|^(?:>>|&gt;&gt;|- )|\[(?:music|applause|laughter|音乐|掌声)\]", re.M | re.I
)
STAMP = rf"[\[(（]?{CLOCK}[\])）]?"
NAME = r"(?P<who>[^\W\d_][\w.'’-]{0,19}(?:,? [\w.'’()-]{1,20}){0,3}?)"
# "Name: words", perhaps with a time, or a line of a name and a time as Teams and Otter write.
TURN = regex(
    rf"^[ \t*]*(?:{STAMP} *)?[\[【]?{NAME}"
    rf"(?:[\]】]? *{STAMP}[:：]?(?=\s*$)|(?: *{STAMP})?\**[:：](?![/\d])|[\]】](?= *{STAMP}|[^(]))"
    rf"[ \t*]*(?:{STAMP}$)?",
    re.M,
)
LABEL = regex(r"\n[^\n:：】，。]{1,50}+[:：】]")  # a quick sign of a turn
ROLE = regex(
    r"(?i)(?:interviewer|moderator|facilitator|researcher|speaker|[QI]\b|问$|访|采访|主持|记者|说话人|发言人|客服)"
)
LONE_STAMP = regex(rf"[\[(（]{CLOCK}[\])）]|^[ \t]*{CLOCK}[ \t]*$", re.M)
OPENING = 4000  # characters
ASKING_SHARE = 0.15  # of the turns
MIN_TURNS, MAX_SPEAKERS, TURN_SHARE, MIN_TURN_BYTES = 4, 12, 0.1, 20


def spoken(text: str) -> Document:
    """Any other text comes back as it is."""
    speakers: list[str] = []
    is_subtitles = "-->" in text[:OPENING] and CUE.search(text, 0, OPENING)
    if is_subtitles:
        speakers, text = _cues(text)
    if _is_dialogue(text[:OPENING], is_timed=bool(is_subtitles)):
        counted = Counter(turn["who"] for turn in TURN.finditer(text))
        named = [
            turn["who"]
            for turn in TURN.finditer(text)
            if counted[turn["who"]] > 1 or _looks_like_a_turn(turn)
        ]
        known = set(named)
        text = LONE_STAMP.sub("", TURN.sub(lambda turn: "\n" if turn["who"] in known else turn[0], text))
        speakers += named
    return Document(text, {SPEAKERS: ", ".join(dict.fromkeys(speakers))} if speakers else {})


def _looks_like_a_turn(turn: re.Match[str]) -> bool:
    """For someone who speaks only once."""
    return (turn["who"].istitle() and turn["who"].isascii()) or bool(re.search(CLOCK, turn[0]))


def _cues(text: str) -> tuple[list[str], str]:
    _, *cues = CUE.split(text)
    said = "\n".join(COMMENT.sub("", CUE_NAME.sub("", cue)) for cue in cues)
    lines = filter(None, map(str.strip, STYLING.sub("", said).split("\n")))
    # Automatic captions roll: each cue repeats the last line of the one before.
    return VOICE.findall(said), "\n".join(line for line, _ in groupby(lines))


def _is_dialogue(opening: str, is_timed: bool) -> bool:
    """A few labels that take turns before whole sentences. Unlike a form's, they have times or ask."""
    if len(LABEL.findall(opening)) < MIN_TURNS - 1:
        return False
    turns = list(TURN.finditer(opening))
    counted = Counter(turn["who"] for turn in turns)
    recurring = [turn["who"] for turn in turns if counted[turn["who"]] > 1]
    n_lines = sum(map(bool, map(str.strip, opening.split("\n"))))
    if len(recurring) < max(MIN_TURNS, TURN_SHARE * n_lines, 0.6 * len(turns)):
        return False
    ends = [*(turn.start() for turn in turns[1:]), len(opening)]
    said = [opening[turn.end() : end] for turn, end in zip(turns, ends, strict=True)]
    if is_timed or 2 * sum(bool(re.search(CLOCK, turn[0])) for turn in turns) > len(turns):
        return True
    asks = sum("?" in words or "？" in words for words in said) >= ASKING_SHARE * len(said) or any(
        map(ROLE.match, recurring)
    )
    is_wordy = median(len(words.encode()) for words in said) >= MIN_TURN_BYTES
    return asks and is_wordy and 1 < len(set(recurring)) <= MAX_SPEAKERS
