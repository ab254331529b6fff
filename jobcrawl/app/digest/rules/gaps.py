"""A shared source's events as one follower hears them, who came late or paused it for a while."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from jobcrawl.app.digest.rules.history import Bookmark, PastEvent
from jobcrawl.app.following.rules import Gap
from jobcrawl.domain.postings.posting import EventType


def last_end(gaps: Sequence[Gap], by: datetime | None = None) -> int:
    """The place among the events at which the last gap ended, by that moment or by now."""
    ended = (each for each in gaps if each.ended_at and each.ended_at <= (by or each.ended_at))
    return max((each.until_event_id or 0 for each in ended), default=0)


class Missed:
    """An account's gaps, for a reader at that bookmark."""

    def __init__(self, gaps: Sequence[Gap], bookmark: Bookmark) -> None:
        self.bookmark = bookmark
        self._baselines = {each.source_id: each for each in gaps if each.is_baseline}
        just_ended = [each for each in gaps if (each.until_event_id or 0) > bookmark.event_id]
        self.joined = {each.source_id for each in just_ended if each.is_baseline}
        """The sources whose open jobs have come into view since the bookmark."""
        self.resumed: dict[int, int] = {}
        """By source, the last event that the reader heard before a pause that has just ended."""
        for gap in (each for each in just_ended if not each.is_baseline):
            heard = self.resumed.get(gap.source_id, bookmark.event_id)
            self.resumed[gap.source_id] = min(heard, gap.after_event_id)

    @property
    def earliest_event_id(self) -> int:
        return min(self.resumed.values(), default=self.bookmark.event_id)

    def bookmark_for(self, source_id: int) -> Bookmark:
        event_id = self.resumed.get(source_id)
        return self.bookmark if event_id is None else replace(self.bookmark, event_id=event_id)

    def as_heard(self, source_id: int, history: list[PastEvent]) -> list[PastEvent]:
        """What came before the account followed the source is one baseline, or nothing at all."""
        if (gap := self._baselines.get(source_id)) is None:
            return history
        end = gap.until_event_id or sys.maxsize
        before = [each for each in history if each.event_id < end]
        since = history[len(before) :]
        if not before or before[-1].type == EventType.CLOSED:
            return since
        day = gap.ended_at.date() if gap.ended_at else before[-1].run_date
        return [PastEvent(end, EventType.DISCOVERED, day, True, (), None), *since]
