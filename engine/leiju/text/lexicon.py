"""The shipped word lists and rules of each language."""

import hashlib
import tomllib
from dataclasses import dataclass
from functools import cache

from leiju.reading.languages import CHINESE, ENGLISH
from leiju_resources import RESOURCES

FOLDER = RESOURCES / "words"
RULES_VERSION = 2  # raise it when a change to the code gives a text other terms
NAMING = "vague", "judging", "linkers", "particles", "fillers", "modifiers", "verbs"  # these change no term

# Snowball stemmers, for languages that have no file of their own too.
STEMMERS = {
    *("ar", "ca", "cs", "da", "de", "el", "en", "es", "et", "eu", "fi", "fr", "hi", "hu", "hy", "id"),
    *("it", "lt", "ne", "nl", "no", "pl", "pt", "ro", "ru", "sr", "sv", "ta", "tr"),
}
# Texts in other scripts quote English, so the English lists serve them as well.
NOT_LATIN = {CHINESE, "ar", "el", "hi", "hy", "ja", "ko", "ne", "ru", "sr", "ta"}


@dataclass(frozen=True)
class Lexicon:
    """The fields of `words/languages/CODE.toml`. Lists are separated by white space."""

    stop: frozenset[str]
    negators: frozenset[str]  # deny the next word that counts
    closing_negators: str  # a pattern for those that deny the word before, where none follows
    conjunctions: frozenset[str]  # end a negator's reach
    acronyms: frozenset[str]  # no stop words when in capitals
    forms: dict[str, str]  # irregular forms, written `base:form,form`
    endings: str  # a pattern for particles that are written on to a word
    vague: frozenset[str]  # count, but make poor keywords
    judging: frozenset[str]  # praise and blame, which a name should leave out
    linkers: frozenset[str]  # stop words that may stand inside a name
    particles: frozenset[str]  # and those that may end one: "top up"
    fillers: frozenset[str]  # and those that a name leaves out
    modifiers: frozenset[str]  # adjectives and adverbs that no ending gives away
    verbs: frozenset[str]  # that are seldom nouns


@cache
def word_list(name: str) -> str:
    return (FOLDER / f"{name}.txt").read_text("utf-8")


@cache
def rules_for(language: str) -> str:
    """The language whose rules read `language`. Chinese and English share theirs."""
    has_rules = language in STEMMERS or (FOLDER / "languages" / f"{language}.toml").is_file()
    return language if has_rules and language != CHINESE else ENGLISH


@cache
def lexicon(language: str) -> Lexicon:
    tables = [_table(language)]
    if language == ENGLISH:
        tables.append(_table(CHINESE))
    elif language in NOT_LATIN:
        tables.append(_table(ENGLISH))

    def words(field: str) -> frozenset[str]:
        return frozenset(word for table in tables for word in table.get(field, "").split())

    entries = (entry.split(":") for entry in words("forms"))
    return Lexicon(
        words("stop"),
        words("negators"),
        tables[0].get("closing_negators", ""),
        words("conjunctions"),
        words("acronyms"),
        {form: base for base, forms in entries for form in (base, *forms.split(","))},
        tables[0].get("endings", ""),
        *map(words, NAMING),
    )


@cache
def fingerprint() -> str:
    """Changes with the rules and lists that decide a text's terms."""
    lists = [word_list(name).split() for name in ("emoticons", "markers", "non_answers", "placeholders")]
    tables = [
        sorted((field, value.split()) for field, value in _table(path.stem).items() if field not in NAMING)
        for path in sorted((FOLDER / "languages").glob("*.toml"))
    ]
    return f"{RULES_VERSION}-{hashlib.sha256(repr((lists, tables)).encode()).hexdigest()[:12]}"


@cache
def _table(language: str) -> dict[str, str]:
    path = FOLDER / "languages" / f"{language}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
