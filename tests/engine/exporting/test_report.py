import errno
import gc
from dataclasses import replace

import docx
import numpy as np
import openpyxl
import pytest

from leiju import cluster
from leiju.base.language import use_language
from leiju.base.messages import LeijuError
from leiju.coding.assignments import NEGATIVE, POSITIVE
from leiju.exporting.breakdown.defaults import default_columns
from leiju.exporting.files import export
from leiju.exporting.privacy.masking import masked
from leiju.exporting.privacy.people import without_names
from leiju.exporting.quotes import best_quotes
from leiju.exporting.report.findings import findings
from leiju.project.filters import Filter, OneOf
from leiju.project.project import Project
from leiju.reading.own_files import EXPORT_MARK

LATE, GOOD, KIND = (
    "the parcel was terribly late",
    "the price is really good",
    "the staff were friendly and kind",
)


def test_the_findings_tell_what_is_in_the_data(survey):
    assert dict(findings(Filter().apply(survey.state))) == {
        "Largest topics": [
            "People write most about “Staff” (112 answers, 56.0%), “Price” (50.0%) and “Delivery” (30.0%)."
        ],
        "Complaints and praise": [
            "Complaints are most often about “Delivery” (60 answers, 30.0%) and “Price” (25.0%).",
            "Praise is most often for “Staff” (112 answers, 56.0%), “Price” (25.0%) and “Delivery” (1.5%).",
        ],
        "Ratings": [
            "On “stars”, the 60 answers about “Delivery” average 1.50, against 4.50 for the rest.",
            "On “stars”, the 112 answers about “Staff” average 4.50, against 2.45 for the rest.",
        ],
        "What changed": [
            "The share of answers that complain about “Delivery” rose from 10.6% (10 of 94) "
            "before 27 January 2025 to 47.2% (50 of 106) from then on.",
            "The share of answers about “Staff” fell from 71.3% (67 of 94) "
            "before 27 January 2025 to 42.5% (45 of 106) from then on.",
            "The share of answers with a complaint rose from 34.0% (32 of 94) "
            "before 27 January 2025 to 58.5% (62 of 106) from then on.",
        ],
        "Which groups differ": [
            "Where “region” is “North”, the share of answers that complain about “Price” "
            "is 50.0% (50 of 100), against 0.0% (0 of 100) elsewhere.",
            "Where “region” is “North”, the share of answers with a complaint "
            "is 64.0% (64 of 100), against 30.0% (30 of 100) elsewhere.",
        ],
    }


def test_general_remarks_are_left_out_in_so_many_words(survey):
    general = survey.codebook.changed([replace(survey.codebook[2], general=True)])
    state = Project(replace(survey.result, codebook=general)).state
    assert (
        findings(Filter().apply(state))[0]
        .sentences[0]
        .startswith("General remarks aside, people write most about “Price”")
    )


def test_each_question_has_its_own_base(coded, page):
    project = coded({"like": [GOOD, KIND] * 10, "dislike": [LATE, "", "", ""] * 5}, ("like", "dislike"))
    text = page(project).text()
    assert "dislike (5 answers)" in text
    assert "Complaints are most often about “Delivery” (5 answers, 100.0%)." in text
    assert f"{GOOD} {LATE}" not in text


def test_a_filtered_report_says_so_and_counts_only_what_passes(survey, page):
    body = page(survey, only=Filter((OneOf("region", ("South",)),)), title="South <b>")
    assert (body.css_first("h1").text(), body.css_first(".warning").text()) == (
        "South <b>",
        "Filtered to 100 of 200 answers (region: South).",
    )
    assert "far too high" not in body.text()
    assert [cell.text() for cell in body.css_first("tbody").css("tr")[-1].css("td")][:2] == ["Total", "100"]
    with pytest.raises(LeijuError, match="Nothing passes"):
        page(survey, only=Filter(search="zebra"))


def test_a_quote_leaves_its_list_number_behind():
    project = cluster(["1、前台服务员态度很差。2、早餐很丰盛。", "3.5分吧，早餐一般"], 1, unit="passage")
    quotes = [quote.text for quote in best_quotes(project.state, 0, 2)]
    assert sorted(text[:3] for text in quotes) in (["3.5", "前台服"], ["3.5", "早餐很"])


def test_quotes_are_whole_varied_and_of_their_tone(survey):
    quotes = best_quotes(survey.state, 0, 3, NEGATIVE)
    assert {quote.point for quote in quotes} == {LATE}
    assert len({quote.text for quote in quotes}) == 3
    assert quotes[0].text == survey.collection.texts[quotes[0].document]
    assert {quote.document for quote in best_quotes(survey.state, 0, 9, POSITIVE)} == {0, 1, 2}
    assert [quote.document for quote in best_quotes(survey.state, 0, within=np.arange(200) == 7)] == [7]


def test_pins_and_vetoes_are_followed_saved_and_undone(survey, page, tmp_path):
    survey.pin_quote(2)
    survey.veto_quote(3)  # the bare complaint, of which there are many copies
    survey.set_report(title="Q1", show_sources=True)
    survey.save_copy(tmp_path / "kept.leiju")
    with Project.open(tmp_path / "kept.leiju") as project:
        quotes = best_quotes(project.state, 0, 50)
        assert (quotes[0].document, quotes[0].pinned) == (2, True)
        assert LATE not in [project.collection.texts[quote.document] for quote in quotes]
        assert any(cite.text().endswith("R2") for cite in page(project).css("cite"))
    survey.undo()
    survey.undo()
    assert (survey.state.report.vetoed, len(survey.state.report.pinned)) == ((), 1)


@pytest.mark.parametrize(
    "private",
    [
        *(
            "13812345678",
            "+86 138-1234-5678",
            "(212) 555-0187",
            "020 7946 0958",
            "１３８１２３４５６７８",
            "06.12.34.56.78",
        ),
        *("11010519491231002X", "078-05-1120", "QQ123456C", "S1234567", "4111 1111 1111 1111"),
        *("Jo.Doe+x@mail.example.co.uk", "li＠example.cn", "@jo_doe"),
    ],
)
def test_numbers_and_addresses_are_masked(private):
    for around in ("请联系{}，谢谢", "write to {} today"):
        assert masked(around.format(private)) == around.format("*" * len(private))


@pytest.mark.parametrize(
    "text",
    [
        "on 2025-01-31 12:30",
        "31/01/2025",
        "paid 1,250,000",
        "£12.50 or 10/10",
        "2019-2024",
        "11.30-12.45",
        "iPhone 15",
    ],
)
def test_dates_and_amounts_are_not_masked(text):
    assert masked(text) == text


def test_plain_names_are_masked():
    assert (
        without_names("Thanks to Nicola Hurst and Dr Okafor at Tesco")
        == "Thanks to ************ and Dr ****** at Tesco"
    )
    assert without_names("王师傅很好，对于老师没意见") == "*师傅很好，对于老师没意见"


def test_only_plain_groups_are_shown_unasked(coded):
    private = {
        "Q7": [f"Person {chr(65 + n % 25)}" for n in range(100)],
        "Q8": ["Alice", "Bob", "Carol", "Dave"] * 25,
        "Q9": ["王芳", "李强", "张伟", "刘洋"] * 25,
        "Branch manager": ["Okafor", "Virtanen"] * 50,
        "负责人": ["欧阳", "司马"] * 50,
        "Salary band": ["high", "low"] * 50,
        "Q10": [52000, 61000] * 50,
        "Q11": ["555-0187", "555-0188"] * 50,
        "Date of birth": ["1980-01-02", "1990-03-14"] * 50,
    }
    plain = {
        "Customer type": ["new", "returning"] * 50,
        "Store name": [f"Shop {n % 20}" for n in range(100)],
        "Q2": ["yes", "no"] * 50,
        "城市": ["苏州", "郑州", "北京", "金华"] * 25,
        "Q3": [1, 2, 3, 4] * 25,
    }
    assert default_columns(
        coded({"id": range(100), "answer": [LATE, GOOD] * 50} | private | plain).state
    ) == list(plain)


def test_100_answers_from_25_people_name_no_one(coded, page, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["id", "answer", "name", "Q4", "team", "region"])
    for n in range(100):
        name = f"Xan{chr(97 + n % 25)} Quill"
        answer = f"{LATE} so ring {name} on 07700 9001{n % 25:02}" if n else f"{GOOD} says the hidden row"
        book.active.append(
            [f"s{n}@example.edu", answer, name, 52000 + n % 25, f"Secret {n % 2}", ["East", "West"][n % 2]]
        )
    book.active.column_dimensions["E"].hidden = book.active.row_dimensions[2].hidden = True
    book.save(tmp_path / "staff.xlsx")
    project = coded(None, path=tmp_path / "staff.xlsx")
    project.rename(0, "Ring 07700 900101")
    export(project, tmp_path / "report.docx")
    word = docx.Document(tmp_path / "report.docx")
    for text in (page(project).html, word.element.xml):
        assert "so ring" in text
        assert "West" in text
        leaks = ("Xan", "Quill", "07700", "52001", "example.edu", "Secret", "hidden row", str(tmp_path))
        assert [each for each in leaks if each in text] == []
    assert word.core_properties.category == EXPORT_MARK
    assert "Xanb Quill" in page(project, columns=["name"]).text()


def test_a_folder_report_names_no_file_unless_asked(project_of, shop_folder, page):
    project = project_of(shop_folder, 4)
    text = page(project).html
    assert "Skipped files" in text
    assert not any(each in text for each in ("noise.bin", ".txt", str(shop_folder.parent)))
    assert all(each in page(project, show_sources=True).html for each in ("noise.bin", ".txt"))


def test_the_chinese_findings_are_whole_sentences(survey):
    use_language("zh_CN")
    try:
        sentences = findings(Filter().apply(survey.state))[1].sentences
    finally:
        use_language("en")
    assert sentences[0] == "抱怨最多的是“Delivery”（60 条回答，占 30.0%）和“Price”（25.0%）。"


@pytest.mark.parametrize("suffix", ["docx", "html"])
def test_a_full_disk_is_a_plain_error(survey, tmp_path, monkeypatch, suffix):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / f"report.{suffix}").write_text("earlier")
    monkeypatch.setattr("shutil.copyfileobj", fail)
    with pytest.raises(LeijuError):
        export(survey, path)
    gc.collect()  # an archive left open would complain here
    assert path.read_text() == "earlier"


def test_a_month_that_stands_out_is_told_and_too_few_answers_tell_nothing(coded):
    rows = [
        (LATE if n % 30 < (20 if n // 30 == 1 else 1) else GOOD, f"2025-0{1 + n // 30}-01")
        for n in range(150)
    ]
    state = coded(dict(zip(["answer", "date"], zip(*rows, strict=True), strict=True))).state
    assert (
        "The share of answers that complain about “Delivery” stood out in “2025-02-01”: 66.7% (20 of 30), "
        "against 3.3% (4 of 120) at other times."
    ) in dict(findings(Filter().apply(state)))["What changed"]
    few = replace(Filter().apply(state), found=np.arange(150) % 20 == 0)
    assert "What changed" not in dict(findings(few))


def test_the_findings_on_documents_name_their_themes(shop):
    first, second, third, fourth = shop.codebook.ids()
    shop.set_theme([first, second], "Front")
    shop.set_theme([third, fourth], "Back")
    sentence = findings(Filter().apply(shop.state))[0].sentences[1]
    assert sentence.endswith("are “Front” (40 documents, 49.4%) and “Back” (49.4%).")
