"""A disk image that holds Leiju.app, for Apple silicon."""

from pathlib import Path

from environment import run
from freezing import DIST, SMOKE_SECONDS, VERSION, freeze, native_python, work_folder


def build() -> list[Path]:
    work = work_folder("macos")
    bundle = freeze(native_python(), work, "arm64").with_suffix(".app")
    contents = work / "image"
    contents.mkdir()
    (contents / "Applications").symlink_to("/Applications")
    bundle = bundle.rename(contents / bundle.name)
    run(bundle / "Contents" / "MacOS" / "leiju", "--smoke-test", timeout=SMOKE_SECONDS)
    run("codesign", "--verify", "--deep", "--strict", bundle)  # PyInstaller has signed it ad hoc
    image = DIST / f"Leiju-{VERSION}-macos-arm64.dmg"
    run("hdiutil", "create", "-volname", "Leiju", "-srcfolder", contents, "-format", "ULMO", "-ov", image)
    return [image]
