"""Data that ships with the program: word lists, translations, fonts, icons and the sample."""

from pathlib import Path

RESOURCES = Path(__file__).parent
SAMPLE = RESOURCES / "sample"
