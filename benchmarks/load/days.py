"""Three days of the large boards through each contender, checked for having done the work."""

import os
import sys
from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from time import process_time

from sqlalchemy import func, select

from benchmarks import stage
from benchmarks.load.boards import Boards
from benchmarks.load.stopwatch import Timing, timed
from benchmarks.peer import Peer
from jobcrawl import config
from jobcrawl.store import database
from jobcrawl.store.tables.postings import events

FIRST, ORDINARY = 0, 2
"""The third day is the first on which jobcrawl closes postings, as it takes two misses."""

FIRST_MORNING = datetime.fromisoformat("2026-03-02T07:00:00+09:00")
_FLOOR = Path(__file__).parents[1] / "programs" / "floor.py"

_RunDay = Callable[[int], Timing]


def race(names: list[str], board_count: int, postings: int) -> dict[str, list[Timing]]:
    """Each contender's timing on each day."""
    with stage.scratch_home() as home:
        boards = Boards(home / "site", board_count, postings)
        with boards.served() as origin:
            contenders = {name: _CONTENDERS[name](boards, origin) for name in names}
            timings = {name: [] for name in names}
            for day in range(ORDINARY + 1):
                boards.write_day(day)
                for name, run_day in contenders.items():
                    stage.settle_database()
                    began = process_time()
                    timings[name].append(timing := run_day(day))
                    peaks = ", ".join(f"{part} {mb:.0f}" for part, mb in timing.peaks.items())
                    print(
                        f"{boards.postings:,} postings, day {day + 1}, {name}: "
                        f"{timing.seconds:.2f} s; peak MB: {peaks or 'too brief to tell'}; "
                        f"site and checks {process_time() - began:.2f} s of CPU",
                        flush=True,
                    )
    return timings


def check(what: str, found: object, due: object) -> None:
    if found != due:
        raise SystemExit(f"{what} did not do the work: expected {due}, found {found}")


def events_today() -> Counter[str]:
    query = select(events.c.type, func.count()).where(events.c.run_date == config.today())
    with database.reading() as db:
        return Counter(dict(db.execute(query.group_by(events.c.type)).all()))


def _floor(boards: Boards, origin: str) -> _RunDay:
    def run_day(day: int) -> Timing:
        timing = timed([sys.executable, "-I", _FLOOR, origin, *boards.slugs])
        check("the floor", int(timing.output), boards.postings)
        return timing

    return run_day


def _peer(boards: Boards, origin: str) -> _RunDay:
    peer = Peer(origin, boards.slugs)

    def run_day(day: int) -> Timing:
        now = FIRST_MORNING + timedelta(days=day)
        timing = timed(peer.command(now), peer.environment)
        told = Counter(kind for _, at, kind, *_ in peer.events() if at == now)
        check("the peer", told, boards.events_due(day, days_to_close=1))
        return timing

    return run_day


def _jobcrawl(boards: Boards, origin: str) -> _RunDay:
    stage.rehearse(origin, FIRST_MORNING)
    stage.add_sources([("greenhouse", {"slug": slug}) for slug in boards.slugs])

    def run_day(day: int) -> Timing:
        os.environ["JOBCRAWL_NOW"] = (FIRST_MORNING + timedelta(days=day)).isoformat()
        timing = timed([stage.JOBCRAWL, "run"])
        check("jobcrawl", events_today(), boards.events_due(day, days_to_close=2))
        return timing

    return run_day


_CONTENDERS = {"floor": _floor, "peer": _peer, "jobcrawl": _jobcrawl}
