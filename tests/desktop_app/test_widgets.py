import random

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QMessageBox

from leiju.base.parameters import Parameter
from leiju.features.parameters import FEATURE_PARAMETERS
from leiju_app.questions import ask_choice
from leiju_app.theme import Colours
from leiju_app.widgets import table
from leiju_app.widgets.form import ParameterForm
from leiju_app.widgets.picker import Picker
from leiju_app.widgets.table import Column, Table

PARAMETERS = (
    Parameter("size", "Size", "How many.", 10, paper=50, limits=(1, 100)),
    Parameter("tolerance", "Tolerance", "When to stop.", 1e-6, limits=(0, 1)),
    Parameter("polish", "Polish", "At the end.", True),
    Parameter("distance", "Distance", "Between rows.", "cosine", choices=("cosine", "euclidean")),
    Parameter("grid", "Grid", "Its shape.", "10x10", pattern=r"\d+x\d+"),
)


def test_a_form_holds_only_valid_departures_from_the_preset():
    form = ParameterForm()
    form.show_parameters(PARAMETERS, "paper", {"polish": False, "unrelated": 1})
    assert (form.editors["size"].value(), form.editors["tolerance"].text()) == (50, "0.000001")
    form.editors["size"].setValue(1000)
    form.editors["distance"].setCurrentText("euclidean")
    form.editors["polish"].setChecked(True)
    form.editors["grid"].setText("7x7")
    form.editors["grid"].setText("7x")
    assert form.changes == {"size": 100, "distance": "euclidean", "grid": "7x7"}


def test_a_form_dims_what_has_no_effect():
    form = ParameterForm()
    form.show_parameters(FEATURE_PARAMETERS, "paper")

    def dimmed():
        return {name for name, editor in form.editors.items() if not editor.isEnabled()}

    assert dimmed() == {"terms", "meanings", "smoothing", "bridge", "encoder"}
    form.editors["dimensions"].setValue(50)
    form.editors["meanings"].setChecked(False)
    form.editors["selector"].choose("chi")
    assert dimmed() == {"bridge", "encoder"}


def test_a_name_typed_in_full_is_the_one_picked(qtbot):
    picker = Picker("Topic")
    qtbot.addWidget(picker)
    picker.offer({0: "Bathroom", 1: "Bath"})
    picker.typed.setText("bath")
    assert picker.list.currentItem().text() == "Bath"


@pytest.mark.parametrize(("choices", "answer"), [(["Delete"], None), (["Save", "Discard"], 0)])
def test_enter_confirms_nothing_grave(monkeypatch, choices, answer):
    monkeypatch.setattr(QMessageBox, "exec", lambda box: box.defaultButton().click())
    assert ask_choice(None, "Well?", choices) == answer


def test_cells_sort_as_people_expect():
    cells = ["b", None, "10", 9.5, "A", "007"]
    column, items = Column("", cells.__getitem__), np.arange(6, dtype=np.int32)
    assert [cells[item] for item in column.ordered(items)] == ["007", 9.5, "10", "A", "b", None]
    assert [cells[item] for item in column.ordered(items, True)] == ["b", "A", "10", 9.5, "007", None]


@pytest.mark.parametrize("descending", [False, True])
def test_sorting_in_runs_is_one_stable_sort(monkeypatch, descending):
    monkeypatch.setattr(table, "SORT_RUN", 7)
    cells = random.Random(0).choices("abcde", k=100)
    order = Column("", cells.__getitem__).ordered(np.arange(100, dtype=np.int32), descending)
    assert order.tolist() == sorted(range(100), key=cells.__getitem__, reverse=descending)


def test_a_table_of_a_million_rows_reads_only_those_it_shows(qtbot):
    read = set()
    view = Table("Numbers")
    qtbot.addWidget(view)
    view.rows.show([Column("Number", lambda item: read.add(item) or item, ",")], 1_000_000)
    view.show()
    view.selectAll()
    view.grab()
    assert 0 < len(read) < 100
    assert len(view.selected_items()) == 1_000_000


def test_markup_in_a_cell_stays_text_in_its_tooltip():
    view = Table("Texts")
    view.rows.show([Column("Text", lambda _: "<b>bold</b> & more")], 1)
    shown = view.rows.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert QTextDocumentFragment.fromHtml(shown).toPlainText() == "<b>bold</b> & more"


@pytest.mark.parametrize("name", ["light", "dark"])
def test_text_has_enough_contrast_in_each_theme(name):
    def luminance(role):
        parts = np.array(Colours(name).colour(role).getRgbF()[:3])
        return np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4) @ [
            0.2126,
            0.7152,
            0.0722,
        ]

    pairs = [(ink, paper) for ink in ("text", "muted", "accent", "error") for paper in ("window", "surface")]
    for pair in [*pairs, ("text", "selection"), ("text", "mark"), ("on_accent", "accent")]:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
