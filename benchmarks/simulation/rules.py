"""jobcrawl's own rules for postings, with a model in the place of the crawl and the store.

It sends no request and no digest, and so plays a year many times faster than the whole product.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import Any

from benchmarks.simulation import replies
from benchmarks.simulation.faults import BoardDay, Fault
from benchmarks.simulation.history import Job, News
from benchmarks.simulation.scenario import SEOUL, Board, Scenario, Told
from jobcrawl import platforms
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.crawl.details import DetailNeed, KnownPosting, detail_need
from jobcrawl.domain.crawl.failures import FailureKind
from jobcrawl.domain.crawl.liveness import Answers
from jobcrawl.domain.facts.deadline import DeadlineState
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.domain.postings.posting import ClosedReason, JobPosting
from jobcrawl.domain.postings.reconciliation import Listing, doubts, extended, reconcile
from jobcrawl.domain.sources.runs import priority_of
from jobcrawl.domain.sources.source import JobSource

_FORGOTTEN_AFTER = timedelta(days=45)  # Longer than a posting of the simulation stays away.
_posting_ids = count(1)


def track(scenario: Scenario, rounds: Iterator[datetime]) -> Told:
    told: dict[tuple[str, datetime], list[News]] = defaultdict(list)
    sources = [_Source(board) for board in scenario.boards.values()]
    today = None
    for now in rounds:
        if is_first_round := now.date() != today:
            today, blocked = now.date(), set()
            waiting = sorted(sources, key=lambda each: priority_of(each.source))
        paused, put_off = set(blocked), []
        for each in list(waiting):
            day = each.board.days[today]
            if each.host in paused:
                put_off.append(each)
                continue
            each.tried_at[today] = now
            if failure := replies.failure(day, len(day.pages()), is_first_round=is_first_round):
                is_block = Fault.BLOCK_PAGE in day.faults
                kind = FailureKind.BLOCKED if is_block else FailureKind.TRANSIENT
                each.source.record_failure(today, kind, "")
                blocked |= {each.host} if is_block else set()
                if is_block or failure.status == 429:
                    paused.add(each.host)
                else:
                    visit = _Visit(scenario, each, day, now)
                    told[each.board.name, now] += each.extend(visit.ask(is_ailing=True))
                    paused |= {each.host} if visit.was_throttled else set()
            else:
                waiting.remove(each)
                visit = _Visit(scenario, each, day, now)
                told[each.board.name, now] += each.integrate(visit.listing(), now)
                paused |= {each.host} if visit.was_throttled else set()
        for each in sources:
            told[each.board.name, now] += each.sweep(now, is_put_off=each in put_off)
    return told


class _Source:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.host = board.platform  # The Workday boards are all on one cluster.
        self.capabilities = platforms.get(board.platform).capabilities
        kind = self.capabilities.source_type
        self.source = JobSource(id=0, platform=board.platform, source_type=kind, label=board.name)
        self.postings: dict[str, JobPosting] = {}
        self.open: list[JobPosting] = []
        self.tried_at: dict[date, datetime] = {}

    def integrate(self, listing: Listing, now: datetime) -> Iterator[News]:
        yield from self.extend(listing.answers)
        self.source.open_postings = len(self.open)
        result = reconcile(self.source, listing, list(self._in_question(listing)), now)
        self.source.record_collection(now.date(), now, listing.coverage, None, has_unsettled=False)
        for decision in result.decisions:
            posting = decision.posting
            posting.id = posting.id or next(_posting_ids)
            if decision.event:
                yield _news(decision.event, posting, decision.fields)
        touched = (decision.posting for decision in result.decisions)
        kept = (
            each
            for each in (*self.postings.values(), *touched)
            if now - max(each.last_seen_at, each.closed_at or now) < _FORGOTTEN_AFTER
        )
        self.postings = {each.source_job_id: each for each in kept}
        self.open = [each for each in self.postings.values() if each.is_open()]

    def extend(self, answers: Answers) -> Iterator[News]:
        for job_id, deadline_at in answers.deadlines.items():
            if extended(self.postings[job_id], deadline_at):
                yield _news("changed", self.postings[job_id], ["deadline"])

    def sweep(self, now: datetime, *, is_put_off: bool) -> Iterator[News]:
        for posting in self.open:
            if (due := posting.content.deadline_at) and due < now:
                is_in_sight = self.source.has_in_sight(posting.last_seen_at) and not is_put_off
                days = sum(at > due and day < now.date() for day, at in self.tried_at.items())
                if posting.close_by_deadline(now, is_in_sight=is_in_sight, run_days_since=days):
                    yield _news("closed", posting, [])
        self.open = [each for each in self.open if each.is_open()]

    def _in_question(self, listing: Listing) -> Iterator[JobPosting]:
        bodies = {reading.body_hash for reading in listing.readings.values()}
        of_note = {*listing.readings, *listing.unread_ids}
        for job_id, posting in self.postings.items():
            is_open = posting.closed_at is None
            if job_id not in listing.seen_ids:
                if is_open or posting.content.body_hash in bodies:
                    yield posting
            elif not is_open or posting.deadline_unread or job_id in of_note:
                yield posting
            else:
                posting.mark_found(listing.seen_at)


class _Visit:
    """What a crawl would read of a board."""

    def __init__(self, scenario: Scenario, source: _Source, day: BoardDay, now: datetime) -> None:
        self._scenario, self._source, self._day, self._now = scenario, source, day, now
        self._is_refused = self.was_throttled = False
        self._showing = day.showing(set())

    def listing(self) -> Listing:
        self._scenario.note_list(self._source.board.name)
        rows, readings, unread, in_turn = self._showing.rows, {}, set(), []
        for job in (each for each in self._day.jobs if each.id in rows):
            row, known = rows[job.id], self._known(str(job.id))
            is_garbled = "deadline" not in row and self._day.platform != "workday"
            if not row or (is_garbled and known and known.deadline_at):
                unread.add(str(job.id))
            if not row:
                continue
            digest = str(hash((*row.items(), job.location)))
            need = detail_need(
                self._source.capabilities, known, digest, self._now, is_stamped=False
            )
            is_as_stored = known is not None and known.row_digest == digest
            if need is DetailNeed.IN_TURN:
                in_turn.append((job, digest))
            elif need and (detailed := self._detail(job, digest)):
                readings[str(job.id)] = detailed
            elif not is_as_stored or need is DetailNeed.DEADLINE_DUE:
                readings[str(job.id)] = self._content(job, row, None if need else digest)
        answers = self.ask()
        readings |= {
            str(job.id): it for job, digest in in_turn if (it := self._detail(job, digest))
        }
        return Listing(
            run_date=self._now.date(),
            seen_at=self._now,
            coverage=Coverage.COMPLETE if self._showing.looks_whole else Coverage.TRUNCATED,
            seen_ids=set(map(str, rows)),
            readings=readings,
            answers=answers,
            unread_ids=unread,
        )

    def _known(self, job_id: str) -> KnownPosting | None:
        posting = self._source.postings.get(job_id)
        if posting is None or posting.closed_reason == ClosedReason.NOT_FOUND_TWICE:
            return None
        it = posting.content
        stored = it.row_digest, it.deadline_at, False, it.detail_read_at, it.detail_fields
        return KnownPosting(*stored, is_open=posting.is_open())

    def ask(self, *, is_ailing: bool = False) -> Answers:
        answers, day, now = Answers(), self._day, self._now
        is_complete = self._showing.looks_whole and not is_ailing
        in_doubt = (
            each
            for each in self._source.open
            if (is_ailing or int(each.source_job_id) not in self._showing.rows)
            and (each.has_counted_miss() or each.content.deadline.has_passed(now))
        )
        for doubted in doubts(self._source.source, in_doubt, now):
            job_id, is_due = doubted.source_job_id, doubted.is_due
            if not doubted.is_in_danger(now, is_complete=is_complete, shows_deadline=True):
                continue
            if not is_due or self._is_refused:
                (answers.unanswered_ids if is_due else answers.unasked_ids).add(job_id)
                continue
            reply = replies.one_posting(day, self._source.board.name, int(job_id))
            status = reply.status
            self._is_refused = status in (403, 429)
            self.was_throttled |= status == 429
            if status not in (200, 404) or reply is replies.LANDING_PAGE:
                answers.unanswered_ids.add(job_id)
                if is_ailing:
                    break
            elif status == 200:
                served = (*day.declared(), *day.addressable())
                job = next(each for each in served if each.id == int(job_id))
                due = None if day.strikes(Fault.GARBLED_DEADLINE, job) else _end_of(job.deadline)
                if not (due and due < now):
                    answers.confirmed_ids.add(job_id)
                    answers.deadlines |= {job_id: due} if due else {}
        return answers

    def _detail(self, job: Job, digest: str) -> PostingContent | None:
        self._scenario.note_detail(job.id)
        self._is_refused = Fault.DETAILS_REFUSED in self._day.faults
        self.was_throttled |= self._day.throttles_details()
        if not self._day.gives_detail(job):
            return None
        content = self._content(job, self._day.readable(job, {job.id}), digest)
        content.body_hash = content.body_hash or ""
        content.detail_read_at, content.detail_fields = self._now, ["body"]
        if self._day.platform == "workday":
            content.detail_fields += ["location", *(["deadline"] if job.deadline else [])]
            if self._day.strikes(Fault.GARBLED_DEADLINE, job):
                content.deadline_state = DeadlineState.UNPARSED
        return content

    def _content(self, job: Job, row: dict[str, Any], digest: str | None) -> PostingContent:
        due: date | None = row.get("deadline")
        is_garbled = "deadline" not in row and self._day.platform != "workday"
        undated = DeadlineState.UNPARSED if is_garbled else DeadlineState.NOT_PROVIDED
        return PostingContent(
            title=job.title,
            company=job.copy_of[0] if job.copy_of else "",
            location="; ".join(row["location"]) if "location" in row else None,
            tags_hash=str(row["tags"]) if "tags" in row else None,
            body_hash=row.get("body"),
            deadline_state=DeadlineState.DATED if due else undated,
            deadline_at=_end_of(due),
            row_digest=digest,
        )


def _end_of(day: date | None) -> datetime | None:
    return day and datetime.combine(day, time(23, 59, 59), SEOUL)


def _news(kind: str, posting: JobPosting, fields: list[str]) -> News:
    return News(kind, int(posting.source_job_id), tuple(fields), posting.id)
