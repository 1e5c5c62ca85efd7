"""Questions that wait for the user's answer. Each gives None, or nothing, where the user cancels."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from leiju.base.language import tr
from leiju_app.errors import message_box
from leiju_app.preferences import recall, remember

TEXT_WIDTH = 420


def ask_text(parent: QWidget, title: str, prompt: str, text: str = "") -> str | None:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(prompt)
    dialog.setTextValue(text)
    dialog.resize(TEXT_WIDTH, dialog.sizeHint().height())
    answer = dialog.textValue() if dialog.exec() else None
    dialog.deleteLater()
    return answer


def ask_number(parent: QWidget, title: str, prompt: str, least: int, most: int) -> int | None:
    answer, given = QInputDialog.getInt(parent, title, prompt, least, least, most)
    return answer if given else None


def ask_choice(parent: QWidget, question: str, choices: Sequence[str]) -> int | None:
    """The index of the answer. Enter takes the first of several; a lone choice is risky, so it cancels."""
    box = message_box(parent, QMessageBox.Icon.Question, question)
    buttons = [box.addButton(choice, QMessageBox.ButtonRole.AcceptRole) for choice in choices]
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0] if len(buttons) > 1 else cancel)
    box.exec()
    box.deleteLater()
    return next((place for place, each in enumerate(buttons) if each is box.clickedButton()), None)


def ask_folder(parent: QWidget, title: str) -> list[Path]:
    return _noted([QFileDialog.getExistingDirectory(parent, title, _last_folder())])


def ask_files(parent: QWidget, title: str, kinds: str) -> list[Path]:
    return _noted(QFileDialog.getOpenFileNames(parent, title, _last_folder(), kinds)[0])


def ask_documents(parent: QWidget, title: str) -> list[Path]:
    tables = tr("Tables") + " (*.xlsx *.xls *.ods *.csv *.tsv *.json *.jsonl)"
    return ask_files(parent, title, ";;".join([tr("All files") + " (*)", tables]))


def ask_codebook(parent: QWidget) -> Path | None:
    kinds = tr("Codebooks and projects") + " (*.xlsx *.xls *.ods *.csv *.tsv *.leiju)"
    return next(iter(ask_files(parent, tr("Choose a codebook"), kinds)), None)


def ask_new_file(parent: QWidget, title: str, kinds: str, name: str) -> Path | None:
    """The dialog itself adds the chosen kind's suffix, so that it asks before replacing the real target."""
    dialog = QFileDialog(parent, title, _last_folder(), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)

    def follow(kind: str) -> None:
        dialog.setDefaultSuffix(kind.rpartition("*")[2].rstrip(")"))

    follow(dialog.selectedNameFilter())
    dialog.filterSelected.connect(follow)
    dialog.selectFile(name)
    chosen = _noted(dialog.selectedFiles() if dialog.exec() else [])
    dialog.deleteLater()
    return chosen[0] if chosen else None


def _last_folder() -> str:
    return recall("folder", str(Path.home()))


def _noted(chosen: Sequence[str]) -> list[Path]:
    paths = [Path(path) for path in chosen if path]
    if paths:
        remember("folder", str(paths[0].parent))
    return paths
