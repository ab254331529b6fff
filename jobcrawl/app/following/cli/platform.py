"""`jobcrawl platform`."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from jobcrawl import config
from jobcrawl.app import acting, terminal
from jobcrawl.app.accounts import view
from jobcrawl.app.following.service import evidence, platforms
from jobcrawl.app.terminal import AsJson, new_app, new_group
from jobcrawl.domain.errors import InputError
from jobcrawl.store import database

app = new_app()
platform_app = new_group(app, "platform")

PlatformName = Annotated[str, typer.Argument(metavar="PLATFORM")]

_COLUMNS = ("name", "source_type", "evidence", "min_delay", "max_pages", "needs_detail", "permit")

_COUNTS = ("pages", "postings", "details")
_CHECK_COLUMNS = ("platform", "source", "verdict", *_COUNTS, "why")
_FIELD_COLUMNS = ("field", "status", "postings", "example")

downtime_app = new_group(
    platform_app, "downtime", "Declare when a platform is down. Its runs wait, and lose no attempt."
)

_DOWNTIME_COLUMNS = ("id", "platform", "starts_at", "ends_at", "weekly", "reason")


@platform_app.command("list")
def list_platforms(as_json: AsJson = False) -> None:
    """List the platforms with their capabilities, policies and notices."""
    with view.reading() as db:
        records = platforms.describe_all(db)
    terminal.print_listing(records, _COLUMNS, as_json=as_json, empty="No platforms.")
    if not as_json:
        print("\nNo spider has been checked against its live site.")
        for record in records:
            if record["notice"]:
                print(f"{record['name']}: {record['notice']}")


@platform_app.command()
def categories(name: PlatformName, as_json: AsJson = False) -> None:
    """List a job board's category codes."""
    empty = f"{name} has no categories: it is added by a company's slug or URL."
    terminal.print_listing(
        platforms.categories(name), ("code", "label"), as_json=as_json, empty=empty
    )


@platform_app.command()
def permit(
    name: PlatformName,
    reason: Annotated[str, typer.Option(help="Who gave the permission, and when.")],
) -> None:
    """Record a site's permission. It lifts robots.txt for the whitelisted paths, nothing else."""
    with database.writing() as db:
        platforms.permit(db, name, reason)
    print(f"Recorded a permit for {name}.")


@platform_app.command()
def revoke(name: PlatformName) -> None:
    """Remove a permit."""
    with database.writing() as db:
        had_one = platforms.revoke(db, name)
    print(f"Revoked the permit for {name}." if had_one else f"{name} has no permit.")


@platform_app.command()
def check(
    target: Annotated[str, typer.Argument(metavar="[PLATFORM|URL]", show_default=False)] = "",
    every: Annotated[bool, typer.Option("--all", help="Every platform, in one table.")] = False,
    source_id: Annotated[
        int | None, typer.Option("--source", metavar="ID", help="One of your sources.")
    ] = None,
    slug: Annotated[str, typer.Option(help="The company's board.")] = "",
    category: Annotated[str, typer.Option(help="The job board's category.")] = "",
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a scrubbed report, with cassettes.")
    ] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the replies as a cassette.")
    ] = None,
    replay: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Read a cassette or report, not the site.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Read two list pages and one detail, and say which fields were read. Nothing is stored."""
    from jobcrawl.app.following.service import checks  # The other commands need no crawler.

    acting.require_owner()
    if [bool(target), every, source_id is not None].count(True) != 1:
        raise InputError("give one of a platform or URL, --source ID and --all")
    if (slug or category) and not target:
        raise InputError("--slug and --category go with a platform's name")
    if sum(map(bool, (report, record, replay))) > 1:
        raise InputError("give one of --report, --record and --replay, not both")
    if every and (record or replay):
        raise InputError("--record and --replay are for one platform; --all takes --report")
    if report:
        checks.check_report_path(report)

    if every:
        done = checks.check_all(for_report=bool(report))
    else:
        if source_id is None:
            chosen = checks.named(target, slug=slug, category=category)
        else:
            with view.reading(as_operator=True) as db:
                chosen = checks.followed(db, source_id)
        if replay:
            done = [checks.replay(chosen, replay)]
        else:
            done = [checks.check(chosen, record=record, for_report=bool(report))]

    records = [each.record for each in done]
    if as_json:
        print(terminal.to_json(records if every else records[0]))
    elif every:
        _print_all(records)
    else:
        _print(records[0])
    if record:
        terminal.note(f"Recorded to {record}, without keys and cookies.")
    if report:
        terminal.write([checks.as_report(done)], report)
        terminal.note(f"Wrote {report}, without keys, cookies and contact addresses.")
    has_failed = any(each["verdict"] == "failed" for each in records)
    raise typer.Exit(int(has_failed if every else not records[0]["ok"]))


@platform_app.command()
def replies(
    file: Annotated[Path, typer.Argument(help="A report or a cassette.")],
    name: PlatformName,
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write the replies there.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List a platform's replies in a report."""
    records = evidence.replies_reported(file, name, save_in=save)
    columns = ("status", "bytes", "url", "file")
    terminal.print_listing(records, columns, as_json=as_json, empty="The site sent no reply.")


def _print_all(records: list[dict[str, Any]]) -> None:
    rows = [each | {"verdict": _in_words(each["verdict"]), "why": _why(each)} for each in records]
    terminal.print_listing(rows, _CHECK_COLUMNS, as_json=False, empty="")
    counts = Counter(row["verdict"] for row in rows)
    print("\n" + ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()) + ".")
    if counts["failed"]:
        print("`jobcrawl platform check NAME` shows one platform, field by field.")


def _why(record: dict[str, Any]) -> str:
    if record["errors"]:
        return str(record["errors"][0])
    if record["verdict"] == "empty":
        return "the list is empty, so no field was checked"
    unread = [each["field"] for each in record["fields"] if each["status"] == "not_read"]
    return f"not in this sample: {', '.join(unread)}" if unread else ""


def _print(record: dict[str, Any]) -> None:
    counts = ", ".join(f"{name} {record[name]}" for name in ("requests", *_COUNTS))
    print(f"{record['platform']} ({record['source']}): {_in_words(record['verdict'])}; {counts}")
    if record["plugin"]:
        print(f"The spider is the plug-in {record['plugin']}.")
    for error in record["errors"]:
        print(f"error: {error}")
    if record["fields"]:
        rows = [each | {"status": _in_words(each["status"])} for each in record["fields"]]
        terminal.print_listing(rows, _FIELD_COLUMNS, as_json=False, empty="")
    elif record["ok"]:
        print("The list is empty, so no field was checked. Try another --slug or --category.")
    for text in record["unparsed_deadlines"]:
        print(f"deadline not understood: {text}")


def _in_words(value: str) -> str:
    return value.replace("_", " ")


@downtime_app.command()
def add(
    name: Annotated[str, typer.Argument(metavar="PLATFORM")],
    start: Annotated[
        str, typer.Option("--from", help="'2026-03-02 14:00', or 'sun 02:00' for every week.")
    ],
    until: Annotated[str, typer.Option(help="The same, or a time alone. A day alone is included.")],
    weekly: Annotated[bool, typer.Option("--weekly", help="Repeat it every week.")] = False,
    reason: str = "",
) -> None:
    """Declare a downtime, one-off or weekly. Times are in JOBCRAWL_TIMEZONE."""
    with database.writing() as db:
        number, when = platforms.add_downtime(db, name, start, until, weekly=weekly, reason=reason)
    span = f"{terminal.cell(when.starts_at)} to {terminal.cell(when.ends_at)}"
    print(f"Declared downtime {number}: {span}{', and every week after' if when.weekly else ''}.")


@downtime_app.command("list")
def list_downtimes(as_json: AsJson = False) -> None:
    """List the downtimes in force or to come, a weekly one by its next occurrence."""
    with view.reading() as db:
        records = platforms.downtimes(db, config.now())
    terminal.print_listing(
        records, _DOWNTIME_COLUMNS, as_json=as_json, empty="No downtime is declared."
    )


@downtime_app.command()
def remove(downtime_id: Annotated[int, typer.Argument(metavar="ID")]) -> None:
    """Withdraw a downtime. Runs that were waiting for its end are due at once."""
    with database.writing() as db:
        platforms.remove_downtime(db, downtime_id)
    print(f"Removed downtime {downtime_id}.")
