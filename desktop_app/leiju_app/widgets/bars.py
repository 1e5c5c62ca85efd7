"""A topic's bar, split by tone where there is one, and the words beside it."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath
from PySide6.QtWidgets import QStyle

from leiju.base.percentages import percent_text
from leiju.exporting.wording import topic_tone_word
from leiju.project.tally import Count
from leiju_app.theme import theme
from leiju_app.widgets.rich import MUTED, Rich, Style, unbroken
from leiju_app.widgets.table import StyleOption


def paint_bar(painter: QPainter, box: QRectF, count: Count, longest: int, colour: QColor | None) -> None:
    """`box` stands for `longest` documents. Without a `colour` the bar shows the tones."""
    parts = (
        [(count.documents, colour)]
        if colour
        else [(size, theme.colour(tone)) for tone, size in count.by_tone.items()]
    )
    unit, outline = box.width() / max(longest, 1), QPainterPath()
    unit = max(unit, 2 / max(count.documents, 1))
    outline.addRoundedRect(QRectF(box.left(), box.top(), unit * count.documents, box.height()), 2, 2)
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    left = box.left()
    for size, fill in parts:
        painter.fillRect(QRectF(left, box.top(), unit * size, box.height()), fill)
        left += unit * size
    painter.restore()


def tone_split(count: Count, word_for: Callable[[str], str] = topic_tone_word) -> Rich:
    """The bar's legend, with each tone's share of the count."""
    words: Rich = []
    for tone, size in count.by_tone.items():
        if size:
            text = f" {percent_text(size, count.documents, 0)} {word_for(tone)}"
            words += [("■", Style(tone)), (unbroken(text) + "  ", MUTED)]
    return words


def paint_row(painter: QPainter, option: StyleOption, *, ringed: bool = False) -> None:
    """The background of a row of topics."""
    state, flag = option.state, QStyle.StateFlag
    ringed = ringed or bool(state & flag.State_HasFocus and state & flag.State_KeyboardFocusChange)
    resting = "hover" if state & flag.State_MouseOver else "surface"
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(theme.colour("accent") if ringed else Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("selection" if state & flag.State_Selected else resting))
    painter.drawRoundedRect(QRectF(option.rect).adjusted(4.5, 1.5, -4.5, -1.5), 6, 6)


def write(painter: QPainter, box: QRect, text: str, role: str, alignment: Qt.AlignmentFlag) -> QRect:
    """Returns the room left beside text that is aligned right."""
    metrics = painter.fontMetrics()
    painter.setPen(theme.colour(role))
    painter.drawText(box, alignment, metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width()))
    return box.adjusted(0, 0, -metrics.horizontalAdvance(text) - 8, 0)
