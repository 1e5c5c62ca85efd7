from xml.etree import ElementTree

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QComboBox, QFileDialog

from leiju.base.messages import LeijuError
from leiju_app.plots.canvas import Canvas
from leiju_app.preferences import remember
from leiju_app.theme import theme


@pytest.fixture
def canvas(qtbot):
    canvas = Canvas("plot")
    qtbot.addWidget(canvas)
    canvas.resize(400, 300)
    canvas.set_labels("<b>x</b>", title="售后服务")
    canvas.add_to_legend(canvas.plot([0, 1], [0, 1], pen=canvas.pen("accent", 3)), "<i>line</i>")
    canvas.show()
    return canvas


def test_markup_stays_text(canvas):
    assert canvas.plotItem.getAxis("bottom").label.toPlainText().strip() == "<b>x</b>"
    assert canvas.plotItem.legend.items[0][1].item.toPlainText() == "<i>line</i>"


def test_a_figure_is_saved_light_from_a_dark_window(canvas, tmp_path):
    theme.use("dark")
    try:
        canvas.save(tmp_path / "图.png")
        assert canvas.grab().toImage().pixelColor(2, 2) == theme.colour("surface")
    finally:
        theme.use("light")
    image = QImage(tmp_path / "图.png")
    assert (image.width(), image.pixelColor(2, 2).name()) == (1200, "#ffffff")


def test_svg_draws_its_letters_without_a_font(canvas, tmp_path):
    canvas.save(tmp_path / "plot.svg")
    elements = list(ElementTree.parse(tmp_path / "plot.svg").iter())
    assert not any(element.tag.endswith("}text") for element in elements)
    assert any(element.get("aria-label") == "售后服务" and element.get("d") for element in elements)
    image = QImage(400, 300, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        QSvgRenderer(str(tmp_path / "plot.svg")).render(painter)
    ink = pg.functions.ndarray_from_qimage(image)[:, :, 2] < 128
    assert np.count_nonzero(ink[:30]) > 40  # the title
    assert np.count_nonzero(ink[60:180, 80:]) > 200  # the line


def test_pdf_carries_its_fonts(canvas, tmp_path):
    canvas.save(tmp_path / "plot.pdf")
    content = (tmp_path / "plot.pdf").read_bytes()
    assert content.startswith(b"%PDF") and b"/FontFile2" in content


@pytest.mark.parametrize("name", ["plot.doc", "missing/plot.png"])
def test_a_bad_path_gets_a_sentence(canvas, tmp_path, name):
    with pytest.raises(LeijuError, match="plot"):
        canvas.save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_the_dialog_saves_the_chosen_kind_in_the_last_folder(canvas, qtbot, tmp_path):
    def choose_svg():
        dialog = canvas.findChild(QFileDialog)
        qtbot.keyClick(dialog.findChild(QComboBox, "fileTypeCombo"), Qt.Key.Key_Down)
        dialog.accept()

    remember("folder", str(tmp_path))
    QGuiApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    QTimer.singleShot(0, choose_svg)
    canvas.ask_to_save()
    assert [path.name for path in tmp_path.iterdir()] == ["plot.svg"]


def test_a_figure_is_copied_at_print_size(canvas):
    canvas.copy()
    assert QGuiApplication.clipboard().image().width() == 1200


def test_a_falling_curve_never_lies_on_the_axis(qtbot):
    qtbot.addWidget(canvas := Canvas("Fitness"))
    for low in range(100, 0, -1):
        canvas.keep_in_view(1, low, 200)
        assert canvas.box.targetRange()[1][0] < low - 3
