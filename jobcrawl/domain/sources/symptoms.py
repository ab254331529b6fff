"""Trouble that no single run shows: a field that stops being read, details that keep failing."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import takewhile
from typing import NamedTuple

from jobcrawl.domain.sources.health import ABNORMAL_DAYS_TO_BREAK

LOST_FIELD_IS_NEWS_FOR = timedelta(days=7)
"""After that it stays on show, but a site that has dropped a field for good needs nobody."""
LONGEST_WAIT = timedelta(hours=2)
"""For a due run to be crawled, or a staged one to be integrated."""
LONGEST_SILENCE = timedelta(hours=26)

_ROWS_THAT_SHOW_A_LOSS = 3
_ROWS_THAT_SHOW_A_HABIT = 20
_NEARLY_ALL = 0.9


class Tally(NamedTuple):
    """How often one run did and did not read something."""

    run_date: date
    read: int
    missing: int

    def is_loss(self) -> bool:
        return self.missing >= _NEARLY_ALL * (self.read + self.missing)


def lost_since(newest_first: Sequence[Tally], open_postings: int) -> date | None:
    """The day from which a field that the source always had is no longer read.

    Only new and changed rows are counted, so most days add a row or two, or none.
    """
    losses = list(takewhile(Tally.is_loss, newest_first))
    size = max(open_postings, 1)
    if sum(each.missing for each in losses) < min(_ROWS_THAT_SHOW_A_LOSS, size):
        return None
    read = rows = 0
    for tally in newest_first[len(losses) :]:
        read, rows = read + tally.read, rows + tally.read + tally.missing
        if rows >= min(_ROWS_THAT_SHOW_A_HABIT, size):
            break
    return losses[-1].run_date if read and read >= _NEARLY_ALL * rows else None


def failing_runs(newest_first: Sequence[Tally]) -> int:
    """For how many runs in a row more details have failed than were read."""
    return len(list(takewhile(lambda each: each.missing > each.read, newest_first)))


def is_lasting(runs_in_a_row: int) -> bool:
    return runs_in_a_row >= ABNORMAL_DAYS_TO_BREAK
