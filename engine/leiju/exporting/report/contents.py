"""What a report says: findings first, then the counts behind them, each topic with quotes, and the method."""

import datetime
from collections.abc import Iterator

from leiju.base.language import mark, tr
from leiju.base.progress import Progress
from leiju.coding.assignments import NEGATIVE, NEUTRAL, POSITIVE, TONE_NAMES
from leiju.exporting.breakdown import charts
from leiju.exporting.breakdown.analysis import Analysis, analyse
from leiju.exporting.breakdown.sections import Section
from leiju.exporting.privacy.people import Masker
from leiju.exporting.quotes import Quote
from leiju.exporting.report.blocks import Block, Bullets, Paragraph, Quotation, ReportHeading, topic_anchor
from leiju.exporting.report.findings import RANKED, coverage, findings_of
from leiju.exporting.report.map_chart import map_chart
from leiju.exporting.report.method import appendix, method
from leiju.exporting.report.tables import comparison, rating_table, topic_table
from leiju.exporting.report.topic_quotes import quotes_by_topic
from leiju.exporting.wording import amount, are_answers, filter_note, long_date, titled
from leiju.project.filters import Scope
from leiju.project.project import Project
from leiju.project.state import State
from leiju.topics.model import Topic

KEYWORDS = 8
TONE_LABELS = {NEGATIVE: mark("Complaint"), POSITIVE: mark("Praise"), NEUTRAL: ""}


def report(project: Project, scope: Scope, progress: Progress) -> list[Block]:
    state, hide = scope.state, Masker(scope.state.collection)
    has_map = not are_answers(state)
    points = project.lay_out(progress, state) if has_map else None
    progress.begin(mark("Writing the report"))
    analyses = analyse(scope, progress, hide)
    blocks: list[Block] = [
        ReportHeading(state.report.title or hide(default_title(state)), 0),
        Paragraph(long_date(datetime.date.today()), "note"),
        *([Paragraph(hide(filter_note(scope)), "warning")] if scope.filter else []),
        ReportHeading(tr("Findings"), 1),
        Paragraph(coverage(scope, analyses)),
    ]
    for finding in findings_of(analyses):
        blocks += [ReportHeading(finding.heading, 2), Bullets(finding.sentences)]
    quotes = [quotes_by_topic(analysis.section, progress) for analysis in analyses]
    if len(analyses) == 1:
        blocks += _chief_quotes(analyses[0].section, quotes[0], hide)
    for number, analysis in enumerate(analyses):
        blocks += _counts(analysis, number)
        if points is not None:
            blocks += [ReportHeading(tr("Map"), 1), map_chart(analysis.section, points)]
        blocks += _topics(analysis.section, number, quotes[number], hide)
    return [*blocks, *method(analyses), *appendix(state)]


def default_title(state: State) -> str:
    name = state.collection.name
    return tr("{name}: topics and findings").format(name=name) if name else tr("Topics and findings")


def _chief_quotes(section: Section, quotes: dict[int, list[Quote]], hide: Masker) -> list[Block]:
    """One for each of the complaints that the findings name."""
    topics = sorted(
        (each for each in section.topics if not each.general), key=lambda each: -section.complaints(each.id)
    )
    blocks = [
        _quotation(section.scope.state, quote, hide, topic.name)
        for topic in topics[: RANKED * section.has_tone]
        for quote in [each for each in quotes[topic.id] if each.tone == NEGATIVE and each.clear][:1]
    ]
    return [ReportHeading(tr("The chief complaints, in people's own words"), 2), *blocks] if blocks else []


def _counts(analysis: Analysis, number: int) -> Iterator[Block]:
    section = analysis.section
    yield ReportHeading(titled(tr("Topics at a glance"), section.question), 1, new_page=number > 0)
    yield charts.topic_bars(section)
    yield from topic_table(section, number)
    for ratings in analysis.ratings:
        yield ReportHeading(
            titled(tr("Topics and “{rating}”").format(rating=ratings.title), section.question), 1
        )
        yield charts.rating_bars(ratings)
        yield from rating_table(ratings)
    for in_time, heading in {True: tr("Changes over time"), False: tr("Differences between groups")}.items():
        tables = [
            each for each in analysis.cross_tables if each.attribute.in_time == in_time and not each.is_rating
        ]
        if tables:
            yield ReportHeading(titled(heading, section.question), 1)
        for table in tables:
            yield from comparison(table)


def _topics(section: Section, number: int, quotes: dict[int, list[Quote]], hide: Masker) -> Iterator[Block]:
    yield ReportHeading(titled(tr("The topics in detail"), section.question), 1)
    for theme, topics in section.by_theme:
        mentioned = [topic for topic in topics if section.counts.topics[topic.id].documents]
        if theme and mentioned:
            yield ReportHeading(tr("Theme: {name}").format(name=theme), 2)
        for topic in mentioned:
            yield ReportHeading(topic.name, 3 if theme else 2, topic_anchor(number, topic.id))
            yield from _described(section, topic)
            yield from (_quotation(section.scope.state, quote, hide) for quote in quotes[topic.id])


def _described(section: Section, topic: Topic) -> Iterator[Block]:
    state, count = section.scope.state, section.counts.topics[topic.id].documents
    if topic.description:
        yield Paragraph(topic.description, "lead")
    size = {"amount": amount(state, count), "share": section.share(count)}
    if section.has_tone:
        split = {"complaints": section.complaints(topic.id), "praise": section.praise(topic.id)}
        sentence = tr("{amount} ({share}): {complaints:,} with a complaint, {praise:,} with praise.")
        yield Paragraph(sentence.format(**size, **split), "lead")
    else:
        yield Paragraph(tr("{amount} ({share}).").format(**size), "lead")
    if topic.keywords:
        yield Paragraph(titled(tr("Typical words"), tr(", ").join(topic.keywords[:KEYWORDS])), "note")


def _quotation(state: State, quote: Quote, hide: Masker, label: str = "") -> Quotation:
    text, start = hide(quote.text, quote.document), len(quote.before)
    end = start + len(quote.point)
    label = label or tr(TONE_LABELS[quote.tone])
    source = state.collection.ids[quote.document] if state.report.show_sources else ""
    tone = TONE_NAMES[quote.tone] if state.has_tone else ""
    return Quotation(
        text[:start], text[start:end], text[end:], tone, " · ".join(filter(None, (label, source)))
    )
