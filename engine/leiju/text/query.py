"""The language of searches and of topic rules. Any text is a query: nothing is a syntax error."""

import re
from dataclasses import dataclass

from leiju.base.patterns import regex

TOKEN = regex(
    r"""(?P<minus>-(?=[^\s\d-]))?(?P<file>(?i:file:))?
        (?:["“”「](?P<phrase>[^"“”」]*)(?:["“”」]|$)|(?P<sign>[()（）|｜])|(?P<word>[^\s"“”「()（）|｜]+))""",
    re.VERBOSE,
)
SIGNS = {
    "(": "(",
    "（": "(",
    ")": ")",
    "）": ")",
    "|": "OR",
    "｜": "OR",
    "OR": "OR",
    "AND": "AND",
    "NOT": "NOT",
}
DEEPEST = 20  # brackets within brackets; further ones are ignored


@dataclass(frozen=True)
class Part:
    """A word or, if `quoted`, a phrase."""

    text: str
    quoted: bool = False
    in_name: bool = False  # is looked for in the file's name alone


@dataclass(frozen=True)
class Operation:
    operator: str  # AND, OR or NOT
    operands: tuple["Query", ...]


Query = Part | Operation


def parse_query(text: str) -> Operation:
    """Words side by side are all wanted. NOT binds closest and OR loosest."""
    tokens: list[Part | str] = []
    for found in TOKEN.finditer(" ".join(text.replace("\0", " ").split())):
        sign = SIGNS.get(found["sign"] or found["word"])
        content = found["word"] or found["phrase"] or ""
        if sign or content.strip(" *"):
            tokens += ["NOT"] if found["minus"] else []
            tokens.append(sign or Part(content, not found["word"], bool(found["file"])))
    tokens.reverse()
    return _sequence(tokens, 0)


def wanted_parts(query: Query, wanted: bool = True) -> list[Part]:
    """The parts that a match may hold or, without `wanted`, those that it must not."""
    if isinstance(query, Part):
        return [query] if wanted else []
    wanted ^= query.operator == "NOT"
    return [part for operand in query.operands for part in wanted_parts(operand, wanted)]


def _sequence(tokens: list[Part | str], depth: int) -> Operation:
    """Takes `tokens` from the end, up to the bracket that closes this level."""
    groups: list[list[Query]] = []
    negated = alternative = False
    while tokens and not (tokens[-1] == ")" and depth):
        token = tokens.pop()
        negated, alternative = negated ^ (token == "NOT"), alternative or token == "OR"
        if isinstance(token, Part):
            operand: Query = token
        elif token == "(" and depth < DEEPEST:
            operand = inner = _sequence(tokens, depth + 1)
            if not inner.operands:
                continue
        else:
            continue
        if alternative or not groups:
            groups.append([])
        groups[-1].append(Operation("NOT", (operand,)) if negated else operand)
        negated = alternative = False
    del tokens[-1:]
    return Operation("OR" if groups else "AND", tuple(Operation("AND", tuple(group)) for group in groups))
