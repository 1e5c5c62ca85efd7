"""The types and subfolders of a collection of files, each of which can be left out."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QTreeWidgetItem, QWidget

from leiju.base.language import mark, tr
from leiju.reading.input_summary import InputSummary
from leiju.reading.options import ReadOptions
from leiju_app.importing.encodings import offer_encodings
from leiju_app.widgets.basics import RIGHT, STRETCH, column, counts_line, label, row
from leiju_app.widgets.chooser import Chooser
from leiju_app.widgets.file_tree import FileTree

MAX_FOLDERS = 2000  # the shallowest are listed
FEW_FOLDERS = 20
ALL_PAGES = 100_000
SCAN_PAGES = {
    None: mark("As many pages as a topic needs"),
    1: mark("The first page"),
    ALL_PAGES: mark("Every page (slow)"),
    0: mark("None"),
}


class Checklist(FileTree):
    """Names with their numbers of files. A name with "/" stands under the name before its last "/"."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.entries: dict[str, QTreeWidgetItem] = {}
        self.itemChanged.connect(self._disable_children)

    def fill(self, counts: Mapping[str, int], left_out: tuple[str, ...]) -> None:
        with QSignalBlocker(self):
            self.clear()
            self.entries = {}
            for name in dict.fromkeys([*counts, *left_out]):
                above, _, last = name.rpartition("/")
                parent = self.entries.get(above) if above else None
                count = f"{counts[name]:,}" if name in counts else tr("left out")
                item = QTreeWidgetItem(parent or self, [last if parent else name or tr("No suffix"), count])
                item.setCheckState(0, Qt.CheckState.Unchecked if name in left_out else Qt.CheckState.Checked)
                item.setTextAlignment(1, RIGHT)
                self.entries[name] = item
                while name in left_out and (item := item.parent()):
                    item.setExpanded(True)
        if len(self.entries) <= FEW_FOLDERS:
            self.expandAll()
        self.setRootIsDecorated(any(item.childCount() for item in self.entries.values()))

    def unticked(self) -> Iterator[str]:
        return (name for name, item in self.entries.items() if item.checkState(0) == Qt.CheckState.Unchecked)

    def _disable_children(self, item: QTreeWidgetItem) -> None:
        with QSignalBlocker(self):
            for place in range(item.childCount()):
                item.child(place).setDisabled(item.checkState(0) == Qt.CheckState.Unchecked)


def whole_files_box() -> QCheckBox:
    box = QCheckBox(tr("One document a file"))
    box.setToolTip(
        tr("Otherwise each message, record or row of a mailbox, chat, bibliography or table is a document.")
    )
    return box


class FilesPanel(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.options: ReadOptions | None = None
        self.types, self.folders = Checklist(tr("Type")), Checklist(tr("Subfolder"))
        self.classes = QCheckBox(tr("Subfolder names are known classes"))
        self.classes.setToolTip(tr("Known classes only score the result. They never steer it."))
        self.encoding = Chooser(tr("Encoding of text files"))
        self.whole_files = whole_files_box()
        self.scans = Chooser(tr("Text recognition in scans"))
        self._found = label(kind="muted", wrap=True)
        lists = row(self.types, self.folders, spacing=16)
        lists.setStretch(0, 2)
        lists.setStretch(1, 3)
        choosers = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)
        for chooser in (self.scans, self.encoding):
            choosers.addRow(chooser.accessibleName(), chooser)
        boxes = row(self.classes, self.whole_files, STRETCH, spacing=24)
        self.setLayout(column(lists, boxes, choosers, self._found, spacing=10))
        for signal in (
            self.types.itemChanged,
            self.folders.itemChanged,
            self.classes.clicked,
            self.whole_files.clicked,
            self.scans.activated,
            self.encoding.activated,
        ):
            signal.connect(self._choose)

    def fill(self, options: ReadOptions, summary: InputSummary) -> None:
        self.options = options
        self.types.fill(dict(summary.types.most_common()), options.excluded_types)
        shallowest = sorted(summary.folders, key=lambda name: name.count("/"))[:MAX_FOLDERS]
        self.folders.fill(
            {name: summary.folders[name] for name in sorted(shallowest)}, options.excluded_folders
        )
        self.classes.setChecked(options.classes_from_folders)
        self.classes.setEnabled(bool(summary.folders))
        self.whole_files.setChecked(options.one_document_a_file)
        titles = {pages: tr(title) for pages, title in SCAN_PAGES.items()}
        titles.setdefault(options.ocr_pages, tr("The first {count} pages").format(count=options.ocr_pages))
        self.scans.offer(titles)
        self.scans.choose(options.ocr_pages)
        offer_encodings(self.encoding, options.encoding)
        found = counts_line(summary.encodings)
        self._found.setText(found and tr("Read as: {encodings}").format(encodings=found))
        self.changed.emit()

    def _choose(self) -> None:
        if self.options:
            self.options = replace(
                self.options,
                excluded_types=tuple(sorted(self.types.unticked())),
                excluded_folders=tuple(sorted(self.folders.unticked())),
                classes_from_folders=self.classes.isChecked(),
                encoding=self.encoding.value,
                ocr_pages=self.scans.value,
                one_document_a_file=self.whole_files.isChecked(),
            )
            self.changed.emit()
