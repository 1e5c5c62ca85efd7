"""Drop-down lists that the import page and its dialogs share."""

from collections.abc import Mapping

from PySide6.QtWidgets import QComboBox

from engine.base.language import mark, tr

ENCODINGS = {
    "utf-8": mark("Unicode (UTF-8)"),
    "gb18030": mark("Simplified Chinese (GBK, GB18030)"),
    "big5": mark("Traditional Chinese (Big5)"),
    "utf-16le": mark("Unicode (UTF-16)"),
    "utf-16be": mark("Unicode (UTF-16, big-endian)"),
    "windows-1252": mark("Western (Windows-1252)"),
    "windows-1250": mark("Central European (Windows-1250)"),
    "windows-1251": mark("Cyrillic (Windows-1251)"),
    "shift_jis": mark("Japanese (Shift JIS)"),
    "euc-kr": mark("Korean (EUC-KR)"),
}


def chooser(accessible_name: str) -> QComboBox:
    """Long choices do not widen it."""
    box = QComboBox(accessibleName=accessible_name, minimumContentsLength=14, maxVisibleItems=16)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def offer(box: QComboBox, titles: Mapping[str, str], chosen: str | None) -> None:
    box.clear()
    for value, title in titles.items():
        box.addItem(title, value)
    box.setCurrentIndex(max(0, box.findData(chosen or "")))


def offer_encodings(box: QComboBox, chosen: str | None, found: str = "") -> None:
    """The automatic choice has the value ""."""
    titles = {
        "": tr("Automatic: {encoding}").format(encoding=found) if found and not chosen else tr("Automatic")
    }
    titles |= {name: tr(title) for name, title in ENCODINGS.items()}
    offer(box, titles if chosen in (None, *titles) else {**titles, str(chosen): str(chosen)}, chosen)
