"""The exports of literature databases and reference managers: a document a record."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from leiju.base.patterns import regex
from leiju.reading.cells import Cell
from leiju.reading.content import AUTHORS, DOI, JOURNAL, KEYWORDS, TITLE, YEAR, Document
from leiju.reading.tidying import tidy

ABSTRACT = "abstract"
Fields = dict[str, list[str]]

# For each way of tagging lines: how a record begins, and a line as its tag and its value.
TAGGED = [
    (r"(?:TY  ?|PMID)- ", r"([A-Z][A-Z0-9]{1,3}) *[-–—] ?(.*)"),  # RIS, PubMed
    (
        r"PT [A-Z]\s*\n[A-Z][A-Z0-9] |RT [A-Z].*\n+[A-Z][A-Z0-9] ",
        r"([A-Z][A-Z0-9]|vo)(?: (.*)|$)",
    ),  # Web of Science, RefWorks
    (r"%0 ", r"(%\S) ?(.*)"),  # EndNote
    (r"\{Reference Type\}:", r"\{([\w ]+)\}: ?(.*)"),  # NoteExpress
    (r"(?:SrcDatabase-来源库|Title-题名|DataType)[:：]", r"([A-Za-z]+)(?:-\w+)?[:：] ?(.*)"),  # CNKI
    (r"【(?:来源)?篇名】", r"【(\w+)】[:：]?(.*)"),  # Wanfang, CSSCI
]
STARTS = [(regex(f"^(?:{start})", re.M), regex(line)) for start, line in TAGGED]
ANY_START = regex("\n(?:" + "|".join(start for start, _ in TAGGED) + ")")
WEB_OF_SCIENCE_TABLE = regex(r"\s*PT\t(?:\w\w\t)*TI\t")
BIBTEX = regex(r"^[ \t]*@[A-Za-z]+\s*[{(][^,\n=]*,\s*[\w-]+\s*=", re.M)
PREAMBLE = 600  # characters before the first record
# The tags that give each attribute, the best first.
TAGS = {
    TITLE: "TI T1 %T title 篇名 来源篇名 ArticleTitle",
    ABSTRACT: "AB N2 %X abstract Summary 摘要 AbstractText",
    AUTHORS: "AU A1 %A author 作者 来源作者 LastName",
    YEAR: "PY YR Y1 DP %D year date PubTime DA 年 年代卷期 年卷期 PubDate",
    JOURNAL: "JF JT T2 JO %J SO JA journal journaltitle booktitle Source %B 刊名 期刊 secondary-title",
    KEYWORDS: "KW K1 DE OT %K keywords keyword 关键词",
    DOI: "DO DI %R doi electronic-resource-num",
}
LOWER_TAGS = {name: tags.lower().split() for name, tags in TAGS.items()}
WANTED = {tag for tags in LOWER_TAGS.values() for tag in tags}
# Elements that only hold others, or whose names mean something else here.
XML_MEANT = {"Title": "journal", "Journal": "", "Abstract": "", "Author": "", "keywords": "", "Year": ""}
XML_RECORDS = {"xml": "records/record", "PubmedArticleSet": "PubmedArticle"}  # by the root's name
FOUR_DIGITS = regex(r"(?<!\d)(?:1[5-9]|20)\d\d")
LIST_SEPARATOR = regex(r"\s*[;；]+\s*")
LOOSE_FIELD = regex(r'(\w+)\s*=\s*[{"]?(.*?)[}",\s]*$', re.M)
BARE_SIGN = regex(r"(?<!\\)(?=[%&])")  # which LaTeX would take for a comment or a cell's end
TYPESETTING = regex(r"[{}]|</?(?:i|b|sub|sup|inf|scp|jats:\w+)>")


def is_literature(text: str) -> bool:
    opening = text[:PREAMBLE]
    return bool(ANY_START.search("\n" + opening) or WEB_OF_SCIENCE_TABLE.match(opening)) or _is_bibtex(text)


def literature_records(text: str, suffix: str) -> list[Document]:
    """Empty where the text is no such export."""
    if suffix != "bib" and not is_literature(text):
        return []
    if WEB_OF_SCIENCE_TABLE.match(text):
        names, *rows = (line.split("\t") for line in text.split("\n") if line.strip())
        return _documents(
            {name.strip(): [cell] for name, cell in zip(names, row, strict=False)} for row in rows
        )
    for start, line in STARTS:
        if first := start.search(text, 0, PREAMBLE):
            return _documents(_tagged(text[first.start() :], line))
    return _documents(_bibtex(text))


def xml_records(root: Element) -> list[Document]:
    """Of EndNote's and PubMed's XML; empty for any other."""
    records = []
    for record in root.findall(XML_RECORDS[root.tag]) if root.tag in XML_RECORDS else ():
        fields: Fields = {}
        for element in record.iter():
            name = XML_MEANT.get(element.tag, element.tag)
            fields.setdefault(name, []).append("".join(element.itertext()))
        records.append(fields)
    return _documents(records)


def _is_bibtex(text: str) -> bool:
    """A page that only ends in a citation is not a bibliography."""
    return text[:PREAMBLE].lstrip().startswith(("@", "%", "Scopus")) and bool(
        BIBTEX.search(text, 0, 10 * PREAMBLE)
    )


def _tagged(text: str, tagged_line: re.Pattern[str]) -> Iterator[Fields]:
    """The first tag begins each record. A line without a tag goes on from the line above."""
    fields: Fields = {}
    tag = opening = ""
    for line in text.split("\n"):
        if found := tagged_line.match(line.lstrip("\ufeff")):
            tag, opening = found[1], opening or found[1]
            if tag == opening and fields:
                yield fields
                fields = {}
            fields.setdefault(tag, []).append(found[2] or "")
        elif fields and line.strip():
            if tag == "AU":
                fields[tag].append(line)
            else:
                fields[tag][-1] += " " + line.strip()
    yield fields


def _bibtex(text: str) -> Iterator[Fields]:
    import bibtexparser
    from pylatexenc.latex2text import LatexNodes2Text

    plain = LatexNodes2Text().latex_to_text
    for block in bibtexparser.parse_string(text).blocks:
        entry = getattr(block, "ignore_error_block", None) or block  # as when two entries have one key
        if hasattr(entry, "fields"):
            values = {field.key.lower(): str(field.value) for field in entry.fields}
            if entry is not block:
                values = {key: value.strip('"') for key, value in values.items()}
        elif hasattr(block, "error"):  # its brackets do not match: each line is taken for a field
            values = {key.lower(): value for key, value in LOOSE_FIELD.findall(block.raw or "")}
        else:
            continue
        values["author"] = re.sub(r"\s+and\s+", ";", values.get("author", ""))
        yield {
            key: [plain(BARE_SIGN.sub(r"\\", value)) if "\\" in value else value]
            for key, value in values.items()
            if key in WANTED
        }


def _documents(records: Iterable[Fields]) -> list[Document]:
    documents = [_document(fields, number) for number, fields in enumerate(records, 1)]
    return documents if any(document.text for document in documents) else []


def _document(fields: Fields, number: int) -> Document:
    written = {tag.lower(): values for tag, values in fields.items() if any(map(str.strip, values))}
    found = {name: next(filter(None, map(written.get, tags)), []) for name, tags in LOWER_TAGS.items()}
    title, abstract = _joined(found[TITLE][:1]), _joined(found[ABSTRACT])
    year = FOUR_DIGITS.search(" ".join(found[YEAR]))
    attributes: dict[str, Cell] = {TITLE: title, YEAR: int(year[0]) if year else None}
    attributes |= {name: _joined(found[name][:1]) for name in (JOURNAL, DOI)}
    attributes |= {
        name: "; ".join(filter(None, LIST_SEPARATOR.split(_joined(found[name], ";"))))
        for name in (AUTHORS, KEYWORDS)
    }
    return Document(
        tidy(f"{title}\n\n{abstract}"),
        {name: cell for name, cell in attributes.items() if cell},
        number=number,
    )


def _joined(values: list[str], separator: str = " ") -> str:
    return " ".join(TYPESETTING.sub("", separator.join(values)).split())
