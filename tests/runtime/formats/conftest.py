import io
import json
import zipfile
from html import escape

import pytest
from openpyxl import Workbook
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from recipebowl.formats import read_recipes


@pytest.fixture
def write(tmp_path):
    """Write text, bytes or a JSON value to a file, and give its path."""

    def write(name, content):
        path = tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_bytes(content))
        return path

    return write


@pytest.fixture
def read(write):
    """Everything that is read from a file with that name and content."""
    return lambda name, content: list(read_recipes([write(name, content)]))


@pytest.fixture
def zipped():
    """The bytes of a zip of {name: content}."""

    def zipped(files, method=zipfile.ZIP_DEFLATED):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", method) as archive:
            for name, content in files.items():
                archive.writestr(name, _bytes(content))
        return buffer.getvalue()

    return zipped


def _bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content, indent=1)).encode()


@pytest.fixture
def word(zipped):
    """The bytes of a Word file. A tuple is a table's row, and "# " begins a heading."""

    def paragraph(text):
        style = '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>' * text.startswith("# ")
        return f"<w:p>{style}<w:r><w:t>{escape(text.removeprefix('# '))}</w:t></w:r></w:p>"

    def block(item):
        if isinstance(item, str):
            return paragraph(item)
        cells = "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in item)
        return f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>"

    def word(items, footer=""):
        space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
        body = f"<w:document {space}><w:body>{''.join(map(block, items))}</w:body></w:document>"
        return zipped(
            {
                "[Content_Types].xml": "<Types/>",
                "word/document.xml": body,
                "word/footer1.xml": f"<w:ftr {space}>{paragraph(footer)}</w:ftr>",
            }
        )

    return word


@pytest.fixture
def pdf():
    """The bytes of a PDF with these lines on each page."""

    def pdf(*pages, password=None):
        writer = PdfWriter()
        font = {"/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}
        for lines in pages:
            page = writer.add_blank_page(600, 800)
            page[NameObject("/Resources")] = _pdf_object({"/Font": {"/F": font}})
            shown = "".join(f"<{line.encode('cp1252').hex()}> Tj T* " for line in lines)
            content = DecodedStreamObject()
            content.set_data(f"BT /F 12 Tf 14 TL 50 750 Td {shown}ET".encode())
            page.replace_contents(content)
        if password:
            writer.encrypt(password)
        return writer.write(io.BytesIO())[1].getvalue()

    return pdf


def _pdf_object(value):
    if isinstance(value, str):
        return NameObject(value)
    return DictionaryObject({NameObject(name): _pdf_object(item) for name, item in value.items()})


@pytest.fixture
def excel():
    """The bytes of a workbook of {sheet's name: rows}."""

    def excel(sheets):
        book = Workbook(write_only=True)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(buffer := io.BytesIO())
        return buffer.getvalue()

    return excel
