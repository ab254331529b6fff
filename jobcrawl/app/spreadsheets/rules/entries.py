"""A spreadsheet's rows as applications. A cell that has no other place becomes part of a note."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from jobcrawl.app.applications.rules.marks import APPLICATIONS, PRECEDENCE, JobDate, Stage
from jobcrawl.app.i18n import _
from jobcrawl.app.spreadsheets.rules import words
from jobcrawl.app.spreadsheets.rules.dates import DateReader, without_midnight
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.facts.deadline import Deadline, DeadlineState
from jobcrawl.domain.text import clean_line, clean_url
from jobcrawl.files import csv_cells
from jobcrawl.files.links import links_in, shown_text
from jobcrawl.files.sheets import HEADING_ROWS, Row

_T = TypeVar("_T")

MOST_ROWS = 1_000

_LONGEST_LINE = 200
_LONGEST_URL = 2_000
_REPEATABLE = ("stage", "step", "dates", "time", "notes", "idle")
# In the export for programs, these mean something else than in a person's own sheet.
_FOR_PROGRAMS = {
    **dict.fromkeys(("job_id", "stage_at", "platform"), "idle"),
    **{"status": "status", "next_what": "what", "deadline_state": "deadline_state"},
}
_DIVIDER = re.compile(r"\d+ ?[년월분]|20\d\d|[^\w(㈜]")
_DATED_NOTE = re.compile(r"^(20\d\d-\d\d-\d\d) ", re.MULTILINE)


class Note(NamedTuple):
    text: str
    day: date | None = None


@dataclass
class Entry:
    sheet: str
    row: int
    company: str = ""
    title: str = ""
    url: str = ""
    location: str = ""
    stage: Stage = Stage.SAVED
    applied_on: date | None = None
    resume: str = ""
    deadline: Deadline | None = None
    is_closed: bool = False
    dates: list[JobDate] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def is_usable(self) -> bool:
        return bool(self.company or self.title)


class _Cell(NamedTuple):
    heading: str
    text: str
    link: str


def read_entries(
    sheets: Mapping[str, Sequence[Row]], now: datetime, zone: str
) -> tuple[list[Entry], list[str]]:
    """Those of every sheet that has a header, and remarks on what was left out."""
    headers = {name: header for name, rows in sheets.items() if (header := _header(rows))}
    if not headers:
        raise InputError(
            _("no row of headings was found; it needs Company or Title, and one more such as Stage")
        )
    entries: list[Entry] = []
    remarks = [
        _("The sheet “%(name)s” has no headings of applications, and is left out.", name=name)
        for name, rows in sheets.items()
        if rows and name not in headers
    ]
    for name, header in headers.items():
        sheet = name if len(headers) > 1 else ""
        entries += _entries(sheet, header, sheets[name], now, zone)
    if len(entries) > MOST_ROWS:
        raise too_many_rows()
    return entries, remarks


def too_many_rows() -> InputError:
    return InputError(_("a file has at most %(most)s rows; split it", most=MOST_ROWS))


def _header(rows: Sequence[Row]) -> Row | None:
    def known(row: Row) -> int:
        meanings = set(map(words.meaning_of, row.cells)) - {None}
        return len(meanings) if meanings & {"company", "title", "role"} else 0

    best = max(rows[:HEADING_ROWS], key=known, default=None)
    return best if best and known(best) > 1 else None


def _meanings(headings: list[str]) -> list[str | None]:
    special = _FOR_PROGRAMS if {"job_id", "stage_at"} <= set(headings) else {}
    given = [special.get(each) or words.meaning_of(each) for each in headings]
    if "title" not in given:
        given = ["title" if each == "role" else each for each in given]
    return [
        each if each in _REPEATABLE or (each != "role" and each not in given[:at]) else None
        for at, each in enumerate(given)
    ]


def _entries(
    sheet: str, header: Row, rows: Sequence[Row], now: datetime, zone: str
) -> Iterator[Entry]:
    body = [row for row in rows if row.number > header.number and row.cells != header.cells]
    if len(body) > MOST_ROWS + HEADING_ROWS:
        raise too_many_rows()
    columns = list(zip(map(clean_line, header.cells), _meanings(header.cells), strict=True))
    dates = DateReader.of((cell for row in body for cell in row.cells), now, zone)
    company_above = ""
    for row in body:
        cells = _by_meaning(columns, row)
        # A template's empty rows have their boxes unticked.
        if all(words.says(each.text, "no") for those in cells.values() for each in those):
            continue
        entry = _RowReader(Entry(sheet, row.number), cells, dates).read()
        if words.says(entry.company, "same_as_above"):
            entry.company = company_above
        company_above = entry.company
        yield entry


def _by_meaning(
    columns: list[tuple[str, str | None]], row: Row
) -> defaultdict[str | None, list[_Cell]]:
    """The cells that say something. A time joins the date to its left."""
    cells = defaultdict[str | None, list[_Cell]](list)
    left = None
    for column, typed in zip_longest(columns, row.cells):
        heading, meaning = column or ("", None)
        cell = _cell(heading, typed or "")
        if meaning == "idle" or not cell.text or words.says(cell.text, "nothing"):
            meaning = None
        elif meaning == "time" and left in ("step", "dates"):
            day = cells[left].pop()
            cells[left].append(day._replace(text=f"{without_midnight(day.text)} {cell.text}"))
        else:
            cells[meaning].append(cell)
        left = meaning
    return cells


def _cell(heading: str, typed: str) -> _Cell:
    text = shown_text(typed)
    hidden = [] if text == typed else links_in(typed, bool)
    return _Cell(heading, csv_cells.from_text(text), hidden[0].url if hidden else "")


@dataclass
class _RowReader:
    """It takes each cell out of `cells` as it finds its place."""

    entry: Entry
    cells: defaultdict[str | None, list[_Cell]]
    dates: DateReader
    kept: list[_Cell] = field(default_factory=list)

    def read(self) -> Entry:
        entry, today = self.entry, self.dates.now.date()
        whole_row = [each.text for those in self.cells.values() for each in those]
        entry.url = self._url()
        entry.company, entry.title = self._line("company"), self._line("title")
        if not entry.is_usable or _is_a_divider(entry.company or entry.title, len(whole_row)):
            text = clean_line(" | ".join(whole_row))[:_LONGEST_LINE]
            problem = _("It names no company and no job: %(text)s", text=text)
            return Entry(entry.sheet, entry.row, problems=[problem])
        entry.location = self._line("location")
        is_our_export = bool(status := self._line("status"))
        entry.is_closed = words.says(status, "closed")
        self._read_stage_and_dates()
        if entry.stage in APPLICATIONS:
            entry.resume = self._line("resume")
        for cell in self.cells.pop("notes", []):
            text = _with_link(cell)
            entry.notes += _our_notes(text, today) if is_our_export else [Note(text)]
        rest = self.kept + [each for those in self.cells.values() for each in those]
        if lines := [": ".join(filter(None, (each.heading, _with_link(each)))) for each in rest]:
            entry.notes.insert(0, Note("\n".join(lines)))
        return entry

    def _line(self, meaning: str) -> str:
        for cell in self.cells.pop(meaning, []):
            line = clean_line(cell.text)
            if len(line) > _LONGEST_LINE or _as_url(cell.link) not in ("", self.entry.url):
                self.kept.append(cell)
            return line[:_LONGEST_LINE]
        return ""

    def _url(self) -> str:
        """That of its column, or else the link behind the title."""
        for cell in self.cells.pop("url", []):
            found = [cell.link] if cell.link else [each.url for each in links_in(cell.text, bool)]
            if found != [cell.link or cell.text] or not _as_url(found[0]):
                self.kept.append(cell)
            if found:
                return _as_url(found[0])
        return next((_as_url(each.link) for each in self.cells["title"]), "")

    def _read_stage_and_dates(self) -> None:
        entry, given = self.entry, self._given_stage()
        hints = []
        for cell in self.cells.pop("has_applied", []) + self.cells.pop("applied", []):
            said = words.stage_in(cell.text)
            if words.says(cell.text, "yes"):
                hints.append(Stage.APPLIED)
            elif said or given in (Stage.SAVED, Stage.HIDDEN):  # The day on which they mean to.
                hints += [said] if said else []
                self.kept.append(cell)
            elif not words.says(cell.text, "no"):
                entry.applied_on = self._try(cell, self.dates.past_day)
                hints += [Stage.APPLIED] * any(map(str.isdigit, cell.text))
        for cell in self.cells.pop("deadline", []):
            entry.deadline = self._try(cell, lambda it: self.dates.deadline(it, entry.applied_on))
        if self._line("deadline_state") == DeadlineState.OPEN_ENDED:
            entry.deadline = Deadline(DeadlineState.OPEN_ENDED)
        steps = self.cells.pop("step", [])
        results = [stage for cell in steps if (stage := self._step(cell, hints))]
        purpose = self._line("what")
        for cell in self.cells.pop("dates", []):
            for line in filter(None, cell.text.splitlines()):
                what = purpose if cell.heading == "next_at" else ""
                self._add_date(cell._replace(text=line), what)
        if any(words.stage_in(each.what or "") == Stage.INTERVIEW for each in entry.dates):
            hints.append(Stage.INTERVIEW)
        stages = [*results, *([given] if given else hints)]
        entry.stage = min(stages, key=PRECEDENCE.index, default=Stage.SAVED)
        crossed = [each for each in steps if words.says(each.text, "crossed")]
        if crossed and not given and entry.stage in (Stage.SAVED, Stage.APPLIED, Stage.INTERVIEW):
            text = f"{crossed[0].heading}: {crossed[0].text}"
            self._doubt(_("“%(text)s” may mean failed or not yet; write which.", text=text))

    def _given_stage(self) -> Stage | None:
        """Two columns are read as one: 서류 and 합격. What says more than the stage is kept."""
        cells = self.cells.pop("stage", [])
        text = clean_line(" ".join(each.text for each in cells))
        stage = words.stage_in(text)
        if not (stage and words.is_name_of(stage, text)):
            self.kept += cells
        if cells and not stage:
            self._doubt_stage(text)
        return stage

    def _step(self, cell: _Cell, hints: list[Stage]) -> Stage | None:
        """Its result. What it only suggests goes to `hints`."""
        when, said = words.date_beside_result(clean_line(cell.text))
        result = words.stage_after(cell.heading, said)
        if result and when:
            self._add_date(cell._replace(text=when), words.step_name(cell.heading))
        if not result and any(map(str.isdigit, cell.text)):
            self._add_date(cell, words.step_name(cell.heading))
            return None
        self.kept.append(cell)
        if stage := result or words.stage_at(cell.heading, cell.text):
            hints.append(stage)
        else:
            self._doubt_stage(f"{cell.heading}: {clean_line(cell.text)}")
        return result

    def _doubt_stage(self, text: str) -> None:
        self._doubt(_("“%(text)s” is no stage that jobcrawl knows.", text=text[:60]))

    def _add_date(self, cell: _Cell, purpose: str) -> None:
        if found := self._try(cell, lambda it: self.dates.job_date(it, self.entry.applied_on)):
            more = [each for each in (found.what or "").split() if each not in purpose.split()]
            what = " ".join((purpose, *more)).strip()
            self.entry.dates.append(replace(found, what=what[:_LONGEST_LINE] or None))

    def _try(self, cell: _Cell, read: Callable[[str], _T]) -> _T | None:
        try:
            return read(clean_line(cell.text))
        except InputError as error:
            quoted = f"{cell.heading} “{clean_line(cell.text)[:60]}”"
            if error.cause.code == "day_or_month":
                self._doubt(_("%(cell)s could be two dates; write the year first.", cell=quoted))
            else:
                self._doubt(_("%(cell)s is no date that can be used.", cell=quoted))
            self.kept.append(cell)
            return None

    def _doubt(self, problem: str) -> None:
        self.entry.problems.append(_("%(problem)s It is kept as a note.", problem=problem))


def _is_a_divider(name: str, filled_cells: int) -> bool:
    """A line of totals, or one such as 2026 상반기 that stands alone."""
    return words.says(name, "totals") or (filled_cells == 1 and bool(_DIVIDER.match(name)))


def _as_url(link: str) -> str:
    url = link and clean_url(link if "://" in link else f"https://{link}")
    return url if url and len(url) <= _LONGEST_URL else ""


def _with_link(cell: _Cell) -> str:
    return f"{cell.text} {cell.link}".strip()


def _our_notes(text: str, today: date) -> list[Note]:
    """Our export begins each note with its day."""
    undated, *rest = _DATED_NOTE.split(text)
    notes = [Note(undated.strip())]
    for day, note in zip(rest[::2], rest[1::2], strict=True):
        try:
            is_a_day = date.fromisoformat(day) <= today
        except ValueError:
            is_a_day = False
        if is_a_day:
            notes.append(Note(note.strip(), date.fromisoformat(day)))
        else:
            notes[-1] = notes[-1]._replace(text=f"{notes[-1].text}\n{day} {note}".strip())
    return [each for each in notes if each.text]
