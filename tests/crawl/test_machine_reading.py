"""The words in one picture or attachment."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from jobcrawl.crawl import machine_reading
from jobcrawl.crawl.machine_reading import Illegible, find_tesseract, read_file
from tests.chromium import require_chromium
from tests.drawing import CELLS, TABLE, hwpx, picture, require_tesseract, saved, unruled


def apart(function, *arguments):
    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop.
        return thread.submit(function, *arguments).result()


def read(content):
    return apart(asyncio.run, read_file(content))


def unspaced(lines):
    return [line.replace(" ", "") for line in lines]


@pytest.mark.parametrize(
    "look",
    [
        {},
        {"grid": False, "header": "#d9480f", "form": "JPEG"},
        {"size": 32, "header": "#087f5b"},
        {"above": 36_000, "form": "GIF"},
    ],
    ids=str,
)
def test_a_table_is_read_a_cell_at_a_time(look):
    require_tesseract()
    lines = read(picture(**look)).splitlines()
    assert unspaced(lines) == unspaced(["신입사원 공개채용", *CELLS])


def test_a_table_with_no_rules_is_read_a_row_at_a_time():
    require_tesseract()
    rows = [(name, career) for name, _, career, _ in TABLE]
    assert unspaced(read(unruled(rows)).splitlines()) == unspaced(chain.from_iterable(rows))


def test_an_hwpx_table():
    assert read(hwpx()).splitlines() == CELLS


def test_a_pdf_table():
    require_tesseract()  # For the font.
    chromium, rows = require_chromium(), [TABLE[0], *TABLE[2:]]
    cells = "".join("<tr><td>" + "<td>".join(row) for row in rows)

    def printed():
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium).new_page()
            page.set_content(f"<table border=1 width=700 style='font:16px NanumGothic'>{cells}")
            return page.pdf()

    lines = read(apart(printed)).splitlines()
    assert unspaced(lines) == unspaced(cell for row in rows for cell in row)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: b"", "cannot identify"),
        (lambda: b"<html>Not found</html>", "cannot identify"),
        (lambda: saved(Image.effect_noise((200, 200), 50))[:900], "truncated"),
        (lambda: saved(Image.new("1", (7_000, 7_000))), "over 40,000,000 pixels"),
        (lambda: b"%PDF-1.7\n1 0 obj", "Pdf"),
        (lambda: hwpx()[:-30], "BadZipFile"),
        (lambda: hwpx(padding=" " * (33 << 20)), "unpacks to over 32 MB"),
    ],
)
def test_a_broken_or_huge_file_is_refused_with_its_reason(make, why):
    with pytest.raises(Illegible, match=why):
        read(make())


def test_a_reader_that_takes_too_long_is_ended(monkeypatch):
    monkeypatch.setattr(machine_reading, "MAX_READING_SECONDS", 0)
    with pytest.raises(Illegible, match="takes over"):
        read(hwpx())


def test_a_tesseract_without_korean_is_none(monkeypatch, tmp_path):
    (program := tmp_path / "tesseract").write_text("#!/bin/sh\necho eng osd\n")
    program.chmod(0o700)
    monkeypatch.setenv("JOBCRAWL_TESSERACT", str(program))
    assert find_tesseract() is None


def test_a_scanned_pdf():
    require_tesseract()
    scan = picture(size=32, form="JPEG")
    pages = [*[Image.new("RGB", (20, 20))] * 5, Image.open(io.BytesIO(scan))]
    broken = Image.new("RGB", (800, 800))
    broken.save(pdf := io.BytesIO(), "PDF", quality=95, save_all=True, append_images=pages)
    content = pdf.getvalue().replace(b"\xff\xd8\xff", b"\0\0\0", 1)
    assert unspaced(read(content).splitlines()) == unspaced(["신입사원 공개채용", *CELLS])
