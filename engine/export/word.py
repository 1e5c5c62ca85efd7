"""A report as a Word document, in Word's own styles so that it can be edited."""

import datetime
from itertools import chain
from pathlib import Path

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text import paragraph as word

from engine.base.colours import topic_colour
from engine.base.files import replacing
from engine.base.progress import Progress
from engine.export.figures import Figure
from engine.export.report import Block, Heading, Paragraph, Quote, Table, printable, report
from engine.project.project import Project

PAGE, MARGIN = (Cm(21), Cm(29.7)), Cm(2.25)


def write_word(project: Project, path: Path, progress: Progress) -> None:
    document = _blank()
    for block in report(project, progress):
        _add(document, block)
        progress.check()
    with replacing(path) as temporary:
        document.save(str(temporary))


def _blank() -> Document:
    document = docx.Document()
    page, about = document.sections[0], document.core_properties
    page.page_width, page.page_height = PAGE
    page.left_margin = page.right_margin = MARGIN
    about.author = about.comments = ""
    about.created = about.modified = datetime.datetime.now(datetime.UTC)
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size, normal.paragraph_format.space_after = "Calibri", Pt(10.5), Pt(5)
    document.styles["Quote"].font.italic = False  # slanted Chinese is hard to read
    document.styles["Quote"].paragraph_format.left_indent = Cm(0.75)
    # The template takes East Asian text for Japanese, whose fonts lack many Simplified characters.
    for element in (document.styles.element, document.settings.element):
        for language in element.iter(qn("w:lang"), qn("w:themeFontLang")):
            language.set(qn("w:eastAsia"), "zh-CN")
    return document


def _add(document: Document, block: Block) -> None:
    match block:
        case Heading(text, level, topic):
            _write(document.add_heading(level=level), text, topic)
        case Paragraph(text):
            _write(document.add_paragraph(), text)
        case Quote(text, source):
            paragraph = document.add_paragraph(printable(text), "Quote")
            paragraph.add_run(printable(f"  [{source}]"), "Subtle Emphasis").italic = False
        case Figure(title):
            paragraph = document.add_paragraph()
            paragraph.paragraph_format.keep_with_next = True
            picture = paragraph.add_run().add_picture(block.png(), width=PAGE[0] - 2 * MARGIN)
            picture._inline.docPr.set("descr", printable(title))
            document.add_paragraph(printable(title), "Caption")
        case Table():
            _add_table(document, block)


def _add_table(document: Document, block: Table) -> None:
    table = document.add_table(0, len(block.header), "Light List Accent 1")
    if block.numeric:  # the names need the room
        narrow = Cm(2.1) if len(block.header) > 4 else Cm(3)
        for number, column in enumerate(table.columns):
            column.width = narrow if number else Cm(16.5 - narrow.cm * (len(block.header) - 1))
    topics = dict(enumerate(block.topics, 1))
    for row, texts in enumerate(chain([block.header], block.rows)):
        for column, (cell, text) in enumerate(zip(table.add_row().cells, texts, strict=True)):
            paragraph = cell.paragraphs[0]
            _write(paragraph, text, None if column else topics.get(row))
            if column in block.numeric:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    document.add_paragraph()


def _write(paragraph: word.Paragraph, text: str, topic: int | None = None) -> None:
    if topic is not None:
        paragraph.add_run("● ").font.color.rgb = RGBColor.from_string(topic_colour(topic)[1:])
    paragraph.add_run(printable(text))
