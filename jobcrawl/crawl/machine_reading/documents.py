"""The words in a PDF, an HWPX or a DOCX file."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from zipfile import ZipFile

from lxml import etree
from pypdf import PageObject, PdfReader

from jobcrawl.crawl.machine_reading.pictures import read_opened
from jobcrawl.domain.crawl.files import (
    MAX_PAGES,
    MAX_SCANS,
    MAX_UNPACKED_BYTES,
    has_nearly_no_text,
)

_NARROWEST_SCAN = 400  # Logos and seals are narrower.
_SECTION = re.compile(r"Contents/section(\d+)\.xml|word/document\.xml")
_PARSER = etree.XMLParser(resolve_entities=False)


def read_pdf(content: bytes, tesseract: str) -> str:
    pages = list(islice(PdfReader(io.BytesIO(content)).pages, MAX_PAGES))
    text = "\n".join(page.extract_text(extraction_mode="layout") for page in pages)
    if tesseract and has_nearly_no_text(text):
        text = "\n".join((text, *islice(_scanned(pages, tesseract), MAX_SCANS)))
    return re.sub(" {3,}", "\n", text)  # A table's cells get a line each, as in an HTML body.


def _scanned(pages: Sequence[PageObject], tesseract: str) -> Iterator[str]:
    for pictures in (page.images for page in pages):
        for number in range(len(pictures)):
            with suppress(Exception):  # A broken picture costs only itself.
                if (scan := pictures[number].image) and scan.width >= _NARROWEST_SCAN:
                    yield read_opened(scan, tesseract)


def read_zipped(content: bytes) -> str:
    """HWPX and DOCX hold their text alike, in paragraphs of runs."""
    with ZipFile(io.BytesIO(content)) as archive:
        named = ((_SECTION.fullmatch(each.filename), each) for each in archive.infolist())
        sections = {int(found[1] or 0): each for found, each in named if found}
        if not sections:
            raise ValueError("it is not an HWPX or a DOCX file")
        if sum(each.file_size for each in sections.values()) > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to over {MAX_UNPACKED_BYTES >> 20} MB")
        parts = (archive.read(sections[number]) for number in sorted(sections))
        return "\n".join(line for part in parts for line in _paragraphs(part))


def _paragraphs(section: bytes) -> Iterator[str]:
    """A table lies inside a paragraph, and each of its cells holds paragraphs of its own."""
    root = etree.fromstring(section, _PARSER)
    for gap in root.iter("{*}lineBreak", "{*}br", "{*}tab"):
        gap.text = "\n"
    for paragraph in root.iter("{*}p"):
        runs = (
            each
            for each in paragraph.iter("{*}t", "{*}br", "{*}tab")
            if next(each.iterancestors("{*}p", "{*}t", "{*}pPr")) is paragraph
        )
        yield "".join(str(text) for run in runs for text in run.itertext())
