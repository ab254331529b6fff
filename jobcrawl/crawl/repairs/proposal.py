"""Finding where the values of a remembered layout now stand in a reply."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from scrapy.http import TextResponse

from jobcrawl.crawl.repairs.documents import (
    Cells,
    Document,
    Path,
    documents_in,
    number_in,
    without_positions,
)
from jobcrawl.crawl.repairs.layout import BLANKS, FLAGS, NOWHERE, Layout, Move, Repair, mark_of
from jobcrawl.crawl.repairs.usual import has_lost_one, in_most

FEWEST = 3
SHARE = 0.8

_ROWS_WANTED = 5
_ROWS_COMPARED = 500
_SAY_NOTHING = {None, *BLANKS}
_SAY_LITTLE = {*_SAY_NOTHING, *FLAGS}

Marks = dict[Path, str]
Pairs = list[tuple[Marks, Marks]]
"""Rows as they were, each with itself as it is now."""


def propose(layout: Layout, replies: Sequence[TextResponse]) -> Repair | None:
    """None where nothing has moved, or the remembered rows are not in these replies."""
    documents = _documents(layout, replies)
    path, pairs = _find_list(layout, documents)
    if len(pairs) < FEWEST:
        return None
    first, rows = next((it, rows) for it in documents if (rows := it.rows(path)))
    envelope = list(_envelope_moves(layout, path, first.envelope(path), len(rows)))
    moves = list(_moves(layout.columns, pairs))
    repair = Repair(layout.form, layout.home, first.home(path), layout.columns, moves, envelope)
    return repair if repair.changes_anything() else None


def needs_more_rows(
    layout: Layout, replies: Sequence[TextResponse], latest: Sequence[TextResponse]
) -> bool:
    """Whether the latest page looks like the list in a new layout, with too few known rows yet.

    An error page has none of the list's values, such as its places, and so costs no request.
    """
    if not layout.is_paged:
        return False
    old, documents = layout.marked_rows(), _documents(layout, latest)
    if has_usual_columns(layout, latest):
        return False
    values = {mark for row in old for mark in row.values()} - _SAY_LITTLE
    rows = (
        (it, row) for it in documents for found in it.lists().values() for row in found[:FEWEST]
    )
    least = 2 if layout.form == "markup" else 1  # Any page may name the company.
    is_list = any(len(values & {*_marks(it, row).values()}) >= least for it, row in rows)
    return is_list and len(_find_list(layout, _documents(layout, replies))[1]) < _ROWS_WANTED


def has_usual_columns(layout: Layout, replies: Sequence[TextResponse]) -> bool:
    """Whether the list is at home, and its rows still have what most rows had."""
    documents = _documents(layout, replies)
    rows = [it.cells(row) for it in documents for row in it.rows(layout.home) or ()]
    return bool(rows) and not has_lost_one(in_most(layout.marked_rows()), rows)


def _documents(layout: Layout, replies: Sequence[TextResponse]) -> list[Document]:
    return [it for reply in replies if (it := documents_in(reply).get(layout.form))]


def _find_list(layout: Layout, documents: Sequence[Document]) -> tuple[Path, Pairs]:
    old = layout.marked_rows()
    owners = _owners(old)

    def pairs_at(path: Path) -> Pairs:
        rows = [(it, row) for it in documents for row in it.rows(path) or ()]
        new = [_marks(it, row) for it, row in rows[:_ROWS_COMPARED]]
        votes = Counter((owners[mark], at) for mark, at in _owners(new).items() if mark in owners)
        paired: dict[int, int] = {}
        for (was, now), _ in votes.most_common():
            if was not in paired and now not in paired.values():
                paired[was] = now
        return [(old[was], new[now]) for was, now in paired.items()]

    if len(pairs := pairs_at(layout.home)) >= FEWEST:
        return layout.home, pairs
    paths = {path: None for it in documents for path, rows in it.lists().items() if len(rows) > 1}
    found = {path: pairs for path in paths if len(pairs := pairs_at(path)) >= FEWEST}
    if not found:
        return layout.home, []
    best = max(found, key=lambda path: _values_shared(found[path]))
    longest = max(found, key=lambda path: _count(documents, path))
    # Of two lists that both hold the known rows, the shorter may leave the new ones out.
    has_rival = _count(documents, longest) > _count(documents, best) and (
        _values_shared(found[longest]) >= SHARE * _values_shared(found[best])
    )
    return best, [] if has_rival else found[best]


def _count(documents: Sequence[Document], path: Path) -> int:
    return sum(len(it.rows(path) or ()) for it in documents)


def _marks(document: Document, row: Any) -> Marks:
    return {column: mark_of(cell) for column, cell in document.cells(row).items()}


def _owners(rows: Sequence[Marks]) -> dict[str, int]:
    """The values that only one row has, such as ids and titles, with that row's number."""
    counts = Counter(mark for row in rows for mark in set(row.values()))
    return {
        mark: number
        for number, row in enumerate(rows)
        for mark in row.values()
        if counts[mark] == 1 and mark not in _SAY_LITTLE
    }


def _values_shared(pairs: Pairs) -> int:
    return sum(len({*old.values()} & {*new.values()}) for old, new in pairs)


def _agreement(column: Path, place: Path, pairs: Pairs) -> float:
    """Blanks count only where there is nothing else: most rows may have no deadline."""
    both = [(old.get(column), new.get(place)) for old, new in pairs]
    telling = [each for each in both if not _SAY_NOTHING.issuperset(each)]
    telling = telling or [each for each in both if any(each)]
    return sum(was == now for was, now in telling) / len(telling) if telling else 0


def _moves(columns: Sequence[Path], pairs: Pairs) -> Iterator[Move]:
    lost = [column for column in columns if _agreement(column, column, pairs) < SHARE]
    intact = set(columns).difference(lost)
    free = {place: None for _, new in pairs for place in new if place not in intact}
    for column in lost:
        marks = {old.get(column) for old, _ in pairs}
        scores = {place: _agreement(column, place, pairs) for place in free}
        places = sorted((it for it in free if scores[it] >= SHARE), key=lambda it: -scores[it])
        if not _is_vacated(column, columns, pairs):
            places = [it for it in places if without_positions(it) == without_positions(column)]
        places = [it for it in places if it.count(None) == column.count(None)] or places
        if places and marks <= _SAY_LITTLE:
            # Values cannot tell one blank or flag from another. Having kept its key can.
            places = [it for it in places if scores[it] == scores[places[0]]]
            unproven = [NOWHERE] if marks <= _SAY_NOTHING else []
            places = _namesakes(column, places) or [*places, *unproven]
        if places:
            yield Move(column, tuple(places))


def _is_vacated(column: Path, columns: Sequence[Path], pairs: Pairs) -> bool:
    """Empty now, or filled from another column. New values of its own are the site's news."""
    filled = sum(new.get(column) not in _SAY_NOTHING for _, new in pairs)
    was_filled = sum(old.get(column) not in _SAY_NOTHING for old, _ in pairs)
    return filled <= (1 - SHARE) * was_filled or any(
        _agreement(other, column, pairs) >= SHARE for other in columns
    )


def _keys(path: Path) -> tuple[str, ...]:
    return tuple(re.sub(r"[_-]", "", it).casefold() for it in path if isinstance(it, str))


def _namesakes(column: Path, places: Sequence[Path]) -> list[Path]:
    """Those that end in the most of its keys, however these are cased."""

    own = _keys(column)
    is_markup_leaf = bool(own) and own[-1].startswith(("@", "text()"))
    for length in range(len(own), is_markup_leaf, -1):
        if found := [place for place in places if _keys(place)[-length:] == own[-length:]]:
            return found
    return []


def _envelope_moves(layout: Layout, path: Path, envelope: Cells, listed: int) -> Iterator[Move]:
    """Counts and flags change daily, so it is the walk through the list that proves these."""
    old = dict(layout.envelope)
    free = {place: cell for place, cell in envelope.items() if place not in old}
    lost = [column for column in old if column not in envelope]
    others = {old[column] for column in lost if column not in layout.totals}
    # Where the whole reply was wrapped or re-cased, all else has gone the way of the list.
    was, now = _keys(layout.home), _keys(path)
    wrapper = now[: len(now) - len(was)]
    along = {_keys(place): place for place in free} if (*wrapper, *was) == now else {}
    for column in lost:
        if layout.form != "markup" and (twin := along.get((*wrapper, *_keys(column)))):
            yield Move(column, (twin,))
            continue
        same = [place for place, cell in free.items() if mark_of(cell) == old[column]]
        if column in layout.labels:
            if same:
                yield Move(column, (same[0],))
            continue
        varying = [
            place
            for place, cell in free.items()
            if number_in(cell) is not None or {mark_of(cell), old[column]} & _SAY_LITTLE
        ]
        if column in layout.totals:
            counts = [it for it in free if _may_be_total(number_in(free[it]), layout, listed)]
            same = [place for place in counts if mark_of(free[place]) not in others]
            places = _namesakes(column, counts) or same
        else:
            places = _namesakes(column, [*dict.fromkeys((*same, *varying))]) or same
        if places:
            yield Move(column, tuple(places))


def _may_be_total(count: int | None, layout: Layout, listed: int) -> bool:
    """The size of a page must not pass for that of a list with several."""
    least = listed + (layout.is_paged and (layout.total or 0) > listed)
    return count is not None and least <= count <= 2 * max(layout.total or 0, listed)
