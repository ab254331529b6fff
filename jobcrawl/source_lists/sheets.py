"""A file's cells: CSV with any usual separator, a plain list, or an xlsx workbook."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from jobcrawl.domain.errors import InputError
from jobcrawl.domain.text import clean_line

ROW_LIMIT = 100_000
HEADING_ROWS = 30
"""How many rows a title and the header may take."""

_LARGEST_FILE = 200 * 1024 * 1024
_LARGEST_WITH_LINKS = 5 * 1024 * 1024
_LONGEST_RECORD = 100
_SEPARATORS = "\t;,|"
_BARE_URL = re.compile(r"[^\s,;|\"]+\?[!-~]*\s*")
_URL_IN_LINE = re.compile(r"(.*?)((?:https?://|\b(?:[\w-]+\.)+[a-z]{2,}/)\S+)(.*)", re.I | re.A)


class Row(NamedTuple):
    number: int
    """The line of the file, or the row of the sheet."""
    cells: list[str]


class TooManyRows(InputError):
    def __init__(self) -> None:
        super().__init__(f"a file has at most {ROW_LIMIT:,} rows; split it")


def read_sheets(
    path: Path, encoding: str | None, is_telling: Callable[[str], bool]
) -> dict[str, list[Row]]:
    """Each sheet's rows, without the blank ones. `is_telling` knows a cell that was cut right."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    _check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path} is an old or encrypted Excel file; save it as xlsx or CSV")
    lines = io.StringIO(_decode(data, encoding), newline=None).readlines()
    return {"": _kept(_split(lines, _separator(lines, is_telling)))}


def heading_meaning(heading: str, patterns: Mapping[str, str]) -> str | None:
    """The name whose pattern a heading fits, its case, punctuation and brackets aside."""
    words = re.sub(r"\(.*?\)|[\W_]", "", unicodedata.normalize("NFKC", heading[:100]).casefold())
    return next((name for name, known in patterns.items() if re.fullmatch(known, words)), None)


def _check_size(size: int) -> None:
    if size > _LARGEST_FILE:
        raise InputError(f"a file has at most {_LARGEST_FILE >> 20} MB and {ROW_LIMIT:,} rows")


def _decode(data: bytes, encoding: str | None) -> str:
    try:
        text = data.decode(encoding or "utf-8")
    except LookupError:
        raise InputError(f"--encoding {encoding} is not a known text encoding") from None
    except UnicodeError:
        text = None
    if text is None or text.count("\0") > len(text) / 10:
        raise InputError(
            f"the file is not {encoding or 'UTF-8'} text; name its encoding, such as "
            "--encoding cp949 (Korean Excel's CSV) or --encoding utf-16 (Unicode text)"
        )
    return text.removeprefix("\ufeff")


def _kept(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    cleaned = (Row(number, [clean_line(cell) for cell in cells]) for number, cells in rows)
    most = ROW_LIMIT + HEADING_ROWS
    kept = list(islice((row for row in cleaned if any(row.cells)), most + 1))
    if len(kept) > most:
        raise TooManyRows
    return kept


def _separator(lines: list[str], is_telling: Callable[[str], bool]) -> str | None:
    """The one that best cuts URLs and headings out of the first lines; None for a plain list."""
    sample = list(islice((line for line in lines if line.strip(f"{_SEPARATORS} \n")), 200))
    sample = [line for line in sample if not _BARE_URL.fullmatch(line)]

    def score(separator: str) -> int:
        rows = (cells for _, cells in _split(sample, separator) if len(cells) > 1)
        return sum(is_telling(clean_line(cell)) for cells in rows for cell in cells)

    best = max(_SEPARATORS, key=score)
    return best if score(best) else None


def _split(lines: list[str], separator: str | None) -> Iterator[tuple[int, list[str]]]:
    """A quote that is never closed spoils its own line, and not those after it."""
    start = 0
    while start < len(lines):
        line, taken = lines[start], 1
        if separator is None:
            cells = _plain_cells(line.strip().strip('"'))
        elif '"' not in line:
            cells = line.split(separator)
        else:
            window = lines[start : start + _LONGEST_RECORD]
            reader = csv.reader(window, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                cells, taken = next(reader), reader.line_num
            except csv.Error:
                cells = _loose_cells(line, separator)
        yield start + 1, cells
        start += taken


def _loose_cells(line: str, separator: str) -> list[str]:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return [cell.strip().strip('"') for cell in line.split(separator)]
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _plain_cells(line: str) -> list[str]:
    """A URL, perhaps with a bullet or a name beside it."""
    found = (
        len(line) < 5_000 and not line.startswith("#") and " " in line and _URL_IN_LINE.match(line)
    )
    if not found:
        return [line]
    name = re.sub(r"^\s*\d+[.)]\s", "", found[1]) + found[3].partition("#")[0]
    return [found[2], name.strip(" \t-*•:<")]


def _read_workbook(data: bytes) -> dict[str, list[Row]]:
    import openpyxl  # Slow to import, and seldom needed.

    try:
        # Links behind a cell's text are there only when the whole workbook is loaded.
        is_large = _unpacked_size(data) > _LARGEST_WITH_LINKS
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=is_large, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: _kept(_sheet_rows(sheet, is_large)) for sheet in shown}
    except InputError:
        raise
    except Exception as error:  # A damaged workbook raises whatever its XML or zip parser does.
        raise InputError(f"the file is not a readable xlsx workbook: {error}") from None


def _unpacked_size(data: bytes) -> int:
    """Refuses too many rows on the way, in a fraction of the time that parsing them takes."""
    with ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        _check_size(size)
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                rows = archive.read(name).split(b"</row>")
                filled = sum(b"</v>" in row or b"</is>" in row for row in rows)
                if filled > ROW_LIMIT + HEADING_ROWS:
                    raise TooManyRows
    return size


def _sheet_rows(sheet: Any, is_large: bool) -> Iterator[tuple[int, list[str]]]:
    if is_large:
        sheet.reset_dimensions()  # Some programs declare a wrong size.
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        texts = ["" if cell.value is None else str(cell.value) for cell in cells]
        links = [getattr(getattr(cell, "hyperlink", None), "target", None) for cell in cells]
        # A link behind other words becomes a column of its own, after the last.
        behind = [link for link, text in zip(links, texts, strict=True) if link and "/" not in text]
        yield number, texts + behind[:1]
