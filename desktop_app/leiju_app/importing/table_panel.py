"""A table's first rows, beside the choice of its sheet, header and columns."""

from collections import Counter
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QListWidget,
    QScrollArea,
    QSpinBox,
    QWidget,
)

from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.reading.cells import Cell, as_text
from leiju.reading.options import NO_COLUMN, ReadOptions
from leiju.reading.read import first_grid
from leiju.reading.tabular.grids import HEAD_ROWS, Grid
from leiju.reading.tabular.proposal import Layout, propose
from leiju_app.importing.encodings import offer_encodings
from leiju_app.importing.files_panel import whole_files_box
from leiju_app.session import Session
from leiju_app.widgets.basics import named, row, tooltip
from leiju_app.widgets.chooser import Chooser
from leiju_app.widgets.empty import EmptyState
from leiju_app.widgets.table import Column, Table
from leiju_app.workers import Worker

CHECKED, UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
FORM_WIDTH, TEXT_WIDTH, OTHER_WIDTH = 250, 380, 160
LIST_HEIGHT = 130
VALUES_OFFERED = 100


class TablePanel(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.options: ReadOptions | None = None  # None while the choices cannot be used
        self._session = session
        self._asked = ReadOptions()
        self._grid: Grid | None = None
        self._worker = Worker(session.jobs, self, quiet=True)
        self.sheet, self.encoding = Chooser(tr("Sheet"), letters=14), Chooser(tr("Encoding"), letters=14)
        self.id_column = Chooser(tr("ID column"), letters=14)
        self.class_column = Chooser(tr("Known classes"), letters=14)
        self.class_column.setToolTip(tr("Known classes only score the result. They never steer it."))
        self.codes_column = Chooser(tr("Codes already given"), letters=14)
        self.codes_column.setToolTip(tr("Rows without a code are coded like those that have one."))
        self.where_column = Chooser(tr("Only some rows"), letters=14)
        self.where_value = named(QComboBox(editable=True, minimumContentsLength=14), tr("With the value"))
        self.where_value.setSizeAdjustPolicy(self.where_column.sizeAdjustPolicy())
        self.apart, self.whole_files = QCheckBox(tr("Each column is a question")), whole_files_box()
        self.apart.setToolTip(tr("Each is analysed by itself. Otherwise a row's texts are joined."))
        self._layout: Layout | None = None
        self.header_row = QSpinBox(maximum=HEAD_ROWS)
        self.header_row.setSpecialValueText(tr("None"))
        self.header_row.setKeyboardTracking(False)
        self.header_row.setAccessibleName(tr("Header row"))
        self.text_columns = QListWidget()
        self.text_columns.setAccessibleName(tr("Text columns"))
        self.text_columns.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text_columns.setFixedHeight(LIST_HEIGHT)
        self.preview = Table(tr("The first rows"), sortable=False)
        self.state = EmptyState(self.preview)
        self._choices = QWidget()
        scrolled = QScrollArea(widgetResizable=True)
        scrolled.setFrameShape(QFrame.Shape.NoFrame)
        scrolled.setFixedWidth(FORM_WIDTH + scrolled.verticalScrollBar().sizeHint().width())
        scrolled.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._choices.setFixedWidth(FORM_WIDTH)
        self._form = QFormLayout(self._choices, rowWrapPolicy=QFormLayout.RowWrapPolicy.WrapAllRows)
        self._form.setContentsMargins(0, 0, 0, 0)
        for editor in (
            self.sheet,
            self.encoding,
            self.header_row,
            self.text_columns,
            self.apart,
            self.id_column,
            self.where_column,
            self.where_value,
            self.codes_column,
            self.class_column,
            self.whole_files,
        ):
            if isinstance(editor, QCheckBox):
                self._form.addRow(editor)
            else:
                self._form.addRow(editor.accessibleName(), editor)
        scrolled.setWidget(self._choices)
        self.setLayout(row(scrolled, self.state, spacing=16))
        self.sheet.activated.connect(self._choose_source)
        self.encoding.activated.connect(self._choose_source)
        self.header_row.valueChanged.connect(self._choose_header)
        self.text_columns.itemChanged.connect(self._choose_texts)
        self.id_column.activated.connect(self._choose_others)
        self.class_column.activated.connect(self._choose_others)
        self.codes_column.activated.connect(self._choose_others)
        self.apart.clicked.connect(self._choose_texts)
        self.where_column.activated.connect(self._choose_where_column)
        self.where_value.currentTextChanged.connect(self._choose_where)
        self.whole_files.clicked.connect(self._offer)

    def load(self, options: ReadOptions) -> None:
        """Fetch the first rows anew."""
        self._grid = None
        self._choices.setEnabled(False)
        self.whole_files.setChecked(False)
        self.state.say(tr("Reading the first rows…"))
        self._propose(options)

    def _choose_source(self) -> None:
        options = ReadOptions(encoding=self.encoding.value, sheet=self.sheet.value)
        if (options.encoding, options.sheet) != (self._asked.encoding, self._asked.sheet):
            self.load(options)

    def _choose_header(self, header_row: int) -> None:
        asked = self._asked
        self._propose(ReadOptions(encoding=asked.encoding, sheet=asked.sheet, header_row=header_row))

    def _choose_texts(self) -> None:
        items = map(self.text_columns.item, range(self.text_columns.count()))
        texts = tuple(item.text() for item in items if item.checkState() == CHECKED)
        if not texts:
            self._fail(tr("Tick at least one text column."))
            return
        known, codes = self._asked.class_column, self._asked.codes_column
        self._propose(
            replace(
                self._asked,
                text_columns=texts,
                questions=texts if self.apart.isChecked() and len(texts) > 1 else (),
                class_column=NO_COLUMN if known in texts else known,
                codes_column=None if codes in texts else codes,
                where=tuple((name, value) for name, value in self._asked.where if name not in texts),
            )
        )

    def _choose_others(self) -> None:
        id_column, class_column = self.id_column.value, self.class_column.value
        self._propose(
            replace(
                self._asked,
                id_column=id_column,
                class_column=class_column,
                codes_column=self.codes_column.value or None,
            )
        )

    def _choose_where_column(self) -> None:
        self._show_values()
        self._choose_where()

    def _choose_where(self) -> None:
        name = self.where_column.value
        self._asked = replace(self._asked, where=((name, self.where_value.currentText()),) if name else ())
        self._offer()

    def _offer(self) -> None:
        if self._layout is None:
            return
        self.options = self._asked
        if self.whole_files.isChecked():
            self.options = ReadOptions(encoding=self._asked.encoding, one_document_a_file=True)
        self.changed.emit()

    def _is_batch(self) -> bool:
        paths = self._session.paths
        return len(paths) != 1 or not paths[0].is_file()

    def _propose(self, options: ReadOptions) -> None:
        paths, grid = self._session.paths, self._grid

        def work(progress: Progress) -> tuple[Grid | None, Layout | LeijuError]:
            opened = grid
            try:
                if (opened := opened or first_grid(paths, options, progress)) is None:
                    return None, LeijuError("no-table", mark("The file is no longer a table."))
                opened.rest = iter(())  # which frees the file's bytes
                return opened, propose(opened, options)
            except LeijuError as error:
                return opened, error

        self._asked, self.options, self._layout = options, None, None
        self.changed.emit()
        self._worker.start(work, lambda outcome: self._take(*outcome))

    def _take(self, grid: Grid | None, layout: Layout | LeijuError) -> None:
        self._grid = grid
        self._choices.setEnabled(True)
        if grid:
            self.sheet.offer({name: name for name in grid.sheets})
            self.sheet.choose(grid.sheet)
        offer_encodings(self.encoding, self._asked.encoding, grid.encoding if grid else "")
        self._form.setRowVisible(self.sheet, bool(grid and grid.sheets))
        self._form.setRowVisible(self.encoding, not (grid and grid.sheets))
        self._form.setRowVisible(self.whole_files, self._is_batch())
        if grid is None or isinstance(layout, LeijuError):
            self._fail(str(layout))
            return
        # Each of several tables has its own sheet and header, unless one was chosen for all.
        given = self._asked if self._is_batch() else layout.options
        self._asked = replace(layout.options, sheet=given.sheet, header_row=given.header_row)
        self._layout = layout
        self._show_choices(layout)
        self._show_rows(layout)
        self._offer()

    def _fail(self, sentence: str) -> None:
        self._worker.cancel()
        self.options = self._layout = None
        self.state.say(sentence)
        self.changed.emit()

    def _show_choices(self, layout: Layout) -> None:
        options, names = layout.options, {name: name for name in layout.names}
        with QSignalBlocker(self.header_row), QSignalBlocker(self.text_columns):
            self.header_row.setValue(options.header_row or 0)
            listed = [self.text_columns.item(place).text() for place in range(self.text_columns.count())]
            if layout.names != listed:
                self.text_columns.clear()
                self.text_columns.addItems(layout.names)
            for place, name in enumerate(layout.names):
                self.text_columns.item(place).setCheckState(
                    CHECKED if name in options.text_columns else UNCHECKED
                )
                self.text_columns.item(place).setToolTip(tooltip(name))
            if layout.names != listed and options.text_columns:
                self.text_columns.doItemsLayout()  # the boxes have made the rows taller
                self.text_columns.scrollToItem(
                    self.text_columns.item(layout.names.index(options.text_columns[0]))
                )
        self.id_column.offer({NO_COLUMN: tr("Row number"), **names})
        self.id_column.choose(options.id_column)
        others = {name: name for name in layout.names if name not in options.text_columns}
        for chooser, chosen in {
            self.class_column: options.class_column,
            self.codes_column: options.codes_column,
        }.items():
            chooser.offer({NO_COLUMN: tr("None"), **others})
            chooser.choose(chosen)
        self.apart.setEnabled(len(options.text_columns) > 1)
        self.apart.setChecked(bool(options.questions))
        self.where_column.offer({NO_COLUMN: tr("All rows"), **others})
        self.where_column.choose(next(iter(dict(options.where)), NO_COLUMN))
        self._show_values()

    def _show_values(self) -> None:
        """Those in the first rows, the commonest first. Any other can be typed."""
        name, layout = self.where_column.value, self._layout
        self._form.setRowVisible(self.where_value, bool(name))
        if name and layout:
            place = layout.names.index(name)
            values = Counter(as_text(cells[place]) for cells in layout.sample if place < len(cells))
            with QSignalBlocker(self.where_value):
                self.where_value.clear()
                self.where_value.addItems([value for value, _ in values.most_common(VALUES_OFFERED)])
                self.where_value.setCurrentText(
                    dict(self._asked.where).get(name, self.where_value.currentText())
                )

    def _show_rows(self, layout: Layout) -> None:
        """The columns in use come first, so that a wide table does not hide them."""

        def cell(place: int, item: int) -> Cell:
            return rows[item][place] if place < len(rows[item]) else None

        options, rows = layout.options, layout.sample
        roles: dict[str | None, str] = {options.id_column: tr("ID: {name}")}
        roles |= dict.fromkeys(options.text_columns, tr("Text: {name}"))
        roles.setdefault(options.codes_column, tr("Codes: {name}"))
        roles.setdefault(options.class_column, tr("Class: {name}"))
        names = [name for name in dict.fromkeys([*roles, *layout.names]) if name]
        places = {name: place for place, name in enumerate(layout.names)}
        columns = [
            Column(roles.get(name, "{name}").format(name=name), partial(cell, places[name])) for name in names
        ]
        self.preview.rows.show(columns, len(rows))
        self.preview.resizeColumnsToContents()
        for place, name in enumerate(names):
            widest = TEXT_WIDTH if name in options.text_columns else OTHER_WIDTH
            self.preview.setColumnWidth(place, min(self.preview.columnWidth(place), widest))
        self.state.say("")
