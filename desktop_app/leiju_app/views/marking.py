"""How passages, topics, tones and a search's hits are marked, wherever a text is shown."""

from collections.abc import Iterable

from leiju.base.language import mark, tr
from leiju.coding.assignments import MIXED, NEGATIVE, NEUTRAL, POSITIVE, TONE_NAMES
from leiju.exporting.quotes import Quote
from leiju.project.state import State
from leiju_app.theme import theme
from leiju_app.widgets.rich import MUTED, PLAIN, Mark, Rich, Style, marked, on_one_line, unbroken

SIGNS = {POSITIVE: "+", NEGATIVE: "\N{MINUS SIGN}", MIXED: "±", NEUTRAL: ""}
CONFIDENCE_LEVELS = ((0.8, mark("high")), (0.5, mark("medium")), (0.0, mark("low")))
LONGEST_UNBROKEN = 24  # bytes of a name; a longer one may not fit a line, and would be cut within a word
EXCERPT = 600  # characters, more than a row of a list holds
LEAD = 60  # bytes that an excerpt keeps before what it is to show, since Chinese takes more room


def confidence_level(confidence: float) -> str:
    return tr(
        next((word for least, word in CONFIDENCE_LEVELS if confidence >= least), CONFIDENCE_LEVELS[-1][1])
    )


def span_of(state: State, passage: int) -> tuple[int, int]:
    return int(state.passages.start[passage]), int(state.passages.end[passage])


def passage_marks(state: State, entries: Iterable[int]) -> list[Mark]:
    """Each passage in the colour of the first of its topics."""
    assignments, topics = state.assignments, dict[int, int]()
    for entry in entries:
        topics.setdefault(int(assignments.passage[entry]), int(assignments.topic[entry]))
    return [
        (*span_of(state, each), Style(background=theme.topic_tint(topic))) for each, topic in topics.items()
    ]


def excerpt_around(text: str, marks: list[Mark], place: int = 0) -> Rich:
    """From the start, or from shortly before `place` if that would be out of sight."""
    before = text[max(0, place - 3 * LEAD) : place].encode(errors="replace")
    first = place - len(before[-LEAD:].decode(errors="ignore")) if len(before) >= 3 * LEAD else 0
    if first and " " in text[first:place]:
        first = text.index(" ", first) + 1
    while 0 < first < place and not text[first].isalnum():
        first += 1
    return [("…" * bool(first), MUTED), *on_one_line(marked(text[first : first + EXCERPT], marks, first))]


def quoted(quote: Quote, topic: int, link: str = "") -> Rich:
    """Its point is marked where other words stand around it."""
    plain = Style(link=link)
    amid_words = any(map(str.isalnum, quote.before + quote.after))
    point = plain._replace(background=theme.topic_tint(topic)) if amid_words else plain
    return [
        (quote.before, plain),
        (quote.point, point),
        (quote.after, plain),
        (f"  {tr('pinned')}" * quote.pinned, MUTED),
    ]


def topic_dot(topic: int, link: str = "") -> tuple[str, Style]:
    return "●\N{NO-BREAK SPACE}", Style(theme.topic_colour(topic).name(), link=link)


def topic_chip(state: State, topic: int, tone: int = NEUTRAL, link: str = "") -> Rich:
    """A dot, the name and the tone's sign."""
    name = state.names.get(topic) or tr("No topic")
    return [
        topic_dot(topic, link),
        (
            unbroken(name) if len(name.encode(errors="replace")) <= LONGEST_UNBROKEN else name,
            Style(link=link) if topic >= 0 else MUTED._replace(link=link),
        ),
        *tone_sign(tone),
    ]


def tone_sign(tone: int) -> Rich:
    return [("\N{NO-BREAK SPACE}" + SIGNS[tone], Style(TONE_NAMES[tone], bold=True))] if SIGNS[tone] else []


def topic_chips(state: State, document: int) -> Rich:
    assignments, tones = state.assignments, dict[int, set[int]]()
    for entry in assignments.of_document(document):
        tones.setdefault(int(assignments.topic[entry]), set()).add(int(assignments.tone[entry]))
    chips: Rich = []
    for topic, found in tones.items():
        tone = MIXED if {POSITIVE, NEGATIVE} <= found else sum(found)
        chips += [*topic_chip(state, topic, tone), ("   ", PLAIN)]
    return chips or [(tr(state.why_aside(document)), MUTED)]
