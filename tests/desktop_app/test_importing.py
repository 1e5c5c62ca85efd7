import shutil

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from leiju.reading.read import read
from leiju_app.importing.page import ImportPage
from leiju_app.importing.skipped import SkippedDialog
from leiju_app.importing.words import WordsDialog

CHECKED, UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


@pytest.fixture
def reader(empty_session, monkeypatch):
    """A session that reads but finds no topics."""
    monkeypatch.setattr(empty_session, "run", lambda: None)
    return empty_session


@pytest.fixture
def page_on(reader, qtbot, settle):
    def open_page(path):
        page = ImportPage(reader)
        qtbot.addWidget(page)
        page.show()
        assert "Open a folder" in page.sentence
        reader.open([path])
        settle(reader)
        return page

    return open_page


@pytest.fixture
def folder(tmp_path):
    for name in ["news/a.txt", "news/old/b.txt", "sport/c.txt", "sport/d.md"]:
        (tmp_path / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "files" / name).write_text("Blue Sky会员 <b>tickets</b> cost too much", encoding="utf-8")
    slow = "快递太慢了，等了五天".encode("gbk")
    (tmp_path / "files" / "bad.txt").write_bytes(slow + b"\x81 \xff" + slow * 9)
    return tmp_path / "files"


def choose(box, value):
    box.choose(value)
    box.activated.emit(box.currentIndex())


def titles(page):
    return [column.title for column in page.table.preview.rows.columns]


@pytest.mark.parametrize("n_before", [6, 20])
def test_the_ticked_text_column_is_in_sight(page_on, tmp_path, n_before):
    rows = [[f"q{at}" for at in range(n_before)] + ["answer"], ["1"] * n_before + ["The parcel came late"]]
    (tmp_path / "wide.csv").write_text("\n".join(map(",".join, rows)))
    page = page_on(tmp_path / "wide.csv")
    names = page.table.text_columns
    assert names.viewport().rect().contains(names.visualItemRect(names.item(n_before)).center())


def test_a_tables_proposal_is_shown_and_can_be_changed(page_on, answers, reader, settle):
    page = page_on(answers)
    assert titles(page) == ["ID: id", "Text: answer", "region", "date", "subject"]
    assert page.summary.text().startswith("Documents: 61 · Chinese: 20 · English: 40 · Blank: 1")
    page.table.text_columns.item(1).setCheckState(UNCHECKED)
    assert not page.apply.isEnabled()
    page.table.text_columns.item(2).setCheckState(CHECKED)
    settle(reader)
    choose(page.table.class_column, "subject")
    settle(reader)
    page.apply.click()
    settle(reader)
    assert set(reader.collection.texts) == {"North", "South"}
    assert "billing (20)" in page.summary.text()


def test_another_sheet_or_header_gets_a_new_proposal(page_on, tmp_path, reader, settle):
    book = openpyxl.Workbook()
    for row in [["id", "text"], [1, "The parcel came late"], [2, "Good value for money"]]:
        book.active.append(row)
    other = book.create_sheet("Other")
    for row in [["comment"], ["Slow"]]:
        other.append(row)
    book.save(tmp_path / "a.xlsx")
    page = page_on(tmp_path / "a.xlsx")
    choose(page.table.sheet, "Other")
    settle(reader)
    assert titles(page) == ["Text: comment"]
    page.table.header_row.setValue(2)
    settle(reader)
    assert "no rows" in page.table.state.sentence
    page.table.header_row.setValue(0)
    settle(reader)
    assert (titles(page), page.chosen().sheet) == (["Text: #1"], "Other")


def test_types_and_subfolders_are_counted_and_can_be_left_out(page_on, folder, reader, settle):
    page = page_on(folder)
    types, folders = page.files.types, page.files.folders
    assert {name: item.text(1) for name, item in types.entries.items()} == {"txt": "4", "md": "1"}
    assert folders.entries["news"].text(1) == "2"
    types.entries["md"].setCheckState(0, UNCHECKED)
    folders.entries["news/old"].setCheckState(0, UNCHECKED)
    page.files.classes.click()
    page.apply.click()
    settle(reader)
    assert (reader.collection.ids, reader.collection.classes) == (
        ["news/a.txt", "sport/c.txt"],
        ["news", "sport"],
    )
    folders.entries["news/old"].setCheckState(0, CHECKED)
    assert (page.chosen().excluded_folders, page.chosen().excluded_types) == ((), ("md",))


def test_a_project_without_its_files_says_so(page_on, folder, reader):
    page = page_on(folder)
    shutil.rmtree(folder)
    reader.source_changed.emit()
    assert "not here" in page.panels.sentence
    assert not page.apply.isEnabled()


def test_a_garbled_file_is_read_again_in_a_named_encoding(folder, reader, settle):
    reader.adopt(None, read([folder]))
    dialog = SkippedDialog(reader, None)
    assert [column.text(0) for column in dialog.table.rows.columns[:2]] == ["bad.txt", "Damaged"]
    dialog.copy.click()
    assert QGuiApplication.clipboard().text().startswith("Damaged: bad.txt.")
    dialog.retry.click()
    settle(reader)
    assert reader.collection.skipped == []
    assert "快递太慢了" in reader.collection.texts[0]


def test_word_lists_are_previewed_and_kept_only_on_ok(folder, reader, settle, user, tmp_path):
    reader.adopt(None, read([folder]))
    dialog = WordsDialog(reader, None)
    (tmp_path / "stop.txt").write_text("tickets\r\n", encoding="utf-8-sig")
    user.says([tmp_path / "stop.txt"])
    dialog.stop_words.load.click()
    dialog.user_words.editor.setPlainText("Blue Sky会员")
    settle(reader)
    dialog.find_next.click()
    settle(reader)
    before, after = (pane.toPlainText().casefold().split(" / ") for pane in (dialog.before, dialog.after))
    assert {"blue", "tickets"} <= set(before) - set(after)
    assert "blue sky会员" in after
    assert "<b>" in dialog.original.toPlainText()
    assert reader.settings.user_words == ()
    dialog.accept()
    assert (reader.settings.user_words, reader.settings.stop_words) == (("Blue Sky会员",), ("tickets",))


def test_the_preview_goes_to_a_document_with_the_word_just_typed(session, qtbot):
    dialog = WordsDialog(session, None)
    assert "食堂" not in dialog.original.toPlainText()
    dialog.stop_words.editor.setPlainText("食堂")
    qtbot.waitUntil(lambda: "食堂" in dialog.before.toPlainText())
    assert "食堂" not in dialog.after.toPlainText()


def test_questions_codes_and_rows_are_chosen_in_the_window(page_on, answers, reader, settle):
    page = page_on(answers)
    panel = page.table
    panel.text_columns.item(3).setCheckState(CHECKED)
    settle(reader)
    panel.apart.click()
    settle(reader)
    choose(panel.codes_column, "subject")
    settle(reader)
    choose(panel.where_column, "region")
    value = panel.where_value.currentText()
    page.apply.click()
    settle(reader)
    options = reader.collection.options
    assert (options.questions, options.codes_column) == (("answer", "date"), "subject")
    assert set(reader.collection.columns["region"]) == {value}


def test_a_column_ticked_as_text_no_longer_limits_the_rows(page_on, answers, reader, settle):
    page = page_on(answers)
    n_rows = len(reader.collection)
    choose(page.table.where_column, "region")
    page.table.text_columns.item(2).setCheckState(CHECKED)
    settle(reader)
    assert page.table.where_column.currentText() == "All rows"
    page.apply.click()
    settle(reader)
    assert len(reader.collection) == n_rows


def test_a_folder_of_tables_gives_rows_until_whole_files_are_asked_for(page_on, tmp_path, reader, settle):
    (tmp_path / "months").mkdir()
    for month in ("may", "june"):
        (tmp_path / "months" / f"{month}.csv").write_text("answer,shop\nIt came late,A\nFar too dear,B\n")
    page = page_on(tmp_path / "months")
    assert (len(reader.collection), titles(page)) == (4, ["Text: answer", "shop"])
    page.table.whole_files.click()
    page.apply.click()
    settle(reader)
    assert (reader.collection.ids, page.files.whole_files.isChecked()) == (["june.csv", "may.csv"], True)
    choose(page.files.scans, 0)
    assert page.chosen().ocr_pages == 0
