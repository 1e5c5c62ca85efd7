"""A sort before it happens: its folders, which can be renamed, and where each file goes."""

from collections import Counter
from itertools import accumulate

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem, QWidget

from leiju.base.arrays import NO_TOPIC
from leiju.base.language import tr
from leiju.sorting.plan import RENAMED, SortPlan
from leiju_app import questions
from leiju_app.session import Session
from leiju_app.theme import theme
from leiju_app.widgets.actions import action, action_button
from leiju_app.widgets.basics import RIGHT, STRETCH, column, pane, row, splitter
from leiju_app.widgets.file_tree import FileTree
from leiju_app.widgets.icons import dot
from leiju_app.widgets.table import Column, Table

PATH = Qt.ItemDataRole.UserRole
CELL_MARGINS, NARROWEST_COLUMN = 28, 110


class SortPreview(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._plan: SortPlan | None = None
        self.folders = FileTree(tr("Folder"))
        self.folders.setAccessibleName(tr("Folders"))
        self.folders.setIndentation(14)
        self.folders.setColumnWidth(1, 70)
        self.folders.setExpandsOnDoubleClick(False)
        self.table = Table(tr("Where each file goes"))
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.horizontalHeader().setMinimumSectionSize(NARROWEST_COLUMN)
        self.rename = action(self, tr("Rename…"), self._rename, "F2")
        self.addAction(self.rename)
        self._left = pane(column(self.folders, row(action_button(self.rename), STRETCH), spacing=2))
        self.setLayout(row(splitter({self._left: 300, self.table: 700})))
        self.folders.currentItemChanged.connect(self._list_files)
        self.folders.itemDoubleClicked.connect(self.rename.trigger)

    def show_plan(self, plan: SortPlan) -> None:
        self._plan, chosen = plan, self._folder()
        counts: Counter[str] = Counter()
        for lowest, n_files in Counter(item.target.rpartition("/")[0] for item in plan.items).items():
            counts.update(dict.fromkeys(_chain(lowest), n_files))
        topic_of = {folder: topic for topic, folder in plan.folders.items()}
        with QSignalBlocker(self.folders):
            self.folders.clear()
            entries = {"": QTreeWidgetItem(self.folders, [plan.destination.name, f"{len(plan.items):,}"])}
            for folder in sorted(counts, key=lambda folder: (-counts[folder], len(folder))):
                above, _, name = folder.rpartition("/")
                entries[folder] = QTreeWidgetItem(entries[above], [name, f"{counts[folder]:,}"])
            for folder, entry in entries.items():
                entry.setData(0, PATH, folder)
                entry.setTextAlignment(1, RIGHT)
                if folder in topic_of:
                    entry.setIcon(0, dot(theme.topic_colour(topic_of[folder])))
            self.folders.expandAll()
            self.folders.setCurrentItem(entries.get(chosen, entries[""]))
        self._left.show()
        self._list_files()

    def show_problems(self, problems: dict[str, str]) -> None:
        self._plan, files = None, list(problems)
        self._left.hide()
        self.rename.setEnabled(False)
        columns = [
            Column(tr("File"), files.__getitem__),
            Column(tr("Reason"), lambda at: problems[files[at]]),
        ]
        self._fill(columns, np.arange(len(files)))

    def _folder(self) -> str:
        entry = self.folders.currentItem()
        return entry.data(0, PATH) if entry else ""

    def _list_files(self) -> None:
        if plan := self._plan:
            folder, items = self._folder(), plan.listing
            start = folder and folder + "/"
            listed = np.flatnonzero([item.target.startswith(start) for item in items])
            places = [item.target.rpartition("/") for item in items]
            renamed = [RENAMED in plan.remarks(item) for item in items]
            notes = [plan.note(item) for item in items]
            columns = [
                Column(tr("File"), lambda at: plan.names[items[at].source]),
                Column(tr("New folder"), lambda at: places[at][0]),
                Column(tr("New name"), lambda at: places[at][2] if renamed[at] else None),
                Column(tr("Note"), lambda at: notes[at] or None),
            ]
            self._fill(columns, listed)
            self.table.setColumnWidth(2, NARROWEST_COLUMN)
            self._fit(3, {notes[at] for at in listed})
            self.table.setColumnHidden(2, not any(renamed))
            self.table.setColumnHidden(3, not any(notes))
            own = {
                each for topic, lowest in plan.folders.items() if topic != NO_TOPIC for each in _chain(lowest)
            }
            self.rename.setEnabled(folder in own)

    def _fill(self, columns: list[Column], items: np.ndarray) -> None:
        """The first two columns share the spare width."""
        self.table.fill(columns, items.astype(np.int32))
        modes = QHeaderView.ResizeMode
        for section in range(len(columns)):
            mode = modes.Stretch if section < 2 else modes.Interactive
            self.table.horizontalHeader().setSectionResizeMode(section, mode)

    def _fit(self, section: int, texts: set[str]) -> None:
        """Qt would measure only the first rows, and cut off the longer notes further down."""
        widest = max(map(self.table.fontMetrics().horizontalAdvance, texts), default=0) + CELL_MARGINS
        self.table.setColumnWidth(
            section, max(widest, self.table.horizontalHeader().sectionSizeHint(section))
        )

    def _rename(self) -> None:
        """A topic's folder has the topic's name, and an upper folder its theme's."""
        assert self._plan
        folder, folders = self._folder(), self._plan.folders
        name = questions.ask_text(self, tr("Rename folder"), tr("Name:"), folder.rpartition("/")[2])
        topics = [topic for topic, own in folders.items() if folder in _chain(own)]
        if name and folder == folders[topics[0]]:
            self._session.edit(lambda project, _: project.rename(topics[0], name))
        elif name:
            self._session.edit(lambda project, _: project.set_theme(topics, name))


def _chain(folder: str) -> list[str]:
    """The folder and those that hold it: "a" and "a/b" for "a/b"."""
    return list(accumulate(folder.split("/"), "{}/{}".format)) if folder else []
