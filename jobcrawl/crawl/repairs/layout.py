"""Where a list's values stood when it was last read, and how to put them back there."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from scrapy.http import TextResponse
from xxhash import xxh3_64_hexdigest

from jobcrawl.crawl.repairs.documents import (
    Cell,
    Cells,
    Document,
    Path,
    documents_in,
    number_in,
    without_positions,
    written,
)
from jobcrawl.domain.text import clean_line, unescaped

BLANKS = ("null", '""', "[]", "{}")
FLAGS = ("true", "false", '"Y"', '"N"')
NOWHERE: Path = ()
"""The rival of a place that has only ever been blank, and so has proved nothing."""

ROWS_KEPT = 60
_COLUMNS_KEPT = 300
_MOVES_SHOWN = 12


def mark_of(cell: Cell) -> str:
    """Stands for a cell's values, in any order. No text of the site is kept."""
    value = cell[0][1]
    is_plain = not value or value is True or value in ("Y", "N")
    if len(cell) == 1 and is_plain and (plain := json.dumps(value)) in BLANKS + FLAGS:
        return plain
    text = "\x1f".join(sorted(str(value) for _, value in cell))
    return xxh3_64_hexdigest(text.encode(errors="replace"))[:10]


@dataclass(frozen=True)
class Layout:
    form: str
    home: Path
    """Of the list."""
    columns: list[Path]
    rows: list[list[str | None]]
    """The marks of some rows, column by column."""
    envelope: list[tuple[Path, str]]
    totals: list[Path]
    """The columns of the envelope that held the declared total."""
    total: int | None
    is_paged: bool
    labels: list[Path] = field(default_factory=list)
    """The columns of the envelope that held words, such as a heading. No others will do."""

    def marked_rows(self) -> list[dict[Path, str]]:
        pairs = (zip(self.columns, row, strict=True) for row in self.rows)
        return [{column: mark for column, mark in row if mark} for row in pairs]


def layout_of(
    replies: Sequence[TextResponse],
    titles: Collection[str],
    total: int | None,
    last: Layout | None,
    *,
    is_repaired: bool,
) -> Layout | None:
    """Of the replies that those titles were read from."""
    parsed = [each for reply in replies for each in documents_in(reply).items()]
    found = _where_titles_are(parsed, titles, last)
    if found is None:
        return None
    form, path = found
    listing = [(it, rows) for kind, it in parsed if kind == form and (rows := it.rows(path))]
    every_row = (it.cells(row) for it, rows in listing for row in rows)
    sample = list(islice(every_row, ROWS_KEPT))
    first, first_rows = listing[0]
    columns, envelope = _in_order(sample), first.envelope(path)
    if last and is_repaired:  # Such a reply has its values in both places.
        columns = last.columns
        envelope = {column: envelope[column] for column, _ in last.envelope if column in envelope}
    words = [it for it in envelope if form == "markup" and number_in(envelope[it]) is None]
    in_rows = {it for it in words if without_positions(it)[: len(path) - 1] == path[:-1]}
    outside = (each for each in envelope.items() if each[0] not in in_rows)
    envelope = dict(islice(outside, _COLUMNS_KEPT))
    return Layout(
        form,
        first.home(path),
        columns,
        [[mark_of(row[it]) if it in row else None for it in columns] for row in sample],
        [(column, mark_of(cell)) for column, cell in envelope.items()],
        [column for column, cell in envelope.items() if total and number_in(cell) == total],
        total,
        is_paged=len(listing) > 1 or (total or 0) > len(first_rows),
        labels=[it for it in words if it in envelope],
    )


def _where_titles_are(
    parsed: Sequence[tuple[str, Document]], titles: Collection[str], last: Layout | None
) -> tuple[str, Path] | None:
    wanted = {"".join(title.split()) for title in titles}

    def count(document: Document, rows: list[Any] | None) -> int:
        return sum(
            not wanted.isdisjoint(_texts(document.cells(row))) for row in (rows or ())[:ROWS_KEPT]
        )

    for form, document in parsed:
        if last and form == last.form and count(document, document.rows(last.home)) > 1:
            return form, last.home
    best, most = None, 1
    for form, document in parsed:
        for path, rows in document.lists().items():
            if min(len(rows), ROWS_KEPT) > most and (found := count(document, rows)) > most:
                best, most = (form, path), found
    return best


def _texts(cells: Cells) -> Iterator[str]:
    values = (value for cell in cells.values() for _, value in cell)
    return (
        "".join(unescaped(it).split()) for it in values if isinstance(it, str) and len(it) < 500
    )


def _in_order(rows: Sequence[Cells]) -> list[Path]:
    """A column that few rows have goes after the one that it follows in them."""
    columns: list[Path] = []
    known: set[Path] = set()
    for row in rows:
        for before, column in zip((None, *row), row, strict=False):
            if column not in known and len(known) < _COLUMNS_KEPT:
                known.add(column)
                columns.insert(0 if before is None else columns.index(before) + 1, column)
    return columns


class Move(NamedTuple):
    column: Path
    """Where the spider looks."""
    places: tuple[Path, ...]
    """Where its values stand now. The first is used, and the others must agree with it."""


@dataclass(frozen=True)
class Repair:
    form: str
    home: Path
    path: Path
    """Of the list, now."""
    columns: list[Path]
    moves: list[Move]
    envelope: list[Move]

    def restore(self, reply: TextResponse) -> TextResponse:
        if (document := documents_in(reply).get(self.form)) is None:
            return reply
        rows, outside = document.rows(self.path), document.envelope(self.path)
        envelope = {
            column: outside[places[0]]
            for column, places in self.envelope
            if places[0] in outside and all(outside.get(it) == outside[places[0]] for it in places)
        }
        if rows is None and not envelope:
            return reply
        restored = None if rows is None else list(self._restored(document, rows))
        text = document.rewritten(self.path, self.home, restored, envelope)
        return reply.replace(body=text.encode(errors="replace"), encoding="utf-8")

    def _restored(self, document: Document, rows: list[Any]) -> Iterator[Any]:
        for row in rows:
            cells, moved = document.cells(row), Cells()
            for column, places in self.moves:
                if cell := _cell_at(cells, places):
                    moved[column] = cell
                elif column in cells:
                    moved[column] = [((), None)]  # It holds something else now.
            # In markup, a heading or an advertisement may stand among the rows.
            if self.form != "markup" or moved or not cells.keys().isdisjoint(self.columns):
                yield document.with_cells(row, moved, self.columns)

    def rivals(self, replies: Sequence[TextResponse]) -> Iterator[tuple[Move, "Repair"]]:
        """The other repairs that are as well proven, and would restore these replies otherwise."""
        open_moves = [move for move in self.moves if len(move.places) > 1]
        found = (documents_in(reply).get(self.form) for reply in replies if open_moves)
        rows = [it.cells(row) for it in found if it for row in it.rows(self.path) or ()]
        for move in open_moves:
            for place in move.places[1:]:
                places = (place, move.places[0])
                if any(_cell_at(row, places) != _cell_at(row, move.places) for row in rows):
                    rival = Move(move.column, places)
                    moves = [rival if each is move else each for each in self.moves]
                    yield rival, replace(self, moves=moves)

    def describe(self) -> str:
        """The change that the spider needs."""
        pairs = [(self.home, self.path)] if self._has_list_moved() else []
        pairs += [(column, places[0]) for column, places in (*self.moves, *self.envelope)]
        said = [f"{written(old, self.form)} → {written(new, self.form)}" for old, new in pairs]
        more = f" (+{len(said) - _MOVES_SHOWN})" if len(said) > _MOVES_SHOWN else ""
        return clean_line("; ".join(each[:200] for each in said[:_MOVES_SHOWN]) + more)

    def _has_list_moved(self) -> bool:
        return self.home != self.path

    def changes_anything(self) -> bool:
        return bool(self._has_list_moved() or self.moves or self.envelope)


def _cell_at(cells: Cells, places: Sequence[Path]) -> Cell | None:
    if places[0] != NOWHERE:
        return cells.get(places[0])
    cell = cells.get(places[1])
    return cell if cell is None or mark_of(cell) in BLANKS else [((), None)]
