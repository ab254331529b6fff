"""Writing CSV whose cells a spreadsheet shows and never runs, and reading them back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import chain

# Apostrophes count too, so that reading a cell back takes off only the one that was put on.
_FORMULA = re.compile(r"[\s']*[-=+@－＝＋＠]")


def as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """The cell as it was before `as_text`."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def as_csv(columns: Iterable[str], records: Iterable[Mapping[str, object]]) -> Iterator[str]:
    yield "\ufeff"  # Without this mark Excel reads the file in the machine's code page.
    for row in chain([columns], (map(cell, record.values()) for record in records)):
        line = io.StringIO()
        csv.writer(line).writerow(row)
        yield line.getvalue()


def cell(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bool):
        return str(value).lower()
    text = "; ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    return as_text(text)
