"""Names for files and folders that are legal on Windows, whatever system they are made on."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

from leiju.base.files import numbered

FOLDER_BYTES, FILE_BYTES = 90, 240  # file systems allow 255, and a number may be added
ILLEGAL = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
RESERVED = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)")


def legal_name(name: str, most_bytes: int = FOLDER_BYTES) -> str:
    """`name` as one step of a path that Windows accepts and no system hides."""
    name = ILLEGAL.sub("_", name).encode()[:most_bytes].decode(errors="ignore").strip(". ")
    return f"_{name}" if not name or RESERVED.match(name) else name


def legal_title(title: str) -> str:
    """Like `legal_name`, for words that are to be read: "Plans: A/B?" becomes "Plans - A-B"."""
    dashed = re.sub(r"[:/\\|]", "-", title.replace(": ", " - "))
    return legal_name(re.sub(r'[<>"?*]', "", dashed))


def legal_file(path: Path) -> tuple[str, str]:
    name = Path(legal_name(path.name, 4 * FILE_BYTES))
    stem, suffix = (name.stem, name.suffix) if len(name.suffix) <= 16 else (name.name, "")
    return stem.encode()[: FILE_BYTES - len(suffix.encode())].decode(errors="ignore"), suffix


class FreeNames:
    """Hands out names that differ even where case and Unicode form make no difference."""

    def __init__(self, usable: Callable[[str], bool]) -> None:
        self._usable = usable
        self._taken: set[str] = set()
        # Each name goes on from its last number, or a thousand namesakes would take a million tries.
        self._untried: dict[tuple[str, str], Iterator[str]] = {}

    def take(self, stem: str, suffix: str = "") -> str:
        for name in self._untried.setdefault((stem, suffix), numbered(stem, suffix)):
            key = unicodedata.normalize("NFC", name).casefold()
            if key not in self._taken and self._usable(name):
                break
        self._taken.add(key)
        return name
