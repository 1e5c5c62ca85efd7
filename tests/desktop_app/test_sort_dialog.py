import shutil
from itertools import count

import pytest
from PySide6.QtCore import Qt

from leiju.settings import Settings
from leiju.sorting.history import last_sort
from leiju.sorting.journal import SORTING
from leiju.sorting.plan import EXISTING
from leiju_app.exporting.actions import ExportActions
from leiju_app.exporting.sorting import SortDialog


def cells(table):
    rows = table.rows
    return [[column.text(item) for column in rows.columns] for item in rows.items]


@pytest.fixture
def dialog(empty_session, qtbot, settle, tmp_path):
    for number in range(12):
        words = ["parcel courier driver", "refund invoice bank"][number % 2]
        (tmp_path / "files").mkdir(exist_ok=True)
        (tmp_path / "files" / f"{number}.txt").write_text(f"{words} {'abcdefghijkl'[number] * 4}")
    empty_session.change_settings(Settings(k=2))
    empty_session.open([tmp_path / "files"])
    settle(empty_session)
    dialog = SortDialog(empty_session)
    qtbot.addWidget(dialog)
    dialog.show()
    assert not dialog.apply.isEnabled()
    dialog.destination.setText(str(tmp_path / "sorted"))
    qtbot.waitUntil(dialog.apply.isEnabled)
    return dialog


def test_the_preview_follows_a_new_name_and_changes_nothing(dialog, empty_session, settle, tmp_path):
    empty_session.edit(lambda project, _: project.rename(int(project.state.labels[0]), "物流: in/out"))
    settle(empty_session)
    assert cells(dialog.preview.table)[0] == ["0.txt", "物流 - in-out", "", ""]
    assert "Files to copy: 12." in dialog.summary.text()
    assert not (tmp_path / "sorted").exists()


def test_the_preview_lists_clashes_then_new_files_then_sorted_ones(dialog, empty_session, settle, tmp_path):
    dialog.apply.click()
    settle(empty_session)
    (tmp_path / "files" / "later").mkdir()
    for name in ("new.txt", "later/0.txt"):
        (tmp_path / "files" / name).write_text(f"parcel courier driver {name}")
    empty_session.edit(lambda project, _: project.add([tmp_path / "files"]))
    settle(empty_session)
    table = dialog.preview.table
    assert [row[3] for row in cells(table)] == ["renamed", "", *["already in place"] * 12]
    assert abs(table.columnWidth(0) - table.columnWidth(1)) <= 1
    assert table.columnWidth(3) > table.fontMetrics().horizontalAdvance("already in place")


def test_the_order_that_the_user_chose_outlasts_a_refill(dialog, empty_session, settle):
    dialog.preview.table.sortByColumn(0, Qt.SortOrder.DescendingOrder)
    empty_session.edit(lambda project, _: project.rename(0, "Other"))
    settle(empty_session)
    assert [row[0] for row in cells(dialog.preview.table)[:2]] == ["9.txt", "8.txt"]


def test_folders_of_both_levels_are_renamed_in_the_preview(dialog, empty_session, settle, user, qtbot):
    def rename(entry, name):
        preview.folders.setCurrentItem(entry)
        assert preview.table.rows.rowCount() == int(entry.text(1))
        user.says(name)
        preview.rename.trigger()
        settle(empty_session)

    preview = dialog.preview
    dialog.levels.choose(2)
    empty_session.edit(lambda project, _: project.create([0, 2], "Vans"))
    settle(empty_session)
    rename(preview.folders.findItems("Vans", Qt.MatchFlag.MatchRecursive)[0], "Lorries")
    rename(preview.folders.findItems("Lorries", Qt.MatchFlag.MatchRecursive)[0].parent(), "Transport")
    assert "Lorries" in empty_session.state.names.values()
    assert cells(preview.table)[0][:2] == ["0.txt", "Transport/Lorries"]
    assert cells(preview.table)[1][1].count("/") == 0  # refunds have no relative


def test_an_interrupted_sort_is_pointed_out_when_its_project_opens(dialog, empty_session, settle, tmp_path):
    dialog.moving.choose(True)
    settle(empty_session)
    dialog.apply.click()
    settle(empty_session)
    project, menu = empty_session.project, ExportActions(empty_session, None)
    last_sort(project).saved_as(SORTING)
    empty_session.adopt(None)
    empty_session.adopt(project)
    settle(empty_session)
    assert menu.sort_dialog.resume.isVisible()
    assert menu.sort_dialog.destination.text() == str(tmp_path / "sorted")
    assert menu.sort_dialog.apply.text() == "&Move files"
    menu.sort_dialog.close()


def test_a_stopped_sort_is_resumed_and_then_undone(dialog, empty_session, settle, tmp_path, monkeypatch):
    copy, calls = shutil.copyfile, count()

    def stopping(source, target):
        if next(calls) == 4:
            dialog._sorter.progress.cancel()
        copy(source, target)

    monkeypatch.setattr(shutil, "copyfile", stopping)
    for button, n_sorted in ((dialog.apply, 5), (dialog.resume, 12), (dialog.undo, 0)):
        assert button.isVisible()
        button.click()
        settle(empty_session)
        assert len(list(tmp_path.glob("sorted/*/*.txt"))) == n_sorted
        assert dialog.apply.isEnabled() == (n_sorted == 0)
    assert len(list(tmp_path.glob("files/*"))) == 12


def test_no_folder_is_cut_off_in_the_preview(dialog, empty_session, settle):
    name = "Late parcels, and couriers who never ring the bell"
    empty_session.edit(lambda project, _: project.rename(1, name))
    settle(empty_session)
    table = dialog.preview.table
    assert table.fontMetrics().horizontalAdvance(name) < table.columnWidth(1)
    assert table.horizontalScrollBar().maximum() == 0


def test_a_renamed_source_is_located(dialog, empty_session, settle, user, tmp_path):
    assert not dialog.locate.isVisible()
    user.says([(tmp_path / "files").rename(tmp_path / "renamed")])
    dialog.moving.choose(True)
    settle(empty_session)
    assert dialog.locate.isVisible() and not dialog.apply.isEnabled()
    dialog.locate.click()
    settle(empty_session)
    assert "Files to move: 12." in dialog.summary.text() and not dialog.locate.isVisible()


def test_a_file_that_changes_after_the_preview_is_read_again_first(dialog, empty_session, settle, tmp_path):
    (tmp_path / "files" / "0.txt").write_text("refund invoice bank again")
    dialog.apply.click()
    settle(empty_session)
    assert empty_session.errors.pop().code == "files-changed"
    dialog.apply.click()
    settle(empty_session)
    (copy,) = tmp_path.glob("sorted/*/0.txt")
    assert copy.with_name("1.txt").exists()


def test_files_go_into_the_folders_that_are_there(dialog, empty_session, settle, tmp_path):
    for folder, text in {"Post": "the courier and his parcel", "Money": "an invoice from the bank"}.items():
        (tmp_path / "sorted" / folder).mkdir(parents=True)
        (tmp_path / "sorted" / folder / "old.txt").write_text(text)
    dialog.levels.choose(EXISTING)
    settle(empty_session)
    assert {row[0]: row[1] for row in cells(dialog.preview.table)} == {
        f"{number}.txt": ["Post", "Money"][number % 2] for number in range(12)
    }
