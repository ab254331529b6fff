"""`jobcrawl watch`."""

from typing import Annotated

import typer

from jobcrawl.cli import criteria as shared
from jobcrawl.cli import new_app, output
from jobcrawl.cli.criteria import AsTyped, Given, with_criteria
from jobcrawl.cli.output import AsJson
from jobcrawl.domain.alerts.watch import Watch
from jobcrawl.domain.search.criteria import Criteria
from jobcrawl.services import explanations, search
from jobcrawl.services import watches as service
from jobcrawl.store import database
from jobcrawl.store.search.finding import Search

app = new_app()

_SHOWN = 20
_Name = Annotated[str, typer.Argument(metavar="NAME")]


@app.command()
@with_criteria
def add(name: _Name, given: Given, as_typed: AsTyped = False) -> None:
    """Add a watch and show what it matches now. Those matches are sent to no channel."""
    _show_saved("Added", service.add(name, Criteria(**given), as_typed=as_typed))


@app.command()
@with_criteria
def edit(
    name: _Name,
    given: Given,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Its new name.")] = None,
    as_typed: AsTyped = False,
) -> None:
    """Replace the criteria that you give and keep the rest. An empty value ('') clears one."""
    _show_saved("Edited", service.edit(name, name=rename, as_typed=as_typed, **given))


@app.command("list")
def list_watches(as_json: AsJson = False) -> None:
    """List the watches, each with the number of open jobs that it matches."""
    with database.reading() as db:
        records = service.records(db)
    if not as_json:
        shared.warn([f"{each['name']}: {text}" for each in records for text in each["warnings"]])
        records = [r | {"reading": "; ".join(r["reading"]) or "every job"} for r in records]
    empty = "No watches, so every posting is news. Add one with `jobcrawl watch add NAME`."
    output.print_listing(
        records, ("id", "name", "reading", "matches"), as_json=as_json, empty=empty
    )


@app.command()
def show(name: _Name, as_json: AsJson = False) -> None:
    """List the open jobs that a watch matches, newest first, and why."""
    with search.reading() as db:
        watch = service.get(db, name)
        if not as_json:
            print("\n".join(explanations.reading(watch.criteria)) or "It matches every job.")
        shared.warn(explanations.warnings(db, watch.criteria))
        shared.print_jobs(db, Search(watch_id=watch.id), as_json=as_json)


@app.command()
def remove(name: _Name) -> None:
    """Remove a watch."""
    with database.writing() as db:
        watch = service.get(db, name)
        service.remove(db, watch)
        others = service.records(db)
    print(f"Removed watch {watch.name}." + ("" if others else " Every posting is news again."))


def _show_saved(verb: str, watch: Watch) -> None:
    with database.reading() as db:
        found = search.find(db, Search(watch_id=watch.id), range(_SHOWN), facets={})
        print(f"{verb} watch {watch.name}. Open jobs that match now: {found.total}")
        shared.warn(explanations.warnings(db, watch.criteria))
        removals = search.removals(db, watch.criteria)
    shared.print_removals(removals or [("It has no criteria, so it matches every job.", 0)])
    if found.jobs:
        shared.print_table(found.jobs)
    if found.total > _SHOWN:
        print(f"These are the newest {_SHOWN}; `jobcrawl watch show {watch.id}` lists them all.")
