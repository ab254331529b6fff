"""Judges a tracker's news against the truth. It knows the promises, and none of the code.

Whether news is true is settled by the true history alone. What the site showed settles only
when news is due, and whether untrue news could have been avoided.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from benchmarks.simulation.history import FIELDS, Job, News, Visit
from benchmarks.simulation.verdict import Excused, Right, Verdict, Wrong

_ABSENCES_TO_CLOSE = 2
_MANY = 10
_REPOST_DAYS = 14
_LIKENESS = ("title", "location", "body")


@dataclass
class _File:
    """All that is known of one id of a site."""

    job: Job
    last_live_on: date
    untold_edits: set[str] = field(default_factory=set)
    shown: dict[str, object] = field(default_factory=dict)
    readable_on: date | None = None
    outdated_body: object = None
    absences: int = 0
    announced: bool = False
    told_open: bool = False
    told_closed_on: date | None = None
    posting_id: int | None = None
    overdue: bool = False

    def seems_expired(self, today: date) -> bool:
        deadline = self.shown.get("deadline")
        return isinstance(deadline, date) and deadline < today


def judge(board: str, visits: Iterable[Visit], verdict: Verdict) -> None:
    judgement = _Judgement(board, verdict)
    for visit in visits:
        judgement.hear(visit)


class _Judgement:
    def __init__(self, board: str, verdict: Verdict) -> None:
        self._board = board
        self._verdict = verdict
        self._files: dict[int, _File] = {}
        self._live: set[int] = set()
        self._days_held = 0

    def hear(self, visit: Visit) -> None:
        self._visit = visit
        self._learn_truth()
        edits_due = self._learn_showing()
        self._count_absences()
        for news in visit.news:
            if file := self._files.get(news.job_id):
                getattr(self, f"_hear_{news.type}")(file, news)
            else:
                self._find(Wrong.FALSE_OPENING, news.job_id, "no such posting")
        for job_id, names in edits_due.items():
            file = self._files[job_id]
            if file.told_open and (missed := names & file.untold_edits):
                self._find(Wrong.MISSED_CHANGE, job_id, ", ".join(sorted(missed)))
        if visit.is_last_of_day:
            self._find_overdue()

    def _learn_truth(self) -> None:
        today, was_live = self._visit.today, self._live
        self._live = {job.id for job in self._visit.jobs if not job.has_expired(today)}
        for job in self._visit.jobs:
            file = self._files.setdefault(job.id, _File(job, today))
            edited = {name for name in FIELDS if getattr(job, name) != getattr(file.job, name)}
            file.untold_edits |= edited
            file.job = job
            if job.id in self._live:
                file.last_live_on = today
        for job_id in was_live - self._live:
            if not self._files[job_id].shown:
                self._find(Excused.NEVER_SHOWN, job_id)

    def _learn_showing(self) -> dict[int, set[str]]:
        """Returns the fields of each announced posting that visibly differ from last time."""
        differing = {}
        for job_id, row in self._visit.showing.rows.items():
            file = self._files[job_id]
            if file.told_open:
                differing[job_id] = {n for n in row if file.shown.get(n, row[n]) != row[n]}
            if row:
                file.shown |= row
                file.readable_on = self._visit.today
            file.absences = 0
            is_stale = file.shown.get("body", file.job.body) not in (
                file.job.body,
                file.outdated_body,
            )
            if row and is_stale and job_id in self._visit.showing.with_body:
                file.outdated_body = file.shown["body"]
                self._find(Excused.EDIT_NOT_ON_LIST, job_id)
        return differing

    def _count_absences(self) -> None:
        """An absence counts in a whole list, unless so many are new that doubt is called for."""
        showing, today = self._visit.showing, self._visit.today
        if not showing.looks_whole:
            return
        believed = [file for file in self._files.values() if file.told_open]
        absent = [file for file in believed if file.job.id not in showing.rows]
        sudden = sum(not file.absences and not file.seems_expired(today) for file in absent)
        doubtful = (sudden and not showing.rows) or (sudden >= _MANY and sudden > len(believed) / 2)
        if doubtful and self._days_held < (2 if sudden < _MANY else 7):
            self._days_held += 1
            return
        self._days_held = 0
        for file in absent:
            file.absences += 1

    def _hear_discovered(self, file: _File, news: News) -> None:
        earlier = self._earlier_ids(file)
        if file.announced:
            self._find(Wrong.REPEAT, news.job_id, "new for the second time")
        elif earlier and self._is_plain_repost(file, earlier):
            self._find(Wrong.REPEAT, news.job_id, f"a re-post of {earlier[-1].job.id}")
        elif earlier:
            self._find(Excused.REPOST_IN_DOUBT, news.job_id)
        else:
            self._judge_opening(file, Right.NEW)
        file.untold_edits.clear()
        self._open(file, news)

    def _hear_reposted(self, file: _File, news: News) -> None:
        same = [old for old in self._earlier_ids(file) if old.posting_id == news.posting_id]
        if file.announced or not same:
            self._find(Wrong.FALSE_OPENING, news.job_id, "not a re-post of that posting")
        else:
            self._judge_opening(file, Right.REPOST)
            same[0].announced = same[0].told_open = False
        file.untold_edits.clear()
        self._open(file, news)

    def _hear_reopened(self, file: _File, news: News) -> None:
        if file.told_open:
            self._find(Wrong.REPEAT, news.job_id, "reopened while open")
        else:
            self._judge_opening(file, Right.RETURN)
        self._judge_fields(file, news)
        self._open(file, news)

    def _hear_changed(self, file: _File, news: News) -> None:
        if not news.fields:
            self._find(Wrong.FALSE_CHANGE, news.job_id, "no field")
        elif self._judge_fields(file, news):
            self._verdict.counts[Right.CHANGE] += 1

    def _hear_closed(self, file: _File, news: News) -> None:
        today = self._visit.today
        if not file.told_open:
            self._find(Wrong.REPEAT, news.job_id, "closed while not open")
        elif news.job_id not in self._live:
            self._verdict.counts[Right.CLOSURE] += 1
            self._verdict.closure_delays.append((today - file.last_live_on).days - 1)
        elif file.absences >= _ABSENCES_TO_CLOSE:
            self._find(Excused.HIDDEN_TOO_LONG, news.job_id)
        elif file.seems_expired(today):
            self._find(Excused.EXTENDED_UNSEEN, news.job_id)
        else:
            self._find(Wrong.FALSE_CLOSURE, news.job_id)
        self._judge_fields(file, news)
        file.told_open = file.overdue = False
        file.told_closed_on = today

    def _judge_opening(self, file: _File, right: Right) -> None:
        if file.job.id in self._live:
            self._verdict.counts[right] += 1
        elif file.job.id in self._visit.showing.rows and not file.seems_expired(self._visit.today):
            self._find(Excused.EXPIRED_UNSEEN, file.job.id)
        else:
            self._find(Wrong.FALSE_OPENING, file.job.id, "it is over")

    def _judge_fields(self, file: _File, news: News) -> bool:
        if untrue := set(news.fields) - file.untold_edits:
            self._find(Wrong.FALSE_CHANGE, news.job_id, ", ".join(sorted(untrue)))
        file.untold_edits -= set(news.fields)
        return not untrue

    def _open(self, file: _File, news: News) -> None:
        file.announced = file.told_open = True
        file.overdue = False
        file.posting_id = news.posting_id

    def _earlier_ids(self, file: _File) -> list[_File]:
        return [
            old
            for old in self._files.values()
            if old.announced and old.job.first_id == file.job.first_id and old is not file
        ]

    def _is_plain_repost(self, file: _File, earlier: list[_File]) -> bool:
        """The new id shows its body, and matches exactly one old id that is known to have gone."""
        showing, today = self._visit.showing, self._visit.today

        def has_gone(old: _File) -> bool:
            if old.told_open:
                return showing.looks_whole or old.absences > 0 or old.seems_expired(today)
            return (today - (old.told_closed_on or today)).days <= _REPOST_DAYS

        matches = [
            old
            for old in earlier
            if has_gone(old) and all(old.shown.get(n) == getattr(file.job, n) for n in _LIKENESS)
        ]
        return len(matches) == 1 and file.job.id in showing.with_body

    def _find_overdue(self) -> None:
        today = self._visit.today
        for job_id, file in self._files.items():
            if file.overdue or file.told_open == (job_id in self._live):
                continue
            if file.told_open:
                file.overdue = file.absences >= _ABSENCES_TO_CLOSE or file.seems_expired(today)
            else:
                file.overdue = file.readable_on == today and not file.seems_expired(today)
            if file.overdue:
                self._find(Wrong.LATE_CLOSURE if file.told_open else Wrong.LATE_OPENING, job_id)

    def _find(self, kind: Wrong | Excused, job_id: int, remark: str = "") -> None:
        self._verdict.counts[kind] += 1
        case = f"board {self._board}, {self._visit.today}, id {job_id} {remark}"
        self._verdict.cases.append((kind, case.strip()))
