"""Documents of each format, made from lines of plain English, for timing and testing the readers."""

import csv
import html
import io
import json
import zipfile
from collections.abc import Callable, Sequence
from email.message import EmailMessage

LINES_A_PAGE = 50


def pdf(lines: Sequence[str]) -> bytes:
    """Without lines, one blank page. The lines must hold no brackets or backslashes."""
    pages = [lines[start : start + LINES_A_PAGE] for start in range(0, len(lines) or 1, LINES_A_PAGE)]
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 612 792]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for page in pages:
        drawing = "BT /F 10 Tf 14 TL 40 760 Td " + " ".join(f"({line}) Tj T*" for line in page) + " ET"
        objects.append(
            f"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream")
    text, places = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        places += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    return f"{text}xref\n0 {size}\n0000000000 65535 f \n{places}{trailer}".encode()


def _docx(lines: Sequence[str]) -> bytes:
    import docx

    document, data = docx.Document(), io.BytesIO()
    last = document.add_paragraph()
    for line in lines:
        last.insert_paragraph_before(line)
    document.save(data)
    return data.getvalue()


def _xlsx(lines: Sequence[str]) -> bytes:
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["id", *range(len(lines))])
        sheet.write_column(0, 1, ["text", *lines])
    return data.getvalue()


def _csv(lines: Sequence[str], delimiter: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("id", "text"), *enumerate(lines)])
    return text.getvalue().encode()


def _eml(lines: Sequence[str]) -> bytes:
    message = EmailMessage()
    message["From"], message["Subject"] = "desk@example.com", lines[0]
    message.set_content("\n".join(lines), cte="base64")
    return message.as_bytes()


def _zip(lines: Sequence[str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for start in range(0, len(lines), 10):
            archive.writestr(f"{start}.txt", "\n".join(lines[start : start + 10]))
    return data.getvalue()


MAKERS: dict[str, Callable[[Sequence[str]], bytes]] = {
    "txt": lambda lines: "\n".join(lines).encode(),
    "md": lambda lines: "\n".join(f"- [{line}](page.html)" for line in lines).encode(),
    "html": lambda lines: "".join(f"<p>{html.escape(line)}</p>" for line in lines).encode(),
    "rtf": lambda lines: ("{\\rtf1\\ansi " + "\\par ".join(lines) + "}").encode(),
    "pdf": pdf,
    "docx": _docx,
    "eml": _eml,
    "zip": _zip,
    "csv": _csv,
    "tsv": lambda lines: _csv(lines, "\t"),
    "xlsx": _xlsx,
    "json": lambda lines: json.dumps([{"id": n, "text": line} for n, line in enumerate(lines)]).encode(),
}
