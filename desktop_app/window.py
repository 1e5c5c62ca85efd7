"""The main window. It shows its start page at once, and loads the engine and the views behind it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from desktop_app.errors import show_error
from desktop_app.menus import Menus
from desktop_app.preferences import recall, remember
from desktop_app.views.start import StartPage
from desktop_app.workers import Jobs, Worker

if TYPE_CHECKING:
    from desktop_app.desk import Desk

FIRST_SIZE = QSize(1440, 860)


def _import_desk(_: object) -> "type[Desk]":
    from desktop_app.desk import Desk

    return Desk


class MainWindow(QMainWindow):
    error_raised = Signal(object)  # may be emitted from any thread

    def __init__(self) -> None:
        super().__init__(windowTitle="Leiju", acceptDrops=True)
        self.desk: Desk | None = None
        self.pages = QStackedWidget()
        self._jobs = Jobs(self)
        self._loader = Worker(self._jobs)
        self._waiting: Sequence[Path] = ()  # what the user opened before the desk was there
        self._painted = self._closing = False
        self.setCentralWidget(self.pages)
        self.error_raised.connect(self._show_error)
        self._jobs.failed.connect(self.error_raised)
        self._build()
        if not self.restoreGeometry(recall("geometry", QByteArray())):
            self.resize(self.screen().availableSize().boundedTo(FIRST_SIZE))
            if self.size() != FIRST_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _build(self) -> None:
        self.menus = Menus(self)
        self.start = StartPage(self.menus.open_folder, self.menus.open_table, self.menus.open_sample)
        self.start.chosen.connect(self.open)
        self.pages.addWidget(self.start)
        self.setMenuBar(self.menus)

    def rebuild(self) -> None:
        """Makes every widget anew, in the current language. The session stays."""
        old = self.start
        self._build()
        if self.desk:
            self.desk.furnish()
        self.pages.removeWidget(old)
        old.deleteLater()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            self._loader.start(_import_desk, self._set_up)

    def _set_up(self, desk_class: "type[Desk]") -> None:
        self.desk = desk_class(self)
        self.unsetCursor()
        self.open(self._waiting)

    def open(self, paths: Sequence[Path]) -> None:
        if paths and self.desk:
            self.desk.keeper.open(paths)
        elif paths:
            self._waiting = paths
            self.setCursor(Qt.CursorShape.BusyCursor)

    @Slot(object)
    def _show_error(self, error: BaseException) -> None:
        show_error(self, error)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # on a move, the source would delete its files
            event.accept()
            self.start.highlight(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.start.highlight(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.start.highlight(False)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, because the program that the files came from waits for this to return.
        paths = _dropped(event.mimeData())
        QTimer.singleShot(0, self, lambda: self.desk.keeper.receive(paths) if self.desk else self.open(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        remember("geometry", self.saveGeometry())
        if self.desk and not self._closing:
            self.desk.keeper.close(self._close_for_good)
            event.setAccepted(self._closing)

    def _close_for_good(self) -> None:
        self._closing = True
        self.close()

    def finish(self, seconds: float) -> bool:
        """Ends all work. False if some could not be interrupted in time."""
        return self._jobs.close(seconds) and (self.desk is None or self.desk.session.jobs.close(seconds))


def _dropped(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
