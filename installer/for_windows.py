"""A per-user setup program and a portable zip, built on Windows or, under Wine, on Linux."""

import os
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import wine
from environment import INSTALLER, install_programs, run
from freezing import DIST, SMOKE_SECONDS, VERSION, freeze, native_python, work_folder

UNDER_WINE = sys.platform != "win32"


def build() -> list[Path]:
    work = work_folder("windows")
    if UNDER_WINE:
        install_programs({"makensis": "nsis"})
        wine.prepare()
        folder = freeze(partial(wine.execute, wine.PYTHON / "python.exe"), work, "x86_64")
        # Wine's own copy lacks functions that NumPy calls. Windows ignores this one.
        shutil.copy(wine.PYTHON / "ucrtbase.dll", folder)
    else:
        folder = freeze(native_python(), work, "x86_64")
    name = f"Leiju-{VERSION}-windows-x64"
    setup = DIST / f"{name}-setup.exe"
    pack(folder, work / "leiju.ico", setup)
    archive = shutil.make_archive(str(DIST / f"{name}-portable"), "zip", folder.parent, folder.name)
    if UNDER_WINE or os.environ.get("CI"):
        try_out(setup)
    else:  # Installing would take over the Start menu entry of the developer's own copy.
        execute(folder / "leiju.exe", "--smoke-test")
    return [setup, Path(archive)]


def execute(*command: object, **options: Any) -> None:
    (wine.execute if UNDER_WINE else run)(*command, timeout=SMOKE_SECONDS, **options)


def pack(folder: Path, icon: Path, setup: Path) -> None:
    makensis = shutil.which("makensis") or shutil.which("makensis", path=r"C:\Program Files (x86)\NSIS")
    if not makensis:
        sys.exit("Install NSIS (winget install NSIS.NSIS), then try again.")
    values = {"VERSION": VERSION, "FOLDER": folder, "ICON": icon, "SETUP": setup}
    options = [f"-D{name}={value}" for name, value in values.items()]
    if UNDER_WINE:
        options.append("-XTarget amd64-unicode")  # the usual 32-bit setup would need a second Wine
    run(makensis, "-V2", "-INPUTCHARSET", "UTF8", *options, INSTALLER / "windows" / "leiju.nsi")


def try_out(setup: Path) -> None:
    """Upgrade an older copy in a folder with a Chinese name, test it, and uninstall it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "程序", "类聚")
        target = "Z:" + str(folder).replace("/", "\\") if UNDER_WINE else folder
        outdated, project = folder / "leiju-runtime" / "outdated.dll", folder / "调查.leiju"
        outdated.parent.mkdir(parents=True)
        outdated.touch()
        project.touch()
        execute(setup, "/S", f"/D={target}")
        if outdated.exists():
            sys.exit("The setup left a library of the older version.")
        execute(folder / "leiju.exe", "--smoke-test")
        # With _?= the uninstaller returns only when it has finished, but cannot delete the running file.
        execute(shutil.copy(folder / "uninstall.exe", name), "/S", f"_?={target}")
        if (left := list(folder.iterdir())) != [project]:
            sys.exit(f"The uninstaller should leave the project and nothing else, but left {left}.")
