"""The cells of an xlsx workbook. A link behind a cell's words becomes a HYPERLINK formula."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from typing import Any
from zipfile import ZipFile

from jobcrawl.domain.errors import InputError
from jobcrawl.source_lists.links import FORMULA, as_formula

Rows = list[tuple[int, list[str]]]

_LARGEST_WITH_LINKS = 5 * 1024 * 1024
_TARGET = re.compile(r'=HYPERLINK\(\s*"([^"]+)"\s*[,)]', re.I)


def read_workbook(
    data: bytes, check_size: Callable[[int], None], check_rows: Callable[[int], None]
) -> dict[str, Rows]:
    """The visible sheets' numbered rows. The checks come first, as parsing is slow."""
    import openpyxl  # Slow to import, and seldom needed.

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            check_size(size)
            has_formulas = False
            for name in archive.namelist():
                if name.startswith("xl/worksheets/"):
                    rows = archive.read(name).split(b"</row>")
                    check_rows(sum(b"</v>" in row or b"</is>" in row for row in rows))
                    has_formulas |= any(b"HYPERLINK(" in row.upper() for row in rows)
        # Links behind a cell's text are there only when the whole workbook is loaded.
        is_large = size > _LARGEST_WITH_LINKS
        with warnings.catch_warnings(action="ignore"):
            values = openpyxl.load_workbook(io.BytesIO(data), read_only=is_large, data_only=True)
            typed = has_formulas and openpyxl.load_workbook(io.BytesIO(data), read_only=True)
            return {
                sheet.title: list(_rows(sheet, _formulas(typed[sheet.title]) if typed else {}))
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            }
    except InputError:
        raise
    except Exception as error:  # A damaged workbook raises whatever its XML or zip parser does.
        raise InputError(f"the file is not a readable xlsx workbook: {error}") from None


def _cells(sheet: Any) -> Iterator[tuple[int, Any]]:
    if sheet.parent.read_only:
        sheet.reset_dimensions()  # Some programs declare a wrong size.
    return enumerate(sheet.iter_rows(), start=1)


def _formulas(sheet: Any) -> dict[tuple[int, int], str]:
    """The HYPERLINK formulas that spell out their target, by row and column."""
    return {
        (number, at): cell.value
        for number, cells in _cells(sheet)
        for at, cell in enumerate(cells)
        if isinstance(cell.value, str) and _TARGET.match(cell.value)
    }


def _rows(sheet: Any, formulas: dict[tuple[int, int], str]) -> Iterator[tuple[int, list[str]]]:
    for number, cells in _cells(sheet):
        texts = [_text(cell, formulas.get((number, at), "")) for at, cell in enumerate(cells)]
        if any(texts):
            yield number, texts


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
