"""`jobcrawl follow`, `unfollow` and `jobcrawl employers`."""

import shlex
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import typer

from jobcrawl.app import terminal
from jobcrawl.app.accounts import view
from jobcrawl.app.following.service import employers as employer_service
from jobcrawl.app.following.service import follows, unfollowing
from jobcrawl.app.following.service.employers import Finding, Route
from jobcrawl.app.following.service.follows import Status
from jobcrawl.app.terminal import AsJson, AsTyped, new_app
from jobcrawl.store import database

app = new_app()

_MOST_SHOWN = 12
_WHERE = {
    Route.OWN_SITE: "on its own site ({platform})",
    Route.WHOLE_GROUP: "and all its affiliates, on the group's site ({platform})",
    Route.SHARED_SITE: "on the site of {owner} ({platform}), with that site's other postings",
    Route.SITE_FORBIDS: "on the job board {platform}, because its own site forbids crawlers",
    Route.SITE_UNREADABLE: "on the job board {platform}, because jobcrawl cannot read its own site",
    Route.NOT_LISTED: "on the job board {platform}, because the directory does not know it",
}
_WHY_ON_BOARD = {
    Route.SITE_FORBIDS: "robots.txt or the terms of their sites forbid crawlers",
    Route.SITE_UNREADABLE: "jobcrawl knows no site of theirs that it can read",
}

_COLUMNS = ("name", "english", "short_names", "group", "kinds", "via", "platform")


@app.command()
def follow(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="Korean or English.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and add nothing.")] = False,
    as_typed: AsTyped = False,
    as_json: AsJson = False,
) -> None:
    """Follow employers by name, such as 삼성전자 naver 토스. Sends no request.

    대기업, 공기업, 금융권, IT and 외국계 each follow the directory's list of that kind.
    """
    with view.reading() if dry_run else database.writing() as db:
        findings = employer_service.look_up(
            db, employer_service.names_among(names), as_typed=as_typed
        )
        records = follows.follow(db, findings, dry_run=dry_run)
    if as_json:
        print(terminal.to_json(records))
    else:
        print("\n".join(_lines(findings, records, dry_run=dry_run)))
    if not all(found.is_settled for found in findings):
        raise typer.Exit(1)


def _lines(
    findings: Sequence[Finding], records: Sequence[dict[str, Any]], *, dry_run: bool
) -> Iterator[str]:
    unread = iter(records)
    for found in findings:
        if found.kind:
            yield from _list_lines(found, [next(unread) for _ in found.members], dry_run=dry_run)
            continue
        record = next(unread)
        if found.near:
            yield f"{found.typed} is not followed. Did you mean {' or '.join(_near(found))}?"
            yield f"  If it is right: jobcrawl follow --as-typed {shlex.quote(found.typed)}"
            continue
        if not (found.route and found.source):
            yield f"{found.typed} fits several employers; follow one of: {_names(found)}"
            continue
        verb = _verb([record], dry_run=dry_run)
        echo = "" if found.typed == found.name else f"{found.typed} → "
        where = _WHERE[found.route].format(platform=record["platform"], owner=found.source.company)
        number = f": source {record['source_id']}" if record["source_id"] else ""
        yield f"{echo}{verb} {found.name} {where}{number}"
        if found.others:
            yield f"  Its affiliates are followed by their own names: {_names(found)}"
    added = [record for record in records if record["status"] == Status.ADDED]
    notices = {record["platform"]: record["notice"] for record in added if record["notice"]}
    yield from (f"Notice ({platform}): {notice}" for platform, notice in notices.items())
    if added and not dry_run:
        yield "`jobcrawl run` collects the jobs now."


def _list_lines(
    found: Finding, records: Sequence[dict[str, Any]], *, dry_run: bool
) -> Iterator[str]:
    new = sum(record["status"] == Status.ADDED for record in records)
    resumed = sum(record["resumed"] for record in records)
    yield (
        f"{found.typed} → {_verb(records, dry_run=dry_run)} {len(found.covered)} employers. "
        f"Sources: {new} new, {f'{resumed} resumed, ' if resumed else ''}"
        f"{len(found.sources) - new - resumed} already there."
    )
    for route, why in _WHY_ON_BOARD.items():
        if names := found.on_board(route):
            yield f"  {len(names)} on a job board, because {why}: {', '.join(names)}"


def _verb(records: Sequence[dict[str, Any]], *, dry_run: bool) -> str:
    if any(record["status"] == Status.ADDED for record in records):
        return "Would follow" if dry_run else "Following"
    if any(record["resumed"] for record in records):
        return "Would resume" if dry_run else "Resumed"
    return "Already following"


def _near(found: Finding) -> Iterator[str]:
    for name, employer in zip(found.near, found.others, strict=True):
        yield name if name == employer.name else f"{name} ({employer.name})"


def _names(found: Finding) -> str:
    names = ", ".join(each.name for each in found.others[:_MOST_SHOWN])
    more = len(found.others) - _MOST_SHOWN
    return f"{names}, and {more} more (see `jobcrawl employers`)" if more > 0 else names


@app.command()
def unfollow(
    name: Annotated[str, typer.Argument(metavar="LIST", help="Such as 대기업.")],
    remove: Annotated[
        bool, typer.Option("--remove", help="Delete them and their postings, for good.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and change nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Disable the sources that came with a list. Those that you follow apart from it are kept."""
    with view.reading() if dry_run else database.writing() as db:
        records = unfollowing.unfollow_list(db, name, remove=remove, dry_run=dry_run)
    columns, empty = ("source_id", "name", "status"), "You follow nobody on that list."
    terminal.print_listing(records, columns, as_json=as_json, empty=empty)
    if dry_run:
        terminal.note("Dry run, so nothing has changed.")


@app.command()
def employers(
    text: Annotated[str, typer.Argument(help="A name, a part of one, or a group.")] = "",
    as_json: AsJson = False,
) -> None:
    """Search the directory of employers, and show where each would be followed."""
    with view.reading() as db:
        records = employer_service.search(db, text)
    empty = "The directory has no such employer. `jobcrawl follow NAME` looks on a job board."
    terminal.print_listing(records, _COLUMNS, as_json=as_json, empty=empty)
