"""The tables of a report, cut to fit a page. The workbook has them whole."""

import math
from collections.abc import Iterator

from leiju.base.language import tr
from leiju.base.percentages import percent_text
from leiju.base.threads import spans
from leiju.coding.assignments import NEGATIVE
from leiju.exporting.breakdown import charts
from leiju.exporting.breakdown.analysis import CrossTable
from leiju.exporting.breakdown.ratings import Ratings
from leiju.exporting.breakdown.sections import Section
from leiju.exporting.breakdown.shares import Breakdown
from leiju.exporting.report.blocks import Block, Paragraph, ReportHeading, ReportTable, TableRow, topic_anchor
from leiju.exporting.wording import amount, items, items_heading, join_sentences, marks_note
from leiju.project.tally import Count

TOPICS_A_TABLE, GROUPS_A_TABLE = 10, 6


def topic_table(section: Section, number: int) -> Iterator[Block]:
    state, counts = section.scope.state, section.counts

    def cells(name: str, count: Count) -> list[str]:
        tones = [f"{count.complaints:,}", f"{count.praise:,}"] * section.has_tone
        return [name, f"{count.documents:,}", section.share(count.documents), *tones]

    rows = []
    for theme, topics in section.by_theme:
        if theme:
            rows.append(TableRow(cells(theme, section.of_theme(topics[0])), "sum"))
        for topic in topics:
            count, kind = counts.topics[topic.id], "member" if theme else ""
            anchor = topic_anchor(number, topic.id) if count.documents else ""
            rows.append(TableRow(cells(topic.name, count), kind, anchor))
    if counts.n_aside:
        rows.append(TableRow(cells(tr("No topic"), Count(counts.n_aside))[:3] + ["", ""] * section.has_tone))
    rows.append(TableRow(cells(tr("Total"), counts.whole), "sum"))
    tones = [tr("Complaints"), tr("Praise")] * section.has_tone
    yield ReportTable([tr("Topic"), items_heading(state), tr("Share"), *tones], rows)
    notes = [tr("Shares are of {amount}.").format(amount=amount(state, section.base))]
    if sum(each.documents for each in counts.topics.values()) + counts.n_aside > section.base:
        notes.append(
            tr("Some {items} mention several topics, so the shares may add up to over 100%.").format(
                items=items(state)
            )
        )
    if section.has_tone:
        notes.append(tr("An answer with both a complaint and praise counts in both columns."))
    yield Paragraph(join_sentences(notes), "note")


def rating_table(ratings: Ratings) -> Iterator[Block]:
    header = [tr("Topic"), tr("Rated"), tr("Mean"), tr("Mean of the rest")]
    names = list(ratings.topics.values())
    rows = [
        TableRow(
            [names[row], f"{ratings.sizes[0, row]:,}", ratings.mean_text(row), ratings.mean_text(row, 1)]
        )
        for row in ratings.notable(charts.MOST_RATED)
    ]
    total = [tr("Total"), f"{ratings.sizes[:, 0].sum():,}", f"{ratings.overall:.2f}", ""]
    yield ReportTable(header, [*rows, TableRow(total, "sum")])
    cut = tr("Shown are the topics that differ most clearly.") * (len(rows) < len(names))
    yield Paragraph(join_sentences([cut, marks_note()]), "note")


def comparison(table: CrossTable) -> Iterator[Block]:
    whole, complaints = table.whole, table.breakdowns.get(NEGATIVE)
    yield ReportHeading(table.attribute.title[:1].upper() + table.attribute.title[1:], 2)
    if table.attribute.in_time and whole.groups.n_named > 2:
        drawn = (
            complaints
            if complaints and whole.section.has_enough(NEGATIVE) and complaints.notable(1)
            else whole
        )
        yield from [charts.trend_lines(drawn, rows) for rows in [drawn.notable(charts.LINES)] if rows]
    elif rows := whole.notable(charts.PANELS):
        yield charts.group_bars(whole, rows)
    yield from _shares(whole)
    if complaints and (whole.section.has_enough(NEGATIVE) or complaints.marks.any()):
        yield from _shares(complaints)
    notes = [marks_note()]
    if len(whole.section.topics) > TOPICS_A_TABLE:
        notes.insert(0, tr("Shown are the largest topics and those that differ."))
    yield Paragraph(join_sentences(notes), "note")


def _shares(breakdown: Breakdown) -> Iterator[Block]:
    names, bases, totals = breakdown.groups.names, breakdown.bases, breakdown.counts.sum(axis=1)
    shown = [
        (row, name, topic)
        for row, (topic, name) in enumerate(breakdown.topics.items())
        if totals[row] and (row < TOPICS_A_TABLE or topic < 0 or breakdown.marks[row].any())
    ]
    if not shown:
        return
    yield ReportHeading(breakdown.title(), 3)
    for span in spans(len(names), math.ceil(len(names) / math.ceil(len(names) / GROUPS_A_TABLE))):
        sizes = [f"{base:,}" for base in (bases.sum(), *bases[span])]
        rows = [TableRow([items_heading(breakdown.section.scope.state), *sizes], "base")]
        for row, name, topic in shown:
            shares = [breakdown.share_text(row, column) for column in range(span.start, span.stop)]
            kind = "sum" if topic < 0 and breakdown.tone else ""
            rows.append(TableRow([name, percent_text(totals[row], bases.sum()), *shares], kind))
        yield ReportTable([tr("Topic"), tr("All"), *names[span]], rows)
