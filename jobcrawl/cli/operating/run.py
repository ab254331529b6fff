"""`jobcrawl run`."""

from datetime import date
from typing import Annotated

import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeElapsedColumn

from jobcrawl import config
from jobcrawl.cli import new_app, output
from jobcrawl.domain.sources.runs import WAITING, RunState
from jobcrawl.scheduling import logs
from jobcrawl.scheduling.local_round import run_round
from jobcrawl.scheduling.processes import exit_on_sigterm
from jobcrawl.store import database, sources
from jobcrawl.store.reading import activity, reports

app = new_app()

_PLAIN_WORDS: dict[str, str] = {RunState.RETRYING: "failed", RunState.QUEUED: "put off"}
_COUNTS = {"seen": "seen", "new": "discovered", "changed": "changed", "closed": "closed"}


@app.command()
def run(
    urls: Annotated[list[str] | None, typer.Argument(help="Career pages to add first.")] = None,
) -> None:
    """Add any URLs, then crawl and integrate what is due. A source is collected once a day."""
    config.folder("logs")
    if urls:
        from jobcrawl.cli.sources.source import (
            add_all,  # Imports Scrapy, which a daily run can spare.
        )

        add_all(urls)
    day = config.today()
    with exit_on_sigterm(), _RunProgress() as progress, database.connect() as witness:
        troubled = run_round(progress.show)
        if troubled and database.is_lost(witness):
            output.note(
                "The database went down during the run. Nothing stored is lost: run again to "
                "collect what was interrupted."
            )
    all_well = print_summary(day)
    for name in troubled:
        output.note(logs.failure_of(name))
    if troubled or not all_well:
        raise typer.Exit(1)


def print_summary(day: date) -> bool:
    """One line a source. True when none of the day's runs has failed or been left undone."""
    with database.reading() as db:
        runs = list(reports.stream(db, reports.runs_query(db, day=day)))
        active = {source.id: source for source in sources.find(db) if source.is_active()}
    runs = [run for run in runs if run["source_id"] in active or run["state"] == RunState.SUCCEEDED]
    rows, notes = [], []
    for run in runs:
        counts = [run[key] for key in _COUNTS.values()]
        counts.append(None if run["seen"] is None else run["reopened"] + run["reposted"])
        cells = (run["source_id"], run["platform"], run["name"], _result(run), *counts)
        rows.append([output.cell(each) for each in cells])
        if remark := _remark(run):
            notes.append(f"{run['name']}: {remark}")
        active.pop(run["source_id"], None)
    notes += [
        f"{each.name}: parked: {each.last_error}" for each in active.values() if each.parked_on
    ]
    if rows:
        output.print_table(("id", "platform", "source", "result", *_COUNTS, "back"), rows)
    elif not notes:
        print("No sources yet. Add one with `jobcrawl run URL` or `jobcrawl source add`.")
    for line in notes:
        print(line)
    return all(run["state"] == RunState.SUCCEEDED or _only_put_off(run) for run in runs)


def _only_put_off(run: reports.Record) -> bool:
    return run["state"] == RunState.QUEUED and run["not_before"] > config.now() and not run["error"]


def _result(run: reports.Record) -> str:
    if run["state"] == RunState.SUCCEEDED:
        return "held" if run["held"] else str(run["coverage"])
    state: str = run["state"]
    return _PLAIN_WORDS.get(state, state)


def _remark(run: reports.Record) -> str:
    parts = [run["error"]]
    if run["held"]:
        parts.append(f"if they are really gone: jobcrawl source accept {run['source_id']}")
    if run["state"] in WAITING or run["not_before"] > config.now():
        parts.append(f"next try after {output.cell(run['not_before'])}")
    return "; ".join(filter(None, parts))


class _RunProgress(Progress):
    """A bar a platform on a terminal, and a line for each step forward elsewhere."""

    def __init__(self) -> None:
        columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
        console = output.console(stderr=True)
        super().__init__(*columns, console=console, transient=True, disable=not console.is_terminal)
        self._bars: dict[str, TaskID] = {}
        self._done: dict[str, int] = {}

    def show(self, day: date) -> None:
        with database.reading() as db:
            platforms = activity.progress(db, day)
        for platform, done, total in platforms:
            if platform not in self._bars:
                self._bars[platform] = self.add_task(platform)
            self.update(self._bars[platform], completed=done, total=total)
            if self.disable and done != self._done.get(platform):
                output.note(f"{platform}: {done} of {total} sources crawled")
            self._done[platform] = done
