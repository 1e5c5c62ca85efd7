"""A drawing as a PNG, SVG or PDF file that reads the same on a computer without its fonts."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QFont,
    QGuiApplication,
    QImage,
    QImageWriter,
    QPageSize,
    QPainter,
    QPainterPath,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer
from PySide6.QtWidgets import QWidget

from leiju.base.files import replacing
from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError
from leiju.charts.figure import PNG_SCALE, Figure
from leiju.sorting.folder_names import legal_title
from leiju_app import questions
from leiju_app.errors import show_error

Draw = Callable[[QPainter], None]

SVG = "http://www.w3.org/2000/svg"
GLYPH_PIXELS = 100  # outlines are taken this large, where hinting does not bend them


def save_figure(path: Path, size: QSize, draw: Draw) -> None:
    """`draw` paints a rectangle of `size`. A failure leaves an earlier file whole."""
    write = {".png": _png, ".svg": _svg, ".pdf": _pdf}.get(path.suffix.lower())
    if not write:
        template = mark("A figure is saved as .png, .svg or .pdf, not as “{name}”.")
        raise LeijuError("bad-figure", template, name=path.name)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.ReadWrite)
    write(buffer, size, draw)
    with replacing(path) as temporary:
        temporary.write_bytes(buffer.data().data())


def ask_to_save(parent: QWidget, name: str, save: Callable[[Path], None]) -> None:
    kinds = [tr("PNG picture (*.png)"), tr("SVG drawing (*.svg)"), tr("PDF drawing (*.pdf)")]
    try:
        if path := questions.ask_new_file(parent, tr("Save figure"), ";;".join(kinds), legal_title(name)):
            save(path)
    except LeijuError as error:
        show_error(parent, error)


def paint_figure(figure: Figure, painter: QPainter) -> None:
    """One of the engine's figures, in the window's font."""
    figure = replace(figure, palette=figure.palette._replace(font=QGuiApplication.font().family()))
    QSvgRenderer(figure.svg().encode()).render(painter, QRectF(0, 0, figure.width, figure.height))


def picture(size: QSize, draw: Draw) -> QImage:
    image = QImage(size * PNG_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(PNG_SCALE)
    with QPainter(image) as painter:
        draw(painter)
    dots_a_metre = round(PNG_SCALE * _dots_an_inch() / 0.0254)
    image.setDotsPerMeterX(dots_a_metre)
    image.setDotsPerMeterY(dots_a_metre)
    return image


def _dots_an_inch() -> int:
    return round(QGuiApplication.primaryScreen().logicalDotsPerInch())


def _png(buffer: QBuffer, size: QSize, draw: Draw) -> None:
    QImageWriter(buffer, b"png").write(picture(size, draw))


def _pdf(buffer: QBuffer, size: QSize, draw: Draw) -> None:
    writer = QPdfWriter(buffer)
    writer.setResolution(_dots_an_inch())
    inches = QSizeF(size.width() / writer.resolution(), size.height() / writer.resolution())
    writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        draw(painter)


def _svg(buffer: QBuffer, size: QSize, draw: Draw) -> None:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the version that can clip
    generator.setOutputDevice(buffer)
    generator.setResolution(_dots_an_inch())
    generator.setSize(size)
    generator.setViewBox(QRect(0, 0, size.width(), size.height()))
    with QPainter(generator) as painter:
        draw(painter)
    root = ElementTree.fromstring(buffer.data().data())
    for text in list(root.iter(f"{{{SVG}}}text")):
        _outline(text)
    ElementTree.register_namespace("", SVG)
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    buffer.close()
    buffer.setData(ElementTree.tostring(root, "utf-8"))


def _outline(text: ElementTree.Element) -> None:
    """Turn a text element into the shapes of its letters, since an SVG file does not carry fonts."""
    words, given = text.text or "", text.attrib
    font = QGuiApplication.font()
    font.setPixelSize(GLYPH_PIXELS)
    font.setWeight(QFont.Weight(int(given["font-weight"])))
    scale = float(given["font-size"]) / GLYPH_PIXELS
    letters = QPainterPath()
    letters.addText(0, 0, font, words)
    steps: list[Any] = [letters.elementAt(number) for number in range(letters.elementCount())]
    text.tag, text.text = f"{{{SVG}}}path", None
    text.attrib = {
        "aria-label": words,
        "d": "".join(f"{'MLC '[step.type.value]}{step.x:.1f},{step.y:.1f}" for step in steps),
        "transform": f"translate({given['x']} {given['y']}) scale({scale})",
        "fill-rule": "nonzero",
        **{name: given[name] for name in ("fill", "fill-opacity", "stroke")},
    }
