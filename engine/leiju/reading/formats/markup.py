"""The words of HTML, XML and Markdown, without their markup."""

import html
import re
from collections.abc import Iterator
from xml.etree import ElementTree

from leiju.base.patterns import regex

HTML_START = regex(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,999}?-->\s*)?<(?:!doctype html|html|head|body)\b", re.I | re.S
)
TITLE, TITLE_WITHIN = regex(r"<title\b[^<>/]*>([^<]*)</", re.I), 20_000
XML_START = regex(r"\s*<\?xml\s[^>]*>")
CDATA = regex(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
# HTML takes all that follows one of these for its content, although XHTML has closed it.
SELF_CLOSED = regex(r"<(script|style|title|textarea|iframe|noscript|template)\b[^<>]*/>", re.I)
HTML_TAG = regex(r"</?(?:p|br|div|a|span|img|b|i|li)\b[^<>]*>")
XML_PARAGRAPHS = {"p", "h", "para"}  # in Word's and OpenDocument's XML, words run on through what these hold
XML_UNSEEN = {
    "binData",
    "binary-data",
    "binaryData",
    "instrText",
    "delText",
    "rt",
    "style",
    "script",
}
MARKDOWN_LINK = regex(r"!?\[([^][\n]*)\]\([^()\n]*\)")
MARKDOWN_TAG = regex(r"</?(?:a|img|br|div|span|p|center|font|sub|sup|details|summary|t[dhr]|table)\b[^<>]*>")
UNSEEN = ["script", "style", "noscript", "template", "svg", "rt"]
BLOCKS = (
    "title,p,div,br,hr,li,dt,dd,tr,td,th,h1,h2,h3,h4,h5,h6,pre,blockquote,section,article,header,footer,nav,"
    "aside,main,figcaption,caption,address,option,button,label,summary,center,ul,ol,table"
)


def html_text(source: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    if "<![CDATA[" in source:
        source = CDATA.sub(lambda found: html.escape(found[1]), source)
    page = LexborHTMLParser(SELF_CLOSED.sub("", source))
    page.strip_tags(UNSEEN)
    # Only blocks end a line: a word goes on through <b> or <span>, and through a line break in the source.
    for block in page.css(BLOCKS):
        block.insert_before("\u2029")
        block.insert_after("\u2029")
    lines = (" ".join(line.split()) for line in (page.root.text() if page.root else "").split("\u2029"))
    return "\n\n".join(filter(None, lines))


def html_title(source: str) -> str:
    found = TITLE.search(source, 0, TITLE_WITHIN)
    return " ".join(html.unescape(found[1]).split()) if found else ""


def xml_root(source: str) -> ElementTree.Element | None:
    """None where it is not well formed."""
    try:
        return ElementTree.fromstring(XML_START.sub("", source, 1))
    except ElementTree.ParseError:
        return None


def xml_text(root: ElementTree.Element) -> str:
    """Of a Word or OpenDocument file saved as XML, only the body."""
    body = root.find("{*}body") if root.tag.endswith(("}wordDocument", "}document")) else None
    pieces = _xml_pieces(root if body is None else body, False)
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\u2029"))
    return "\n".join(filter(None, lines))


def _xml_pieces(element: ElementTree.Element, inline: bool) -> Iterator[str]:
    """An element is a line of its own, unless it stands among words."""
    name, text = element.tag.rpartition("}")[2], element.text or ""
    if name in XML_UNSEEN and element.tag.startswith("{"):
        return
    is_paragraph = name in XML_PARAGRAPHS
    edge = "\u2029" if is_paragraph or not inline else " " if name in ("s", "tab", "br", "line-break") else ""
    yield edge + (html_text(text).replace("\n", "\u2029") if HTML_TAG.search(text) else text)  # as in feeds
    inline = inline or is_paragraph or any(map(str.strip, [text, *(child.tail or "" for child in element)]))
    for child in element:
        yield from _xml_pieces(child, inline)
        yield child.tail or ""
    yield edge


def html_rows(source: str) -> list[list[str]]:
    """The rows of a page's longest table: many sites export one under the name of an Excel file."""
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(source)
    for line_end in page.css("br"):
        line_end.replace_with("\n")
    rows = max((table.css("tr") for table in page.css("table")), key=len, default=[])
    return [[cell.text().strip() for cell in row.iter() if cell.tag in ("td", "th")] for row in rows]


def markdown_text(source: str) -> str:
    """Without link targets and tags. The other marks are punctuation, which never makes a word."""
    return MARKDOWN_TAG.sub("", MARKDOWN_LINK.sub(r"\1", source))
