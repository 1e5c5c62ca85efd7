"""A Windows Python with the locked packages, run on Linux."""

import shutil
import sys
from typing import Any

from environment import BUILD, INSTALLER, ROOT, install_programs, run, uv
from freezing import RUNTIME_PACKAGES

HOME = BUILD / "wine"
PYTHON = HOME / "python"
PYTHON_VERSION = "3.11"
VARIABLES = {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    # No offers to download .NET or Gecko, no debugger, no entries in the Linux menu; Microsoft's C library.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
    "WINEPATH": f"Z:{PYTHON}/Library/bin",  # where PyInstaller finds the libraries of conda-forge's Python
    "LC_ALL": "C.UTF-8",
}


def execute(*command: object, variables: dict[str, str] | None = None, **options: Any) -> None:
    # Python under Wine starts only if its standard streams are pipes.
    piped = ["bash", "-o", "pipefail", "-c", 'wine "$@" </dev/null 2>&1 | cat', "wine"]
    run("xvfb-run", "-a", *piped, *command, variables=VARIABLES | (variables or {}), **options)


def prepare() -> None:
    install_programs(
        {"wine": "wine", "wineserver": "wine64", "xvfb-run": "xvfb", "xauth": "xauth", "ld": "binutils"}
    )
    if not (PYTHON / "python.exe").exists():
        if not shutil.which("micromamba"):
            sys.exit("Install micromamba (https://mamba.readthedocs.io), which fetches Python for Windows.")
        source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        run(
            "micromamba",
            "create",
            "--yes",
            "--quiet",
            "--prefix",
            PYTHON,
            *source,
            f"python={PYTHON_VERSION}",
        )
        shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # Wine would take it for Lib
    if not (HOME / "prefix" / "system.reg").exists():
        execute("winecfg", "-v", "win10")
    random_numbers = HOME / "prefix" / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not random_numbers.exists():
        exports = INSTALLER / "windows" / "bcryptprimitives.def"
        run("ld", "-m", "i386pep", "--shared", "--entry", "0", exports, "-o", random_numbers)
    requirements = HOME / "requirements.txt"
    run(uv(), "export", "--quiet", "--frozen", "--no-emit-project", *RUNTIME_PACKAGES, "-o", requirements)
    target = ["--python-platform", "windows", "--python-version", PYTHON_VERSION, "--python", sys.executable]
    target += ["--target", str(PYTHON / "Lib" / "site-packages")]
    run(uv(), "pip", "sync", *target, requirements)
    run(uv(), "pip", "install", *target, "--no-deps", "--editable", ROOT)
