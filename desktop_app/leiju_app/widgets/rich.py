"""Text with coloured stretches, for painting in a list or showing as a page. Users' text stays text."""

import re
from collections.abc import Iterable
from html import escape
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetrics, QTextLayout, QTextOption

from leiju.base.han import HAN_RANGES
from leiju_app.theme import theme

LINE_BREAK = "\N{LINE SEPARATOR}"
LEADING = 3  # pixels between lines
BESIDE_HAN = re.compile(f"(?<=[{HAN_RANGES}])(?=.)|(?<=.)(?=[{HAN_RANGES}])")


class Style(NamedTuple):
    colour: str = ""  # a role of the theme, or "#rrggbb"
    background: str = ""
    bold: bool = False
    link: str = ""


Rich: TypeAlias = list[tuple[str, Style]]
Mark: TypeAlias = tuple[int, int, Style]

PLAIN, MUTED, BOLD = Style(), Style("muted"), Style(bold=True)
HIT = Style("on_accent", "accent")


def marked(text: str, marks: Iterable[Mark], first: int = 0) -> Rich:
    """`text` begins at the place `first`. Where marks overlap, what a later one sets wins."""
    inside = [(max(start - first, 0), min(end - first, len(text)), style) for start, end, style in marks]
    inside = [each for each in inside if each[0] < each[1]]
    edges = sorted({0, len(text), *(edge for start, end, _ in inside for edge in (start, end))})
    styles, place_of = [PLAIN] * len(edges), {edge: place for place, edge in enumerate(edges)}
    for start, end, style in inside:
        own = {name: value for name, value in style._asdict().items() if value}
        for place in range(place_of[start], place_of[end]):
            styles[place] = styles[place]._replace(**own)
    return [(text[start:end], style) for (start, end), style in zip(pairwise(edges), styles, strict=False)]


def plain_text(rich: Rich) -> str:
    return "".join(text for text, _ in rich)


def on_one_line(rich: Rich) -> Rich:
    return [(re.sub(r"\s+", " ", text), style) for text, style in rich]


def unbroken(text: str) -> str:
    """So that no line ends inside it. Chinese would wrap between any two characters."""
    return BESIDE_HAN.sub("\N{WORD JOINER}", text).replace(" ", "\N{NO-BREAK SPACE}")


def as_html(rich: Rich) -> str:
    parts = []
    for text, style in rich:
        css = f"color: {_hex(style.colour or 'text')};" + "font-weight: bold;" * style.bold
        css += f"background-color: {_hex(style.background)};" if style.background else ""
        tag, target = ("a", f' href="{escape(style.link)}"') if style.link else ("span", "")
        parts.append(f'<{tag}{target} style="{css}">{escape(text)}</{tag}>')
    return "".join(parts)


def laid_out(rich: Rich, font: QFont, width: int, most_lines: int) -> QTextLayout:
    """Wrapped to `width`, and ended with an ellipsis where it takes more lines."""
    layout = _wrapped(rich, font, width, most_lines + 1)
    if layout.lineCount() <= most_lines:
        return layout
    last = layout.lineAt(most_lines - 1)
    room = last.xToCursor(min(last.naturalTextWidth(), width - 2 * QFontMetrics(font).horizontalAdvance("…")))
    kept: Rich = []
    for text, style in rich:
        units = text.encode("utf-16-le", "replace")[: 2 * max(room, 0)]
        kept.append((units.decode("utf-16-le", "ignore"), style))
        room -= len(units) // 2
    return _wrapped([*kept, ("…", MUTED)], font, width, most_lines)


def height_of(layout: QTextLayout) -> int:
    return layout.lineCount() * (QFontMetrics(layout.font()).height() + LEADING)


def _wrapped(rich: Rich, font: QFont, width: int, most_lines: int) -> QTextLayout:
    layout = QTextLayout(plain_text(rich), font)
    option = QTextOption()
    formats = []
    start = 0
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    for text, style in rich:
        length = len(text.encode("utf-16-le", "replace")) // 2  # as Qt counts
        if style != PLAIN:
            formats.append(_format(start, length, style))
        start += length
    layout.setFormats(formats)
    metrics = QFontMetrics(font)
    layout.beginLayout()
    while layout.lineCount() < most_lines and (line := layout.createLine()).isValid():
        line.setLineWidth(max(width, 1))
        top = line.lineNumber() * (metrics.height() + LEADING)
        line.setPosition(QPointF(0, top + metrics.ascent() - line.ascent()))
    layout.endLayout()
    return layout


def _format(start: int, length: int, style: Style) -> QTextLayout.FormatRange:
    stretch: Any = QTextLayout.FormatRange()  # Qt's stubs lack its fields
    stretch.start, stretch.length = start, length
    if style.colour:
        stretch.format.setForeground(QColor(_hex(style.colour)))
    if style.background:
        stretch.format.setBackground(QColor(_hex(style.background)))
    if style.bold:
        stretch.format.setFontWeight(QFont.Weight.Bold)
    return stretch


def _hex(colour: str) -> str:
    return theme.colours.roles.get(colour, colour)
