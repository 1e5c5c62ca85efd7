"""The words of HTML and Markdown, without their markup."""

import re

HTML_START = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,999}?-->\s*)?<(?:!doctype html|html|head|body)\b", re.I | re.S
)
UNSEEN = ["script", "style", "noscript", "template", "svg", "rt"]
BLOCKS = (
    "title,p,div,br,hr,li,dt,dd,tr,td,th,h1,h2,h3,h4,h5,h6,pre,blockquote,section,article,header,footer,nav,"
    "aside,main,figcaption,caption,address,option,button,label,summary,center,ul,ol,table"
)


def html_text(source: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(source)
    page.strip_tags(UNSEEN)
    # Only blocks end a line: a word goes on through <b> or <span>, and through a line break in the source.
    for block in page.css(BLOCKS):
        block.insert_before("\u2029")
        block.insert_after("\u2029")
    lines = (" ".join(line.split()) for line in (page.root.text() if page.root else "").split("\u2029"))
    return "\n\n".join(filter(None, lines))
