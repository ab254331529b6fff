"""Finding the list in a file: its sheet, its header, and whether it has URLs or names."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path

from jobcrawl.domain.errors import InputError
from jobcrawl.source_lists.columns import Entry, Links, Table, column_meaning, named_places
from jobcrawl.source_lists.links import IsKnown, links_in, shown_text, without_bullet
from jobcrawl.source_lists.names import read_names
from jobcrawl.source_lists.sheets import HEADING_ROWS, ROW_LIMIT, Row, TooManyRows, read_sheets

_SAMPLE = 200


def read_entries(
    path: Path, encoding: str | None, is_known: IsKnown, is_employer: Callable[[str], bool]
) -> tuple[list[tuple[int, Entry | str]], list[str]]:
    """The entries with their row numbers, and notes on what was left out.

    In a file with no URL, each entry is the text of a cell that may hold employers' names.
    """
    is_known = cache(is_known)
    links = cache(partial(links_in, is_known=is_known))

    def is_telling(cell: str) -> bool:
        is_link = links(cell) and not any(link.name for link in links(cell))
        return bool(is_link or column_meaning(cell) or is_employer(cell))

    sheets = read_sheets(path, encoding, is_telling)
    of_names = [
        name
        for name, rows in sheets.items()
        if any(is_employer(shown_text(without_bullet(cell))) for cell in _first_cells(rows))
    ]

    def is_a_list(name: str) -> bool:
        header = _header(sheets[name], links)
        if header and {"url", "platform"} & set(map(column_meaning, header.cells)):
            return True
        found = [link for cell in _first_cells(sheets[name]) for link in links(cell)]
        if name in of_names:  # A name may look like a host, or link to its home page.
            found = [each for each in found if is_known(each.url) or each.is_spelled_out]
        return bool(found)

    lists = list(filter(is_a_list, sheets))
    if not (chosen := lists or of_names or [name for name, rows in sheets.items() if rows]):
        raise InputError(f"{path} has no URL and no employer's name")
    notes = [f"only the sheet {chosen[0]!r} was read, not {name!r}" for name in chosen[1:]]
    rows = sheets[chosen[0]]
    header = _header(rows, links)
    if not lists:
        column = named_places(header.cells).get("company") if header else None
        return list(read_names(rows, None if column is None else header, column)), notes
    first_url = next((row for row in rows if any(map(links, row.cells))), rows[0])
    start = header.number + 1 if header else first_url.number
    notes += [
        f"row {row.number} was taken for a heading: {' '.join(row.cells).strip()[:80]}"
        for row in rows[:HEADING_ROWS]
        if row.number < start and row != header
    ]
    headings = header.cells if header else []
    body = [row for row in rows if row.number >= start and row.cells != headings]
    if len(body) > ROW_LIMIT:
        raise TooManyRows
    table = Table(headings, body[:_SAMPLE], links, is_known)
    entries = [(row.number, entry) for row in body for entry in table.entries(row)]
    return list(entries), notes + table.notes()


def _first_cells(rows: list[Row]) -> Iterable[str]:
    return (cell for row in rows[:_SAMPLE] for cell in row.cells)


def _header(rows: list[Row], links: Links) -> Row | None:
    """The row with the most known headings, of those above the first URL."""
    best, most = None, 0
    for row in rows[:HEADING_ROWS]:
        has_url = any(map(links, row.cells))
        if (known := sum(column_meaning(cell) is not None for cell in row.cells)) > most:
            if has_url:
                break
            best, most = row, known
        elif has_url and (best or len(set(row.cells) - {""}) > 1):
            break
    return best
