"""A day on which no board has changed: once answered with 304s, and once with whole lists."""

import os
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select

from benchmarks import stage
from benchmarks.load.boards import Boards
from benchmarks.load.days import FIRST_MORNING, check
from benchmarks.load.stopwatch import timed
from jobcrawl import config
from jobcrawl.store import database
from jobcrawl.store.tables.postings import events

# The last day repeats the one before, so the postings that went then are missed again, and close.
_LISTS_OF = (0, 1, 1)


@dataclass(frozen=True)
class QuietDay:
    seconds: float
    lists_sent: int
    events: Counter[tuple[object, ...]]


def quiet_day(board_count: int, postings: int, *, gives_etags: bool) -> QuietDay:
    with stage.scratch_home() as home:
        boards = Boards(home / "site", board_count, postings)
        with boards.served(gives_etags=gives_etags) as origin:
            stage.rehearse(origin, FIRST_MORNING)
            stage.add_sources([("greenhouse", {"slug": slug}) for slug in boards.slugs])
            for day, lists_of in enumerate(_LISTS_OF):
                boards.write_day(lists_of)
                boards.lists_sent = 0
                os.environ["JOBCRAWL_NOW"] = (FIRST_MORNING + timedelta(days=day)).isoformat()
                stage.settle_database()
                timing = timed([stage.JOBCRAWL, "run"])
        told = select(*events.c["type", "source_id", "source_job_id", "reason"])
        with database.reading() as db:
            today = Counter(map(tuple, db.execute(told.where(events.c.run_date == config.today()))))
    check("the quiet day", today.total(), boards.events_due(2, days_to_close=2)["closed"])
    print(
        f"{boards.postings:,} postings, no board changed, {'with' if gives_etags else 'no'} ETags: "
        f"{timing.seconds:.2f} s; {boards.lists_sent} lists sent, {today.total()} events",
        flush=True,
    )
    return QuietDay(timing.seconds, boards.lists_sent, today)
