"""The input options that every command which reads documents shares."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.cli.options import add_where_option, conditions_from
from leiju.reading.collection import Collection
from leiju.reading.options import ReadOptions
from leiju.reading.read import read

COLUMN_OPTIONS = ("text_column", "question", "id_column", "label_column", "codes_column")


def add_input_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "input",
        nargs="+",
        type=Path,
        metavar="INPUT",
        help=tr("a folder, zip, table, document or CLUTO matrix"),
    )
    add = parser.add_argument_group(tr("reading")).add_argument
    add(
        "--text-column",
        action="append",
        metavar="C",
        help=tr("name or number of a column of text; repeatable"),
    )
    add(
        "--question",
        action="append",
        metavar="COLUMN",
        help=tr("a column of text to analyse by itself; repeatable"),
    )
    add(
        "--codes-column",
        metavar="C",
        help=tr("codes that people gave, joined by |; blank rows are to be coded"),
    )
    add_where_option(add)
    add("--id-column", metavar="C", help=tr('the column of IDs; "" numbers the rows'))
    add("--label-column", metavar="C", help=tr('the column of known classes, for scoring only; "" for none'))
    add(
        "--labels-from-folders",
        action="store_true",
        help=tr("subfolders are known classes, for scoring only"),
    )
    add("--sheet", metavar="NAME", help=tr("the sheet of a workbook"))
    add("--header-row", type=int, metavar="N", help=tr("the row that names the columns; 0 for none"))
    add(
        "--encoding",
        action="append",
        metavar="[FILE=]NAME",
        help=tr("the encoding of all text files, or of one"),
    )
    add(
        "--ocr-pages",
        type=int,
        metavar="N",
        help=tr("recognise up to N pages of each scan; 0 for none (default: as many as a topic needs)"),
    )
    add(
        "--one-document-a-file",
        action="store_true",
        help=tr("do not split files into messages, records or rows"),
    )
    add("--exclude-folder", action="append", metavar="FOLDER", help=tr("leave out a subfolder; repeatable"))
    add("--exclude-type", action="append", metavar="SUFFIX", help=tr("leave out a type of file; repeatable"))


def options_from(arguments: Namespace) -> ReadOptions:
    encodings = dict(given.rpartition("=")[::2] for given in arguments.encoding or ())
    if arguments.question and arguments.text_column:
        raise LeijuError("bad-value", mark("Give --question or --text-column, not both."))
    return ReadOptions(
        questions=arguments.question or (),
        codes_column=arguments.codes_column,
        where=conditions_from(arguments),
        encoding=encodings.pop("", None),
        file_encodings=tuple(encodings.items()),
        ocr_pages=arguments.ocr_pages,
        one_document_a_file=arguments.one_document_a_file,
        sheet=arguments.sheet,
        header_row=arguments.header_row,
        text_columns=arguments.text_column or (),
        id_column=arguments.id_column,
        class_column=arguments.label_column,
        classes_from_folders=arguments.labels_from_folders,
        excluded_folders=arguments.exclude_folder or (),
        excluded_types=tuple(suffix.lstrip("*.").lower() for suffix in arguments.exclude_type or ()),
    )


def collection_from(arguments: Namespace, progress: Progress) -> Collection:
    """Read the input, and say on standard error what was taken from a table."""
    collection = read(arguments.input, options_from(arguments), progress)
    progress.end()
    if arguments.labels_from_folders and collection.paths is None:
        raise LeijuError(
            "bad-value", mark("--labels-from-folders needs a folder; for a table use --label-column.")
        )
    if collection.text_columns:
        print(_choices(collection.options), file=sys.stderr)
    elif not collection.variables and any(getattr(arguments, name) for name in COLUMN_OPTIONS):
        raise LeijuError(
            "bad-value", mark("Columns can be chosen only for a table that is opened by itself.")
        )
    return collection


def _choices(taken: ReadOptions) -> str:
    template = tr("Header row: {header}. Text: {text}. ID: {id}. Known classes: {classes}.")
    choices = template.format(
        header=taken.header_row or tr("none"),
        text=", ".join(taken.text_columns),
        id=taken.id_column or tr("row number"),
        classes=taken.class_column or tr("none"),
    )
    return (
        tr("Sheet: {sheet}. {choices}").format(sheet=taken.sheet, choices=choices) if taken.sheet else choices
    )
