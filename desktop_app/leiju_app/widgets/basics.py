"""Labels, buttons and layouts in one line each. None of them reads users' text as markup."""

import html
from collections import Counter
from collections.abc import Callable
from typing import TypeAlias, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QLabel,
    QLayout,
    QPushButton,
    QSplitter,
    QWidget,
)

LayoutPart: TypeAlias = QWidget | QLayout | None
Margin = int | tuple[int, int, int, int]  # all round, or left, top, right and bottom

STRETCH = None  # in `row` and `column`, the gap that takes up spare room
TYPING_PAUSE = 250  # milliseconds
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

Widget = TypeVar("Widget", bound=QWidget)


def named(widget: Widget, name: str) -> Widget:
    """Gives `widget` the name that a screen reader speaks."""
    widget.setAccessibleName(name)
    return widget


def label(text: str = "", kind: str = "", *, wrap: bool = False, selectable: bool = False) -> QLabel:
    """`kind` is "", "muted", "error", "heading", "title" or "brand"."""
    widget = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    widget.setProperty("kind", kind)
    if selectable:
        widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return widget


def button(text: str, clicked: Callable[[], object], kind: str = "") -> QPushButton:
    """`kind` is "", "primary", "link", "chip" or "segment"."""
    widget = QPushButton(text, autoDefault=False)
    widget.setProperty("kind", kind)
    widget.clicked.connect(lambda: clicked())
    return widget


def ok_and_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def notice(sentence: str, *offers: QWidget, margin: Margin) -> QFrame:
    frame, words = QFrame(), label(sentence, wrap=True)
    frame.setObjectName("notice")
    frame.setLayout(row(words, *offers, margin=margin, grow=words))
    return frame


def after_typing(parent: QObject, then: Callable[[], object]) -> QTimer:
    """Start it at each key; it fires once they stop coming."""
    timer = QTimer(parent, singleShot=True, interval=TYPING_PAUSE)
    timer.timeout.connect(then)
    return timer


def tooltip(text: str) -> str:
    """`text` as a tooltip that wraps and stays text."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def menu_text(text: str) -> str:
    """`text` for a menu, button or tab, where "&" would mark a shortcut."""
    return text.replace("&", "&&")


def counts_line(counts: Counter[str], most: int = 20) -> str:
    """The commonest names with their counts, on one line."""
    entries = [f"{name[:40]} ({count:,})" for name, count in counts.most_common(most)]
    return " · ".join(entries + ["…"] * (len(counts) > most))


def row(*parts: LayoutPart, margin: Margin = 0, spacing: int = 8, grow: LayoutPart = None) -> QBoxLayout:
    """The part `grow` takes the spare room."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin, spacing, grow)


def column(*parts: LayoutPart, margin: Margin = 0, spacing: int = 8, grow: LayoutPart = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin, spacing, grow)


def pane(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def splitter(sizes: dict[QWidget, int], *, upright: bool = False) -> QSplitter:
    orientation = Qt.Orientation.Vertical if upright else Qt.Orientation.Horizontal
    widget = QSplitter(orientation, childrenCollapsible=False, handleWidth=8)
    for part in sizes:
        widget.addWidget(part)
    widget.setSizes(list(sizes.values()))
    return widget


def _box(
    direction: QBoxLayout.Direction,
    parts: tuple[LayoutPart, ...],
    margin: Margin,
    spacing: int,
    grow: LayoutPart,
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(*([margin] * 4 if isinstance(margin, int) else margin))
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout
