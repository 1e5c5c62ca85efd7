"""Everything that a user can choose about reading."""

from dataclasses import dataclass

NO_HEADER = 0
NO_COLUMN = ""


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to Leiju. `dataclasses.asdict` gives JSON for `ReadOptions(**saved)`."""

    encoding: str | None = None  # of every text file

    # For a table opened by itself. A column is given by its name, or by its number from 1.
    sheet: str | None = None
    header_row: int | None = None  # from 1, or NO_HEADER
    text_columns: tuple[str, ...] = ()  # none leaves the choice to Leiju
    id_column: str | None = None  # NO_COLUMN numbers the rows
    class_column: str | None = None  # or NO_COLUMN
    questions: tuple[str, ...] = ()  # text columns that are each analysed by itself
    codes_column: str | None = None  # of codes that people gave
    where: tuple[tuple[str, str], ...] = ()  # column and value; only the documents that match are kept

    # For files.
    classes_from_folders: bool = False
    excluded_folders: tuple[str, ...] = ()  # written as in document IDs
    excluded_types: tuple[str, ...] = ()  # suffixes in lower case, without the dot
    file_encodings: tuple[tuple[str, str], ...] = ()  # document ID and encoding; these win over `encoding`
    ocr_pages: int | None = None  # of each scan to recognise, at most; None for as many as a topic needs
    one_document_a_file: bool = False  # even for a file of messages or records, or one of several tables

    def __post_init__(self) -> None:
        for name in ("text_columns", "questions", "excluded_folders", "excluded_types"):
            object.__setattr__(self, name, tuple(getattr(self, name)))
        for name in ("file_encodings", "where"):
            object.__setattr__(self, name, tuple(map(tuple, getattr(self, name))))
