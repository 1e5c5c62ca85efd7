"""Bring the Chinese catalogue up to date with the strings in the source; existing translations are kept."""

from environment import ROOT, VENV, program, run, synchronise

if __name__ == "__main__":
    synchronise(VENV, "--inexact")
    sources = sorted(
        path.relative_to(ROOT)
        for package in ("engine", "desktop_app")
        for path in (ROOT / package).rglob("*.py")
    )
    options = ["-tr-function-alias", "QT_TR_NOOP+=mark", "-locations", "none", "-no-obsolete"]
    catalogue = ROOT / "resources" / "translations" / "zh_CN.ts"
    catalogue.parent.mkdir(exist_ok=True)
    run(program(VENV, "pyside6-lupdate"), *options, "-target-language", "zh_CN", *sources, "-ts", catalogue)
