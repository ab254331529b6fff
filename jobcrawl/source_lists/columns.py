"""What the columns of a list of sources mean."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from pathlib import Path

from jobcrawl.domain import spreadsheet
from jobcrawl.domain.errors import InputError
from jobcrawl.source_lists.names import read_names
from jobcrawl.source_lists.sheets import (
    HEADING_ROWS,
    ROW_LIMIT,
    Row,
    TooManyRows,
    heading_meaning,
    read_sheets,
)

_HEADINGS = {
    "url": r"(careers?|jobs?|채용(공고)?|공고)?(page|site|페이지|사이트)?(urls?|links?|링크|주소)"
    r"|(careers?|jobs?|채용)(page|site|페이지|사이트|홈페이지)",
    "company": r"(company|employer|organi[sz]ation)(name)?|companies|name|이름"
    r"|(회사|기업|업체)(명|이름)?",
    "platform": r"platform|플랫폼",
    "slug": r"slug|슬러그",
    "category": r"category(code)?|카테고리|직군|직무",
    "keyword": r"keywords?|키워드|검색어",
    "label": r"label|라벨|레이블",
    "allowed_hosts": r"allow(ed)?hosts?",
    "status": r"status",
}
_URL = re.compile(
    r"<?(https?://[^\s,;|]+|([a-z0-9-]+\.)+[a-z]{2,}([/?#][^\s,;|]*)?)(?=$|[,;|])", re.I
)
_CAREERS = re.compile(r"career|job|recruit|채용", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d]")
_SAMPLE = 200


@dataclass(frozen=True)
class Entry:
    """One row of a list, as it was written."""

    url: str = ""
    company: str = ""
    platform: str = ""
    slug: str = ""
    category: str = ""
    keyword: str = ""
    label: str = ""
    allowed_hosts: str = ""
    status: str = ""
    employer: str = ""


COLUMNS = tuple(field.name for field in fields(Entry))


def read_entries(
    path: Path,
    encoding: str | None,
    is_known: Callable[[str], bool],
    is_employer: Callable[[str], bool],
) -> tuple[list[tuple[int, Entry | str]], list[str]]:
    """The entries with their row numbers, and notes on what was left out.

    In a file with no URL, each entry is the text of a cell that may hold employers' names.

    `is_known` says whether a URL shows a platform, which tells a career page from a home page.
    """
    sheets = {
        name: [row for row in rows if not _is_comment(row)]
        for name, rows in read_sheets(
            path, encoding, lambda cell: _is_telling(cell) or is_employer(cell)
        ).items()
    }
    lists = [name for name, rows in sheets.items() if _is_a_list(rows)]
    of_names = [
        name
        for name, rows in sheets.items()
        if any(is_employer(cell) for row in rows[:_SAMPLE] for cell in row.cells)
    ]
    if not (chosen := lists or of_names or [name for name, rows in sheets.items() if rows]):
        raise InputError(f"{path} has no URL and no employer's name")
    notes = [f"only the sheet {chosen[0]!r} was read, not {name!r}" for name in chosen[1:]]
    rows = sheets[chosen[0]]
    header = _header(rows)
    if not lists:
        meanings = list(map(_meaning, header.cells)) if header else []
        column = meanings.index("company") if "company" in meanings else None
        return list(read_names(rows, None if column is None else header, column)), notes
    start = header.number + 1 if header else next(filter(_has_url, rows), rows[0]).number
    notes += [
        f"row {row.number} was taken for a heading: {' '.join(row.cells).strip()[:80]}"
        for row in rows[:HEADING_ROWS]
        if row.number < start and row != header
    ]
    headings = header.cells if header else []
    body = [row for row in rows if row.number >= start and row.cells != headings]
    if len(body) > ROW_LIMIT:
        raise TooManyRows
    places = _places(headings, body[:_SAMPLE], is_known)
    if unread := [each for at, each in enumerate(headings) if each and at not in places.values()]:
        notes.append(f"columns that were not read: {', '.join(unread)[:200]}")
    return [(row.number, _entry(row, places)) for row in body], notes


def _meaning(heading: str) -> str | None:
    return heading_meaning(heading, _HEADINGS)


def _is_telling(cell: str) -> bool:
    return bool(_URL.fullmatch(cell) or _meaning(cell))


def _has_url(row: Row) -> bool:
    return any(map(_URL.match, row.cells))


def _is_comment(row: Row) -> bool:
    return bool(re.match(r"#(?!\d*$)|```", row.cells[0])) and not _has_url(row)


def _is_a_list(rows: list[Row]) -> bool:
    header = _header(rows)
    named = set(map(_meaning, header.cells)) if header else set()
    return bool(named & {"url", "platform"}) or any(map(_has_url, rows[:_SAMPLE]))


def _header(rows: list[Row]) -> Row | None:
    """The row with the most known headings, of those above the first URL."""
    best, most = None, 0
    for row in rows[:HEADING_ROWS]:
        if (known := sum(_meaning(cell) is not None for cell in row.cells)) > most:
            if _has_url(row):
                break
            best, most = row, known
        elif _has_url(row) and (best or len(set(row.cells) - {""}) > 1):
            break
    return best


def _places(
    headings: list[str], sample: list[Row], is_known: Callable[[str], bool]
) -> dict[str, int]:
    """Each column's position: by its heading or, for the URL and the company, by its cells."""
    meanings = [_meaning(heading) for heading in headings]
    places = {name: meanings.index(name) for name in COLUMNS if name in meanings}
    # Alone, "employer" heads the company's name. Beside another such column it is `--employer`.
    spelled = [at for at, heading in enumerate(headings) if heading.strip().lower() == "employer"]
    companies = [at for at, each in enumerate(meanings) if each == "company" and at not in spelled]
    if spelled and companies:
        places |= {"company": companies[0], "employer": spelled[0]}
    width = max((len(row.cells) for row in sample), default=0)
    free = [at for at in range(width) if at not in places.values() or at == places.get("url")]
    cells = {at: [cell for row in sample if (cell := _cell(row, at))] for at in free}
    urls = {at: [cell for cell in cells[at] if _URL.match(cell)] for at in free}

    def fitness(at: int) -> tuple[bool, int, int, int]:
        is_named = at < len(meanings) and meanings[at] == "url"
        return is_named, sum(map(is_known, urls[at])), _count(_CAREERS, urls[at]), len(urls[at])

    if with_urls := [at for at in free if urls[at]]:
        places["url"] = max(with_urls, key=fitness)
    if not headings:
        others = [at for at in free if at != places.get("url")]
        worded = [at for at in others if _count(_LETTER, cells[at]) >= max(1, 2 * len(urls[at]))]
        if len(worded) > 1:
            raise InputError("add a header row that names the `url` and `company` columns")
        if worded:
            places["company"] = worded[0]
    return places


def _count(pattern: re.Pattern[str], cells: Iterable[str]) -> int:
    return sum(bool(pattern.search(cell)) for cell in cells)


def _cell(row: Row, at: int) -> str:
    return spreadsheet.from_text(row.cells[at]) if at < len(row.cells) else ""


def _entry(row: Row, places: dict[str, int]) -> Entry:
    cells = {name: _cell(row, at) for name, at in places.items()}
    if code := cells.get("category"):  # A spreadsheet may have made a number of it.
        cells["category"] = re.sub(r"^(\d+)\.0+$", r"\1", code)
    urls = [cell for cell in row.cells if _URL.match(cell)]
    if urls and not cells.get("platform") and not _URL.match(cells.get("url", "")):
        # A URL pasted alone on a line, or the link behind a cell's words.
        cells = {name: cell for name, cell in cells.items() if cell != urls[-1]}
        cells["url"] = urls[-1]
    return Entry(**cells)
