"""A list of employers' names, with no URL."""

import re
from collections.abc import Iterator

from jobcrawl.domain import spreadsheet
from jobcrawl.source_lists.links import shown_text, without_bullet
from jobcrawl.source_lists.sheets import Row

_LETTER = re.compile(r"[^\W\d_]")


def read_names(
    rows: list[Row], header: Row | None, column: int | None
) -> Iterator[tuple[int, str]]:
    """Each row's number with the text of the company's column or, with none, of every cell."""
    for row in rows:
        if header and (row.number <= header.number or row.cells == header.cells):
            continue
        for cell in row.cells if column is None else row.cells[column : column + 1]:
            if _LETTER.search(cell):
                yield row.number, shown_text(without_bullet(spreadsheet.from_text(cell)))
