"""The reader's pages for topics and for the whole result. They are written in a worker."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from html import escape

import numpy as np

from leiju.base.arrays import distinct
from leiju.base.language import tr
from leiju.base.percentages import percent_text
from leiju.base.progress import Progress
from leiju.coding.assignments import NEGATIVE, POSITIVE, TONE_NAMES
from leiju.exporting.quotes import best_quotes
from leiju.methods.variant import METHOD_NOTICES
from leiju.project.filters import Scope
from leiju.project.tally import Count, Tally, tally
from leiju.reading.languages import language_name, language_of
from leiju.topics.model import Topic
from leiju_app.views.marking import quoted, topic_dot
from leiju_app.views.reader import markup
from leiju_app.widgets.bars import tone_split
from leiju_app.widgets.rich import Style, as_html

N_QUOTES = 3
MOST_TOPICS = 20
LANGUAGE_SAMPLE = 100


def topics_page(scope: Scope, chosen: Sequence[int], progress: Progress) -> str:
    counted, topics = tally(scope), [topic for topic in scope.state.codebook if topic.id in chosen]
    if not chosen:
        return _whole(scope, counted)
    if not topics:
        note = tr(
            "These documents are in no topic. They are still counted and exported, and can be moved to one."
        )
        return f"<h2>{tr('No topic')}</h2>{markup.line(note)}{_size(scope, Count(counted.n_aside))}"
    progress.check()
    summaries = [_summary(scope, topic, counted.topics[topic.id]) for topic in topics[:MOST_TOPICS]]
    if len(topics) > 1:
        return "<p>&nbsp;</p>".join(summaries)
    return summaries[0] + _languages(scope, topics[0].id) + _quotes(scope, topics[0].id)


def _whole(scope: Scope, counted: Tally) -> str:
    state = scope.state
    copy_sets = state.copy_sets[scope.documents & (state.copy_sets >= 0)]
    facts = {
        tr("Documents"): scope.n_documents,
        tr("Topics"): sum(count.documents > 0 for count in counted.topics.values()),
        tr("No topic"): counted.n_aside,
        tr("Copies and near copies"): len(copy_sets) - len(distinct(copy_sets)),
        tr("Corrected by hand"): int(np.count_nonzero(state.assignments.corrected & scope.documents)),
        tr("Files skipped"): len(state.collection.skipped),
    }
    notices = (*state.collection.notices, *state.notices)
    notes = dict.fromkeys(str(each) for each in notices if each.code not in METHOD_NOTICES)
    return (
        f"<h2>{escape(state.collection.name)}</h2>"
        + markup.line(scope.description, "")
        + markup.line(tr("Select a topic for its summary, or a document to read it."))
        + markup.section(
            tr("Result"), [markup.facts({name: f"{count:,}" for name, count in facts.items() if count})]
        )
        + markup.section(tr("Notes"), list(map(markup.line, notes)))
    )


def _size(scope: Scope, count: Count) -> str:
    template = tr("{count:,} of {total:,} documents ({share})")
    share = percent_text(count.documents, scope.n_documents)
    return markup.line(template.format(count=count.documents, total=scope.n_documents, share=share), "")


def _summary(scope: Scope, topic: Topic, count: Count) -> str:
    state = scope.state
    title = [topic_dot(topic.id), (topic.name, Style(link=f"topic:{topic.id}"))]
    return (
        markup.line(" · ".join(filter(None, [state.question_of(topic), topic.parent])))
        + f"<h2>{as_html(title)}</h2>"
        + markup.line(topic.description, "")
        + _size(scope, count)
        + f"<p>{as_html(tone_split(count))}</p>" * state.has_tone
        + markup.line(topic.rule and tr("Rule: {rule}").format(rule=topic.rule))
        + f'<p style="line-height: 140%">{markup.chips(topic.keywords)}</p>'
    )


def _languages(scope: Scope, topic: int) -> str:
    """Only where there are several."""
    state, entries = scope.state, scope.mentions
    members = distinct(state.assignments.document[entries[state.assignments.topic[entries] == topic]])
    sample = members[:: len(members) // LANGUAGE_SAMPLE + 1]
    found = Counter(language_of(state.collection.texts[document]) for document in sample)
    shares = [
        f"{tr(language_name(code))} {percent_text(count, len(sample), 0)}"
        for code, count in found.most_common(3)
        if code and 20 * count >= len(sample)
    ]
    return markup.line(" · ".join(shares)) if len(shares) > 1 else ""


def _quotes(scope: Scope, topic: int) -> str:
    state, wanted = scope.state, scope.filter.tone
    titles: dict[int | None, str] = {wanted: tr("Typical quotes")}
    if state.has_tone and wanted is None:
        titles = {NEGATIVE: tr("Complaints"), POSITIVE: tr("Praise")}
    best = partial(
        best_quotes, state, topic, N_QUOTES, within=scope.documents, question=scope.filter.question
    )
    found = {title: best(tone) for tone, title in titles.items()}
    if not any(found.values()):
        found = {tr("Typical quotes"): best(wanted)}
    page = ""
    for title, quotes in found.items():
        entries = []
        for quote in quotes:
            text = as_html(quoted(quote, topic, f"document:{quote.document}"))
            entries.append((as_html([("■", Style(TONE_NAMES[quote.tone]))]), text))
        page += markup.section(title, markup.bulleted(entries))
    return page
