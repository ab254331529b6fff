"""Judges a tracker's news against the truth. It knows none of the code.

Whether news is true, and how late, is settled by the true history alone. What the site showed
only sorts untrue news by its cause, and says when silence was an error.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from benchmarks.simulation.history import FIELDS, Job, News, Visit
from benchmarks.simulation.verdict import FalseClosure, Kind, Right, Untrue, Verdict, Wrong

_ABSENCES_THAT_MISLEAD = 2
_REPOST_DAYS = 14
_LIKENESS = ("title", "location", "body")


@dataclass
class _File:
    """All that is known of one id of a site."""

    job: Job
    turned_on: date
    """The first morning on which it was live, or over, as it is now."""
    untold_edits: dict[str, date] = field(default_factory=dict)
    told: dict[str, object] = field(default_factory=dict)
    shown: dict[str, object] = field(default_factory=dict)
    readable_on: date | None = None
    deadline_read_on: date | None = None
    absences: int = 0
    announced: bool = False
    told_open: bool = False
    told_closed_on: date | None = None
    posting_id: int | None = None
    is_missed: bool = False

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
        self._by_first_id: dict[int, list[_File]] = defaultdict(list)
        self._live: set[int] = set()
        self._told_open: set[int] = set()
        self._listed_today: set[int] = set()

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
            if file.told_open and (missed := names & file.untold_edits.keys()):
                self._find(Wrong.MISSED_CHANGE, job_id, ", ".join(sorted(missed)))
        if visit.is_last_of_day:
            self._find_silence()

    def _learn_truth(self) -> None:
        today, was_live = self._visit.today, self._live
        self._live = {job.id for job in self._visit.jobs if not job.has_expired(today)}
        for job in self._visit.jobs:
            if (file := self._files.get(job.id)) is None:
                file = self._files[job.id] = _File(job, today)
                self._by_first_id[job.first_id].append(file)
            if job is file.job:
                continue
            for name in FIELDS:
                if getattr(job, name) != getattr(file.job, name):
                    file.untold_edits.setdefault(name, today)
            file.job = job
        for job_id in was_live ^ self._live:
            file = self._files[job_id]
            file.turned_on = today
            if job_id in was_live and not file.announced:
                self._find(Untrue.NEVER_ANNOUNCED, job_id)
            elif job_id in self._live and file.told_open:
                self._find(Untrue.ABSENCE_NEVER_TOLD, job_id)

    def _learn_showing(self) -> dict[int, set[str]]:
        """Returns the fields of each announced posting that visibly differ from last time."""
        differing = {}
        self._listed_today.update(self._visit.showing.rows)
        for job_id, row in self._visit.showing.rows.items():
            file = self._files[job_id]
            if file.told_open and file.untold_edits:
                differing[job_id] = {n for n in row if file.shown.get(n, row[n]) != row[n]}
            if row:
                file.shown |= row
                file.readable_on = self._visit.today
            if "deadline" in row:
                file.deadline_read_on = self._visit.today
            file.absences = 0
        return differing

    def _count_absences(self) -> None:
        showing = self._visit.showing
        if showing.looks_whole:
            for job_id in self._told_open - showing.rows.keys():
                self._files[job_id].absences += 1

    def _hear_discovered(self, file: _File, news: News) -> None:
        earlier = self._earlier_ids(file)
        if file.announced:
            self._find(Wrong.REPEAT, news.job_id, "new for the second time")
        elif earlier and self._is_plain_repost(file, earlier):
            self._find(Wrong.REPEAT, news.job_id, f"a re-post of {earlier[-1].job.id}")
        elif earlier:
            self._find(Untrue.REPOST_IN_DOUBT, news.job_id)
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
            self._told_open.discard(same[0].job.id)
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
            return
        edited_on = min(file.untold_edits.get(name, self._visit.today) for name in news.fields)
        if self._judge_fields(file, news):
            self._verdict.add(Right.CHANGE, (self._visit.today - edited_on).days)

    def _hear_closed(self, file: _File, news: News) -> None:
        if not file.told_open:
            self._find(Wrong.REPEAT, news.job_id, "closed while not open")
        elif news.job_id in self._live:
            self._find(self._cause_of_false_closure(file), news.job_id)
        else:
            self._verdict.add(Right.CLOSURE, (self._visit.today - file.turned_on).days)
        self._judge_fields(file, news)
        if news.job_id not in self._live and any(
            getattr(file.job, name) != told for name, told in file.told.items()
        ):
            self._find(Untrue.EDIT_NEVER_TOLD, news.job_id)
        file.told_open = file.is_missed = False
        self._told_open.discard(news.job_id)
        file.told_closed_on = self._visit.today

    def _cause_of_false_closure(self, file: _File) -> FalseClosure:
        answering = self._visit.showing.answering
        if file.seems_expired(self._visit.today):
            return FalseClosure.EXTENDED_UNSEEN
        if file.absences < _ABSENCES_THAT_MISLEAD:
            return FalseClosure.NO_CAUSE
        if answering is None:
            return FalseClosure.NO_ADDRESS
        if file.job.id in answering:
            return FalseClosure.ADDRESS_ANSWERED
        return FalseClosure.ADDRESS_FAILED

    def _judge_opening(self, file: _File, right: Right) -> None:
        if file.job.id in self._live:
            self._verdict.add(right, (self._visit.today - file.turned_on).days)
        elif file.job.id in self._visit.showing.rows and not file.seems_expired(self._visit.today):
            self._find(Untrue.EXPIRED_UNSEEN, file.job.id)
        else:
            self._find(Wrong.FALSE_OPENING, file.job.id, "it is over")

    def _judge_fields(self, file: _File, news: News) -> bool:
        if untrue := set(news.fields) - file.untold_edits.keys():
            self._find(Wrong.FALSE_CHANGE, news.job_id, ", ".join(sorted(untrue)))
        for name in set(news.fields) - untrue:
            del file.untold_edits[name]
            file.told[name] = getattr(file.job, name)
        return not untrue

    def _open(self, file: _File, news: News) -> None:
        file.announced = file.told_open = True
        self._told_open.add(news.job_id)
        file.told = {name: getattr(file.job, name) for name in FIELDS}
        file.is_missed = False
        file.posting_id = news.posting_id

    def _earlier_ids(self, file: _File) -> list[_File]:
        same_job = self._by_first_id[file.job.first_id]
        return [old for old in same_job if old.announced and old is not file]

    def _is_plain_repost(self, file: _File, earlier: list[_File]) -> bool:
        """The new id shows its body, and matches exactly one old id that is known to have gone."""
        showing, today = self._visit.showing, self._visit.today

        def has_gone(old: _File) -> bool:
            if old.told_open:
                return showing.looks_whole or old.seems_expired(today)
            return (today - (old.told_closed_on or today)).days < _REPOST_DAYS

        matches = [
            old
            for old in earlier
            if has_gone(old) and all(old.shown.get(n) == getattr(file.job, n) for n in _LIKENESS)
        ]
        return len(matches) == 1 and file.job.id in showing.with_body

    def _find_silence(self) -> None:
        """A posting that was shown today as open, or as expired, must have been told as that."""
        today = self._visit.today
        listed, self._listed_today = self._listed_today, set()
        for job_id in sorted(listed):
            file = self._files[job_id]
            if (
                file.readable_on != today
                or file.is_missed
                or file.told_open == (job_id in self._live)
            ):
                continue
            if file.told_open:
                file.is_missed = file.seems_expired(today) and file.deadline_read_on == today
            else:
                file.is_missed = not file.seems_expired(today)
            if file.is_missed:
                self._find(Wrong.MISSED_CLOSURE if file.told_open else Wrong.MISSED_OPENING, job_id)

    def _find(self, kind: Kind, job_id: int, remark: str = "") -> None:
        self._verdict.counts[kind] += 1
        case = f"board {self._board}, {self._visit.today}, id {job_id} {remark}"
        self._verdict.cases.append((kind, case.strip()))
