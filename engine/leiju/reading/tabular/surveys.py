"""The extra header rows that survey services put above the answers."""

import re
from typing import NamedTuple

from leiju.base.patterns import regex
from leiju.reading.cells import Row, as_text

QUALTRICS_NAMES = {
    "startdate",
    "enddate",
    "responseid",
    "recordeddate",
    "userlanguage",
    "responseset",
    "finished",
}
QUALTRICS_IDS = regex(r"""\{["']ImportId""")
MONKEY_FILLERS = {"Response", "Open-Ended Response"}
WITH_SPACING = 6  # rows that hold the three of a header


class SurveyHeader(NamedTuple):
    names: list[str]  # in the questions' own words
    n_rows: int


def survey_header(rows: list[Row]) -> SurveyHeader | None:
    """For the rows from the header down; None where the header is a single row."""
    places = [place for place, row in enumerate(rows[:WITH_SPACING]) if any(map(as_text, row))][:3]
    if len(places) < 2 or places[0]:
        return None
    first, second, third = [
        *([" ".join(as_text(cell).split()) for cell in rows[place]] for place in places),
        [],
    ][:3]
    width = max(len(first), len(second))
    first, second = first + [""] * (width - len(first)), second + [""] * (width - len(second))
    if any(map(QUALTRICS_IDS.match, second)):  # the wording was deleted
        return SurveyHeader(first, places[1] + 1)
    has_ids = any(map(QUALTRICS_IDS.match, third))
    pairs = [(_squeezed(name), below) for name, below in zip(first, second, strict=True)]
    # Below "StartDate" an answer has a date, and the wording has words.
    worded = [
        name
        for name, below in pairs
        if name in ("startdate", "enddate") and below and not re.search(r"\d", below)
    ]
    is_legacy = first[:1] == ["V1"] and QUALTRICS_NAMES.intersection(map(_squeezed, second))
    if has_ids or is_legacy or (worded and len(QUALTRICS_NAMES.intersection(dict(pairs))) > 2):
        return SurveyHeader(
            [below or name for name, below in zip(first, second, strict=True)], places[1 + has_ids] + 1
        )
    # Every respondent has an ID, and the row of choices has none.
    lacks_id = any(name == "respondentid" and not below for name, below in pairs)
    if lacks_id or (first[0] and not second[0] and "Open-Ended Response" in second):
        return SurveyHeader(_monkey_names(first, second), places[1] + 1)
    return None


def _monkey_names(questions: list[str], choices: list[str]) -> list[str]:
    """A question stands once above the columns of its choices."""
    names, asked = [], ""
    for question, choice in zip(questions, choices, strict=True):
        asked = question or asked
        names.append(f"{asked} - {choice}" if choice and choice not in MONKEY_FILLERS else question)
    return names


def _squeezed(name: str) -> str:
    return name.lower().replace(" ", "")
