"""What `cluster`, `add` and `export` write and print."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from leiju.base.language import tr
from leiju.base.percentages import percent_text
from leiju.base.progress import Progress
from leiju.cli.options import print_json, print_lines
from leiju.evaluation.scores import score
from leiju.exporting.files import SUFFIXES, export
from leiju.exporting.summary import as_json
from leiju.exporting.wording import filter_note
from leiju.project.filters import Filter, Scope
from leiju.project.project import Project
from leiju.project.tally import Count, tally
from leiju.reading.collection import excerpt

QUOTE_LENGTH = 90
LISTED_SKIPS = 10


def add_output_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("output")).add_argument
    help_text = tr("write a file, by its suffix: {suffixes}; repeatable").format(suffixes=" ".join(SUFFIXES))
    add("--out", action="append", default=[], type=Path, metavar="FILE", help=help_text)
    add("--json", action="store_true", help=tr("print the result as JSON"))
    add("--title", metavar="TEXT", help=tr("the report's title"))
    help_text = tr("compare the topics by this column, in reports and the workbook; repeatable")
    add("--by", action="append", metavar="COLUMN", help=help_text)
    add(
        "--show-sources",
        action="store_true",
        help=tr("let the report name quoted documents and skipped files"),
    )


def hand_over(
    project: Project,
    arguments: Namespace,
    progress: Progress,
    quotes: int = 1,
    only: Filter | None = None,
    **choices: Any,
) -> None:
    asked = {"title": arguments.title, "columns": arguments.by, "show_sources": arguments.show_sources}
    choices |= {name: value for name, value in asked.items() if value}
    # A project first, so that no other file's failure takes it along.
    for path in sorted(arguments.out, key=lambda path: path.suffix.lower() != ".leiju"):
        if backup := export(project, path, progress, only=only, **choices):
            progress.end()
            sentence = tr("“{path}” held other work, which is kept as “{backup}”.")
            print(sentence.format(path=path, backup=backup.name), file=sys.stderr)
    progress.end()
    if arguments.json:
        print_json(as_json(project, only))
    else:
        print_lines(
            [*_topic_lines((only or Filter()).apply(project.state), quotes), *_closing_lines(project)]
        )


def _topic_lines(scope: Scope, quotes: int) -> Iterator[str]:
    state, counts = scope.state, tally(scope)
    if scope.filter:
        yield from (filter_note(scope), "")
    for theme, ids in sorted(state.codebook.themes.items(), key=lambda item: not item[0]):
        if len(state.codebook.themes) > 1:
            yield from (f"== {theme or tr('Other topics')}", "")
        for topic in map(state.codebook.__getitem__, ids):
            count = counts.topics[topic.id]
            share, split = (
                percent_text(count.documents, scope.n_documents, 0),
                _tone_split(count) * state.has_tone,
            )
            yield f"{topic.id:>3}  {topic.name}  ({count.documents:,}, {share}{split})"
            if topic.keywords:
                yield "     " + ", ".join(topic.keywords)
            for document, text in _examples(scope, topic.id, quotes):
                yield f"     [{state.collection.ids[document]}] {excerpt(text, QUOTE_LENGTH)}"
            yield ""


def _examples(scope: Scope, topic: int, count: int) -> list[tuple[int, str]]:
    """The most typical clause is often a fragment, so feedback is quoted as in a report."""
    state = scope.state
    if state.has_tone:
        from leiju.exporting.quotes import best_quotes

        return [
            (each.document, each.text) for each in best_quotes(state, topic, count, within=scope.documents)
        ]
    entries = state.assignments.of_topic(topic)
    passages = state.assignments.passage[entries[np.isin(entries, scope.mentions)][:count]]
    return [(state.passages.document[passage], state.passage_texts[passage]) for passage in passages]


def _tone_split(count: Count) -> str:
    positive, negative = (percent_text(each, count.documents, 0) for each in (count.positive, count.negative))
    return tr("; {positive} positive, {negative} negative").format(positive=positive, negative=negative)


def _closing_lines(project: Project) -> Iterator[str]:
    collection, labels = project.collection, project.grouping.labels
    counts = tr("Documents: {documents:,}. Topics: {topics}. Set aside: {aside:,}. Skipped: {skipped:,}.")
    yield counts.format(
        documents=len(collection),
        topics=len(project.grouping.topics),
        aside=int((labels < 0).sum()),
        skipped=len(collection.skipped),
    )
    if collection.classes and "nmi" in (
        scores := score(project.state.document_features, labels, collection.classes)
    ):
        yield tr("Against the known classes: NMI {nmi:.3f}, accuracy {accuracy:.3f}.").format(**scores)
    yield from (skip.sentence for skip in collection.skipped[:LISTED_SKIPS])
    if len(collection.skipped) > LISTED_SKIPS:
        yield tr("“leiju read” lists everything that was skipped.")
    yield from map(str, (*collection.notices, *project.state.notices))
