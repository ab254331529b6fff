"""`jobcrawl run`, `runs` and `status`."""

from collections import Counter
from datetime import date
from typing import Annotated

import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeElapsedColumn
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app import terminal
from jobcrawl.app.accounts import view
from jobcrawl.app.operating.service import schedule
from jobcrawl.app.operating.service import status as service
from jobcrawl.app.terminal import AsJson, SourceFilter, new_app
from jobcrawl.domain.errors import Cause
from jobcrawl.domain.sources.runs import WAITING, RunState
from jobcrawl.scheduling import logs
from jobcrawl.scheduling.local_round import run_round
from jobcrawl.scheduling.processes import exit_on_sigterm
from jobcrawl.store import database
from jobcrawl.store.database import Record

app = new_app()

_PLAIN_WORDS: dict[str, str] = {RunState.RETRYING: "failed", RunState.QUEUED: "put off"}
_COUNTS = {"seen": "seen", "new": "discovered", "changed": "changed", "closed": "closed"}

_COLUMNS = (
    *("id", "run_date", "source_id", "name", "state", "coverage", "attempts", "seen"),
    *("discovered", "changed", "closed", "error"),
)
_EMPTY = "No runs yet."


@app.command()
def run(
    urls: Annotated[list[str] | None, typer.Argument(help="Career pages to add first.")] = None,
) -> None:
    """Add any URLs, then crawl and integrate what is due. A source is collected once a day."""
    config.folder("logs")
    if urls:
        from jobcrawl.app.following.cli.source import (
            add_all,  # Imports Scrapy, which a daily run can spare.
        )

        add_all(urls)
    day = config.today()
    with exit_on_sigterm(), _RunProgress() as progress, database.connect() as witness:
        troubled = run_round(progress.show)
        if not database.is_lost(witness) and schedule.help_sources_that_are_down():
            troubled += run_round(progress.show)
        if troubled and database.is_lost(witness):
            terminal.note(
                "The database went down during the run. Nothing stored is lost: run again to "
                "collect what was interrupted."
            )
    all_well = print_summary(day)
    for name in troubled:
        terminal.note(logs.failure_of(name))
    if troubled or not all_well:
        raise typer.Exit(1)


def print_summary(day: date) -> bool:
    """One line a source. True when none of the day's runs has failed or been left undone."""
    with view.reading(as_operator=True) as db:
        runs = service.runs_of(db, day)
        active = {source.id: source for source in service.active_sources(db)}
    runs = [run for run in runs if run["source_id"] in active or run["state"] == RunState.SUCCEEDED]
    rows, notes = [], []
    for run in runs:
        counts = [run[key] for key in _COUNTS.values()]
        counts.append(None if run["seen"] is None else run["reopened"] + run["reposted"])
        cells = (run["source_id"], run["platform"], run["name"], _result(run), *counts)
        rows.append([terminal.cell(each) for each in cells])
        if remark := _remark(run):
            notes.append(f"{run['name']}: {remark}")
        active.pop(run["source_id"], None)
    notes += [
        f"{each.name}: parked: {each.last_error}" for each in active.values() if each.parked_on
    ]
    if rows:
        terminal.print_table(("id", "platform", "source", "result", *_COUNTS, "back"), rows)
    elif not notes:
        print("No sources yet. Add one with `jobcrawl run URL` or `jobcrawl source add`.")
    for line in notes:
        print(line)
    return all(run["state"] == RunState.SUCCEEDED or _only_put_off(run) for run in runs)


def _only_put_off(run: Record) -> bool:
    return run["state"] == RunState.QUEUED and run["not_before"] > config.now() and not run["error"]


def _result(run: Record) -> str:
    if run["state"] == RunState.SUCCEEDED:
        return "held" if run["held"] else str(run["coverage"])
    state: str = run["state"]
    return _PLAIN_WORDS.get(state, state)


def _remark(run: Record) -> str:
    parts = [run["error"]]
    if Cause.of(run["error"] or "").code == "held":
        parts.append(f"if they are really gone: jobcrawl source accept {run['source_id']}")
    if run["state"] in WAITING or run["not_before"] > config.now():
        parts.append(f"next try after {terminal.cell(run['not_before'])}")
    return "; ".join(filter(None, parts))


class _RunProgress(Progress):
    """A bar a platform on a terminal, and a line for each step forward elsewhere."""

    def __init__(self) -> None:
        columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
        console = terminal.console(stderr=True)
        super().__init__(*columns, console=console, transient=True, disable=not console.is_terminal)
        self._bars: dict[str, TaskID] = {}
        self._done: dict[str, int] = {}

    def show(self, day: date) -> None:
        with view.reading(as_operator=True) as db:
            platforms = service.progress(db, day)
        for platform, done, total in platforms:
            if platform not in self._bars:
                self._bars[platform] = self.add_task(platform)
            self.update(self._bars[platform], completed=done, total=total)
            if self.disable and done != self._done.get(platform):
                terminal.note(f"{platform}: {done} of {total} sources crawled")
            self._done[platform] = done


@app.command()
def runs(
    source_id: SourceFilter = None,
    last: Annotated[
        int | None, typer.Option(min=1, max=10**9, metavar="N", help="The latest N only.")
    ] = None,
    stats: Annotated[bool, typer.Option("--stats", help="Each attempt's crawl stats.")] = False,
    as_json: AsJson = False,
) -> None:
    """List runs, oldest first. The JSON always holds each attempt with its crawl stats."""
    with view.reading(as_operator=True) as db:
        found = service.latest_runs(db, source_id, last, stats=stats or as_json)
        if stats and not as_json:
            print("\n\n".join(map(_with_stats, found)) or _EMPTY)
        else:
            terminal.print_listing(found, _COLUMNS, as_json=as_json, empty=_EMPTY)


def _with_stats(run: Record) -> str:
    source = f"{run['name']} ({run['platform']}, source {run['source_id']})"
    lines = [f"{run['run_date']} {source}: {run['state']}"]
    errors = [attempt["error"] for attempt in run["attempt_log"]]
    if run["error"] and run["error"] not in errors:
        lines.append(f"  {run['error']}")
    for attempt in run["attempt_log"]:
        outcome = ": ".join(filter(None, (attempt["coverage"] or "running", attempt["error"])))
        began = terminal.cell(attempt["started_at"])
        lines.append(f"  attempt {attempt['number']}, {began}, {outcome}")
        width = max(map(len, attempt["stats"]), default=0)
        lines += [f"    {name:<{width}}  {value}" for name, value in attempt["stats"].items()]
    return "\n".join(lines)


@app.command()
def status(as_json: AsJson = False) -> None:
    """One screen of what needs attention. Exits with 1 when something needs a person."""
    with view.reading(as_operator=True) as db:
        found = service.findings(db, config.now())
        if as_json:
            terminal.print_listing(found, (), as_json=True, empty="")
        else:
            _print_findings(found)
            print(_overview(db))
            print(_verdict(found))
    if service.needs_person(found):
        raise typer.Exit(1)


def _print_findings(found: list[Record]) -> None:
    # One blocked host fails all its sources alike, and must not fill the screen.
    alike: dict[tuple[str, str, bool], list[Record]] = {}
    for each in found:
        alike.setdefault((each["kind"], each["cause"], each["needs_person"]), []).append(each)
    for (kind, cause, needs_person), group in alike.items():
        mark = "!" if needs_person else " "
        print(f"{mark} {kind.replace('_', ' ')}: {', '.join(map(_name, group))}")
        print(f"    {cause}")
        if advice := group[0]["advice"]:
            print(f"    {advice}")
        if command := group[0]["command"]:
            print(f"    $ {command}{'  # and likewise the others' if group[1:] else ''}")
        print()


def _name(finding: Record) -> str:
    if finding["source_id"] is None:
        return str(finding["name"])
    return f"{finding['name']} ({finding['platform']}, source {finding['source_id']})"


def _overview(db: Connection) -> str:
    by_status = Counter(source.status for source in service.every_source(db))
    if not by_status:
        return "No sources yet. Add one with `jobcrawl source add URL`."
    today = service.runs_of(db, config.today())
    by_state = Counter(run["state"].replace("_", " ") for run in today)
    return f"Sources: {_counted(by_status)}. Today's runs: {_counted(by_state) or 'none yet'}."


def _counted(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.most_common())


def _verdict(found: list[Record]) -> str:
    if service.needs_person(found):
        return "What is marked ! needs a person."
    return "Nothing needs a person."
