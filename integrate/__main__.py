"""`jobcrawl-integrate` and `python -m integrate`."""

import argparse
import logging
import select
import sys
from collections.abc import Iterator

from sqlalchemy import Connection

from integrate import sweep
from integrate.backlog import Backlog
from jobcrawl import config, employers
from jobcrawl.app.applications import service as applications
from jobcrawl.app.following.service import handover
from jobcrawl.app.search.service import upkeep
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.store import bodies, database, facts, job_dates, links, locks
from jobcrawl.store.crawl import staging

_POLL_SECONDS = 1


def integrate_all(*, follow: bool = False, on_schedule: bool = False) -> bool:
    """True when every staged run went in."""
    with database.connect() as db:
        backlog = Backlog(db)
        # First, so that what a new rule does to a posting is never put down to today's edit of it.
        _follow_new_rules(db)
        if follow:
            employers.directory()  # Linking needs it last, and the crawls are still starting.
            for _ in _wakings(db):
                backlog.work_through()
        backlog.work_through()
        with db.begin():
            locks.become_writer(db)
            now = config.now()
            handover.settle(db, now)
            sweep.extend_deadlines(db, now)
            # Most deadlines pass at midnight, and the morning's crawl may find them extended.
            is_too_early = on_schedule and now.hour < config.daily_hour()
            closed = 0 if is_too_early else sweep.close_past_deadlines(db, now)
            sweep.mark_stale(db, now)
            sweep.close_left_behind(db, now)
            job_dates.call_into_question(db, job_dates.OUT_OF_SIGHT)
            _link_and_match(db)
        upkeep.match_all_watches(db)
        with db.begin():
            locks.become_writer(db)
            bodies.drop_unused(db)
    failed = len(backlog.stuck_sources)
    print(f"{backlog.integrated} runs integrated, {failed} failed, {closed} deadlines passed")
    return not failed


def catch_up() -> None:
    """Only what searches and the digest cannot do without. It closes nothing."""
    with database.connect() as db:
        _follow_new_rules(db)
        with db.begin():
            locks.become_writer(db)
            _link_and_match(db)
        upkeep.match_all_watches(db)


def _follow_new_rules(db: Connection) -> None:
    """Each batch is a transaction: other writers get their turn, and a kill loses one at most."""
    has_more = True
    while has_more:
        with db.begin():
            locks.become_writer(db)
            outdated = facts.outdated(db)
            facts.derive(db, outdated)
            upkeep.refresh(db)
            if not (has_more := len(outdated) == facts.BATCH) and links.take_up_directory(db):
                upkeep.follow_directory(db)
    upkeep.match_all_watches(db)


def _link_and_match(db: Connection) -> None:
    for newcomers in links.link_pending(db):
        applications.hide_comebacks(db, newcomers)
    handover.keep_in_view(db)
    upkeep.refresh(db)


def _wakings(db: Connection) -> Iterator[None]:
    """One as each run is staged, and now and then in between, until standard input closes."""
    staged = database.listen(db, staging.CHANNEL)
    while sys.stdin not in select.select([sys.stdin, staged], [], [], _POLL_SECONDS)[0]:
        yield


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="jobcrawl-integrate",
        description="Integrate every staged run, derive facts, sweep deadlines, link duplicates.",
    )
    # For `jobcrawl run`: take runs as they are staged, until standard input closes.
    parser.add_argument("--follow", action="store_true", help=argparse.SUPPRESS)
    # For `up`, `serve` and `tick`, whose daily crawl is sure to come.
    parser.add_argument("--on-schedule", action="store_true", help=argparse.SUPPRESS)
    # For whatever finds the stored postings behind the rules.
    parser.add_argument("--catch-up", action="store_true", help=argparse.SUPPRESS)
    options = vars(parser.parse_args())
    config.collect_garbage_rarely()
    logging.basicConfig(format="error: %(message)s", level=logging.ERROR)
    try:
        config.validate()
        if options.pop("catch_up"):
            catch_up()
        elif not integrate_all(**options):
            sys.exit(1)
    except JobcrawlError as error:
        parser.exit(2, f"error: {error}\n")
    except database.DATABASE_ERRORS as error:
        parser.exit(1, f"error: the database failed: {database.describe(error)}\n")


if __name__ == "__main__":
    main()
