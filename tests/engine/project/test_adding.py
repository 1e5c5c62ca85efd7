import random
import shutil
import zipfile
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import leiju
from leiju import pipeline
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.coding.assign import review_order
from leiju.features.fingerprint import is_current
from leiju.project.joining import joined, read_changes
from leiju.project.metadata import ProjectMetadata
from leiju.project.project import Project
from leiju.reading import files
from leiju.reading.options import ReadOptions
from leiju.reading.read import read
from leiju.settings import Settings
from leiju.text.sentences import sentences_of

SPACE = ["火星探测", "火星探测器着陆", "探测器飞向火星", "火星轨道探测任务"]


@pytest.fixture
def table(tmp_path):
    def write(*lines, name="q2.csv"):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        return [tmp_path / name]

    return write


def test_one_joins_refunds_one_is_flagged_and_old_rows_stay(shop, table, tmp_path):
    shop.move([4], int(shop.state.labels[1]))
    points, before = shop.lay_out(), shop.state
    shop.save_as(tmp_path / "shop.leiju")
    added = shop.add(table("answer,id,shop", "refund is late,101,A", "火星探测,102,B", ",103,A"))
    shop.close()
    state = Project.open(tmp_path / "shop.leiju").state
    assert (len(added.new), added.misfits) == (3, 1)
    assert state.labels[81] == state.labels[0]
    assert np.flatnonzero(state.misfit).tolist() == [82] == review_order(state.result)[:1].tolist()
    assert state.why_aside(83) == "no usable text"
    assert (state.labels[:81] == before.labels).all()
    assert (state.grouping.confidence[:81] == before.grouping.confidence).all()
    assert state.names == before.names
    assert (state.layout.points[: len(points)] == points).all()
    columns = state.result.collection.columns
    assert [cells[80:82] for cells in (columns["id"], columns["region"], columns["shop"])] == [
        ["081", "101"],
        ["North", None],
        [None, "A"],
    ]
    shop.undo()
    assert shop.state is before


def test_misfits_become_a_new_topic_that_lasts(shop, table):
    before = shop.state.labels
    shop.add(table("id,answer", *(f"x{n},{text}" for n, text in enumerate(SPACE))))
    shop.group_misfits(1)
    assert (shop.state.labels[:81] == before).all()
    shop.move([0], int(before[1]))
    for _ in range(2):
        (topic,) = [each for each in shop.grouping.topics if each.id == shop.state.labels[81]]
        assert (topic.size, "火星" in topic.name, "火星" in "".join(topic.keywords)) == (4, True, True)
        assert not shop.state.misfit.any()
        shop.rerun(replace(shop.result.settings, k=5))


def test_a_copy_follows_an_original_that_was_moved_by_hand(shop, table):
    shop.move([0], int(shop.state.labels[1]))
    shop.add(table("id,answer", f"x,{shop.collection.texts[0]}"))
    assert shop.state.labels[81] == shop.state.labels[1]


def test_a_table_that_grew_gives_only_its_new_rows(shop, shop_table, table):
    grown = table(shop_table.read_text(encoding="utf-8"), "082,the courier lost my parcel,South,2025-03-01")
    assert shop.add(grown).new.ids == ["082"]
    assert shop.add(grown).message.code == "nothing-new"


def test_another_table_with_the_same_ids_loses_no_row_and_is_added_once(shop, table):
    other = table("id,answer", "001,rude cashier", "002,the van driver", "081,", "082,bank card")
    assert shop.add(other).new.ids == ["q2/001", "q2/002", "q2/081", "q2/082"]
    assert len(shop.add(other).new) == 0


def test_a_renamed_text_column_joins_the_old_one(shop, table):
    shop.add(
        table(
            "No.,comment",
            "a1,the courier and the driver lost my parcel",
            "a2,a rude manager at the desk",
        )
    )
    assert shop.collection.columns["answer"][81:] == shop.collection.texts[81:]
    assert shop.state.labels[81:].tolist() == shop.state.labels[[1, 3]].tolist()


def test_only_new_files_are_read(project_of, shop_folder, monkeypatch):
    project, seen, read_plain = project_of(shop_folder, 4), [], files.read_plain
    monkeypatch.setattr(files, "read_plain", lambda job: seen.append(job[0].id) or read_plain(job))
    assert project.add([shop_folder]).message.code == "nothing-new"
    (shop_folder / "a" / "new.txt").write_text("parcel tracking")
    assert project.add([shop_folder]).new.ids == ["a/new.txt"]
    assert set(seen) == {"a/new.txt", "noise.bin"}  # what was skipped is tried again
    assert len(project.collection.skipped) == 1


def test_a_namesake_from_another_folder_is_added_but_the_same_file_is_not(project_of, shop_folder, tmp_path):
    project, other = project_of(shop_folder, 4), shutil.copytree(shop_folder, tmp_path / "later")
    (other / "a" / "notes 0-0.txt").write_text("parcel tracking")
    assert project.add([other]).new.ids == ["later/a/notes 0-0.txt"]
    assert [each.id for each in project.collection.skipped] == ["noise.bin", "noise.bin"]


def test_a_missing_input_is_named(shop, tmp_path):
    with pytest.raises(LeijuError, match="nowhere"):
        shop.add([tmp_path / "nowhere"])


def test_adding_by_another_column_keeps_the_cells_of_both(shop, table):
    shop.add(table("id,answer,extra", "101,see below,refund is late"), ReadOptions(text_columns=("extra",)))
    columns = shop.collection.columns
    assert shop.collection.texts[-1] == "refund is late"
    assert (columns["answer"][-1], columns["extra"][-1]) == ("see below", "refund is late")


def answers(shop_texts, count, seed):
    """As in a real survey, a third are the same few short answers."""
    generator = random.Random(seed)
    return [
        generator.choice(["none", "good", "无"])
        if generator.random() < 1 / 3
        else " ".join(generator.sample(shop_texts, 3))
        for _ in range(count)
    ]


@pytest.mark.parametrize("numbered", [False, True])
@pytest.mark.parametrize(
    "how", ["appended", "newest first", "re-sorted", "trimmed", "overlapping", "second wave"]
)
def test_rows_are_known_by_their_content(shop_texts, table, how, numbered):
    def written(texts, name):
        lines = (f"{n + 1},{text}" if numbered else text for n, text in enumerate(texts))
        return table("id,answer" if numbered else "answer", *lines, name=name)

    first, more = answers(shop_texts, 300, 0), answers(shop_texts, 300 if how == "second wave" else 20, 1)
    later = {
        "appended": first + more,
        "newest first": more + first,
        "re-sorted": sorted(first + more),
        "trimmed": [text for text in first if text != max(first, key=len)] + more,
        "overlapping": first[-30:] + more,
        "second wave": more,
    }[how]
    old, paths = read(written(first, "q1.csv")), written(later, "q2.csv")
    changes = read_changes(old, paths, ReadOptions(), ProjectMetadata(), Progress())
    assert (sorted(changes.new.texts), changes.n_changed) == (sorted(more), 0)
    both = joined(old, changes.new)
    assert len(set(both.ids)) == len(both)
    again = read_changes(both, paths, ReadOptions(), ProjectMetadata(), Progress())
    assert (again.new.texts, again.n_changed) == ([], 0)


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("first", "later", "new"),
    [
        ("a-b--c-d-e--f-g-", "-e--f-g--x-y", "-x-y"),  # no two distinct answers in a row
        ("a-b--c-d-e--f-g-", "-g--x-y", "-x-y"),  # one distinct answer in the overlap
        ("a-b--c-d-e--f-g-", "-e--f-g--xay", "-xay"),  # one recurs outside it
        ("--abcde-", "--bcde-x-", "x-"),  # a row deleted near the top
        ("a-b--c-d-e--f-g-", "x--c-y-z", "x--c-y-z"),  # another survey
    ],
)
def test_a_small_table_that_is_half_none_gives_its_new_rows(table, first, later, new, step):
    def texts(letters):
        return ["none" if letter == "-" else f"the answer {letter}" for letter in letters[::step]]

    old = read(table("answer", *texts(first), name="q1.csv"))
    changes = read_changes(old, table("answer", *texts(later)), ReadOptions(), ProjectMetadata(), Progress())
    assert sorted(changes.new.texts) == sorted(texts(new))


def test_a_corrected_row_replaces_its_old_text(shop, shop_table, table, shop_texts):
    corrected = shop_table.read_text(encoding="utf-8").replace(shop_texts[0], "the courier lost my parcel")
    added = shop.add(table(corrected))
    assert (len(added.new), added.n_changed, shop.state.labels[0]) == (0, 1, shop.state.labels[1])
    assert shop.collection.columns["answer"][0] == shop.collection.texts[0] == "the courier lost my parcel"


@pytest.mark.parametrize("heading", ["Q1. problem", "q1_Problem", "2. problem", "What went wrong?"])
def test_a_renamed_question_is_matched_or_asked_about(project_of, table, shop_texts, heading):
    rows = [f"{text},{text} and {other}" for text, other in pairwise(shop_texts)]
    (first,) = table("Q1 problem,Q2 advice", *rows[:40], name="q1.csv")
    project = leiju.cluster(first, 4, options=ReadOptions(text_columns=("Q1 problem",)))
    paths, options = table(f"{heading},Q2 advice", *rows[40:]), None
    if heading == "What went wrong?":
        with pytest.raises(LeijuError, match=r"no column “Q1 problem”.*What went wrong"):
            project.add(paths)
        options = ReadOptions(text_columns=(heading,))
    project.add(paths, options)
    assert project.collection.texts == project.collection.columns["Q1 problem"] == shop_texts[:-1]
    assert list(project.collection.columns) == ["Q1 problem", "Q2 advice"]


def test_changed_files_are_read_again_and_moved_ones_are_followed(project_of, shop_folder, shop_texts):
    def pack(*texts):
        with zipfile.ZipFile(shop_folder / "pack.zip", "w") as archive:
            for number, text in enumerate(texts):
                archive.writestr(f"{number}.txt", text)

    pack(*shop_texts[30:32])
    project = project_of(shop_folder, 4)
    ids = project.collection.ids
    refund, parcel = (ids.index(f"a/notes 0-{number}.txt") for number in (0, 1))
    pack(shop_texts[30], "a rude cashier", "a polite manager")
    (shop_folder / ids[refund]).write_text("the courier lost my parcel")
    (shop_folder / ids[parcel]).rename(shop_folder / "renamed.txt")
    (shop_folder / "noise.bin").rename(shop_folder / "a" / "noise.bin")
    leiju.export(project, str(shop_folder / "coded.xlsx"))
    added = project.add(shop_folder)
    assert (added.new.ids, added.n_changed, len(project.collection.skipped)) == (["pack.zip/2.txt"], 2, 1)
    assert (project.collection.ids[:-1], project.state.labels[refund]) == (ids, project.state.labels[parcel])
    assert project.file_of(parcel) == shop_folder / "renamed.txt"
    assert project.add(shop_folder).message.code == "nothing-new"


def test_vectors_of_another_version_are_made_again_and_every_assignment_stays(shop, table):
    shop.move([0], int(shop.state.labels[1]))
    before = shop.state
    stale = replace(shop.features, fingerprint="another version")
    shop.state = replace(before, result=replace(before.result, features=stale))
    shop.add(table("id,answer", "x,refund is late"))
    assert is_current(shop.features)
    assert shop.state.labels.tolist() == [*before.labels, before.labels[4]]
    assert (shop.state.by_hand[:81] == before.by_hand).all()


def test_a_filter_holds_for_what_is_added(shop_folder, shop_table, table):
    files = leiju.cluster(shop_folder, 2, options=ReadOptions(where=(("subfolder", "a"),)))
    assert files.add(shop_folder).message.code == "nothing-new"
    rows = leiju.cluster(shop_table, 2, options=ReadOptions(where=(("region", "South"),)))
    assert rows.add(table("id,answer,Region", "x,late van,North")).new.ids == []
    assert rows.add(table("id,answer,Region", "x,late van,North", "y,rude staff,South")).new.ids == ["y"]


def test_the_files_of_a_project_of_sentences_are_not_added_whole(shop_folder):
    project = Project(pipeline.run(sentences_of(read([shop_folder])), Settings(k=2)))
    assert not any(project.add(shop_folder).new.texts)


@pytest.mark.parametrize("options", [None, ReadOptions(text_columns=("Q1. problem", "Q2. advice"))])
def test_several_renamed_questions_stay_apart(table, shop_texts, options):
    rows = [f"{text},{other}" for text, other in pairwise(shop_texts)]
    questions = ("Q1 problem", "Q2 advice")
    project = leiju.cluster(
        *table(",".join(questions), *rows[:40]), 2, options=ReadOptions(questions=questions)
    )
    project.add(table("Q1. problem,Q2. advice", *rows[40:], name="later.csv"), options)
    assert project.collection.columns == {"Q1 problem": shop_texts[:-1], "Q2 advice": shop_texts[1:]}
    assert project.state.passages.question[-1] == 1
