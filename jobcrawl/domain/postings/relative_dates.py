"""Whether what a row's dates mean depends on the day on which it is read."""

from datetime import datetime, timedelta

from jobcrawl.domain.crawl.raw_posting import RawJobPosting
from jobcrawl.domain.fields.deadline import Deadline, DeadlineRules, DeadlineState
from jobcrawl.domain.postings.local_deadline import read_deadline
from jobcrawl.domain.postings.publication import read_published

_ANOTHER_YEAR = timedelta(days=400)


def reads_alike_every_day(
    row: RawJobPosting,
    deadline: Deadline,
    published: datetime | None,
    now: datetime,
    rules: DeadlineRules,
) -> bool:
    """Not so with "D-3", a date with no year, or a publish date that is still to come."""
    later = now + _ANOTHER_YEAR
    if row.published and not published and read_published(row.published, later, rules):
        return False
    return row.deadline is None or (
        deadline.state is not DeadlineState.UNPARSED
        and deadline == read_deadline(str(row.deadline), row.location, later, rules)
    )
