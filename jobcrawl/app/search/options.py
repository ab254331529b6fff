"""The options that `jobs`, `watch add` and `watch edit` share, and their table of jobs."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated, Any

import typer
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app import terminal
from jobcrawl.app.i18n.phrases import age_summary
from jobcrawl.app.search import service
from jobcrawl.app.search.queries import jobs
from jobcrawl.app.search.queries.jobs import Order, Search
from jobcrawl.app.search.rules.criteria import Due
from jobcrawl.domain.errors import InputError
from jobcrawl.store import reports

Given = dict[str, Any]
"""The fields of `Criteria` for which an option was given."""

_COLUMNS = ("id", "job_id", "company", "title", "location", "deadline", "age")
_COLUMNS_IF_FILLED = ("stage", "closure", "why")


def _repeatable(flag: str, metavar: str, text: str) -> Any:
    option = typer.Option(flag, metavar=metavar, help=f"{text} Repeatable.")
    return Annotated[list[str] | None, option]


def _single(flag: str, metavar: str, text: str) -> Any:
    return Annotated[str | None, typer.Option(flag, metavar=metavar, help=text)]


_OPTIONS = {
    "include": _repeatable("--include", "WORD", "One of these words holds."),
    "require": _repeatable("--require", "WORD", "All of these hold."),
    "exclude": _repeatable("--exclude", "WORD", "None of these holds."),
    "roles": _repeatable("--role", "ROLE", "One of these, such as backend or 디자인."),
    "levels": _repeatable("--level", "LEVEL", "intern, entry, senior or lead."),
    "skills": _repeatable("--skill", "SKILL", "All of these, such as Spring or k8s."),
    "employment": _repeatable("--employment", "KIND", "One of these, such as 정규직 or contract."),
    "companies": _repeatable("--company", "NAME", "At one of these companies."),
    "exclude_companies": _repeatable("--exclude-company", "NAME", "At none of these."),
    "places": _repeatable("--place", "PLACE", "A country, province, city or district."),
    "career": _single("--career", "YEARS", "Your years of experience; 0 for 신입."),
    "arrangements": _repeatable("--arrangement", "KIND", "remote, hybrid, on_site or unknown."),
    "source_id": _single("--source", "ID", "One source only."),
    "deadline": _single("--deadline", "WHEN", f"{', '.join(Due)}."),
    "max_age": _single("--max-age", "DAYS", "Published at most this many days ago."),
    "pools": Annotated[
        bool | None,
        typer.Option(
            "--pools/--no-pools",
            help="Keep talent pools, notices and test rows, which are no openings. On by default.",
            show_default=False,
        ),
    ],
    "descriptions": Annotated[
        bool | None,
        typer.Option(
            "--descriptions/--no-descriptions",
            help="Look for other words in descriptions too. On in a new watch, off in a search.",
            show_default=False,
        ),
    ],
}
_PARSED: dict[str, tuple[Callable[[str], object], str]] = {
    "career": (int, "--career takes whole years, such as 3, or 0 for 신입"),
    "source_id": (int, "--source takes an id from `jobcrawl source list`"),
    "max_age": (int, "--max-age takes whole days, such as 30"),
    "deadline": (Due, f"--deadline takes {', '.join(Due)}"),
}


def with_criteria(command: Callable[..., None]) -> Callable[..., None]:
    """Puts the shared options in the place of the command's parameter `given`."""

    @wraps(command)
    def run(**values: Any) -> None:
        typed = {name: values.pop(name) for name in _OPTIONS}
        given = {name: _parsed(name, each) for name, each in typed.items() if each is not None}
        command(given=given, **values)

    keyword = inspect.Parameter.KEYWORD_ONLY
    own = inspect.signature(command).parameters
    parameters = [
        *(each.replace(kind=keyword) for name, each in own.items() if name != "given"),
        *(inspect.Parameter(n, keyword, default=None, annotation=a) for n, a in _OPTIONS.items()),
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def print_jobs(
    db: Connection, wanted: Search, order: Order = Order.NEWEST, *, as_json: bool
) -> int | None:
    """Every job that is found. A table's length is returned."""
    now = config.now()
    query = jobs.jobs_query(db, wanted, now).order_by(*jobs.sort_keys(order, now))
    if as_json:
        terminal.print_listing(reports.stream(db, query), (), as_json=True, empty="")
        return None
    posting_ids = db.scalars(query.with_only_columns(query.selected_columns.id)).all()
    print_table(service.explained(db, wanted, posting_ids))
    return len(posting_ids)


def print_table(jobs: Sequence[reports.Record]) -> None:
    filled = [name for name in _COLUMNS_IF_FILLED if any(job[name] for job in jobs)]
    today = config.today()
    rows = [
        job
        | {"deadline": terminal.deadline_cell(job), "age": age_summary(job["background"], today)}
        for job in jobs
    ]
    terminal.print_listing(rows, (*_COLUMNS, *filled), as_json=False, empty="No job matches.")


def print_removals(removals: Sequence[tuple[str, int]]) -> None:
    for reading, removed in removals:
        print(f"  {reading}" + (f"  [keeps out {removed:,}]" if removed else ""))


def warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        terminal.note(f"warning: {warning}")


def _parsed(name: str, typed: Any) -> object:
    if name not in _PARSED:
        return typed
    parse, message = _PARSED[name]
    try:
        return parse(typed.strip().lower()) if typed.strip() else None
    except ValueError:
        raise InputError(message) from None
