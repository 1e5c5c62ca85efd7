"""Which quotes the overview and the reports give for each topic."""

from leiju.base.progress import Progress
from leiju.coding.assignments import NEGATIVE, NEUTRAL, POSITIVE, Mask
from leiju.exporting.breakdown.sections import Section
from leiju.exporting.quotes import Quote, best_quotes
from leiju.project.filters import Scope
from leiju.project.tally import Count

QUOTES = 3
PREVAILING = 0.4  # of a topic's documents, from which a tone is quoted even where no word bears it out
MINORITY = 0.1  # of a topic's documents, from which a second tone is quoted


def quotes_by_topic(section: Section, progress: Progress) -> dict[int, list[Quote]]:
    """No document is quoted twice, unless it is pinned."""
    unquoted = section.scope.documents.copy()
    pinned = {place[0] for place in section.scope.state.report.pinned}
    found = {}
    for topic in section.topics:
        progress.check()
        found[topic.id] = topic_quotes(
            section.scope, topic.id, section.counts.topics[topic.id], QUOTES, unquoted
        )
        for quote in found[topic.id]:
            unquoted[quote.document] = quote.document in pinned
    return found


def topic_quotes(scope: Scope, topic: int, counted: Count, most: int, within: Mask) -> list[Quote]:
    """Mostly of the commoner tone, and neutral only to fill up. Pinned quotes come whatever their tone."""

    def best(count: int, tone: int | None) -> list[Quote]:
        return best_quotes(scope.state, topic, count, tone, within, scope.filter.question)

    if not scope.state.has_tone or scope.filter.tone is not None:
        return best(most, scope.filter.tone)
    sizes = {NEGATIVE: counted.complaints, POSITIVE: counted.praise}
    major, minor = sorted(sizes, key=lambda tone: -sizes[tone])
    others = [
        quote for quote in best(int(sizes[minor] >= MINORITY * counted.documents), minor) if quote.clear
    ]
    prevails = sizes[major] >= PREVAILING * counted.documents
    found = [quote for quote in best(most - len(others), major) if prevails or quote.clear] + others
    found += best(most - len(found), NEUTRAL)
    return list({quote.document: quote for quote in found}.values())
