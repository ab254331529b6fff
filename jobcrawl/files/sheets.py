"""A file's cells: CSV with any usual separator, a plain list, or an xlsx workbook."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile, is_zipfile

from jobcrawl.domain.errors import InputError
from jobcrawl.domain.text import clean_line
from jobcrawl.files.links import FORMULA, as_formula
from jobcrawl.files.text import decode, decode_as

_LARGEST_WITH_LINKS = 5 * 1024 * 1024
_TARGET = re.compile(r'=HYPERLINK\(\s*"([^"]+)"\s*[,)]', re.I)

ROW_LIMIT = 100_000
HEADING_ROWS = 30
"""How many rows a title and the header may take."""

_LARGEST_FILE = 200 * 1024 * 1024
_LARGEST_TYPED_WORKBOOK = 20 * 1024 * 1024
_LONGEST_RECORD, _LONGEST_TYPED_RECORD = 100, 2_000
_SEPARATORS = "\t;,|"
_BARE_URL = re.compile(r"[^\s,;|\"?]+\?[!-~]*\s*")
_COMMENT = re.compile(r"#(?!\d+$|N/A$|[A-Z/0]+[!?]$)|```")
"""Neither a row's number, as in #1, nor a spreadsheet's error, as in #REF!."""
_UNQUOTED_FORMULA = re.compile(rf"(?:^|(?<=[{_SEPARATORS}])){FORMULA.pattern}", re.I)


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
    """Each sheet's rows, less blanks and comments. `is_telling` knows a cell that was cut right."""
    data = read_bytes(path, _LARGEST_FILE)
    _check_size(len(data), _LARGEST_FILE)
    sheets = _read(data, str(path), encoding, is_telling, as_typed=False)
    return {name: _without_comments(rows, is_telling) for name, rows in sheets.items()}


def read_as_typed(
    data: bytes, name: str, encoding: str | None, is_telling: Callable[[str], bool]
) -> dict[str, list[Row]]:
    """For a person's own records: a cell keeps its lines, one that is merged downwards stands in
    each of its rows, and no row is a comment."""
    return _read(data, name, encoding, is_telling, as_typed=True)


def read_bytes(path: Path, most: int) -> bytes:
    """One more than `most` tells that the file is larger."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _read(
    data: bytes, name: str, encoding: str | None, is_telling: Callable[[str], bool], as_typed: bool
) -> dict[str, list[Row]]:
    if is_zipfile(io.BytesIO(data)) or name.lower().endswith(".xlsx"):
        return _read_workbook(data, as_typed)
    if name.lower().endswith(".xls"):
        raise InputError(f"{name} is an old or encrypted Excel file; save it as xlsx or CSV")
    text = decode_as(data, encoding) if encoding else decode(data)
    lines = io.StringIO(text, newline=None).readlines()
    separator = _separator(lines, is_telling)
    if not as_typed:
        return {"": _kept(_split(lines, separator), as_typed)}
    records = (cells for _, cells in _split(lines, separator, _LONGEST_TYPED_RECORD))
    return {"": _kept(enumerate(records, start=1), as_typed)}  # As Excel numbers them.


def _without_comments(rows: list[Row], is_telling: Callable[[str], bool]) -> list[Row]:
    margin = min((row.cells.index(next(filter(None, row.cells))) for row in rows), default=0)

    def is_comment(index: int, row: Row) -> bool:
        if row.cells[margin] == "#":  # Above the list, it heads the rows' numbers.
            above = (cell for each in rows[: min(index, HEADING_ROWS)] for cell in each.cells)
            return any(map(is_telling, above)) or any("/" in cell for cell in row.cells)
        return bool(_COMMENT.match(row.cells[margin]))

    return [row for index, row in enumerate(rows) if not is_comment(index, row)]


def heading_meaning(heading: str, patterns: Mapping[str, str]) -> str | None:
    """The name whose pattern a heading fits, its case, punctuation and brackets aside."""
    words = re.sub(r"\(.*?\)|[\W_]", "", unicodedata.normalize("NFKC", heading[:100]).casefold())
    return next((name for name, known in patterns.items() if re.fullmatch(known, words)), None)


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise InputError(f"a file has at most {most >> 20} MB and {ROW_LIMIT:,} rows")


def _kept(rows: Iterable[tuple[int, Iterable[str]]], as_typed: bool) -> list[Row]:
    clean = _clean_lines if as_typed else clean_line
    cleaned = (Row(number, list(map(clean, cells))) for number, cells in rows)
    filled = (row for row in cleaned if not _is_blank(row))
    kept = list(islice(filled, ROW_LIMIT + HEADING_ROWS + 1))
    if len(kept) > ROW_LIMIT + HEADING_ROWS:
        raise TooManyRows
    return kept


def _clean_lines(cell: str) -> str:
    lines = unicodedata.normalize("NFC", cell).replace("_x000D_", "").splitlines()
    return "\n".join(map(clean_line, lines)).strip()


def _is_blank(row: Row) -> bool:
    """A ruled line, as under a Markdown table's header, is blank too."""
    return not any(cell.strip("-=:_ ") for cell in row.cells)


def _separator(lines: list[str], is_telling: Callable[[str], bool]) -> str | None:
    """The one that best cuts URLs and headings out of the first lines; None for a plain list."""
    sample = list(islice((line for line in lines if line.strip(f"{_SEPARATORS} \n")), 200))
    sample = [line for line in sample if not _BARE_URL.fullmatch(line)]

    def score(separator: str) -> int:
        rows = (cells for _, cells in _split(sample, separator) if len(cells) > 1)
        return sum(is_telling(clean_line(cell)) for cells in rows for cell in cells)

    best = max(_SEPARATORS, key=score)
    return best if score(best) else None


def _split(
    lines: list[str], separator: str | None, longest: int = _LONGEST_RECORD
) -> Iterator[tuple[int, list[str]]]:
    """A quote that is never closed spoils its own line, and not those after it."""
    start = 0
    while start < len(lines):
        line, taken = lines[start], 1
        if separator is None:
            cells = [_unquoted(line.strip())]
        elif '"' not in line:
            cells = line.split(separator)
        else:
            line = _UNQUOTED_FORMULA.sub(lambda formula: _quoted(formula[0]), line)
            window = [line, *lines[start + 1 : start + longest]]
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


def _quoted(cell: str) -> str:
    return '"{}"'.format(cell.replace('"', '""'))


def _unquoted(cell: str) -> str:
    return cell.strip('"').replace('""', '"') if cell.startswith('"') else cell


def _read_workbook(data: bytes, as_typed: bool) -> dict[str, list[Row]]:
    """The visible sheets' rows."""
    import openpyxl  # Slow to import, and seldom needed.

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        _check_size(size, _LARGEST_TYPED_WORKBOOK if as_typed else _LARGEST_FILE)
        # Links behind a cell's text are there only when the whole workbook is loaded.
        load = partial(openpyxl.load_workbook, read_only=size > _LARGEST_WITH_LINKS)
        with warnings.catch_warnings(action="ignore"):
            shown, typed = load(io.BytesIO(data), data_only=True), load(io.BytesIO(data))
            return {
                sheet.title: _kept(_rows(sheet, typed[sheet.title], as_typed), as_typed)
                for sheet in shown.worksheets
                if sheet.sheet_state == "visible"
            }
    except InputError:
        raise
    except Exception as error:  # A damaged workbook raises whatever its XML or zip parser does.
        raise InputError(f"the file is not a readable xlsx workbook: {error}") from None


def _rows(shown: Any, typed: Any, fills_merged: bool) -> Iterator[tuple[int, list[str]]]:
    """One sheet twice: with the values of its formulas, and with the formulas themselves."""
    if shown.parent.read_only:  # Some programs declare a wrong size.
        shown.reset_dimensions()
        typed.reset_dimensions()
    merged = shown.merged_cells.ranges if fills_merged and not shown.parent.read_only else ()
    as_above = {(row, at.min_col) for at in merged for row in range(at.min_row + 1, at.max_row + 1)}
    above: list[str] = []
    for number, (cells, formulas) in enumerate(zip(shown, typed.values, strict=True), start=1):
        texts = enumerate(map(_text, cells, map(str, formulas)))
        above = [above[at] if (number, at + 1) in as_above else text for at, text in texts]
        yield number, above


def _text(cell: Any, formula: str) -> str:
    text = "" if cell.value is None else str(cell.value)
    if FORMULA.fullmatch(formula):
        return formula
    if target := _TARGET.match(formula):
        return as_formula(target[1], text)
    # Words that are a URL win: typing over a cell leaves its old link behind them.
    link = getattr(getattr(cell, "hyperlink", None), "target", None)
    return as_formula(link, text) if link and "://" in link and not _is_url(text) else text


def _is_url(text: str) -> bool:
    return bool(re.match(r"\s*(https?://|[a-z0-9.-]+\.[a-z]{2,}/)", text[:300], re.I))
