"""What an import will do. It is settled before anything is stored, so the preview is the same."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from functools import partial
from itertools import count

from jobcrawl.app.applications.rules.marks import JobDate, Marks
from jobcrawl.app.spreadsheets.rules import matching
from jobcrawl.app.spreadsheets.rules.additions import Step, additions
from jobcrawl.app.spreadsheets.rules.entries import Entry, Note
from jobcrawl.app.spreadsheets.rules.matching import Candidate, Clues
from jobcrawl.domain.facts.deadline import Deadline, DeadlineState
from jobcrawl.domain.names.dedup import dedup_key, stem_key
from jobcrawl.domain.postings.content import PostingContent


class Status(StrEnum):
    ADDED = "added"
    """As a job added by hand."""
    JOINED = "joined"
    """To a job that was there."""
    UNCHANGED = "unchanged"
    REFUSED = "refused"


@dataclass
class Outcome:
    entry: Entry
    status: Status = Status.REFUSED
    job_id: int | None = None
    added_as: str | None = None
    """The title of the job that it adds."""


@dataclass
class Plan:
    """A job that is yet to be added has a negative id, which is its posting's too."""

    candidates: list[Candidate]
    marks: dict[int, Marks]
    """By job id, as they will be."""
    now: datetime
    postings: dict[int, PostingContent] = field(default_factory=dict)
    apart: set[tuple[int, int]] = field(default_factory=set)
    deadlines: dict[int, Deadline] = field(default_factory=dict)
    """For postings that were added by hand with none."""
    companies: dict[int, str] = field(default_factory=dict)
    """Likewise."""
    rows: defaultdict[int, list[Entry]] = field(default_factory=lambda: defaultdict(list))
    """By job id."""
    _date_ids: "count[int]" = field(default_factory=lambda: count(-1, -1))

    def place(self, rows: Sequence[Clues]) -> list[Outcome]:
        """The latest application chooses first, so that an earlier one never ends its job."""
        outcomes = [Outcome(each.entry) for each in rows]
        nameless = {each.entry.title for each in rows if not each.entry.company}
        for at in sorted(range(len(rows)), key=lambda at: _day(rows[at].entry), reverse=True):
            if rows[at].entry.is_usable:
                outcomes[at] = self._place(rows[at], nameless)
        return outcomes

    def _place(self, clues: Clues, nameless: set[str]) -> Outcome:
        """`nameless` are the titles that some row still has with no company."""
        entry = clues.entry
        job_id = clues.job_among(self.candidates, partial(self._likeness, clues))
        named = None if job_id or entry.title in nameless else self._give_company(clues)
        job_id = job_id or named
        if is_new := job_id is None:
            job_id = self._add(clues)
        assert job_id
        if clues.has_other_address_than(job_id, self.candidates):
            entry.notes.insert(0, Note(entry.url))
        undated = set(clues.lacking_its_deadline(job_id, self.candidates)) - self.deadlines.keys()
        if entry.deadline:
            self.deadlines |= dict.fromkeys(undated, entry.deadline)
        steps, self.marks[job_id] = self._additions(entry, job_id)
        self.rows[job_id].append(entry)
        if is_new:
            return Outcome(entry, Status.ADDED, job_id, self.postings[job_id].title)
        status = Status.JOINED if steps or undated or named else Status.UNCHANGED
        return Outcome(entry, status, job_id)

    def _give_company(self, clues: Clues) -> int | None:
        """To the job that has all else that the row says, and return its id."""
        for each in clues.lacking_its_company(self.candidates):
            if each.job_id not in self.rows and not self._additions(clues.entry, each.job_id)[0]:
                self.companies[each.id] = clues.entry.company
                return each.job_id
        return None

    def _likeness(self, clues: Clues, job_id: int) -> int:
        entry = clues.entry
        if not all(matching.may_be_one_application(entry, it) for it in self.rows.get(job_id, ())):
            return 0
        steps, _ = self._additions(entry, job_id)
        is_news = bool(steps) or clues.has_other_deadline_than(job_id, self.candidates)
        return matching.likeness(entry, self.marks[job_id], is_news=is_news)

    def _additions(self, entry: Entry, job_id: int) -> tuple[list[Step], Marks]:
        listed = dates_in([*self.rows.get(job_id, ()), entry])
        return additions(entry, self.marks[job_id], listed, self.now, self._date_ids.__next__)

    def _add(self, clues: Clues) -> int:
        entry, number = clues.entry, -len(self.postings) - 1
        due = entry.deadline or Deadline(DeadlineState.NOT_PROVIDED)
        self.postings[number] = new = PostingContent(
            title=clues.title_by_hand(self.candidates, self.now.date()),
            company=entry.company or None,
            url=entry.url or None,
            location=entry.location or None,
            deadline_state=due.state,
            deadline_at=due.at,
            deadline_day_only=due.day_only,
            marked_closed=matching.is_over(entry, self.now),
        )
        self.apart |= {(number, other) for other in clues.namesakes(self.candidates)}
        self.marks[number] = Marks(number)
        self.candidates.append(
            Candidate(
                id=number,
                job_id=number,
                manual=True,
                source_job_id="",
                company=new.company,
                title=new.title,
                url=new.url,
                location=new.location,
                dedup_key=dedup_key(new.company, new.title),
                stem_key=stem_key(new.company, new.title),
                published_at=None,
                first_seen_at=self.now,
                closed_at=None,
                deadline_at=new.deadline_at,
                is_marked=True,
            )
        )
        return number


def dates_in(entries: Sequence[Entry]) -> list[JobDate]:
    return [each for entry in entries for each in entry.dates]


def _day(entry: Entry) -> date:
    """With no day, one that is over counts as the earliest, and any other as the latest."""
    return entry.applied_on or (date.min if entry.stage in matching.OVER else date.max)
