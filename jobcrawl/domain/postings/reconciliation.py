"""Deciding what one collected listing means for a source's postings."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from operator import attrgetter

from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.crawl.descriptors import SourceType
from jobcrawl.domain.crawl.liveness import Answers, Doubted
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.postings.content import (
    TRACKED_FIELDS,
    PostingContent,
    merge,
    repost_key,
    without_fields,
)
from jobcrawl.domain.postings.posting import EventType, JobPosting
from jobcrawl.domain.postings.rolling_deadline import settle_rolling
from jobcrawl.domain.sources.source import JobSource

_text_of = attrgetter(
    *("company", "title", "location", "career", "employment_type", "workplace"),
    *("education", "tags_hash", "body_hash", "machine_text"),
)


@dataclass(frozen=True, kw_only=True)
class Listing:
    run_date: date
    seen_at: datetime
    coverage: Coverage
    seen_ids: Set[str]
    readings: Mapping[str, PostingContent]
    """By source id. A posting that was seen but has no reading is unchanged or unreadable."""
    rows_of_others: int = 0
    """A list that holds only other employers' postings is not an emptied one."""
    publish_dates: Mapping[str, datetime] = field(default_factory=dict)
    """By source id, for postings whose rows say nothing else that is new."""
    answers: Answers = field(default_factory=Answers)
    unread_ids: Set[str] = frozenset()
    """Listed in a row that could not be read, or whose deadline could not."""


@dataclass(slots=True)
class Decision:
    """A posting as it must now be stored, and the one thing to be told of it."""

    posting: JobPosting
    event: EventType | None = None
    fields: list[str] = field(default_factory=list)
    before: PostingContent | None = None
    """None for a new posting."""
    is_reworded: bool = False
    """Most of its source's postings have changed in the same way."""

    @property
    def keeps_revision(self) -> bool:
        return self.before is not None and bool(self.event or self.fields or self.is_reworded)

    @property
    def has_new_text(self) -> bool:
        """Whether it may have other facts, or meet other searches."""
        return self.before is None or _text_of(self.posting.content) != _text_of(self.before)

    @property
    def is_only_read_better(self) -> bool:
        """Its job is as it was: its site words it anew, or a recipe or Tesseract reads more."""
        old, new = self.before, self.posting.content
        if old is None or self.event:
            return False
        is_new_recipe = old.signature_recipe != new.signature_recipe
        return self.is_reworded or is_new_recipe or old.awaits_tesseract

    @property
    def has_new_body(self) -> bool:
        return self.posting.content.body_hash != (self.before.body_hash if self.before else None)

    @property
    def has_new_tags(self) -> bool:
        return self.posting.content.tags_hash != (self.before.tags_hash if self.before else None)


@dataclass
class Reconciliation:
    decisions: list[Decision] = field(default_factory=list)
    missed: int = 0
    held: int = 0
    has_partial_readings: bool = False
    held_changes: dict[str, list[JobPosting]] = field(default_factory=dict)
    """By field, the postings that keep their stored value."""

    def count_events(self) -> Counter[EventType]:
        return Counter(decision.event for decision in self.decisions if decision.event)

    def describe_hold(self) -> str | None:
        if self.held:
            return Cause("held", count=self.held)
        if changes := self.held_changes:
            count = max(map(len, changes.values()))
            return Cause("changes_held", count=count, fields=", ".join(changes))
        return None

    def is_unsettled(self) -> bool:
        """Whether a miss, a hold or an unread detail waits for the next full listing."""
        postings = (each.posting for each in self.decisions if each.posting.is_open())
        return (
            self.has_partial_readings
            or bool(self.held or self.held_changes)
            or any(posting.has_counted_miss() for posting in postings)
        )


def reconcile(
    source: JobSource,
    listing: Listing,
    postings: Iterable[JobPosting],
    now: datetime,
    followed_ids: Collection[int] = (),
) -> Reconciliation:
    """Judge a listing. Open postings that were merely seen again may be left out of `postings`.

    Those of `followed_ids` are the user's own, and never change untold when held values are taken.
    """
    result = Reconciliation()
    result.has_partial_readings = any(each.row_digest is None for each in listing.readings.values())
    postings = list(postings)
    changes = _changes_in(listing, postings)
    counts = Counter(name for names in changes.values() for name in names)
    among = dict.fromkeys(TRACKED_FIELDS, source.open_postings)
    if result.has_partial_readings:  # A budget of details may reach fewer than half the bodies.
        among["body"] = sum(
            bool(listing.readings[each.source_job_id].body_hash) for each in changes
        )
    # When a site recovers, the postings that came meanwhile get their true values.
    just_held = source.changes.suspect_fields if source.changes.is_holding() else []
    source.changes.judge(counts, among, is_partial=result.has_partial_readings)
    suspect = source.changes.suspect_fields or just_held
    if is_held := source.changes.is_holding():
        result.held_changes = {name: [p for p in changes if name in changes[p]] for name in suspect}
    is_taken = bool(source.changes.suspect_fields) and not is_held
    arrivals = dict(listing.readings)
    absent = []
    listed: dict[JobPosting, Decision] = {}
    for posting in postings:
        if posting.source_job_id in listing.seen_ids:
            reading = arrivals.pop(posting.source_job_id, None)
            unread = posting.source_job_id in listing.unread_ids
            is_suspect = not set(suspect).isdisjoint(changes.get(posting, ()))
            if reading and is_suspect and is_held:
                reading = without_fields(reading, suspect, posting.content)
            decision = found_again(posting, reading, listing.seen_at, now, is_row_unread=unread)
            is_first_detail = source.awaits_details() and reading and reading.detail_read_at
            if is_first_detail and decision.event is EventType.CLOSED:
                posting.closed_at = posting.first_seen_at  # As if its list had waited for this.
            is_untold = is_suspect and not (is_taken and posting.id in followed_ids)
            listed[posting] = _as_no_news(decision, suspect, is_held) if is_untold else decision
            posting.take_publish_date(listing.publish_dates.get(posting.source_job_id))
        else:
            absent.append(posting)

    # Some sites go on listing a closed posting beside its re-post.
    ended = absent + [posting for posting in listed if not posting.is_open()]
    reposts = _pair_reposts(arrivals, ended, listing, now, suspect)
    for source_job_id, reading in arrivals.items():
        if original := reposts.get(source_job_id):
            before = listed.pop(original).before if original in listed else original.content
            original.mark_found(listing.seen_at)
            fields = original.repost_as(source_job_id, reading, now)
            result.decisions.append(Decision(original, EventType.REPOSTED, fields, before))
        else:
            result.decisions.append(
                discovered(source.id, source_job_id, reading, listing.seen_at, now)
            )
    result.decisions += listed.values()

    if listing.coverage.proves_absence:
        missing = [each for each in absent if each.source_job_id not in listing.seen_ids]
        _count_misses(source, listing, missing, now, result)
    return result


def _changes_in(listing: Listing, postings: Iterable[JobPosting]) -> dict[JobPosting, list[str]]:
    """Deadlines are left out: a 공채 extends them all."""
    return {
        each: [name for name in merge(each.content, reading)[1] if name != "deadline"]
        for each in postings
        if each.is_open() and (reading := listing.readings.get(each.source_job_id))
    }


def _as_no_news(decision: Decision, suspect: Collection[str], is_held: bool) -> Decision:
    if is_held:  # So that tomorrow's reading shows whether it lasts.
        decision.posting.content = replace(decision.posting.content, row_digest=None)
        return decision
    fields = [name for name in decision.fields if name not in suspect]
    event = decision.event if fields or decision.event is not EventType.CHANGED else None
    return replace(decision, event=event, fields=fields, is_reworded=True)


def discovered(
    source_id: int, source_job_id: str, reading: PostingContent, seen_at: datetime, now: datetime
) -> Decision:
    posting = JobPosting.discover(source_id, source_job_id, reading, seen_at)
    if not posting.close_if_over(now):
        return Decision(posting, EventType.DISCOVERED)
    posting.closed_at = posting.first_seen_at  # Never seen open: see JobPosting.may_be_reposted.
    return Decision(posting)


def found_again(
    posting: JobPosting,
    reading: PostingContent | None,
    seen_at: datetime,
    now: datetime,
    *,
    is_row_unread: bool = False,
) -> Decision:
    before = posting.content
    by_detail = before.has_deadline_from_detail()
    read_before = (before.detail_read_at if by_detail else None) or posting.last_seen_at
    posting.mark_found(seen_at)
    fields = posting.refresh_from(reading) if reading else []
    posting.note_legibility(reading, is_row_unread=is_row_unread)
    has_new_date = posting.content.deadline != before.deadline
    if reading and not posting.manual and (has_new_date or not posting.deadline_unread):
        posting.content, fields = settle_rolling(
            before, posting.content, fields, read_before, seen_at
        )
    posting.drop_outlived_deadline()
    event = None
    if posting.reopen(now):
        event = EventType.REOPENED
    elif posting.close_if_over(now):
        event = EventType.CLOSED
    elif fields and posting.is_open():
        event = EventType.CHANGED
    return Decision(posting, event, fields, before)


def _pair_reposts(
    arrivals: Mapping[str, PostingContent],
    ended: list[JobPosting],
    listing: Listing,
    now: datetime,
    suspect: Collection[str],
) -> dict[str, JobPosting]:
    """Pair a new id with an old posting only where each is the other's one match."""
    olds, news = defaultdict(list), defaultdict(list)
    complete = listing.coverage.proves_absence
    for posting in ended if arrivals else ():
        if posting.content.body_hash and posting.may_be_reposted(now, listing_is_complete=complete):
            olds[repost_key(posting.content, suspect)].append(posting)
    for source_job_id, reading in arrivals.items() if olds else ():
        if not (reading.marked_closed or reading.deadline.has_passed(now)):
            news[repost_key(reading, suspect)].append(source_job_id)
    return {ids[0]: olds[key][0] for key, ids in news.items() if len(ids) == len(olds[key]) == 1}


def doubts(source: JobSource, postings: Iterable[JobPosting], now: datetime) -> list[Doubted]:
    """Of postings that are missed or overdue: whose address has a say, longest unasked first."""
    is_board = source.source_type == SourceType.AGGREGATOR
    return [
        Doubted(
            each.source_job_id,
            each.content.url or "",
            each.content.location,
            each.content.deadline,
            each.is_due_for_asking(now),
        )
        for each in sorted(postings, key=lambda posting: posting.asked_on or date.min)
        if each.is_delta_target() and not (is_board and each.has_left_search())
    ]


def extended(posting: JobPosting, deadline_at: datetime) -> Decision | None:
    """Its own address has shown that deadline, while no list did."""
    before = posting.content
    if not posting.extend_to(deadline_at):
        return None
    return Decision(posting, EventType.CHANGED, ["deadline"], before)


def _count_misses(
    source: JobSource,
    listing: Listing,
    missing: list[JobPosting],
    now: datetime,
    result: Reconciliation,
) -> None:
    # A posting that leaves at its deadline is no surprise, so it does not trip the guard.
    unexpected = [
        each
        for each in missing
        if each.is_delta_target() and not each.content.deadline.has_passed(now)
    ]
    unlisted = sum(posting.is_unlisted() for posting in unexpected)
    if source.guard.holds(
        listed=len(listing.seen_ids) + listing.rows_of_others,
        open_postings=source.open_postings - unlisted,
        newly_missing=sum(not posting.has_counted_miss() for posting in unexpected),
    ):
        result.held = len(unexpected) - unlisted
        return
    result.missed = len(unexpected)
    for posting in missing:
        is_target = posting.is_delta_target()
        closed = posting.mark_missed(listing.run_date, now, listing.answers)
        if closed or is_target:
            event = EventType.CLOSED if closed else None
            result.decisions.append(Decision(posting, event, before=posting.content))
