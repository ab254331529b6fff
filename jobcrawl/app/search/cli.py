"""`jobcrawl jobs` and `jobcrawl watch`."""

from collections.abc import Sequence
from typing import Annotated

import typer
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app import terminal
from jobcrawl.app.accounts import view
from jobcrawl.app.applications.rules.marks import Stage
from jobcrawl.app.i18n import phrases
from jobcrawl.app.search import wording
from jobcrawl.app.search.options import Given, Words, searched_for, with_filters
from jobcrawl.app.search.rules.criteria import Order, Search, Watch
from jobcrawl.app.search.rules.matches import Removed
from jobcrawl.app.search.service import searching, upkeep, watching
from jobcrawl.app.terminal import AsJson, AsTyped, Shown, new_app, new_group
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.names.employer_kinds import EmployerKind
from jobcrawl.store import database
from jobcrawl.store.database import Record

app = new_app()
watch_app = new_group(app, "watch")

_COLUMNS = ("id", "job_id", "company", "title", "location", "deadline", "age")
_COLUMNS_IF_FILLED = ("stage", "closure", "matched", "why", "fit", "lacks")
_SHOWN = 20
_Name = Annotated[str, typer.Argument(metavar="NAME")]


# So that -word is a word. With -h as an option, -hr would be taken for it.
@app.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@with_filters
def jobs(
    context: typer.Context,
    given: Given,
    words: Words = None,
    status: Annotated[
        Shown | None, typer.Option(case_sensitive=False, help="Default: open, or all with --stage.")
    ] = None,
    stage: Annotated[Stage | None, typer.Option(case_sensitive=False, help="Your marks.")] = None,
    sort: Annotated[Order, typer.Option(case_sensitive=False)] = Order.NEWEST,
    save: Annotated[str | None, typer.Option(metavar="NAME", help="Save it as a watch.")] = None,
    as_typed: AsTyped = False,
    as_json: AsJson = False,
) -> None:
    """Search for jobs, in Korean or English: one row a job."""
    if "-h" in (words := words or []):
        print(context.get_help())
        return
    if unknown := [word for word in words if word.startswith("--")]:
        raise InputError(f"there is no option {unknown[0]}; see `jobcrawl jobs --help`")
    criteria = searched_for(given, words)
    wanted = Search(criteria, status, stage=stage)
    if save is not None:
        if not wanted.can_be_watched():
            raise InputError("a watch looks among all the open jobs: drop --status and --stage")
        terminal.note(f"Added watch {watching.save(criteria, save, as_typed=as_typed).name}.")
    upkeep.catch_up()
    with view.reading() as db:
        if not as_typed:
            searching.refuse_near_misses(db, criteria)
        _warn(searching.warnings(db, criteria))
        found = _print_jobs(db, wanted, sort, as_json)
        if found:
            print(f"Jobs: {found:,}")
        elif found == 0 and wanted.can_be_watched():
            _print_removals(searching.removals(db, criteria))


@watch_app.command()
@with_filters
def add(name: _Name, given: Given, as_typed: AsTyped = False) -> None:
    """Add a watch and show what it matches now. Those matches are sent to no channel."""
    _show_saved("Added", watching.save(given, name, as_typed=as_typed))


@watch_app.command()
@with_filters
def edit(
    name: _Name,
    given: Given,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Its new name.")] = None,
    as_typed: AsTyped = False,
) -> None:
    """Replace the criteria that you give and keep the rest. An empty value ('') clears one."""
    _show_saved("Edited", watching.save(given, rename, which=name, as_typed=as_typed))


@watch_app.command("list")
def list_watches(as_json: AsJson = False) -> None:
    """List the watches, each with the number of open jobs that it matches."""
    upkeep.catch_up()
    with view.reading() as db:
        records = watching.records(db)
    if not as_json:
        _warn([f"{each['name']}: {text}" for each in records for text in each["warnings"]])
        records = [r | {"reading": "; ".join(r["reading"]) or "every job"} for r in records]
    empty = "No watches, so every posting is news. Add one with `jobcrawl watch add NAME`."
    terminal.print_listing(
        records, ("id", "name", "reading", "matches"), as_json=as_json, empty=empty
    )


@watch_app.command()
def show(name: _Name, as_json: AsJson = False) -> None:
    """List the open jobs that a watch matches, newest first, and why."""
    upkeep.catch_up()
    with view.reading() as db:
        watch = watching.get(db, name)
        if not as_json:
            print("\n".join(wording.read_as(watch.criteria)) or "It matches every job.")
        _warn(searching.warnings(db, watch.criteria))
        _print_jobs(db, Search(watch_id=watch.id), Order.NEWEST, as_json)


@watch_app.command()
def remove(name: _Name) -> None:
    """Remove a watch."""
    with database.writing() as db:
        watch, others = watching.remove(db, name), watching.every(db)
    print(f"Removed watch {watch.name}." + ("" if others else " Every posting is news again."))


def _show_saved(verb: str, watch: Watch) -> None:
    with view.reading() as db:
        found = searching.find(db, Search(watch_id=watch.id), range(_SHOWN))
        print(f"{verb} watch {watch.name}. Open jobs that match now: {found.total}")
        _warn(searching.warnings(db, watch.criteria))
        removals = searching.removals(db, watch.criteria)
    _print_removals(removals or [("It has no criteria, so it matches every job.", Removed(0, 0))])
    if found.jobs:
        _print_table(found.jobs)
    if found.total > _SHOWN:
        print(f"These are the newest {_SHOWN}; `jobcrawl watch show {watch.id}` lists them all.")


def _print_jobs(db: Connection, wanted: Search, order: Order, as_json: bool) -> int | None:
    """Every job that is found. A table's length is returned."""
    if as_json:
        terminal.print_listing(searching.records(db, wanted, order), (), as_json=True, empty="")
        return None
    found = searching.find(db, wanted, range(2**31 - 1), order)
    _print_table(found.jobs)
    return found.total


def _print_table(found: Sequence[Record]) -> None:
    today = config.today()
    rows = [
        job
        | {
            "company": f"{job['company']} (agency)"
            if EmployerKind.AGENCY in job["employer_kinds"]
            else job["company"],
            "deadline": terminal.deadline_cell(job),
            "fit": job.get("fit", {}).get("why"),
            "lacks": job.get("fit", {}).get("lacks"),
            "age": phrases.age_summary(job["background"], today),
        }
        for job in found
    ]
    filled = [name for name in _COLUMNS_IF_FILLED if any(row[name] for row in rows)]
    terminal.print_listing(rows, (*_COLUMNS, *filled), as_json=False, empty="No job matches.")


def _print_removals(removals: Sequence[tuple[str, Removed]]) -> None:
    for reading, (jobs, unstated) in removals:
        apart = f": {jobs - unstated:,} another, {unstated:,} not stated" if unstated else ""
        print(f"  {reading}" + (f"  [keeps out {jobs:,}{apart}]" if jobs else ""))


def _warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        terminal.note(f"warning: {warning}")
