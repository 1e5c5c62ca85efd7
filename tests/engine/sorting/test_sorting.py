import csv
import ctypes
import errno
import json
import shutil
import sys
import zipfile
from collections import Counter
from itertools import count
from pathlib import Path

import pytest

from leiju.base.files import any_length
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.project.project import Project
from leiju.sorting import plan as planning
from leiju.sorting import run as sorting
from leiju.sorting.folder_names import legal_file, legal_name
from leiju.sorting.folders import usual_levels
from leiju.sorting.history import last_sort
from leiju.sorting.journal import Journal
from leiju.sorting.plan import plan


@pytest.fixture
def project(project_of, shop_folder):
    return project_of(shop_folder, 4)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "sorted"


@pytest.fixture
def two_drives(monkeypatch):
    rename = Path.rename

    def within_a_folder(source, target):
        if source.parent != target.parent:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", within_a_folder)


def contents(folder):
    files = [
        path for path in folder.rglob("*") if path.is_file() and not path.name.startswith((".", "manifest"))
    ]
    return {path.relative_to(folder).as_posix(): (path.read_bytes(), path.stat().st_mtime) for path in files}


def sort(project, out, move=False, levels=1):
    return sorting.apply(project, plan(project, out, move, levels), Progress())


def undo(project):
    return sorting.undo(project, last_sort(project), Progress())


@pytest.mark.parametrize("move", [False, True])
def test_namesakes_are_both_kept_and_undo_puts_all_back(project, shop_folder, out, move):
    before = contents(shop_folder)
    project.rename(int(project.state.labels[0]), "Billing")
    assert (plan(project, out).n_pending, out.exists()) == (26, False)
    assert not sort(project, out, move).problems
    after = contents(out)
    assert Counter(after.values()) == Counter(before.values())
    assert {
        "Billing/notes 0-0.txt",
        "Billing/notes 0-0 (2).txt",
        "Unsorted/noise.bin",
        "Unsorted/a/notes 3-0.txt",
    } <= set(after)
    assert contents(shop_folder) == ({} if move else before)
    assert project.file_of(0).read_text(encoding="utf-8") == project.collection.texts[0]
    with (out / "manifest.csv").open(encoding="utf-8-sig") as file:
        assert {row["New place"] for row in csv.DictReader(file)} == set(after)
    assert not undo(project).problems
    assert (contents(shop_folder), out.exists(), last_sort(project)) == (before, False, None)


@pytest.mark.parametrize(
    ("name", "legal"),
    [
        ("../../x", "_.._x"),
        ("C:\\a|b?", "C__a_b_"),
        ("con", "_con"),
        ("NUL.txt", "_NUL.txt"),
        ("..", "_"),
        ("a. ", "a"),
        ("售" * 99, "售" * 30),
    ],
)
def test_names_are_legal_on_windows(name, legal):
    assert legal_name(name) == legal


def test_a_topics_folder_reads_well_unless_it_has_one_already(project, out):
    project.rename(0, "Consensus: Paxos/Raft?")
    project.rename(1, "../..")
    assert [plan(project, out).folders[topic] for topic in (0, 1)] == ["Consensus - Paxos-Raft", "-"]
    (out / "Consensus_ Paxos_Raft_").mkdir(parents=True)
    assert plan(project, out).folders[0] == "Consensus_ Paxos_Raft_"


def test_a_long_file_name_keeps_its_suffix():
    assert legal_file(Path("售" * 84 + ".md")) == ("售" * 79, ".md")


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_nothing_is_overwritten_and_nothing_leaves_the_destination(project, out, tmp_path):
    for topic, name in zip(
        project.state.labels[:4].tolist(), ["a/b", "A:b", "unsorted", "link"], strict=True
    ):
        project.rename(topic, name)
    (out / "a-b").mkdir(parents=True)
    (tmp_path / "elsewhere").mkdir()
    (out / "link").symlink_to(tmp_path / "elsewhere")
    theirs = [out / "a-b" / "notes 0-0.txt", out / "manifest.csv"]
    for path in theirs:
        path.write_text("theirs")
    sort(project, out)
    assert len({path.name.casefold() for path in out.iterdir() if path.is_dir()}) == 6
    assert (len(contents(out)), contents(tmp_path / "elsewhere")) == (27, {})
    undo(project)
    assert [path.read_text() for path in theirs] == ["theirs"] * 2


def test_a_file_that_appears_after_the_preview_is_left_alone(project, out):
    found = plan(project, out, move=True)
    first = found.items[0]
    (out / first.target).parent.mkdir(parents=True)
    (out / first.target).write_text("theirs")
    assert list(sorting.apply(project, found, Progress()).problems) == [first.source]
    assert project.file_of(0) == Path(first.source)
    undo(project)
    assert (out / first.target).read_text() == "theirs"
    assert last_sort(project) is None


def test_undo_keeps_a_copy_that_was_edited_or_is_the_last_one(project, out):
    edited, last, *_ = sort(project, out).journal.items
    (out / edited.target).write_text("edited")
    Path(last.source).unlink()
    assert set(undo(project).problems) == {edited.source, last.source}
    assert set(contents(out)) == {edited.target, last.target}


@pytest.mark.parametrize("levels", [1, 2])
@pytest.mark.parametrize("move", [False, True])
def test_more_files_go_to_the_same_folders_even_within_the_source(project, shop_folder, move, levels):
    out = shop_folder / "sorted"
    project.split(int(project.state.labels[0]))  # two related topics, for an upper folder to hold
    first = sort(project, out, move, levels).journal.items
    assert max(item.target.count("/") for item in first if item.topic) == levels
    name = "a/notes 0-0.txt" if move else "a/new.txt"  # after a move, a newcomer may take an old name
    (shop_folder / name).write_text("refund to my bank card")
    assert len(project.add([shop_folder]).new) == 1
    (new,) = [item for item in sort(project, out, move, levels).journal.items if item.pending]
    assert Path(new.target).parent in {Path(item.target).parent for item in first if item.topic == new.topic}
    undo(project)
    assert len(contents(out)) == 26


def test_unrelated_topics_share_no_upper_folder(project, out):
    found = plan(project, out, levels=2)
    assert found.folders == plan(project, out).folders
    assert "No topics are related" in found.summary[-1]


def test_an_archive_goes_whole_and_a_missing_file_is_listed(project_of, shop_folder, shop_texts, out):
    with zipfile.ZipFile(shop_folder / "pack.zip", "w") as archive:
        for number in (25, 28, 32):
            archive.writestr(f"{number}.txt", shop_texts[number])
    project = project_of(shop_folder, 4)
    (shop_folder / "b" / "notes 0-0.txt").unlink()
    outcome = sort(project, out)
    assert (
        out
        / project.state.names[project.state.labels[project.collection.ids.index("a/notes 0-0.txt")]]
        / "pack.zip"
    ).exists()
    assert "Files sorted: 26. Not sorted: 1." in outcome.sentence


def test_skipped_namesakes_from_two_sources_are_both_sorted(project, shop_folder, out, tmp_path):
    other = shutil.copytree(shop_folder, tmp_path / "later")
    sort(project, out, move=True)
    project.add([other])
    sort(project, out, move=True)
    assert {"Unsorted/noise.bin", "Unsorted/noise (2).bin"} <= set(contents(out))


def test_rows_of_a_table_cannot_be_sorted(shop, out):
    with pytest.raises(LeijuError, match="rows of a table"):
        plan(shop, out)


def test_a_full_disk_stops_the_sort_and_it_resumes(project, shop_folder, out, monkeypatch):
    copy, calls = shutil.copyfile, count()

    def filling(source, target):
        copy(source, target)
        if next(calls) == 5:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", filling)
    with pytest.raises(LeijuError, match="disk is full"):
        sort(project, out)
    with pytest.raises(LeijuError, match="interrupted"):
        sort(project, out)
    sorting.resume(project, last_sort(project), Progress())
    assert Counter(contents(out).values()) == Counter(contents(shop_folder).values())


def test_a_sort_can_be_undone_on_a_full_disk(project, out, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    sort(project, out)
    monkeypatch.setattr(Path, "write_text", full)
    assert (undo(project).problems, out.exists()) == ({}, False)


def test_a_file_that_cannot_leave_its_drive_stays_and_is_listed(
    project, shop_folder, out, two_drives, monkeypatch
):
    unlink, stuck = Path.unlink, shop_folder / "noise.bin"

    def guarded(path, **options):
        if path == any_length(stuck):
            raise PermissionError(errno.EACCES, "Permission denied")
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", guarded)
    assert sort(project, out, move=True).problems == {str(stuck): "Permission denied"}
    assert (list(contents(shop_folder)), len(contents(out))) == (["noise.bin"], 25)


def test_a_journal_that_points_outside_its_folder_is_refused(project, out):
    path = sort(project, out).journal.path
    path.write_text(json.dumps(json.loads(path.read_text()) | {"manifest": "../other.csv"}))
    with pytest.raises(LeijuError, match="damaged"):
        undo(project)


@pytest.mark.parametrize("way", ["copy", "move", "move between drives"])
def test_no_file_is_lost_wherever_a_sort_or_its_undoing_is_killed(
    project, shop_folder, out, tmp_path, was_killed, way, request
):
    if way == "move between drives":
        request.getfixturevalue("two_drives")
    path, before = tmp_path / "project.leiju", contents(shop_folder)
    project.save_copy(path)

    def killed_at(step, change):
        def work(die):
            opened, steps = Project.open(path), count()
            changes = ("os.rename", "os.remove", "os.mkdir", "os.utime", "shutil.copyfile")
            sys.addaudithook(lambda event, _: event in changes and next(steps) == step and die())
            change(opened)

        assert was_killed(work)
        assert not Counter(before.values()) - Counter(
            [*contents(shop_folder).values(), *contents(out).values()]
        )

    for step in range(3, 17, 3):
        killed_at(step, lambda opened: sort(opened, out, way != "copy"))
        if step % 2:
            with Project.open(path) as opened:
                assert not sorting.resume(opened, last_sort(opened), Progress()).problems
            assert Counter(contents(out).values()) == Counter(before.values())
            assert contents(shop_folder) == (before if way == "copy" else {})
        killed_at(step * 3 // 2, undo)
        with Project.open(path) as opened:
            assert not undo(opened).problems
        assert (contents(shop_folder), out.exists()) == (before, False)
        assert not list(shop_folder.rglob(".*"))


def test_a_file_that_was_sorted_to_and_fro_is_found_after_each_undo(project, out):
    places = [project.file_of(0)]
    for topic in project.state.labels[[0, 1, 0]].tolist():
        project.move([0], topic)
        sort(project, out, move=True)
        places.append(project.file_of(0))
    assert places[1] == places[3] != places[2]
    for place in reversed(places[:-1]):
        undo(project)
        assert project.file_of(0) == place
        assert place.exists()


def test_copying_again_after_corrections_leaves_no_stale_copy(project, out):
    sort(project, out)
    before = contents(out)
    project.rename(int(project.state.labels[1]), "Post")
    project.move([0], int(project.state.labels[1]))
    sort(project, out)
    assert Counter(contents(out).values()) == Counter(before.values())
    assert len(contents(out / "Post")) == 7
    assert all(any(folder.iterdir()) for folder in out.iterdir() if folder.is_dir())
    assert plan(project, out).n_pending == 0
    undo(project)
    assert contents(out) == before


def test_themes_are_upper_folders(project, out):
    assert usual_levels(project) == 1
    project.set_theme([0, 1], "Shop: all")
    folders = plan(project, out, levels=usual_levels(project)).folders
    assert [folders[topic].rpartition("/")[0] for topic in range(4)] == ["Shop - all", "Shop - all", "", ""]


@pytest.mark.parametrize("way", ["copy", "move", "move between drives"])
def test_packages_and_read_only_files_travel_whole(project_of, shop_folder, out, way, request):
    if way == "move between drives":
        request.getfixturevalue("two_drives")
    for name in ("Talk.key/Data/slide.txt", "Talk.key/Index", "Note.rtfd/TXT.rtf", "Note.rtfd/picture.png"):
        (shop_folder / "b" / name).parent.mkdir(parents=True, exist_ok=True)
        (shop_folder / "b" / name).write_text(r"{\rtf1 refund money to my bank card}")
    for name in ("b/Talk.key/Index", "a/notes 0-0.txt"):
        (shop_folder / name).chmod(0o444)
    before, project = contents(shop_folder), project_of(shop_folder, 4)
    assert not sort(project, out, way != "copy").problems
    refunds = project.state.names[project.state.labels[0]]
    assert {"Unsorted/b/Talk.key/Data/slide.txt", f"{refunds}/Note.rtfd/picture.png"} < set(contents(out))
    assert contents(shop_folder) == (before if way == "copy" else {})
    assert not undo(project).problems
    assert (contents(shop_folder), out.exists()) == (before, False)


def test_a_path_of_over_259_characters_is_sorted_found_and_put_back(project_of, shop_folder, out):
    (shop_folder / "a" / "notes 0-0.txt").rename(shop_folder / f"{'long' * 30}.txt")
    project, before, out = project_of(shop_folder, 4), contents(shop_folder), out / ("deep" * 22)
    assert not sort(project, out, move=True).problems
    assert (contents(shop_folder), plan(project, out, move=True).n_pending) == ({}, 0)
    assert len(str(project.file_of(0))) > 259
    assert not undo(project).problems
    assert contents(shop_folder) == before


@pytest.mark.skipif(
    sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="Wine's GetFinalPathNameByHandle fails on a long path",
)
@pytest.mark.parametrize("length", [250, 300])  # the journal's path is too long, or the folder's own
def test_a_destination_with_a_long_path_is_sorted_into_twice_and_undone(project, shop_folder, out, length):
    before, out = contents(shop_folder), out / ("a" * 100) / ("b" * (length - len(str(out)) - 102))
    assert not sort(project, out, move=True).problems
    project.rename(0, "Renamed")
    assert not sort(project, out, move=True).problems
    assert len(contents(any_length(out))) == len(before) and any_length(out / "Renamed").is_dir()
    assert Journal.latest_in(out) == last_sort(project)
    assert not undo(project).problems and not undo(project).problems
    assert (contents(shop_folder), any_length(out).exists()) == (before, False)


def test_a_file_that_is_only_in_the_cloud_is_left_there(project_of, shop_folder, out, monkeypatch):
    (shop_folder / ".Report.pdf.icloud").write_text("stub")
    project = project_of(shop_folder, 4)
    monkeypatch.setattr(planning, "is_placeholder", lambda status: status.st_mtime == 1e9)
    assert list(sort(project, out, move=True).left.values()) == ["not downloaded"] * 2
    assert {path.name for path in shop_folder.rglob("*.*")} == {".Report.pdf.icloud", "notes 0-0.txt"}


def test_nothing_moves_if_the_project_cannot_record_it(project, shop_folder, out, tmp_path):
    before = contents(shop_folder)
    project.save_as(tmp_path / "p.leiju")
    project._file._database.execute("PRAGMA query_only = ON")
    with pytest.raises(LeijuError, match="read-only"):
        sort(project, out, move=True)
    assert (contents(shop_folder), out.exists(), project.metadata.sorts) == (before, False, [])
