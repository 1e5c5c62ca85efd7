"""The reader's page for a document. It is written in a worker."""

from html import escape
from itertools import pairwise

from leiju.base.arrays import NO_TOPIC
from leiju.base.language import tr
from leiju.base.progress import Progress
from leiju.coding.assignments import TONE_NAMES, Origin
from leiju.project.filters import Scope
from leiju.project.state import State
from leiju.reading.cells import as_text
from leiju.reading.collection import excerpt
from leiju.reading.content import DATE, TITLE
from leiju.text.finding import keyword_spans
from leiju.topics import explain
from leiju_app.views.documents.columns import FileFacts
from leiju_app.views.marking import confidence_level, passage_marks, span_of, tone_sign, topic_chip, topic_dot
from leiju_app.views.reader import markup
from leiju_app.views.reader.reflowing import HIDDEN_CHARACTER, is_wrapped, reflowed
from leiju_app.widgets.rich import HIT, Mark, Style, as_html, marked

PART = 8000  # characters shown at a time; laying out more would stall the window
SNIPPET = 90
N_SIMILAR = 3
MOST_MENTIONS = 40
HIT_ANCHOR = "hit"


def document_page(scope: Scope, document: int, part: int | None, progress: Progress) -> str:
    """Without a `part`, a long text opens at the search's first hit."""
    state, collection = scope.state, scope.state.collection
    hits = [(*span, HIT) for span in scope.hit_spans(document)]
    part = (hits[0][0] // PART if hits else 0) if part is None else part
    if state.unit == "passage":
        body = _text(state, document, part, [*_passage_marks(state, document), *hits])
        body += markup.section(tr("Topics"), _topics(state, document))
    else:
        reasons = explain.reasons(state.document_features, state.grouping, document)
        body = "".join(_topics(state, document)) + _reasons(state, document, reasons)
        body += _text(state, document, part, [*_keyword_marks(state, document, part, reasons), *hits])
    shown = (TITLE, DATE) if collection.paths else ()
    cells = {
        collection.title_of(name): excerpt(as_text(cells[document]), SNIPPET)
        for name, cells in collection.attributes.items()
        if cells[document] not in (None, "") and name not in shown
    }
    progress.check()
    attributes = markup.section(tr("Attributes"), [markup.facts(cells)] if cells else [])
    return _heading(state, document) + body + attributes + _related(state, document)


def _heading(state: State, document: int) -> str:
    collection = state.collection
    if not collection.paths:
        return markup.line(f"{collection.id_column or tr('ID')} {excerpt(collection.ids[document], SNIPPET)}")
    name, title, date, _ = FileFacts.of(collection, document)
    return f"<h2>{escape(name)}</h2>{markup.line(excerpt(title), '')}{markup.line(date)}"


def _passage_marks(state: State, document: int) -> list[Mark]:
    own = range(*state.passages.bounds[document : document + 2])
    links = [(*span_of(state, passage), Style(link=f"passage:{passage}")) for passage in own]
    return links + passage_marks(state, state.assignments.of_document(document))


def _keyword_marks(state: State, document: int, part: int, reasons: list[str]) -> list[Mark]:
    topic, first = int(state.labels[document]), part * PART
    words = [*(state.codebook[topic].keywords if topic >= 0 else ()), *reasons]
    spans = keyword_spans(state.collection.texts[document][first : first + PART], words)
    return [(first + start, first + end, Style(background="mark")) for start, end in spans]


def _text(state: State, document: int, part: int, marks: list[Mark]) -> str:
    """Under the headings of its pages or questions, and with each passage's tone after it."""
    collection, assignments = state.collection, state.assignments
    whole = collection.texts[document]
    first, last = part * PART, min((part + 1) * PART, len(whole))
    text, headings = whole[first:last], dict[int, str]()
    starts = collection.page_starts[document] if collection.page_starts else ()
    if starts or (collection.paths and is_wrapped(text)):
        text = reflowed(text)
    if starts:
        for place in (first, *starts):
            headings[place] = tr("Page {page} of {total}").format(
                page=collection.page_at(document, place), total=len(starts)
            )
    elif len(collection.text_columns) > 1:
        headings = {span.start: span.column for span in collection.column_spans(document)}
    signs = {
        span_of(state, assignments.passage[entry])[1]: tone_sign(int(assignments.tone[entry]))
        for entry in assignments.of_document(document)[::-1]
    }
    hit = next((start for start, _, style in marks if style == HIT and start >= first), -1)
    edges = sorted({first, last, *(place for place in (*headings, *signs, hit) if first < place < last)})
    pieces: list[str] = []
    for start, end in pairwise(edges):
        if start in headings:
            pieces.append(f'{"</p>" * bool(pieces)}{markup.line(headings[start])}<p class="text">')
        elif not pieces:
            pieces.append('<p class="text">')
        piece = text[start - first : end - first]
        rich = marked(piece.rstrip() if end in headings else piece, marks, start) + signs.get(end, [])
        pieces.append(
            f'<a name="{HIT_ANCHOR}"></a>' * (start == hit) + as_html(rich).replace(HIDDEN_CHARACTER, "")
        )
    earlier = f"<p>{markup.link(f'part:{part - 1}', tr('Show the text before'))}</p>" * (part > 0)
    later = f"<p>{markup.link(f'part:{part + 1}', tr('Read on'))}</p>" * (last < len(whole))
    return earlier + "".join(pieces) + "</p>" * bool(pieces) + later


def _topics(state: State, document: int) -> list[str]:
    """A line for each mention, whose topic and tone are links that correct them."""
    assignments, rows = state.assignments, []
    for entry in assignments.of_document(document)[:MOST_MENTIONS]:
        passage, topic, tone = (
            int(each[entry]) for each in (assignments.passage, assignments.topic, assignments.tone)
        )
        target = f"{passage}/{topic}"
        dot = as_html([topic_dot(topic)])
        name = as_html([(state.names[topic], Style(bold=True, link=f"change:{target}"))])
        hint = tr("by hand") if assignments.origin[entry] >= Origin.CODED else ""
        hint = tr("by its rule") if assignments.origin[entry] == Origin.RULE else hint
        if state.unit == "passage":
            quoted = excerpt(state.passage_texts[passage], SNIPPET)
            hint = f"{quoted} ({hint})" if hint else quoted
        elif not hint:
            hint = tr("Confidence: {word}").format(word=confidence_level(assignments.confidence[entry]))
        colour = TONE_NAMES[tone] if tone else "muted"
        tone_link = as_html([(tr(TONE_NAMES[tone]), Style(colour, link=f"tone:{target}"))]) * state.has_tone
        remove = as_html([("×", Style("muted", link=f"remove:{target}"))])
        rows.append(
            f'<tr><td width="16">{dot}</td><td width="100%">{name}</td>'
            '<td align="right" style="white-space: nowrap">'
            f"&nbsp;{tone_link}&nbsp;&nbsp;&nbsp;{remove}</td></tr>"
            f'<tr><td></td><td colspan="2" style="padding-top: 0">{markup.line(hint)}</td></tr>'
        )
    if not rows:
        return [markup.line(tr("No topic: {reason}").format(reason=tr(state.why_aside(document))), "warning")]
    return ['<table width="100%" cellspacing="0">', *rows, "</table>"]


def _reasons(state: State, document: int, reasons: list[str]) -> str:
    lines, runner_up = [], int(state.grouping.runner_up[document])
    if runner_up != NO_TOPIC and runner_up not in state.assignments.topics_of(document):
        chip = as_html(topic_chip(state, runner_up, link=f"topic:{runner_up}"))
        lines.append(tr("Next best: {topic}").format(topic=chip))
    if reasons:
        lines.append(tr("Here because of: {words}").format(words=markup.chips(reasons)))
    return "".join(f'<p class="muted">{each}</p>' for each in lines)


def _related(state: State, document: int) -> str:
    collection, copies = state.collection, int(state.n_copies[document]) - 1
    text = tr("Copies and near copies: {count:,}").format(count=copies)
    entries = []
    for other in explain.similar(state.document_features, document, N_SIMILAR):
        words = FileFacts.of(collection, other).name if collection.paths else collection.texts[other]
        snippet = excerpt(words or collection.ids[other], SNIPPET)
        dot = [topic_dot(int(state.labels[other]))]
        entries.append((as_html(dot), as_html([(snippet, Style(link=f"document:{other}"))])))
    similar = markup.section(tr("Similar documents"), markup.bulleted(entries))
    return similar + f"<p>{markup.link(f'copies:{document}', text)}</p>" * bool(copies)
