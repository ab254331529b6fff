"""`jobcrawl demo`."""

import os
import signal
import sys
from datetime import date, timedelta

from jobcrawl import config
from jobcrawl.alerts.digest import of_today
from jobcrawl.cli import new_app, output
from jobcrawl.cli.digest import print_digest
from jobcrawl.cli.run import print_summary
from jobcrawl.demo import story
from jobcrawl.demo.stage import rehearsal
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.scheduling.local_round import run_round
from jobcrawl.scheduling.logs import log_path
from jobcrawl.services import sources
from jobcrawl.store import database

app = new_app()


@app.command()
def demo() -> None:
    """Play five days of invented sites through the real spiders, in a database of its own."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    with rehearsal() as server:
        last_day = config.today()
        for number, happening in enumerate(story.play(server, last_day), start=1):
            day = last_day - timedelta(story.DAYS - number)
            os.environ["JOBCRAWL_NOW"] = config.start_of(day).replace(hour=7).isoformat()
            if number == 1:
                _add_sources()
            output.console().print(f"\nDay {number}, {day}. {happening}", style="bold")
            _collect(day)
        output.console().print("\nThat morning's digest:", style="bold")
        with database.reading() as db:
            print_digest(of_today(db, config.now()))


def _add_sources() -> None:
    with database.writing() as db:
        for slug in story.BOARDS:
            sources.register(db, sources.resolve(f"https://job-boards.greenhouse.io/{slug}"))
        sources.register(db, sources.resolve("jumpit", category=story.CATEGORY))


def _collect(day: date) -> None:
    if "integrate" in run_round():
        raise JobcrawlError(log_path("integrate").read_text(encoding="utf-8"))
    print_summary(day)
