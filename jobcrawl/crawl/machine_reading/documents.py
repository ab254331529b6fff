"""The words in a PDF or an HWPX file."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from zipfile import ZipFile

from lxml import etree
from pypdf import PdfReader

from jobcrawl.crawl.machine_reading.pictures import read_picture
from jobcrawl.domain.crawl.files import (
    MAX_PAGES,
    MAX_SCANS,
    MAX_UNPACKED_BYTES,
    has_nearly_no_text,
)

_SECTION = re.compile(r"Contents/section(\d+)\.xml")
_PARSER = etree.XMLParser(resolve_entities=False)


def read_pdf(content: bytes, tesseract: str) -> str:
    pages = list(islice(PdfReader(io.BytesIO(content)).pages, MAX_PAGES))
    text = "\n".join(page.extract_text(extraction_mode="layout") for page in pages)
    if tesseract and has_nearly_no_text(text):
        scans = islice((each.data for page in pages for each in page.images), MAX_SCANS)
        text = "\n".join((text, *(read_picture(each, tesseract) for each in scans if each)))
    return re.sub(" {3,}", "\n", text)  # A table's cells get a line each, as in an HTML body.


def read_hwpx(content: bytes) -> str:
    with ZipFile(io.BytesIO(content)) as archive:
        named = ((_SECTION.fullmatch(each.filename), each) for each in archive.infolist())
        sections = {int(found[1]): each for found, each in named if found}
        if not sections:
            raise ValueError("it is not an HWPX file")
        if sum(each.file_size for each in sections.values()) > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to over {MAX_UNPACKED_BYTES >> 20} MB")
        parts = (archive.read(sections[number]) for number in sorted(sections))
        return "\n".join(line for part in parts for line in _paragraphs(part))


def _paragraphs(section: bytes) -> Iterator[str]:
    """A table lies inside a paragraph, and each of its cells holds paragraphs of its own."""
    root = etree.fromstring(section, _PARSER)
    for line_break in root.iter("{*}lineBreak"):
        line_break.text = "\n"
    for paragraph in root.iter("{*}p"):
        runs = paragraph.iterfind("{*}run/{*}t")
        yield "".join(str(text) for run in runs for text in run.itertext())
