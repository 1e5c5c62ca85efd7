"""A tree of names, each with its number of files."""

from PySide6.QtWidgets import QHeaderView, QTreeWidget

from desktop_app.widgets.basics import RIGHT
from engine.base.language import tr


class FileTree(QTreeWidget):
    def __init__(self, title: str) -> None:
        super().__init__(accessibleName=title, uniformRowHeights=True)
        self.setHeaderLabels([title, tr("Files")])
        self.headerItem().setTextAlignment(1, RIGHT)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().resizeSection(1, 80)
