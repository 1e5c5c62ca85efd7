import json
from dataclasses import replace

import openpyxl
import pytest

from leiju.base.language import use_language
from leiju.base.progress import Progress
from leiju.cli import main
from leiju.exporting.files import export
from leiju.project.codebook_files import read_scheme
from leiju.project.filters import Filter
from leiju.project.project import Project
from leiju.text.query import parse_query, wanted_parts


def sheets_of(project, path, **options):
    export(project, path, **options)
    return {
        sheet.title: [dict(zip(next(sheet.values), row, strict=True)) for row in list(sheet.values)[1:]]
        for sheet in openpyxl.load_workbook(path)
    }


def test_rows_codebook_mentions_and_cross_tables_agree(survey, tmp_path):
    sheets = sheets_of(survey, tmp_path / "out.xlsx")
    rows = sheets["Documents"]
    assert [rows[1][key] for key in ("Delivery", "Price", "Staff")] == [1, 1, 0]
    assert [rows[1][f"{key}: tone"] for key in ("Delivery", "Price", "Staff")] == ["both", "negative", None]
    for topic in sheets["Codebook"][:3]:
        name = topic["Name"]
        complaints = {
            row["ID"] for row in sheets["Mentions"] if (row["Topic"], row["Tone"]) == (name, "negative")
        }
        crossed = {
            row["Counted"]: row["North"] + row["South"] for row in sheets["region"] if row["Topic"] == name
        }
        assert topic["Documents"] == sum(row[name] for row in rows) == crossed["All mentions"]
        assert topic["Complaints"] == len(complaints) == crossed["Complaints"]
    assert sum(row["As main topic"] for row in sheets["Codebook"][:-1]) == 200
    assert sheets["Mentions"][0]["Passage"] == "the parcel was terribly late"
    assert [row["Significantly higher"] for row in sheets["region"] if row["Topic"] == "Price"] == [
        None,
        "North",
        "South",
    ]
    assert (sheets["Mean of stars"][0]["Mean"], sheets["Mean of stars"][0]["Significantly"]) == (1.5, "lower")


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_codebook_imports_again(survey, tmp_path, language):
    changes = {
        "parent": "Getting it",
        "description": "Late or fast",
        "rule": "parcel late",
        "keywords": ("van",),
    }
    codebook = survey.codebook.changed(
        [replace(survey.codebook[0], **changes), replace(survey.codebook[1], keywords=("dear",))]
    )
    use_language(language)
    try:
        export(Project(replace(survey.result, codebook=codebook)), tmp_path / "out.xlsx")
    finally:
        use_language("en")
    first, *others = read_scheme(tmp_path / "out.xlsx", Progress()).codebook
    assert (first.name, first.parent, first.description) == ("Delivery", "Getting it", "Late or fast")
    assert wanted_parts(parse_query(first.rule)) == wanted_parts(parse_query("parcel late"))
    assert [(topic.name, topic.rule) for topic in others] == [("Price", ""), ("Staff", "")]


def test_hidden_rows_and_columns_stay_hidden_under_a_filter(survey, tmp_path):
    collection = replace(
        survey.collection, hidden_columns=["region"], hidden_rows=[n == 13 for n in range(200)]
    )
    export(
        Project(replace(survey.result, collection=collection)), tmp_path / "out.xlsx", only=Filter(tone=-1)
    )
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert [name for name, column in book["Documents"].column_dimensions.items() if column.hidden] == ["C"]
    for sheet in (book["Documents"], book["Mentions"]):
        assert [sheet.cell(at, 1).value for at, row in sheet.row_dimensions.items() if row.hidden] == ["R13"]
    assert "region" not in book.sheetnames
    assert book["Filter"]["A2"].value == "Filtered to 94 of 200 answers (tone: negative)."


def test_any_heading_can_name_a_cross_table(coded, tmp_path):
    headings = ["Documents", "History", "'region [a/b]?: " + "x" * 40, "'region [a/b]?: " + "x" * 41]
    answers = ["the price is really good", "delivery was slow and awful"] * 10
    project = coded({"answer": answers} | {heading: ["a", "b"] * 10 for heading in headings})
    assert len(sheets_of(project, tmp_path / "out.xlsx")) == 7


def test_the_command_filters_and_leaves_the_project_as_it_was(survey, tmp_path, capsys):
    survey.save_copy(path := tmp_path / "survey.leiju")
    options = [
        "--where",
        "Region=north",
        "--tone",
        "negative",
        "--title",
        "North",
        "--pin",
        "R1",
        "--show-sources",
    ]
    assert main(["export", str(path), "--json", "--out", str(tmp_path / "a.html"), *options]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["filter"] == "region: north; tone: negative"
    assert [topic["mentioned"] for topic in printed["topics"]] == [30, 50, 0]
    assert sum(topic["size"] for topic in printed["topics"]) == len(printed["documents"])
    assert "R1</cite>" in (tmp_path / "a.html").read_text("utf-8")
    with Project.open(path) as project:
        assert project.state.report == survey.state.report
    assert main(["export", str(path), "--veto", "R999"]) == 2
