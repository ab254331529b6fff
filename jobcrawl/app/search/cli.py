"""`jobcrawl jobs` and `jobcrawl watch`."""

from typing import Annotated

import typer

from jobcrawl.app import terminal
from jobcrawl.app.applications.rules.marks import Stage
from jobcrawl.app.search import options, service, wording
from jobcrawl.app.search.options import Given, with_criteria
from jobcrawl.app.search.queries.jobs import Order, Search
from jobcrawl.app.search.rules.criteria import Criteria, Watch
from jobcrawl.app.terminal import AsJson, AsTyped, Shown, new_app, new_group
from jobcrawl.domain.errors import InputError
from jobcrawl.store import database

_Query = Annotated[
    list[str] | None,
    typer.Argument(metavar="[QUERY]", help='Words that must all hold, "a phrase" and -word.'),
]
_Status = Annotated[
    Shown | None, typer.Option(case_sensitive=False, help="Default: open, or all with --stage.")
]
_Stage = Annotated[Stage | None, typer.Option(case_sensitive=False, help="Your own marks.")]
_Save = Annotated[str | None, typer.Option(metavar="NAME", help="Save the search as a watch.")]

app = new_app()
watch_app = new_group(app, "watch")

_SHOWN = 20
_Name = Annotated[str, typer.Argument(metavar="NAME")]


# So that -word is a word. With -h as an option, -hr would be taken for it.
@app.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@with_criteria
def jobs(
    context: typer.Context,
    given: Given,
    words: _Query = None,
    status: _Status = None,
    stage: _Stage = None,
    sort: Annotated[Order, typer.Option(case_sensitive=False)] = Order.NEWEST,
    save: _Save = None,
    as_typed: AsTyped = False,
    as_json: AsJson = False,
) -> None:
    """Search for jobs, in Korean or English: one row a job."""
    if "-h" in (words := words or []):
        print(context.get_help())
        return
    if unknown := [word for word in words if word.startswith("--")]:
        raise InputError(f"there is no option {unknown[0]}; see `jobcrawl jobs --help`")
    criteria = Criteria(**{"descriptions": False, **given}).with_query(" ".join(words)).cleaned()
    wanted = Search(criteria, status, stage=stage)
    if save is not None:
        if not wanted.can_be_watched():
            raise InputError("a watch looks among all the open jobs: drop --status and --stage")
        terminal.note(f"Added watch {service.add_watch(save, criteria, as_typed=as_typed).name}.")
    with service.reading() as db:
        if not as_typed:
            wording.refuse_near_misses(db, criteria)
        options.warn(wording.warnings(db, criteria))
        found = options.print_jobs(db, wanted, sort, as_json=as_json)
        if found:
            print(f"Jobs: {found:,}")
        elif found == 0 and wanted.can_be_watched():
            options.print_removals(service.removals(db, criteria))


@watch_app.command()
@with_criteria
def add(name: _Name, given: Given, as_typed: AsTyped = False) -> None:
    """Add a watch and show what it matches now. Those matches are sent to no channel."""
    _show_saved("Added", service.add_watch(name, Criteria(**given), as_typed=as_typed))


@watch_app.command()
@with_criteria
def edit(
    name: _Name,
    given: Given,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Its new name.")] = None,
    as_typed: AsTyped = False,
) -> None:
    """Replace the criteria that you give and keep the rest. An empty value ('') clears one."""
    _show_saved("Edited", service.edit_watch(name, name=rename, as_typed=as_typed, **given))


@watch_app.command("list")
def list_watches(as_json: AsJson = False) -> None:
    """List the watches, each with the number of open jobs that it matches."""
    with database.reading() as db:
        records = service.watch_records(db)
    if not as_json:
        options.warn([f"{each['name']}: {text}" for each in records for text in each["warnings"]])
        records = [r | {"reading": "; ".join(r["reading"]) or "every job"} for r in records]
    empty = "No watches, so every posting is news. Add one with `jobcrawl watch add NAME`."
    terminal.print_listing(
        records, ("id", "name", "reading", "matches"), as_json=as_json, empty=empty
    )


@watch_app.command()
def show(name: _Name, as_json: AsJson = False) -> None:
    """List the open jobs that a watch matches, newest first, and why."""
    with service.reading() as db:
        watch = service.get_watch(db, name)
        if not as_json:
            print("\n".join(wording.read_as(watch.criteria)) or "It matches every job.")
        options.warn(wording.warnings(db, watch.criteria))
        options.print_jobs(db, Search(watch_id=watch.id), as_json=as_json)


@watch_app.command()
def remove(name: _Name) -> None:
    """Remove a watch."""
    with database.writing() as db:
        watch = service.get_watch(db, name)
        service.remove_watch(db, watch)
        others = service.watch_records(db)
    print(f"Removed watch {watch.name}." + ("" if others else " Every posting is news again."))


def _show_saved(verb: str, watch: Watch) -> None:
    with database.reading() as db:
        found = service.find(db, Search(watch_id=watch.id), range(_SHOWN), facets={})
        print(f"{verb} watch {watch.name}. Open jobs that match now: {found.total}")
        options.warn(wording.warnings(db, watch.criteria))
        removals = service.removals(db, watch.criteria)
    options.print_removals(removals or [("It has no criteria, so it matches every job.", 0)])
    if found.jobs:
        options.print_table(found.jobs)
    if found.total > _SHOWN:
        print(f"These are the newest {_SHOWN}; `jobcrawl watch show {watch.id}` lists them all.")
