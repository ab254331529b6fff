"""The life of a posting."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Self

from jobcrawl.domain.crawl.liveness import Answers
from jobcrawl.domain.facts.deadline import Deadline, DeadlineState
from jobcrawl.domain.facts.derivation import Facts
from jobcrawl.domain.names.dedup import LinkKeys, derive_link_keys
from jobcrawl.domain.postings.content import (
    PostingContent,
    carry_over,
    merge,
    with_carried,
    without_deadline,
)
from jobcrawl.domain.postings.dates import believed

MISSES_TO_CLOSE = 2
STALE_AFTER = timedelta(days=30)
REPOST_WINDOW = timedelta(days=14)

# Patience is counted in readings and not in days, since a laptop sleeps.
_UNANSWERED_ASKINGS = 3
_DAILY_ASKINGS = 7
"""After so many that show it open, a posting has left a board's search, and one on an employer's
site is asked for weekly."""
_WEEK = timedelta(days=7)
_UNCONFIRMED_RUN_DAYS = 3


class Status(StrEnum):
    OPEN = "open"
    CLOSED = "closed"


class ClosedReason(StrEnum):
    NOT_FOUND_TWICE = "not_found_twice"
    DEADLINE_PASSED = "deadline_passed"
    SOURCE_CLOSED = "source_closed"


@dataclass(slots=True, kw_only=True, eq=False)
class JobPosting:
    source_id: int
    source_job_id: str
    content: PostingContent
    first_seen_at: datetime
    last_seen_at: datetime
    facts: Facts = field(default_factory=Facts)
    id: int | None = None
    status: str = Status.OPEN
    closed_reason: str | None = None
    closed_at: datetime | None = None
    reopened_at: datetime | None = None
    miss_count: int = 0
    first_missed_on: date | None = None
    last_missed_on: date | None = None
    asked_on: date | None = None
    open_answers: int = 0
    unanswered: int = 0
    """These three are of its present absence, and the last counts askings in a row."""
    deadline_unread: bool = False
    """The last try, in its row or at its own address, could not show that its deadline stands."""
    stale: bool = False
    manual: bool = False
    removed_source_id: int | None = None
    """It was that source's, and is kept as if added by hand because its job is marked."""
    kept_in_view: bool = False
    """An ended stand-in told of it, and its employer has not. It ends by the calendar."""
    job_id: int | None = None
    rank_in_job: int = 0
    representative_id: int | None = None
    link_reason: str | None = None

    @classmethod
    def discover(
        cls, source_id: int, source_job_id: str, content: PostingContent, seen_at: datetime
    ) -> Self:
        return cls(
            source_id=source_id,
            source_job_id=source_job_id,
            content=content,
            first_seen_at=seen_at,
            last_seen_at=seen_at,
        )

    @property
    def due(self) -> Deadline:
        """As people read it: where the site gives no date, the description's will do."""
        at, day_only = self.facts.body_deadline_at, self.facts.body_deadline_day_only
        if self.content.deadline_at or not at:
            return self.content.deadline
        return Deadline(DeadlineState.DATED, at, bool(day_only))

    def is_open(self) -> bool:
        return self.status == Status.OPEN

    def lacks_first_detail(self) -> bool:
        """Only its list row is known so far: its detail was put off, or has always failed."""
        content = self.content
        signs = content.row_digest, content.detail_read_at, content.body_hash
        return not self.manual and all(each is None for each in signs)

    def is_by_hand(self) -> bool:
        """One person typed it, so it must change nothing of what the sites list for all."""
        return self.manual and self.removed_source_id is None

    def is_delta_target(self) -> bool:
        """Whether its absence from a listing means anything."""
        return self.is_open() and not self.manual and not self.content.access_restricted

    def is_permanent_posting(self) -> bool:
        return self.content.deadline_at is None

    def has_counted_miss(self) -> bool:
        return self.miss_count > 0

    def mark_found(self, seen_at: datetime) -> None:
        self.last_seen_at = seen_at
        self.miss_count = 0
        self.stale = False

    def is_unlisted(self) -> bool:
        """Missed often enough to close, and kept open for its own address's sake."""
        return self.is_open() and self.miss_count >= MISSES_TO_CLOSE

    def is_left_up(self) -> bool:
        """It closed by its deadline, and its site went on listing it."""
        is_expired = self.closed_reason == ClosedReason.DEADLINE_PASSED
        return is_expired and self.last_seen_at > (self.closed_at or self.last_seen_at)

    def has_left_search(self) -> bool:
        """On a job board: it may stay open there for good, and must still go one day."""
        return self.has_counted_miss() and self.open_answers >= _DAILY_ASKINGS

    def is_due_for_asking(self, now: datetime) -> bool:
        is_settled = (
            self.has_counted_miss() and self.open_answers >= _DAILY_ASKINGS and not self.unanswered
        )
        if not is_settled or self.content.deadline.has_passed(now):
            return True
        return self.asked_on is None or now.date() - self.asked_on >= _WEEK

    def extend_to(self, deadline_at: datetime) -> bool:
        """False unless that is later. Its row is read afresh if it is ever listed again."""
        held = self.content.deadline_at
        if not (self.is_open() and held and deadline_at - held >= timedelta(minutes=1)):
            return False
        self.content = replace(
            self.content, deadline_at=deadline_at, deadline_text=None, row_digest=None
        )
        return True

    def mark_missed(self, run_date: date, now: datetime, answers: Answers | None = None) -> bool:
        """Count an absence from a complete listing. True when that closes the posting."""
        if not self.is_delta_target() or self.last_missed_on == run_date:
            return self.close_by_deadline(now)
        if not self.has_counted_miss():
            self.first_missed_on, self.asked_on = run_date, None
            self.open_answers = self.unanswered = 0
        self.miss_count += 1
        self.last_missed_on = run_date
        answers = answers or Answers()
        is_shown_open = self.source_job_id in answers.confirmed_ids
        self.deadline_unread = is_shown_open or answers.lack(self.source_job_id)
        if self.close_by_deadline(now):
            return True
        if self.miss_count < MISSES_TO_CLOSE or self._is_kept_by(answers, run_date):
            return False
        return self._close(ClosedReason.NOT_FOUND_TWICE, now)

    def confirm_gone(self, now: datetime) -> bool:
        """The user's word stands for both misses. True when that closes the posting."""
        if not self.is_delta_target() or self.is_unlisted():
            return False
        self.miss_count, self.deadline_unread = MISSES_TO_CLOSE, False
        return self.close_by_deadline(now) or self._close(ClosedReason.NOT_FOUND_TWICE, now)

    def mark_stale(self, now: datetime, listings_since: int) -> bool:
        """For a source whose listing is never seen whole. True when the posting turns stale."""
        is_long_unseen = now - self.last_seen_at >= STALE_AFTER
        is_looked_for = listings_since >= MISSES_TO_CLOSE and not self.is_unlisted()
        has_no_other_end = self.is_permanent_posting() if self.kept_in_view else is_looked_for
        if self.stale or not (self.is_delta_target() and is_long_unseen and has_no_other_end):
            return False
        self.stale = True
        return True

    def refresh_from(self, reading: PostingContent) -> list[str]:
        """Take in a new reading, and name the tracked fields that really changed."""
        self.content, changed = merge(self.content, reading)
        self.take_publish_date(reading.published_at)
        return changed

    def take_publish_date(self, claimed: datetime | None) -> None:
        """What the site claimed at the latest sighting. It is never news."""
        held = self.content.published_at
        if (kept := believed(held, claimed, self.first_seen_at, self.last_seen_at)) != held:
            self.content = replace(self.content, published_at=kept)

    def note_legibility(self, reading: PostingContent | None, *, is_row_unread: bool) -> None:
        """For one that is listed, once it has taken in its reading, if there is one."""
        lacks_deadline = reading is not None and (
            reading.deadline_state == DeadlineState.UNPARSED
            or (reading.detail_read_at is None and self.content.has_deadline_from_detail())
        )
        self.deadline_unread = not self.manual and (is_row_unread or lacks_deadline)

    def close_if_over(self, now: datetime) -> bool:
        """Close a posting that the site marks closed or whose deadline has passed."""
        if self.content.marked_closed:
            return self._close(ClosedReason.SOURCE_CLOSED, now)
        return self.close_by_deadline(now)

    def close_by_deadline(
        self, now: datetime, *, is_in_sight: bool = True, run_days_since: int = 0
    ) -> bool:
        """A deadline that may have moved unseen is unconfirmed, and waits for a good reading.

        `run_days_since`: how many days on which its source was tried have ended since it passed.
        """
        if self.removed_source_id or self._is_open_past_deadline():
            return False
        is_read = not (self.manual or self.kept_in_view)
        is_in_doubt = is_read and (not is_in_sight or self._awaits_fresh_deadline())
        if is_in_doubt and run_days_since < _UNCONFIRMED_RUN_DAYS:
            return False
        has_passed = self.content.deadline.has_passed(now)
        return has_passed and self._close(ClosedReason.DEADLINE_PASSED, now)

    def outlasts(self, copy: Self) -> bool:
        """For an open one that nobody reads now: whether that copy's end says nothing of it."""
        shown_on = max(self.last_seen_at.date(), self.asked_on or date.min)
        ended_at, due = copy.closed_at, self.content.deadline_at
        if (
            copy.closed_reason == ClosedReason.DEADLINE_PASSED
            and ended_at
            and due
            and due > ended_at
        ):
            return True  # A board's deadline may be only that of its advert.
        return copy.last_seen_at.date() < shown_on or bool(ended_at and ended_at.date() <= shown_on)

    def close_with(self, copies: Sequence[Self], now: datetime) -> bool:
        """Nobody reads one whose source was removed, so it ends when its job's other copies do."""
        reasons = [c.closed_reason for c in copies if c.closed_reason and not self.outlasts(c)]
        if not reasons or any(copy.is_open() and not copy.stale for copy in copies):
            return False
        return self._close(ClosedReason(reasons[0]), now)

    def reopen(self, now: datetime) -> bool:
        """Reopen a posting that is listed, unless the site's mark or its deadline says no."""
        if self.is_open() or self.content.marked_closed or self.content.deadline.has_passed(now):
            return False
        self.status = Status.OPEN
        self.closed_reason = self.closed_at = None
        self.reopened_at = now
        return True

    def may_be_reposted(self, now: datetime, *, listing_is_complete: bool) -> bool:
        """For a posting closed or absent from today's listing: could a new id be it again?"""
        if self.closed_at is not None:
            # One never seen open was never news, so its re-post would not be either.
            return self.closed_at != self.first_seen_at and now - self.closed_at <= REPOST_WINDOW
        return self.is_delta_target() and (
            listing_is_complete or self.has_counted_miss() or self.content.deadline.has_passed(now)
        )

    def repost_as(self, source_job_id: str, reading: PostingContent, now: datetime) -> list[str]:
        self.source_job_id = source_job_id
        changed = self.refresh_from(reading)
        # Nothing else that was said of the old id holds for the new one.
        self.content = with_carried(self.content, reading, self.content.carried_fields or ())
        self.deadline_unread = False
        self.reopen(now)
        return changed

    def take_place_of(self, twin: "JobPosting") -> None:
        """Its employer has moved, and lists it as that posting now."""
        self.source_id, self.source_job_id = twin.source_id, twin.source_job_id
        self.content = carry_over(self.content, twin.content)
        self.first_seen_at = min(self.first_seen_at, twin.first_seen_at)
        self.deadline_unread = twin.deadline_unread
        self.mark_found(twin.last_seen_at)
        self.drop_outlived_deadline()

    def drop_outlived_deadline(self) -> None:
        """A board that gives no deadlines can show an extension only by still listing the job."""
        content = self.content
        if content.has_carried_deadline() and content.deadline.has_passed(self.last_seen_at):
            self.content = without_deadline(content)

    def compute_dedup_key(self) -> str | None:
        return self.compute_link_keys().dedup_key

    def compute_link_keys(self) -> LinkKeys:
        return derive_link_keys(self.content.company, self.content.title)

    def link_to(self, representative: "JobPosting", reason: str) -> None:
        if representative is self or not representative.is_representative():
            raise ValueError("a posting links to another posting, which is a representative")
        self.representative_id = representative.id
        self.link_reason = reason

    def mark_representative(self) -> None:
        self.representative_id = self.link_reason = None

    def is_representative(self) -> bool:
        return self.representative_id is None

    def _close(self, reason: ClosedReason, now: datetime) -> bool:
        if not self.is_open():
            return False
        self.status = Status.CLOSED
        self.closed_reason = reason
        self.closed_at = now
        self.stale = False
        return True

    def _is_kept_by(self, answers: Answers, run_date: date) -> bool:
        if self.source_job_id in answers.confirmed_ids:
            self.asked_on, self.unanswered = run_date, 0
            self.open_answers += 1
            return True
        if self.source_job_id in answers.unanswered_ids:
            self.asked_on = run_date
            self.unanswered += 1
            return self.unanswered <= _UNANSWERED_ASKINGS
        return self.source_job_id in answers.unasked_ids

    def _is_open_past_deadline(self) -> bool:
        """By the word of its own address, which then decides when it ends."""
        due = self.content.deadline_at
        is_asked_since = bool(due and self.asked_on and self.asked_on > due.date())
        return (
            self.is_unlisted() and self.deadline_unread and self.open_answers > 0 and is_asked_since
        )

    def _awaits_fresh_deadline(self) -> bool:
        if self.has_counted_miss():
            return self.deadline_unread  # A complete listing without it is a good reading too.
        if self.content.has_carried_deadline():
            return True  # See drop_outlived_deadline.
        # A deadline that only the detail gives may have moved with no sign on the list.
        read_at = self.content.detail_read_at
        is_read_since = read_at is None or self.content.deadline.has_passed(read_at)
        return self.deadline_unread or (
            self.content.has_deadline_from_detail() and not is_read_since
        )


class EventType(StrEnum):
    DISCOVERED = "discovered"
    CHANGED = "changed"
    CLOSED = "closed"
    REOPENED = "reopened"
    REPOSTED = "reposted"
    SOURCE_BROKEN = "source_broken"
    SOURCE_RECOVERED = "source_recovered"
