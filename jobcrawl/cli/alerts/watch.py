"""`jobcrawl watch`."""

from typing import Annotated, Any

import typer

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson
from jobcrawl.domain.alerts.watch import Criteria, Watch
from jobcrawl.domain.errors import InputError
from jobcrawl.services import watches as service
from jobcrawl.store import database
from jobcrawl.store.reading import reports

app = new_app()

_SHOWN = 20
_CRITERIA = ("include", "exclude", "companies", "places", "career", "arrangements")
_MATCH_COLUMNS = ("id", "company", "title", "location", "deadline")


def _repeatable(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=f"{text} Repeatable.")


_Name = Annotated[str, typer.Argument(metavar="NAME")]
_Include = Annotated[
    list[str] | None, _repeatable("WORD", "The title, tags or body mention one of these.")
]
_Exclude = Annotated[list[str] | None, _repeatable("WORD", "They mention none of these.")]
_Company = Annotated[list[str] | None, _repeatable("NAME", "At one of these companies.")]
_Place = Annotated[list[str] | None, _repeatable("PLACE", "A country, province, city or district.")]
_Career = Annotated[
    str | None, typer.Option(metavar="YEARS", help="Your years of experience; 0 for 신입.")
]
_Arrangement = Annotated[
    list[str] | None, _repeatable("KIND", "remote, hybrid, on_site or unknown.")
]


@app.command()
def add(
    name: _Name,
    include: _Include = None,
    exclude: _Exclude = None,
    company: _Company = None,
    place: _Place = None,
    career: _Career = None,
    arrangement: _Arrangement = None,
) -> None:
    """Add a watch and show what it matches now. Those matches are sent to no channel."""
    criteria = Criteria(**_given(include, exclude, company, place, career, arrangement))
    with database.writing() as db:
        watch = service.add(db, name, criteria)
    _show_saved("Added", watch)


@app.command()
def edit(
    name: _Name,
    include: _Include = None,
    exclude: _Exclude = None,
    company: _Company = None,
    place: _Place = None,
    career: _Career = None,
    arrangement: _Arrangement = None,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Its new name.")] = None,
) -> None:
    """Replace the criteria that you give and keep the rest. An empty value ('') clears one."""
    changes = _given(include, exclude, company, place, career, arrangement)
    with database.writing() as db:
        watch = service.edit(db, service.get(db, name), name=rename, **changes)
    _show_saved("Edited", watch)


@app.command("list")
def list_watches(as_json: AsJson = False) -> None:
    """List the watches, each with the number of open jobs that it matches."""
    with database.reading() as db:
        records = service.records(db)
    empty = "No watches, so every posting is news. Add one with `jobcrawl watch add NAME`."
    output.print_listing(
        records, ("id", "name", *_CRITERIA, "matches"), as_json=as_json, empty=empty
    )


@app.command()
def show(name: _Name, as_json: AsJson = False) -> None:
    """List the open jobs that a watch matches, newest first."""
    with database.reading() as db:
        query = service.matches_query(db, service.get(db, name))
        _print_matches(list(reports.stream(db, query)), as_json=as_json)


@app.command()
def remove(name: _Name) -> None:
    """Remove a watch."""
    with database.writing() as db:
        watch = service.get(db, name)
        service.remove(db, watch)
        others = service.records(db)
    print(f"Removed watch {watch.name}." + ("" if others else " Every posting is news again."))


def _given(*options: list[str] | str | None) -> dict[str, Any]:
    given: dict[str, Any] = {
        name: value for name, value in zip(_CRITERIA, options, strict=True) if value is not None
    }
    if "career" in given:
        try:
            given["career"] = int(given["career"]) if given["career"].strip() else None
        except ValueError:
            raise InputError("--career takes whole years, such as 3, or 0 for 신입") from None
    return given


def _show_saved(verb: str, watch: Watch) -> None:
    with database.reading() as db:
        count = service.record(db, watch)["matches"]
        newest = list(reports.stream(db, service.matches_query(db, watch).limit(_SHOWN)))
    print(f"{verb} watch {watch.name}. Open jobs that match now: {count}")
    if newest:
        _print_matches(newest)
    if count > _SHOWN:
        print(f"These are the newest {_SHOWN}; `jobcrawl watch show {watch.id}` lists them all.")


def _print_matches(records: list[reports.Record], *, as_json: bool = False) -> None:
    if not as_json:
        records = [each | {"deadline": output.deadline_cell(each)} for each in records]
    output.print_listing(records, _MATCH_COLUMNS, as_json=as_json, empty="No open job matches.")
