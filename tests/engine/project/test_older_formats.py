"""Files that released versions wrote. `expected.json` is what that version said of each."""

import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

from leiju import Project, as_json

HERE = Path(__file__).parent


def assert_holds(found, expected):
    """Later versions may add keys, and nothing else."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value)
    elif isinstance(expected, list):
        for each, value in zip(found, expected, strict=True):
            assert_holds(each, value)
    else:
        assert found == expected


def summary(project):
    return as_json(project) | {
        "texts": project.collection.texts,
        "edited": sorted(project.state.edited_topics),
        "excluded": sorted(project.state.excluded),
        "experiments": project.experiments,
        "points": None if project.points is None else project.points.tolist(),
        "runner_up": project.grouping.runner_up.tolist(),
    }


@pytest.mark.parametrize("job", ["edited", "sorted", "interrupted", "table"])
def test_version_1_opens_whole_and_is_saved_as_the_present_version(job, tmp_path):
    zipfile.ZipFile(HERE / "version-1-jobs.zip").extractall(tmp_path)
    path, expected = (
        tmp_path / job / "project.leiju",
        json.loads((tmp_path / job / "expected.json").read_bytes()),
    )
    del expected["notices"]  # their wording may improve
    before = path.read_bytes()
    with Project.open(path) as project:
        assert_holds(summary(project), expected)
    assert path.read_bytes() == before
    with Project.open(path) as project:
        project.rename(0, "Changed")
        project.undo()
    with Project.open(path) as project:
        assert_holds(summary(project), expected)
        assert (project.hierarchy is not None) == (job == "edited")


def test_version_2_opens_whole_and_takes_new_answers(tmp_path):
    zipfile.ZipFile(HERE / "version-2-jobs.zip").extractall(tmp_path)
    expected = json.loads((tmp_path / "feedback" / "expected.json").read_bytes())
    for topic in expected["topics"]:
        topic["tones"]["both"] = topic["tones"].pop("mixed")  # as the JSON now calls it
    (tmp_path / "new.txt").write_text("The parcel was late.")
    with Project.open(tmp_path / "feedback" / "project.leiju") as project:
        assert_holds(summary(project), expected)
        project.add(tmp_path / "new.txt")
        assert_holds(as_json(project)["documents"][:-1], expected["documents"])
        assert project.codebook.called("late OR 慢").id in project.assignments.topics_of(9)


def test_version_1_takes_new_documents_and_runs_again(tmp_path):
    expected = json.loads((HERE / "version-1.json").read_bytes())
    (tmp_path / "new.txt").write_text("The refund and the invoice never reached my bank.")
    with Project.open(Path(shutil.copy(HERE / "version-1.leiju", tmp_path))) as project:
        state = project.state
        assert (state.collection.texts, list(state.names.values())) == (expected["texts"], expected["names"])
        assert (state.labels.tolist(), project.points.tolist()) == (expected["labels"], expected["points"])
        assert np.flatnonzero(state.by_hand).tolist() == [2]
        assert state.assignments.topics_of(1) == [state.labels[1], state.labels[0]]
        project.add(tmp_path / "new.txt")
        assert project.state.labels.tolist() == [*expected["labels"], state.labels[0]]
        project.rerun(state.settings)
        assert project.state.names[state.labels[0]] == "Billing"
