import random

import pytest
from PySide6.QtCore import QSettings

from desktop_app.theme import theme

SUBJECTS = {
    "delivery": "parcel courier late shipping tracking warehouse driver doorstep",
    "billing": "invoice refund charge payment price discount receipt bank",
    "食堂": "食堂 饭菜 排队 米饭 窗口 早餐 口味 厨师",
}
WAIT = 120_000  # milliseconds; the first run may have to compile


@pytest.fixture(scope="session")
def qapp(qapp):
    qapp.setStyle("Fusion")
    theme.use("light")
    return qapp


@pytest.fixture(autouse=True)
def throwaway_home(tmp_path_factory, monkeypatch, qapp):
    """Preferences, drafts and logs go to a folder of the test's own."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LEIJU_HOME", str(home))
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))
    return home


@pytest.fixture
def answers(tmp_path):
    """A table of 60 answers on three subjects and a blank one, with ID, region and date."""
    generator = random.Random(0)
    lines = ["id,answer,region,date,subject"]
    for number in range(60):
        subject, words = list(SUBJECTS.items())[number % 3]
        text = ("，" if subject == "食堂" else " ").join(generator.sample(words.split(), 5))
        region = generator.choice(["North", "South"])
        lines.append(f"{number:03},{text},{region},2025-0{1 + number % 2}-15,{subject}")
    path = tmp_path / "answers.csv"
    path.write_text("\n".join([*lines, "060,,North,,"]), encoding="utf-8")
    return path


@pytest.fixture
def settle(qtbot):
    """`settle(session)` waits until all its workers are done and their results are shown."""
    return lambda session: qtbot.waitUntil(lambda: session.jobs.idle, timeout=WAIT)


@pytest.fixture
def empty_session(qapp):
    """Nothing is open. A worker's error fails the test unless the test takes it out of `errors`."""
    from desktop_app.session import Session

    session = Session()
    session.errors = []
    session.jobs.failed.connect(session.errors.append)
    yield session
    assert session.jobs.close()
    if session.errors:
        raise session.errors[0]


@pytest.fixture
def session(empty_session, answers, settle):
    """`answers`, run with three topics."""
    from engine.settings import Settings

    empty_session.change_settings(Settings(k=3))
    empty_session.open([answers])
    settle(empty_session)
    if empty_session.errors:
        raise empty_session.errors.pop()
    return empty_session
