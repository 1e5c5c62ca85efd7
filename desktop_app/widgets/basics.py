"""Labels, buttons and layouts in one line each. None of them reads users' text as markup."""

import html
from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QLabel, QLayout, QPushButton, QToolButton, QWidget

STRETCH = None  # in `row` and `column`, the gap that takes up spare room


def label(text: str = "", kind: str = "", *, wrap: bool = False) -> QLabel:
    """`kind` is "", "muted", "error", "heading" or "title"."""
    widget = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    widget.setProperty("kind", kind)
    return widget


def button(text: str, clicked: Callable[[], object], kind: str = "") -> QPushButton:
    """`kind` is "", "primary" or "link"."""
    widget = QPushButton(text, autoDefault=False)
    widget.setProperty("kind", kind)
    widget.clicked.connect(lambda: clicked())
    return widget


def action_button(action: QAction) -> QToolButton:
    """A text link that does what `action` does, or opens its menu."""
    widget = QToolButton()
    widget.setProperty("kind", "link")
    widget.setDefaultAction(action)
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return widget


def tooltip(text: str) -> str:
    """`text` as a tooltip that wraps and stays text."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def menu_text(text: str) -> str:
    """`text` for a menu, button or tab, where "&" would mark a shortcut."""
    return text.replace("&", "&&")


def listed(counts: Counter[str], most: int = 20) -> str:
    """The commonest names with their counts, on one line."""
    entries = [f"{name[:40]} ({count:,})" for name, count in counts.most_common(most)]
    return " · ".join(entries + ["…"] * (len(counts) > most))


def row(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin, spacing)


def column(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin, spacing)


def _box(
    direction: QBoxLayout.Direction, parts: tuple[QWidget | QLayout | None, ...], margin: int, spacing: int
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
