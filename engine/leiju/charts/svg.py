"""Draws shapes as SVG that browsers, Word and Qt all read."""

import re
from html import escape

import numpy as np

from leiju.base.files import EXPORT_MARK
from leiju.charts.shapes import (
    FONT_SIZE,
    HALO_WIDTH,
    OUTLINE_WIDTH,
    Label,
    Line,
    Palette,
    Polygon,
    Rectangle,
    Scatter,
    Shape,
)

ANCHORS = {"l": "start", "m": "middle", "r": "end"}
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def legal_in_xml(text: str) -> str:
    return NOT_IN_XML.sub(" ", text)


def to_svg(shapes: list[Shape], width: int, height: int, palette: Palette, title: str) -> str:
    return _element(
        "svg",
        f"<metadata>{EXPORT_MARK}</metadata>"
        + "".join(_shape(shape, palette) for shape in (Rectangle(0, 0, width, height, "surface"), *shapes)),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        font_family=palette.font,
        font_size=FONT_SIZE,
        role="img",
        aria_label=legal_in_xml(title),
    )


def _shape(shape: Shape, palette: Palette) -> str:
    colour = palette.resolve(shape.colour)
    match shape:
        case Rectangle(x, y, width, height, _, opacity):
            return _element("rect", x=x, y=y, width=width, height=height, fill=colour, opacity=opacity)
        case Line(points, _, width, dashes, opacity):
            return _element(
                "polyline",
                points=_points(points),
                fill="none",
                stroke=colour,
                stroke_width=width,
                stroke_linejoin="round",
                stroke_dasharray=" ".join(map(str, dashes)) or None,
                opacity=opacity,
            )
        case Polygon(points, _, opacity, outline):
            return _element(
                "polygon",
                points=_points(points),
                fill=colour,
                fill_opacity=opacity,
                stroke=palette.resolve(outline) if outline else None,
                stroke_width=OUTLINE_WIDTH if outline else None,
            )
        case Scatter(points, radius, _):
            # Qt would pass over a stroke of no length.
            strokes = "".join(f"M{x:.1f} {y:.1f}h.1" for x, y in points.tolist())
            return _element("path", d=strokes, stroke=colour, stroke_width=2 * radius, stroke_linecap="round")
        case Label():
            return _label(shape, colour, palette)


def _label(label: Label, colour: str, palette: Palette) -> str:
    halo = {"stroke": palette.surface, "stroke_width": 2 * HALO_WIDTH, "stroke_linejoin": "round"}
    return _element(
        "text",
        escape(legal_in_xml(label.text)),
        x=label.x,
        y=label.y + label.size / 3,
        text_anchor="middle" if label.upright else ANCHORS[label.anchor],
        fill=colour,
        font_size=None if label.size == FONT_SIZE else label.size,
        font_weight="bold" if label.bold else None,
        transform=f"rotate(-90 {label.x:.1f} {label.y:.1f})" if label.upright else None,
        **(halo | {"paint_order": "stroke"} if label.halo else {}),
    )


def _element(tag: str, markup: str = "", /, **attributes: object) -> str:
    shown = "".join(
        f' {name.replace("_", "-")}="{escape(value) if isinstance(value, str) else format(value, ".5g")}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{shown}>{markup}</{tag}>" if markup else f"<{tag}{shown}/>"


def _points(points: np.ndarray) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points.tolist())
