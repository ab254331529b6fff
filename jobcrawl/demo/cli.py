"""`jobcrawl demo`."""

import os
import signal
import sys
from datetime import date, timedelta
from typing import Annotated

import typer

from jobcrawl import config
from jobcrawl.app import terminal
from jobcrawl.app.accounts import view
from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.rules.marks import Stage
from jobcrawl.app.digest.cli import print_digest
from jobcrawl.app.digest.service.composing import of_today
from jobcrawl.app.fit import service as fit
from jobcrawl.app.following.service import sources
from jobcrawl.app.operating.cli.runs import print_summary
from jobcrawl.app.terminal import Port, new_app
from jobcrawl.config import DEFAULT_HOST, DEFAULT_PORT
from jobcrawl.demo import past, story
from jobcrawl.demo.story import rehearsal
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.scheduling.local_round import run_round
from jobcrawl.scheduling.logs import log_path
from jobcrawl.scheduling.scrapyd import free_port
from jobcrawl.store import database, postings

app = new_app()


@app.command()
def demo(
    serve: Annotated[bool, typer.Option("--serve", help="Then serve its web pages.")] = False,
    port: Port = DEFAULT_PORT,
) -> None:
    """Play five days of invented sites through the real spiders, in a database of its own."""
    if serve:
        free_port(DEFAULT_HOST, port)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    with rehearsal() as server:
        last_day = config.today()
        for number, happening in enumerate(story.play(server, last_day), start=1):
            day = last_day - timedelta(story.DAYS - number)
            os.environ["JOBCRAWL_NOW"] = config.start_of(day).replace(hour=7).isoformat()
            if number == 1:
                _add_sources()
            terminal.console().print(f"\nDay {number}, {day}. {happening}", style="bold")
            _collect(day)
            if number == 1:
                with database.writing() as db:
                    past.invent(db, day)
            _mark_jobs(number)
        terminal.console().print("\nThat morning's digest:", style="bold")
        with view.reading() as db:
            print_digest(of_today(db, config.now()))
        if serve:
            _serve(port)
        else:
            print("\n`jobcrawl demo --serve` shows all this as web pages.")


def _serve(port: int) -> None:
    from jobcrawl.app import server

    print("\nCtrl-C stops the server and removes the demo's database.")
    server.serve(DEFAULT_HOST, port)


def _add_sources() -> None:
    with database.writing() as db:
        for slug in story.BOARDS:
            sources.register(db, sources.resolve(f"https://job-boards.greenhouse.io/{slug}"))
        sources.register(db, sources.resolve("jumpit", category=story.CATEGORY))


def _mark_jobs(day_number: int) -> None:
    with database.writing() as db:
        job_of = {each.source_job_id: each.job_id or 0 for each in postings.load(db)}
        if day_number == 1:
            for on_site, (stage, note) in story.MARKS.items():
                applications.set_stage(db, job_of[on_site], stage)
                if note:
                    applications.add_note(db, job_of[on_site], note)
            on_site, *details = story.UNANSWERED
            applications.apply(db, job_of[on_site], *details)
            fit.save(db, {}, story.RESUME)
        elif day_number == story.DAYS:
            applications.set_stage(db, job_of[story.INTERVIEWED], Stage.INTERVIEW)
            for typed in story.DATES:
                applications.set_next(db, job_of[story.INTERVIEWED], typed)


def _collect(day: date) -> None:
    if "integrate" in run_round():
        raise JobcrawlError(log_path("integrate").read_text(encoding="utf-8"))
    print_summary(day)
