"""How a job stands, from all its postings: whether it is live, how it ended, and when it is due."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import TypeVar

from jobcrawl.domain.crawl.descriptors import SourceType
from jobcrawl.domain.facts.deadline import Deadline, DeadlineState
from jobcrawl.domain.jobs.copies import LinkReason
from jobcrawl.domain.postings.posting import STALE_AFTER, ClosedReason, JobPosting
from jobcrawl.domain.sources.source import JobSource

# Longer than the week between an incremental source's full listings.
_RESTRICTED_UNSEEN = timedelta(days=8)

CLOSING_DAYS = 3
"""A job that is due within so many days is closing."""
REMOVED_SOURCE = "source removed"
"""In the place of a platform, for a posting that outlived its source because it is marked."""


class Ending(StrEnum):
    """How a job went, the most telling first."""

    SOURCE_CLOSED = "source_closed"
    DEADLINE_PASSED = "deadline_passed"
    LEFT_COMPANY_SITE = "left_company_site"
    LEFT_SEARCH = "left_search"
    STALE = "stale"


@dataclass(kw_only=True, eq=False)
class Listed:
    """One posting of a job, with the source that lists it."""

    posting: JobPosting
    source: JobSource

    @property
    def is_company_bound(self) -> bool:
        return self.source.source_type == SourceType.COMPANY_BOUND

    @property
    def origin(self) -> str:
        return REMOVED_SOURCE if self.posting.removed_source_id else self.source.platform

    def is_live(self) -> bool:
        return self.posting.is_open() and not self.posting.stale and not self._is_out_of_sight()

    def is_paused(self) -> bool:
        """It was open when its source was disabled."""
        return self.posting.is_open() and not self.posting.stale and not self._is_in_view()

    def is_companys_last_word(self) -> bool:
        is_left_behind = self.posting.is_open() and self.posting.removed_source_id is not None
        return is_left_behind or (self.is_company_bound and self.is_paused())

    def is_stand_ins_last_word(self) -> bool:
        is_ended = bool(self.source.stands_in_for) and not self.source.is_active()
        return is_ended and self.posting.is_open()

    def is_replaced(self) -> bool:
        """Its job goes on under a newer posting, so what becomes of this one is no news."""
        posting = self.posting
        is_listed = posting.is_open() and posting.last_seen_at == self.source.last_success_at
        return posting.link_reason == LinkReason.REPLACED and not is_listed

    @property
    def ended_at(self) -> datetime:
        """For one that has an ending."""
        return self.posting.closed_at or self.posting.last_seen_at + STALE_AFTER

    def ending(self) -> Ending | None:
        """None while it is live, and where jobcrawl has only lost sight of it."""
        posting, unwatched_since = self.posting, self.source.unwatched_since
        if unwatched_since and self.ended_at > unwatched_since and not posting.kept_in_view:
            return None
        if posting.closed_reason == ClosedReason.NOT_FOUND_TWICE:
            return Ending.LEFT_COMPANY_SITE if self.is_company_bound else Ending.LEFT_SEARCH
        if posting.closed_reason:
            return Ending(posting.closed_reason)
        return Ending.STALE if posting.stale else None

    def _is_in_view(self) -> bool:
        return self.source.is_active() or self.posting.kept_in_view

    def _is_out_of_sight(self) -> bool:
        """A restricted posting collects no misses, so it must not keep a job alive for ever."""
        last_look = self.source.last_success_at or self.posting.last_seen_at
        return not self._is_in_view() or (
            self.posting.content.access_restricted
            and last_look - self.posting.last_seen_at > _RESTRICTED_UNSEEN
        )


_L = TypeVar("_L", bound=Listed)


def endings(copies: Sequence[_L]) -> dict[_L, Ending]:
    """Those that speak for the job. Pausing a source must not make news of an old copy's end.

    A stand-in that has ended has no say: the employer's own site speaks again.
    """
    paused = [c.posting for c in copies if c.is_paused() and not c.source.stands_in_for]
    return {
        copy: ending
        for copy in copies
        if (ending := copy.ending()) and not any(each.outlasts(copy.posting) for each in paused)
    }


def may_be_open(copies: Sequence[Listed]) -> bool:
    """A job that jobcrawl has only lost sight of still has its deadline."""
    return any(copy.is_live() for copy in copies) or not endings(copies)


def live_if_any(copies: Sequence[_L]) -> list[_L]:
    """The one that shows the job comes first."""
    live = [copy for copy in copies if copy.is_live()]
    paused = [copy for copy in copies if copy.is_paused()]
    return sorted(live or paused or copies, key=lambda copy: copy.posting.rank_in_job)


def deadline_of(copies: Sequence[Listed], as_of: datetime) -> Deadline:
    """The company's, if it states one; otherwise the last chance that any copy offers.

    A date of the company's that is no longer read counts until it has passed, unless a copy that
    is read gives a later one. So does the date of a stand-in that has ended, unless such a copy
    gives any.
    """
    stated = (DeadlineState.DATED, DeadlineState.OPEN_ENDED)
    live = live_if_any(copies)
    speaking = [copy for copy in live if copy.posting.due.state in stated]
    coming = [copy for copy in copies if (at := copy.posting.due.at) and at > as_of]
    unread = [copy for copy in coming if copy.is_companys_last_word()]
    if not (unread or any(copy.posting.due.at for copy in speaking)):
        unread = [copy for copy in coming if copy.is_stand_ins_last_word()]
    dated = [copy for copy in (*speaking, *unread) if unread and copy.posting.due.at]
    deciding = [copy for copy in speaking if copy.is_company_bound] or dated or speaking or live
    return max((c.posting.due for c in deciding), key=lambda due: (due.at is None, due.at or 0))
