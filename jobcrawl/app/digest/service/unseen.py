"""What a digest only counted stays on Today until it has been seen.

Asking for a page proves nothing: it may be a chat's preview, or a list that is read half way.
So a job is seen when the browser says that its row was on the screen, or the user says so.
"""

from collections.abc import Collection
from datetime import date, timedelta

from sqlalchemy import Connection

from jobcrawl.app.digest.queries import counted
from jobcrawl.store.database import Record

of_digest, waiting, last_id = counted.of_digest, counted.unseen, counted.last_id


def note_seen(db: Connection, job_ids: Collection[int], up_to_id: int, today: date) -> None:
    """`up_to_id` is `last_id` as the page was made: a later digest's news has not been seen."""
    counted.show_until(db, job_ids, up_to_id, today)


def dismiss(db: Connection, job_ids: Collection[int], up_to_id: int, today: date) -> None:
    """They leave Today at once."""
    counted.show_until(db, job_ids, up_to_id, today - timedelta(days=1))


def records(db: Connection, today: date) -> list[Record]:
    return [
        {"job_id": each.job_id, "counted_on": each.counted_on, "section": each.section}
        for each in waiting(db, today)
    ]
