"""What to tell a reader about one job: the difference between what they believe and what is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from jobcrawl.app.digest.rules.digest import Change, Entry, News, Whereabouts
from jobcrawl.app.digest.rules.history import Belief, PostingHistory, Told, changes_of
from jobcrawl.domain.facts.deadline import Deadline
from jobcrawl.domain.jobs.standing import (
    CLOSING_DAYS,
    Ending,
    deadline_of,
    endings,
    live_if_any,
    may_be_open,
)
from jobcrawl.domain.postings.posting import EventType

_ARRIVALS = (EventType.DISCOVERED, EventType.REOPENED, EventType.REPOSTED)


@dataclass(frozen=True)
class Report:
    told: Told | None = None
    """What the reader holds of the job afterwards. None leaves the ledger as it is."""
    section: str | None = None
    entry: Entry | None = None


def last_closing_day(now: datetime) -> date:
    """Counted in days, as a site's D-3 is, so that the answer holds all day."""
    return now.date() + timedelta(days=CLOSING_DAYS)


def report_on(
    copies: Sequence[PostingHistory], now: datetime, belief: Belief | None = None
) -> Report:
    """`belief` is for a reader who knows of the job otherwise than from digests."""
    if any(copy.is_replaced() for copy in copies):
        return Report()
    copies = sorted(copies, key=lambda copy: copy.posting.rank_in_job)
    live = [copy for copy in copies if copy.is_live()]
    belief = belief or belief_of(copies)
    if not any(copy.is_wanted for copy in copies):
        # Or a watch added later would bring it up as reopened.
        is_outdated = live and any(c.told and c.told.belief != Belief.OPEN for c in copies)
        return Report(Told(Belief.OPEN) if is_outdated else None)
    if not live:
        return _report_absence(copies, belief)
    if belief is Belief.GONE and not _is_seen_again(copies, live):
        return Report()

    news = _comeback(live, belief)
    changes = [] if news is News.NEW else changes_of(copies)
    if changes and not news:
        news = News.CHANGED
    deadline = deadline_for(copies)
    due = deadline.at
    day = due.date() if due and due.date() <= last_closing_day(now) else None
    is_warned = day is not None and belief is Belief.OPEN and _was_warned(copies, day)
    is_closing = day is not None and not is_warned and not deadline.has_passed(now)
    told = Told(Belief.OPEN, day)
    if not (section := "closing" if is_closing else news):
        return Report(told)
    entry = _entry(live, deadline, news, changes)
    entry = replace(
        entry, deadline_unconfirmed=deadline.has_passed(now), news_on=_day_of(news, copies)
    )
    return Report(told, section, entry)


def to_record(report: Report, copies: Sequence[PostingHistory]) -> dict[int, Told]:
    """The ledger's new rows, by posting.

    A detail that is still to come may part the copies. Until then the reader has heard only of
    the one that was shown, so that the others can yet be news, or be closing, on their own.
    """
    if not (told := report.told):
        return {}
    awaited = [copy for copy in copies if copy.is_live() and copy.posting.lacks_first_detail()]

    def told_of(copy: PostingHistory) -> Told | None:
        is_shown = report.entry and report.entry.source.posting_id == copy.posting.id
        if is_shown or len(copies) == 1 or not awaited:
            return told
        if copy.belief() is Belief.UNHEARD:
            return Told(Belief.UNHEARD)
        if copy.told:
            return replace(copy.told, belief=told.belief)
        return None if copy in awaited else Told(told.belief)

    return {c.posting.id or 0: new for c in copies if (new := told_of(c)) and new != c.told}


def _day_of(news: News | None, copies: Sequence[PostingHistory]) -> date | None:
    """A later edit or copy does not move the day on which a job was found, or came back."""
    events = [each for copy in copies for each in copy.recent if not each.baseline]
    edits = [each.run_date for each in events if each.type == EventType.CHANGED]
    if news is News.CHANGED:
        return max(edits, default=None)
    arrivals = [each.run_date for each in events if each.type in _ARRIVALS]
    return min(arrivals or edits, default=None)  # An edit may have made it meet a watch.


def belief_of(copies: Sequence[PostingHistory]) -> Belief:
    """A source's baseline does not swallow a job that was news on another source by then.

    A stand-in's, which the user never asked for, swallows none. And one that has ended speaks
    only until the reader knows the job from another source.
    """
    news_days = [c.arrival.run_date for c in copies if c.arrival and not c.arrival.baseline]
    is_known_elsewhere = any(not (c.source.stands_in_for or c.arrival) for c in copies)

    def is_overtaken(copy: PostingHistory) -> bool:
        arrival = copy.arrival
        if copy.source.stands_in_for and copy.is_paused() and is_known_elsewhere:
            return True
        if copy.source.stands_in_for and copy.history and copy.history[0].baseline:
            return bool(news_days) and not copy.told
        return bool(
            arrival and arrival.baseline and any(day <= arrival.run_date for day in news_days)
        )

    beliefs = [copy.belief() for copy in copies if not is_overtaken(copy)]
    return min(beliefs, key=list(Belief).index)


def _report_absence(copies: Sequence[PostingHistory], belief: Belief) -> Report:
    if belief is Belief.UNHEARD:
        return Report(Told(belief))  # It came and went unseen. Should it return, it is new.
    ended = endings(copies).items()
    if belief is not Belief.OPEN or not ended:
        return Report()
    # The company's own word counts most; a board's deadline may be only that of its advert.
    lead, ending = min(
        ended, key=lambda pair: (not pair[0].is_company_bound, list(Ending).index(pair[1]))
    )
    shown = [lead, *(copy for copy in copies if copy is not lead)]
    entry = _entry(shown, lead.posting.content.deadline, News.GONE, [], ending)
    last_end = max(copy.ended_at for copy, _ending in ended)
    return Report(Told(Belief.GONE), News.GONE, replace(entry, news_on=last_end.date()))


def _is_seen_again(copies: Sequence[PostingHistory], live: Sequence[PostingHistory]) -> bool:
    """Enabling a source makes its copies live before anyone has looked whether they are there."""
    ends = [copy.ended_at for copy in copies if copy.ending()]
    return any(copy.recent or all(copy.posting.last_seen_at > at for at in ends) for copy in live)


def _comeback(live: Sequence[PostingHistory], belief: Belief) -> News | None:
    if belief is Belief.UNHEARD:
        return News.NEW
    if belief is Belief.GONE:
        return News.REOPENED
    if belief is Belief.MISSED_CLOSURE:
        # A re-post is news only to a reader who was told that the job had gone.
        if any(copy.has_recently(EventType.REOPENED) for copy in live):
            return News.REOPENED
        if any(copy.arrival for copy in live):
            return News.NEW
    return None


def deadline_for(copies: Sequence[PostingHistory]) -> Deadline:
    return deadline_of(copies, copies[0].bookmark.read_at)


def entry_of(copies: Sequence[PostingHistory]) -> Entry:
    """The job as it stands, with no news."""
    return _entry(live_if_any(copies), deadline_for(copies), None, [])


def _was_warned(copies: Sequence[PostingHistory], day: date) -> bool:
    bookmark = copies[0].bookmark
    if bookmark.has_ledger:
        return any(copy.told and copy.told.warned_for == day for copy in copies)
    return day <= last_closing_day(bookmark.read_at) and any(
        not copy.arrival and _deadline_day_at_bookmark(copy) == day for copy in copies
    )


def _deadline_day_at_bookmark(copy: PostingHistory) -> date | None:
    earlier = (e.before.deadline_at or e.body_deadline_before for e in copy.recent if e.before)
    due = next(earlier, copy.posting.due.at)
    return due.date() if due else None


def _entry(
    shown: Sequence[PostingHistory],
    deadline: Deadline,
    news: News | None,
    changes: list[Change],
    ending: Ending | None = None,
) -> Entry:
    content = shown[0].posting.content
    source, *also_on = (
        Whereabouts(
            c.posting.id,
            c.source.id,
            c.source.platform,
            c.source.label,
            c.posting.content.url,
            source_removed=c.posting.removed_source_id is not None,
        )
        for c in shown
    )
    return Entry(
        job_id=shown[0].posting.job_id,
        news=news,
        company=content.company,
        title=content.title,
        location=content.location,
        deadline_at=deadline.at,
        deadline_day_only=deadline.day_only,
        restricted=content.access_restricted,
        source=source,
        also_on=also_on,
        changes=changes,
        ending=ending,
        is_taken_down=bool(ending) or not may_be_open(shown),
    )
