"""Topics as things of their own: empty, many to a document, with lasting ids, and given by the user."""

import json
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

from leiju import LeijuError, Project, ReadOptions, as_json, cluster
from leiju.base.arrays import NO_TOPIC
from leiju.cli import main
from leiju.project import blind_check
from leiju_resources import SAMPLE

ANSWERS = [
    "The parcel arrived late, but the price was fair.",
    "Delivery took two weeks. The staff were rude!",
    "The price is too high, and the delivery was slow.",
    "Friendly staff, quick delivery.",
    "The staff ignored me, and the price went up again.",
    "My parcel was late again. Terrible delivery.",
    "Good price. Helpful staff.",
    "",
]


@pytest.fixture
def write(tmp_path):
    def write(name, *lines, encoding="utf-8"):
        (tmp_path / name).write_text("\n".join(lines), encoding)
        return tmp_path / name

    return write


def test_a_topic_outlives_its_last_member_with_its_further_mentions(shop):
    refund, delivery = shop.state.labels[:2].tolist()
    shop.rename(refund, "Billing")
    shop.add_topic([1], refund)
    shop.move(shop.grouping.members(refund), delivery)
    (topic,) = [each for each in shop.grouping.topics if each.id == refund]
    assert (topic.name, topic.size, topic.mentioned) == ("Billing", 0, 1)


def test_a_document_has_any_number_of_topics(shop):
    refund, delivery, canteen, staff = shop.state.labels[:4].tolist()
    for topic in (delivery, canteen, staff, canteen):
        shop.add_topic([0], topic)
    shop.remove_topic([0], delivery)
    first = as_json(shop)["documents"][0]
    assert (first["topic"], [each["topic"] for each in first["mentions"]]) == (
        refund,
        [refund, staff, canteen],
    )
    assert 0 in shop.assignments.documents_of(staff)
    assert [shop.assignments.evidence(0, topic).tolist() for topic in (staff, delivery)] == [[0], []]


def test_an_id_is_not_used_again_after_deleting_undoing_or_reopening(shop, tmp_path):
    shop.save_as(tmp_path / "shop.leiju")
    ids = [shop.create([], "deleted")]
    shop.delete(ids)
    ids.append(shop.create([], "undone"))
    shop.undo()
    shop.close()
    with Project.open(tmp_path / "shop.leiju") as opened:
        assert [*ids, opened.create([], "last")] == [4, 5, 6]


def test_topics_that_survive_a_run_keep_their_ids():
    project = cluster(SAMPLE, 6)
    before = project.state.labels
    project.rerun(replace(project.state.settings, k=7, seed=5))
    assert set(project.state.names) == set(range(7))
    assert ((project.state.labels == before) | (project.state.labels == 6)).mean() > 0.95


def test_a_rule_takes_nothing_and_holds_for_later_documents(shop, write):
    before = shop.state.labels
    rule = shop.create_rule("courier")
    shop.remove_topic(shop.assignments.documents_of(rule)[:1], rule)
    shop.add(
        write("more.csv", "id,answer", "a,the courier wants a refund of the bank charge", "b,rude cashier")
    )
    shop.rerun(shop.state.settings)
    hits = [number for number, text in enumerate(shop.collection.texts) if "courier" in text]
    assert shop.assignments.documents_of(rule).tolist() == hits[1:]
    assert hits[-1] == 81
    assert shop.state.labels[:81].tolist() == before.tolist()


@pytest.mark.parametrize(
    ("lines", "encoding"),
    [
        (["name,description,parent,keywords", 'Price,What it costs,Money,"fee, price"', "Staff,,,"], "utf-8"),
        (
            [
                "Our codes",
                "",
                "Keywords;Parent;NAME;Description",
                "fee|price;Money; Price;What it costs",
                ";;Staff;",
            ],
            "utf-16",
        ),
        (["名称,说明,上级,关键词", "Price,What it costs,Money,fee、price", ",,,", "Staff"], "gbk"),
    ],
)
def test_a_codebook_table_as_people_save_it(write, lines, encoding):
    project = cluster(ANSWERS, codebook=str(write("codes.csv", *lines, encoding=encoding)))
    price, staff = project.codebook.topics[:2]
    assert (price.name, price.description, price.parent, staff.name) == (
        "Price",
        "What it costs",
        "Money",
        "Staff",
    )
    assert {0, 2, 4, 6} <= set(project.assignments.documents_of(price.id))


@pytest.mark.parametrize("lines", [["a,b", "1,2"], ["name", "Price", "price"], ["name"]])
def test_a_codebook_that_cannot_be_used_is_refused(write, lines):
    with pytest.raises(LeijuError) as caught:
        cluster(ANSWERS, codebook=write("codes.csv", *lines))
    assert caught.value.code == "bad-codebook"


@pytest.mark.parametrize("unit", ["document", "passage"])
def test_coded_rows_keep_exactly_their_codes(write, capsys, unit):
    codes = ["Delivery|Price", "delivery | Staff", "", "Staff", "", "", "", ""]
    table = write("in.tsv", "answer\tcodes", *map("\t".join, zip(ANSWERS, codes, strict=True)))
    assert main(["cluster", str(table), "--codes-column", "codes", "--unit", unit, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    names = {topic["id"]: topic["name"] for topic in found["topics"]}
    topics = [{each["topic"], *(m["topic"] for m in each.get("mentions", ()))} for each in found["documents"]]
    assert [sorted(map(names.get, topics[row])) for row in (0, 1, 3)] == [
        ["Delivery", "Price"],
        ["Delivery", "Staff"],
        ["Staff"],
    ]


@pytest.mark.parametrize("shared", [False, True])
def test_each_question_is_coded_by_itself(write, shop_texts, shared):
    rows = [
        f"{shop_texts[n // 2 * 4 + n % 2]},{shop_texts[n // 2 * 4 + n % 2 + 2] * (n > 0)}" for n in range(40)
    ]
    options = ReadOptions(questions=("liked", "missed"))
    table = write("in.csv", "liked,missed", *rows)
    found = as_json(
        cluster(table, 4 if shared else 2, unit="document", shared_topics=shared, options=options)
    )
    assert [topic["mentioned"] for topic in found["topics"]] == [20, 20, 20, 19]
    assert [topic.get("question") for topic in found["topics"]] == (
        [None] * 4 if shared else ["liked", "liked", "missed", "missed"]
    )
    second, text = found["documents"][1]["mentions"][1], rows[1].replace(",", "\n")
    assert (second["question"], text[second["start"] : second["end"]]) == ("missed", shop_texts[3])


def test_changing_the_unit_keeps_corrections():
    project = cluster(ANSWERS, 3, unit="document")
    own = project.create([1], "Own")
    for unit in ("passage", "document"):
        project.rerun(replace(project.state.settings, unit=unit))
        assert (project.state.unit, project.assignments.topics_of(1)) == (unit, [own])


def test_a_corrected_tone_outlasts_runs_and_learning():
    project = cluster(ANSWERS, 3, unit="passage")
    project.set_tone(project.state.passages.of([5]), 1)
    project.learn()
    project.rerun(replace(project.state.settings, k=2))
    assert as_json(project)["documents"][5]["tone"] == "positive"


def test_a_copy_without_texts_codes_other_documents_and_holds_nothing_private(write, shop_texts, tmp_path):
    rows = [f"P{n:04}X,{text}{' Okonkwo' * (n == 0)},Zanzibar" for n, text in enumerate(shop_texts[:60])]
    project = cluster(write("secret-survey.csv", "id,answer,place", *rows), 4, unit="document")
    project.save_without_texts(str(tmp_path / "codes.leiju"))
    content = (tmp_path / "codes.leiju").read_bytes().lower()
    private = ["P0001X", "Okonkwo", "Zanzibar", "secret-survey", tmp_path.name, *shop_texts]
    assert [each for each in private if each.lower().encode() in content] == []
    later = cluster(shop_texts[60:], unit="document", codebook=tmp_path / "codes.leiju")
    assert later.state.names == project.state.names
    assert later.state.labels.tolist() == project.state.labels[:20].tolist()


def test_a_copy_without_texts_replaces_another_but_never_a_project(shop, tmp_path):
    shop.save_copy(tmp_path / "work.leiju")
    before = (tmp_path / "work.leiju").read_bytes()
    with pytest.raises(LeijuError, match="with its texts"):
        shop.save_without_texts(tmp_path / "work.leiju")
    assert (tmp_path / "work.leiju").read_bytes() == before
    for name in ("Earlier", "Later"):
        shop.rename(0, name)
        shop.save_without_texts(tmp_path / "codes.leiju")
    assert cluster(ANSWERS, codebook=tmp_path / "codes.leiju").state.names[0] == "Later"


def test_a_blind_check_gives_agreement_with_its_interval(shop):
    shop.move([7], int(shop.state.labels[7]))
    documents = blind_check.sample(shop.state, 100)
    assert set(range(81)) - set(documents) == {7, 80}
    for number, document in enumerate(documents[:20]):
        shop.record_blind_codes(document, [shop.state.labels[document]] if number >= 5 else [])
    interval = binomtest(15, 20).proportion_ci(method="wilson")
    assert blind_check.agreement(shop.state) == pytest.approx((20, 0.75, *interval), abs=1e-4)
    assert blind_check.sample(shop.state, 3).tolist() == documents[20:23].tolist()
    assert NO_TOPIC not in shop.state.labels[documents]


@pytest.mark.parametrize(("k", "found"), [("auto", 6), (np.int64(3), 3)])
def test_k_may_be_auto_or_a_numpy_integer(k, found):
    assert json.loads(json.dumps(as_json(cluster(str(SAMPLE), k))))["k"] == found
