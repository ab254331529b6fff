"""Handing jobs over between sources: from one that has moved, and to and from a stand-in.

What is to be done follows from how the sources stand, so a killed process leaves nothing half
done. Callers are the writer. Integrate is one, so nothing here knows the platforms.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from jobcrawl.app import acting
from jobcrawl.app.following.queries import follows
from jobcrawl.app.following.queries import handover as queries
from jobcrawl.app.following.service import followers
from jobcrawl.app.search.service import upkeep, watching
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.errors import Cause, InputError
from jobcrawl.domain.jobs import pairing
from jobcrawl.domain.jobs.copies import Copy
from jobcrawl.domain.jobs.pairing import Pair
from jobcrawl.domain.postings.posting import EventType, JobPosting
from jobcrawl.domain.postings.reconciliation import Decision
from jobcrawl.domain.sources import moves, outages
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import decisions, facts, links, postings, sources
from jobcrawl.store.crawl import queue
from jobcrawl.store.postings import Change

_WAIT_FOR_A_DATE = timedelta(days=2)

keep_in_view, is_set_aside = queries.keep_in_view, queries.is_set_aside


def settle(db: Connection, now: datetime) -> None:
    for old in queries.waiting_moves(db):
        _hand_over(db, old, now)
    for source in queries.in_outage(db):
        _follow_outage(db, source, now)
    keep_in_view(db)
    follows.end_baselines(db, now)
    upkeep.refresh(db)


def confirm(db: Connection, old: JobSource, now: datetime) -> bool:
    """The user's word that a held move is right. False if it is not held."""
    if not old.guard.is_holding():
        return False
    new = sources.get(db, old.moved_to or 0)
    if not new.is_active() and queries.is_made_for_a_move(db, new.id):
        moves.trust(new)
        queue.enqueue_afresh(db, new, now)
    if not _hand_over(db, old, now, is_confirmed=True):
        raise InputError(Cause("new_source_unread"))
    settle(db, now)
    return True


def _hand_over(
    db: Connection, old: JobSource, now: datetime, *, is_confirmed: bool = False
) -> bool:
    """Complete a move, if its new source has been read. True when that is done."""
    new = sources.get(db, old.moved_to or 0)
    if not moves.can_hand_over(old, new):
        return False
    # One that has expired and is still listed is an old job too, with the user's marks on it.
    recent = queries.recent_postings(db, new.id, now)
    are = [each for each in recent if each.is_open() or each.last_seen_at == new.last_success_at]
    company = old.company or new.company
    olds, news = _left_at(db, old, company, now), _copies(are, new, company)
    pairs = _pair(db, olds, news)
    # The last move may have been a mistake, which closed jobs that are still to be had.
    earlier = [each for each in queries.moved_to(db, old.id) if not each.is_active()]
    older = [copy for each in earlier for copy in _left_at(db, each, company, now)]
    taken = {each.new for each in pairs}
    pairs += _pair(db, older, [copy for copy in news if copy not in taken])
    pairs += _pair_expired(db, old, company, news, pairs)
    paired = {copy for each in pairs for copy in each}
    gone = [copy.posting for copy in olds if copy not in paired and copy.posting.is_open()]
    if not is_confirmed and pairing.is_another_board(olds, older, pairs):
        moves.hold(old, missing=len(gone), among=sum(copy.posting.is_open() for copy in olds))
        sources.save(db, old)
        _set_aside(db, new, now)
        return False

    _pass_on_names(db, old, new)
    follows.complete_move(db, new.id)
    watching.move_to_source(db, old.id, new.id)
    moves.retire(old, now)
    sources.save(db, old)
    for source in earlier:
        moves.point_to(source, new.id)
        sources.save(db, source)
    _carry_over(db, pairs, now)
    if new.last_coverage == Coverage.COMPLETE:
        _close(db, gone, now)
    unpaired = (copy for copy in news if copy not in paired and copy.posting.is_open())
    added = [copy.id for copy in unpaired if moves.came_with_the_move(old, copy.since)]
    queries.make_news(db, added, now)

    queries.forget_list(db, old.id)
    for source in (*earlier, old, new):
        source.open_postings = postings.count_open(db, source.id)
        sources.save(db, source)
    queries.judge_again(db, new.id)
    for source in (old, new):
        links.relink_source(db, source.id)
        sources.log(db, source.id, now, "moved", _summary(old, new, pairs, gone))
    return True


def _left_at(db: Connection, source: JobSource, company: str | None, now: datetime) -> list[Copy]:
    """Its postings that a new address may list."""
    left = (
        each
        for each in queries.recent_postings(db, source.id, now)
        if each.is_open()
        or each.is_left_up()
        or each.may_be_reposted(now, listing_is_complete=True)
    )
    return _copies(left, source, company)


def _pair(db: Connection, olds: Sequence[Copy], news: Sequence[Copy]) -> list[Pair]:
    judged = links.verdicts_about(db, [copy.id for copy in olds])
    parted = {frozenset((each.one_id, each.other_id)) for each in judged if not each.same_job}
    alike = [each for each in pairing.lookalikes(olds, news) if each.ids not in parted]
    return pairing.pair(alike, queries.body_texts(db, {copy for each in alike for copy in each}))


def _pair_expired(
    db: Connection, old: JobSource, company: str | None, news: Sequence[Copy], made: Sequence[Pair]
) -> list[Pair]:
    """The new address may list one that the old took down long ago. Its deadline tells which."""
    taken = {copy.id for each in made for copy in each}
    expired = [copy for copy in news if not (copy.id in taken or copy.posting.is_open())]
    ended = queries.expired_at(db, old.id, [copy.posting.content.deadline_at for copy in expired])
    return _pair(db, _copies((e for e in ended if e.id not in taken), old, company), expired)


def _set_aside(db: Connection, doubted: JobSource, now: datetime) -> None:
    """Paused, so that its jobs are neither told nor listed. One that the user added stays."""
    if queries.is_made_for_a_move(db, doubted.id):
        doubted.disable(now)
        sources.save(db, doubted)
        queue.cancel(db, doubted.id)
        links.relink_source(db, doubted.id)


def _summary(
    old: JobSource, new: JobSource, pairs: Sequence[Pair], gone: Sequence[JobPosting]
) -> str:
    return f"from source {old.id} to source {new.id}: {len(pairs)} jobs kept, {len(gone)} gone"


def _copies(those: Iterable[JobPosting], source: JobSource, company: str | None) -> list[Copy]:
    """All under one company's name, which two sites seldom spell alike."""
    named = (
        replace(each, content=replace(each.content, company=company or each.content.company))
        for each in those
    )
    return [Copy.of(each, source, {}) for each in named]


def _pass_on_names(db: Connection, old: JobSource, new: JobSource) -> None:
    before = new.company
    moves.pass_on_names(old, new)
    if new.company and new.company != before:
        postings.rename_company(db, new.id, new.company)


def _carry_over(db: Connection, pairs: Sequence[Pair], now: datetime) -> None:
    """Each old posting takes its twin's place and words, so all that refers to it goes on."""
    decided = []
    for old, new in pairs:
        posting = old.posting
        posting.take_place_of(new.posting)
        event = EventType.REOPENED if posting.reopen(now) else None
        # Equal, since nothing has changed; a copy, so that the content is stored.
        decided.append(Decision(posting, event, before=replace(posting.content)))
    queries.uncount(db, [each.new.id for each in pairs])
    queries.absorb(db, pairs)
    decisions.apply(db, decided, run_date=now.date(), now=now)
    kept = [each.old.id for each in pairs]
    facts.derive(db, kept, now, Change.RULE)
    links.relink_postings(db, kept)


def _close(db: Connection, gone: Sequence[JobPosting], now: datetime) -> None:
    closed = []
    for posting in gone:
        posting.mark_found(posting.last_seen_at)  # Its old address keeps it open no longer.
        if posting.confirm_gone(now):
            closed.append(Decision(posting, EventType.CLOSED, before=posting.content))
    decisions.apply(db, closed, run_date=now.date(), now=now)


def _follow_outage(db: Connection, source: JobSource, now: datetime) -> None:
    is_over = outages.is_over(source)
    wanted_by = {each.account_id for each in follows.find(db, source_id=source.id, paused_at=None)}
    for follow in follows.find(db, stands_in_for=source.id, paused_at=None):
        if is_over or follow.account_id not in wanted_by:
            with acting.acting_as(follow.account_id):
                # Its postings stay, since they are how a job that it told is known again.
                followers.pause(db, follow.source_id, now)
                for each in (source.id, follow.source_id):
                    followers.log(db, each, now, queries.STAND_IN_ENDED)
    if not is_over:
        theirs = follows.find(db, stands_in_for=source.id, paused_at=None)
        for board_id in {each.source_id for each in theirs}:
            _tell_what_was_missed(db, source, sources.get(db, board_id), now)
        return
    source.stood_in_at = None
    if not source.guard.is_holding() or not source.is_active():
        source.forget_offer()
    sources.save(db, source)


def _is_dated(posting: JobPosting, now: datetime) -> bool:
    """As far as it will be: a board may give the date only in a detail that is still unread."""
    content = posting.content
    is_long_unread = now - posting.first_seen_at >= _WAIT_FOR_A_DATE
    return bool(content.published_at or content.detail_read_at) or is_long_unread


def _tell_what_was_missed(
    db: Connection, source: JobSource, stand_in: JobSource, now: datetime
) -> None:
    """A stand-in's first reading is no baseline for the jobs that came while the site was down."""
    came = [
        each
        for each in queries.open_baseline(db, stand_in.id)
        if each.first_seen_at >= (source.stood_in_at or now)
        if outages.came_while_down(source, each.content.published_at) and _is_dated(each, now)
    ]
    if not came:
        return
    listed = [
        each
        for each in queries.recent_postings(db, source.id, now)
        if each.is_open() or each.last_seen_at == source.last_success_at
    ]
    known, found = (_copies(each, source, stand_in.employer) for each in (listed, came))
    twins = {each.new for each in pairing.pair(list(pairing.lookalikes(known, found)), {})}
    queries.make_news(db, [copy.id for copy in found if copy not in twins], now)
