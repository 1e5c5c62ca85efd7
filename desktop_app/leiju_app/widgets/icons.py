"""Line icons in the theme's colours, and a topic's dot."""

import tomllib
from functools import cache

from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QAbstractButton

from leiju_app.theme import THEMES, theme

PATHS = tomllib.loads((THEMES / "icons.toml").read_text(encoding="utf-8"))
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="120" viewBox="0 0 20 20"><path d="{path}" '
    'fill="none" stroke="{colour}" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round"/></svg>'
)


def icon(name: str, role: str = "muted") -> QIcon:
    return _drawn(name, theme.colour(role).name(), theme.colour("faint").name())


@cache
def _drawn(name: str, colour: str, disabled_colour: str) -> QIcon:
    drawn = QIcon()
    for mode, stroke in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled_colour)):
        pixmap = QPixmap()
        pixmap.loadFromData(SVG.format(path=PATHS[name], colour=stroke).encode())
        drawn.addPixmap(pixmap, mode)
    return drawn


class ThemedIcon(QObject):
    """Gives `owner` an icon, and keeps it in step with the theme for as long as the owner lives."""

    def __init__(self, owner: QAction | QAbstractButton, name: str, role: str = "muted") -> None:
        super().__init__(owner)
        self._name, self._role = name, role
        theme.changed.connect(self._draw)
        self._draw()

    def change(self, name: str) -> None:
        if name != self._name:
            self._name = name
            self._draw()

    @Slot()
    def _draw(self) -> None:
        self.parent().setProperty("icon", icon(self._name, self._role))


def dot(colour: QColor) -> QIcon:
    pixmap = QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawEllipse(9, 9, 30, 30)
    drawn = QIcon(pixmap)
    drawn.addPixmap(pixmap, QIcon.Mode.Selected)
    return drawn
