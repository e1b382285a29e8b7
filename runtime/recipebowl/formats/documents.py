"""Word and PDF files, whose text is read as if it had been typed."""

import html
import io
import re
import zipfile
from collections.abc import Iterator

from recipebowl.errors import FormatError, MissingExtraError
from recipebowl.formats import limits, markdown_files, office
from recipebowl.formats.document import Found, Place

_MARGINS = re.compile(r"word/(?:header\d*|footer\d*|comments)\.xml")
_PAGE_NUMBER = re.compile(
    r"(?i)\A\s*(?:page )?\d+(?: ?(?:of|/) ?\d+)? *\n|\n *(?:page )?\d+(?: ?(?:of|/) ?\d+)?\s*\Z"
)
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def read(place: Place, stream: io.BufferedReader) -> Iterator[Found]:
    """The recipes of a document."""
    file = office.whole(stream, limits.WORD_TEXT_SIZE)
    lines = _pdf(place, file) if file.getvalue().startswith(b"%PDF") else _word(file)
    return markdown_files.read_page(place, lines)


def _word(file: io.BytesIO) -> list[str]:
    try:
        import mammoth
        from bs4 import BeautifulSoup
    except ImportError as error:
        raise MissingExtraError("Reading Word files", "import") from error
    from recipebowl.formats import html_text

    with office.reading("a Word document"):
        page = mammoth.convert_to_html(
            file,
            style_map="p[style-name='Title'] => h1:fresh",
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(lambda _: {}),
        ).value
        margins = _margins(file)
    lines = html_text.as_typed(BeautifulSoup(page, "html.parser"))
    photos = ["\n![](photo)\n"] if "<img" in page else []
    return [*lines, *(["\nNotes\n", *margins] if margins else []), *photos]


def _margins(file: io.BytesIO) -> list[str]:
    """The text of headers, footers and comments, which mammoth leaves out."""
    with zipfile.ZipFile(file) as archive:
        parts = [archive.read(name).decode() for name in archive.namelist() if _MARGINS.match(name)]
    texts = (
        html.unescape("".join(re.findall(r"<w:t(?: [^<>]*)?>([^<]*)", paragraph)))
        for part in parts
        for paragraph in part.split("</w:p>")
    )
    return [
        f"{text}\n\n"
        for text in dict.fromkeys(texts)
        if re.search(r"(?!page)\b[^\W\d]{3}", text, re.I)
    ]


def _pdf(place: Place, file: io.BytesIO) -> list[str]:
    try:
        from pypdf import PdfReader
    except ImportError as error:
        raise MissingExtraError("Reading PDF files", "import") from error

    on_time = office.deadline()
    texts = []
    with office.reading("a PDF"):
        document = PdfReader(file)
        if document.is_encrypted and not document.decrypt(""):
            raise FormatError("The PDF is protected by a password. Save a copy without one.")
        for page in document.pages:
            on_time()
            if (content := page.get_contents()) and len(content.get_data()) > limits.PAGE_SIZE:
                raise limits.too_large("A page of the PDF", limits.PAGE_SIZE)
            texts.append(page.extract_text(visitor_operand_before=on_time))
    if not "".join(texts).strip():
        raise FormatError(
            "The PDF has no text layer, as a scan has none. Run it through OCR, or type the recipe."
        )
    if blank := [str(number) for number, text in enumerate(texts, 1) if not text.strip()]:
        place.remark(f"These pages have no text layer, and were not read: {', '.join(blank[:50])}.")
    text = "\n\n".join(_PAGE_NUMBER.sub("", text) for text in texts).translate(_LIGATURES)
    if len(text) > limits.TEXT_SIZE:
        raise limits.too_large("Its text", limits.TEXT_SIZE)
    # A word that was hyphenated at the end of a line must be whole for the check to know it.
    return re.sub(r"(?<=[a-z])[-\xad]\n(?=[a-z])", "", text).splitlines(keepends=True)
