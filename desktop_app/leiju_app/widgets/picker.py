"""Lists that are narrowed by typing, for choosing among many topics or values by keyboard."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QLineEdit, QListWidget, QListWidgetItem, QWidget

from leiju.base.language import tr
from leiju_app.widgets.basics import column, named
from leiju_app.widgets.icons import dot

MOST_LISTED = 300  # typing finds the others
MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Popup(QFrame):
    """Closes, for good, at Escape or a click elsewhere."""

    def __init__(self, parent: QWidget, layout: QLayout) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setObjectName("popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setLayout(layout)

    def open_at(self, place: QPoint) -> None:
        self.adjustSize()
        screen = (QApplication.screenAt(place) or self.screen()).availableGeometry()
        left = max(screen.left(), min(place.x(), screen.right() - self.width()))
        self.move(left, max(screen.top(), min(place.y(), screen.bottom() - self.height())))
        self.show()
        self.focusNextChild()


class Picker(QWidget):
    """Enter or a click picks an entry. With `ticks` that ticks it, or takes its tick away."""

    picked = Signal(object)  # the entry's value
    created = Signal(str)  # a name that no entry has

    def __init__(self, name: str, *, ticks: bool = False, creates: bool = False) -> None:
        super().__init__()
        self.ticked: list[Any] = []
        self._ticks, self._creates = ticks, creates
        self._titles: Mapping[Any, str] = {}
        self._colour: Callable[[Any], QColor] | None = None
        self.typed = named(QLineEdit(placeholderText=name), name)
        self.list = named(QListWidget(), name)
        self.list.setProperty("kind", "flat")
        self.list.setIconSize(QSize(16, 16))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self.typed, self.list, spacing=4))
        self.setFocusProxy(self.typed)
        self.setMinimumWidth(260)
        self.typed.textChanged.connect(self._fill)
        self.list.itemClicked.connect(self._pick)

    def offer(
        self,
        titles: Mapping[Any, str],
        colour: Callable[[Any], QColor] | None = None,
        ticked: Iterable[Any] = (),
    ) -> None:
        self._titles, self._colour, self.ticked = titles, colour, list(ticked)
        self.typed.clear()
        self._fill()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if event.key() in MOVES:
            self.list.keyPressEvent(event)
        elif entered and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            if item := self.list.currentItem():
                self._pick(item)
            if self._ticks:
                self.typed.clear()
        else:
            super().keyPressEvent(event)

    def _fill(self) -> None:
        typed = " ".join(self.typed.text().split())
        wanted, folded = typed.casefold(), {value: title.casefold() for value, title in self._titles.items()}
        found = [value for value, title in folded.items() if wanted in title]
        found.sort(key=lambda value: (folded[value] != wanted, not folded[value].startswith(wanted)))
        self._values = found[:MOST_LISTED]
        self.list.clear()
        for value in self._values:
            item = QListWidgetItem(self._titles[value], self.list)
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)  # a click anywhere ticks it
            item.setSizeHint(QSize(0, self.fontMetrics().height() + 10))
            if self._colour:
                item.setIcon(dot(self._colour(value)))
            self._show_tick(item, value)
        if self._creates and typed and wanted not in folded.values():
            self.list.addItem(tr("New topic “{name}”").format(name=typed))
        self.list.setCurrentRow(0)

    def _show_tick(self, item: QListWidgetItem, value: Any) -> None:
        if self._ticks:
            item.setCheckState(Qt.CheckState.Checked if value in self.ticked else Qt.CheckState.Unchecked)

    def _pick(self, item: QListWidgetItem) -> None:
        if (place := self.list.row(item)) == len(self._values):
            self.created.emit(self.typed.text())
            return
        value = self._values[place]
        if self._ticks:
            (self.ticked.remove if value in self.ticked else self.ticked.append)(value)
            self._show_tick(item, value)
        self.picked.emit(value)
