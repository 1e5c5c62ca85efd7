"""Turns the drawing into the icon files of Windows and macOS. Both are lists of PNG pictures."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImageReader, QImageWriter

from environment import ROOT

WINDOWS_SIZES = [16, 24, 32, 48, 64, 256]
MACOS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def write_icon(path: Path) -> Path:
    path.write_bytes({".ico": _ico, ".icns": _icns}[path.suffix]())
    return path


def _png(size: int) -> bytes:
    drawing = QImageReader(str(ROOT / "resources" / "icons" / "leiju.svg"))
    drawing.setScaledSize(QSize(size, size))
    buffer = QBuffer()
    if not QImageWriter(buffer, b"png").write(drawing.read()):
        raise OSError(drawing.errorString())
    return bytes(buffer.data().data())


def _ico() -> bytes:
    header, pictures = struct.pack("<3H", 0, 1, len(WINDOWS_SIZES)), b""
    start = len(header) + 16 * len(WINDOWS_SIZES)
    for size in WINDOWS_SIZES:
        png = _png(size)
        header += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(png), start + len(pictures))
        pictures += png
    return header + pictures


def _icns() -> bytes:
    def block(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    return block(b"icns", b"".join(block(kind, _png(size)) for kind, size in MACOS_SIZES.items()))
