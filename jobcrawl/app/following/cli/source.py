"""`jobcrawl source`."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from jobcrawl import employers
from jobcrawl.app import acting, terminal
from jobcrawl.app.accounts import view
from jobcrawl.app.following.service import (
    detection,
    evidence,
    followers,
    lists,
    moves,
    platforms,
    sources,
)
from jobcrawl.app.terminal import AsJson, AsTyped, SourceId, new_app, new_group
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.sources.source import JobSource
from jobcrawl.store import database

app = new_app()
source_app = new_group(app, "source")

_COLUMNS = ("id", "platform", "name", "status", "health", "last_coverage", "last_error")


@source_app.command()
def add(
    target: Annotated[str, typer.Argument(metavar="URL|PLATFORM")],
    slug: Annotated[str, typer.Option(help="The company's name on the platform.")] = "",
    category: Annotated[str, typer.Option(help="A job board's category code.")] = "",
    keyword: Annotated[str, typer.Option(help="Words to search a job board for.")] = "",
    employer: Annotated[str, typer.Option(help="Keeps one company's postings on a board.")] = "",
    company: Annotated[str, typer.Option(help="The company's name, if not the site's.")] = "",
    links: Annotated[str, typer.Option(help="page: a CSS selector for the postings' links.")] = "",
    empty_text: Annotated[str, typer.Option(help="page: its words for no openings.")] = "",
    browser: Annotated[bool, typer.Option("--browser", help="page: run its scripts.")] = False,
    as_typed: AsTyped = False,
) -> None:
    """Register a source and queue it for today. Sends no request."""
    named = {"slug": slug, "category": category, "keyword": keyword, "employer": employer}
    named |= {"links": links, "empty_text": empty_text, "browser": "yes" if browser else ""}
    _register([sources.resolve_all(target, company=company, **named)], as_typed)


def add_all(urls: Sequence[str]) -> None:
    """Add every one, or none when one is wrong."""
    _register([sources.resolve_all(url) for url in urls], as_typed=True)


def _register(targets: Sequence[Sequence[sources.Registration]], as_typed: bool) -> None:
    """Each target is what one URL or platform gave: one source, or one for each category."""
    with database.writing() as db:
        outcomes = [
            [sources.register(db, each, as_typed=as_typed) for each in wanted] for wanted in targets
        ]
    for (wanted, *_), stored in zip(targets, outcomes, strict=True):
        for source, is_new in stored:
            _announce(source, is_new, wanted.company)
        if wanted.dropped_filters:
            print(f"Note: {sources.dropped_note(wanted.dropped_filters)}")
        if notice := wanted.platform.capabilities.notice:
            print(f"Notice: {notice}")
        if wanted.platform.capabilities.is_forbidden:
            print(
                "Runs fail until you have the site's permission and record it with "
                f"`jobcrawl platform permit {wanted.platform.name}`."
            )


def _announce(source: JobSource, is_new: bool, company: str | None) -> None:
    verb = "Added" if is_new else "Already there:"
    print(f"{verb} source {source.id}, {source.name} on {source.platform}")
    for meant in employers.directory().meant_by(source.employer):
        if source.employer in meant.short_names:
            whole = f"(주){source.employer}"
            print(f"{source.employer} stands for {meant.name}. For a namesake, write '{whole}'.")
    if not source.is_active():
        print(f"It is disabled; `jobcrawl source enable {source.id}` resumes it.")
    if company and company not in (source.company, source.label):
        print(f"It keeps its company; `jobcrawl source edit {source.id} --company` renames it.")


@source_app.command()
def detect(
    url: str,
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Read the page, if the URL shows no platform.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Find the platform behind a URL, and print the command that adds it."""
    found = [detection.describe(each) for each in detection.detect(url, fetch=fetch)]
    if as_json:
        print(terminal.to_json(found[0] | {"others": found[1:]}))
        return
    for index, record in enumerate(found):
        titles = record.pop("titles", ())
        further = "The URL also names" if record["category"] else "The page also links to"
        further = "Or follow the page's own list" if "links" in record else further
        print(f"\n{further}:\n" if index else "", end="")
        terminal.print_fields(record)
        if titles:
            print("\nThe first titles:", *map(terminal.cell, titles), sep="\n  ")


@source_app.command("import")
def import_sources(
    file: Annotated[Path, typer.Argument(help="CSV, TSV, xlsx, or one URL or name a line.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and add nothing.")] = False,
    encoding: Annotated[
        str | None, typer.Option(help="If not UTF-8, UTF-16 or CP949, such as cp1252.")
    ] = None,
    as_typed: AsTyped = False,
    as_json: AsJson = False,
) -> None:
    """Add the sources in a file of up to 100,000 rows. Sends no request."""
    with view.reading() as db:
        permits = platforms.permits(db)
    rows, notes = lists.read(file, encoding, permits)
    with view.reading() if dry_run else database.writing() as db:
        records = lists.import_rows(db, rows, dry_run=dry_run, as_typed=as_typed)
    columns = ("row", "status", "source_id", "platform", "label", "reason")
    terminal.print_listing(records, columns, as_json=as_json, empty="The file has no rows.")
    counts = Counter(record["status"] for record in records)
    summary = ", ".join(f"{counts[each]} {each.replace('_', ' ')}" for each in lists.Status)
    for line in (*notes, f"Dry run, so nothing is stored: {summary}" if dry_run else summary):
        terminal.note(line)
    if counts[lists.Status.REFUSED]:
        raise typer.Exit(1)


@source_app.command("list")
def list_sources(
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a file for `import`.")] = False,
) -> None:
    """List the sources, each with its latest result."""
    if as_json and as_csv:
        raise InputError("give --json or --csv, not both")
    with view.reading() as db:
        found = sources.every(db)
    if as_csv:
        lists.write_csv([each for each in found if not each.stands_in_for], sys.stdout)
        return
    records = map(sources.record, found)
    empty = "No sources yet. Add one with `jobcrawl source add URL`."
    terminal.print_listing(records, _COLUMNS, as_json=as_json, empty=empty)


@source_app.command()
def show(source_id: SourceId, as_json: AsJson = False) -> None:
    """Show a source and the log of its changes."""
    with view.reading() as db:
        record = sources.detail(db, source_id)
    if as_json:
        print(terminal.to_json(record))
        return
    log = record.pop("log")
    del record["last_error_values"]
    terminal.print_fields(record)
    print()
    terminal.print_listing(log, ("at", "action", "detail"), as_json=False, empty="")


@source_app.command("evidence")
def show_evidence(
    source_id: SourceId,
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write the replies there.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the site's last good list reply, and its last failing one."""
    with view.reading(as_operator=True) as db:
        records = evidence.replies_of(db, source_id, save_in=save)
    if as_json or not records:
        terminal.print_listing(records, (), as_json=as_json, empty="No reply has been kept yet.")
        return
    for index, record in enumerate(records):
        print("\n" if index else "", end="")
        terminal.print_fields(record)


@source_app.command()
def edit(
    source_id: SourceId,
    label: Annotated[str | None, typer.Option(help="Its name in lists and messages.")] = None,
    company: Annotated[str | None, typer.Option(help="The company of its postings.")] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="Admit the company's own domain.")
    ] = None,
) -> None:
    """Change a source's details. Another slug, category or keyword is another source."""
    with database.writing() as db:
        source = sources.edit(db, source_id, label=label, company=company, hosts=allow_host or ())
    print(f"Edited source {source.id}, {source.name}")


@source_app.command()
def collect(source_id: SourceId) -> None:
    """Unpark a source and give today's run fresh attempts."""
    with database.writing() as db:
        queued = sources.collect(db, source_id)
    print("Queued for the next round." if queued else "Today's run is under way or has succeeded.")


@source_app.command()
def disable(
    source_id: SourceId,
    final_run: Annotated[bool, typer.Option("--final-run", help="Keep today's run.")] = False,
) -> None:
    """Stop collecting a source. Its postings are kept."""
    with database.writing() as db:
        source = sources.disable(db, source_id, final_run=final_run)
    print(f"Disabled source {source.id}, {source.name}")


@source_app.command()
def enable(source_id: SourceId) -> None:
    """Resume a disabled or parked source, from today."""
    with database.writing() as db:
        source = sources.enable(db, source_id)
    print(f"Enabled source {source.id}, {source.name}")


@source_app.command()
def move(
    source_id: SourceId,
    target: Annotated[str, typer.Argument(metavar="URL|PLATFORM")],
    slug: Annotated[str, typer.Option(help="The company's name on the platform.")] = "",
) -> None:
    """The employer is now at that address. Its jobs keep their ids, marks and ages."""
    acting.require_owner()
    wanted = moves.address(target, slug)
    with database.writing() as db:
        outcome, old, new = moves.move(db, source_id, wanted)
    there = f"source {new.id} on {new.platform}"
    match outcome:
        case moves.Outcome.MOVED:
            print(f"Moved {old.name} to {there}. The next digest tells what is new or gone.")
        case moves.Outcome.WAITING:
            print(f"{old.name} moves to {there} as soon as that is read: `jobcrawl run`.")
        case moves.Outcome.HELD:
            print(f"{old.name}: {old.last_error}.")
            print(f"If {there} is right, run `jobcrawl source accept {old.id}`.")
        case moves.Outcome.CALLED_OFF:
            print(f"The move is called off. {old.name} stays {there}.")
        case moves.Outcome.ALREADY_THERE:
            print(f"Already there: {old.name} is {there}.")
    if notice := wanted.platform.capabilities.notice:
        print(f"Notice: {notice}")


@source_app.command()
def accept(source_id: SourceId) -> None:
    """End a hold: the postings that vanished are really gone, or their changes are real."""
    with database.writing() as db:
        is_of_closures = followers.managed(db, source_id).guard.is_holding()
        ended = sources.accept(db, source_id)
    outcome = (
        "the postings are closed" if is_of_closures else "the next collection takes the changes"
    )
    print(f"Accepted: {outcome}." if ended else "Nothing is held.")


@source_app.command()
def remove(
    source_id: SourceId,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
) -> None:
    """Delete a source and its postings. Jobs that you have marked are kept."""
    with view.reading() as db:
        source, counts = (
            sources.get(db, source_id),
            sources.preview_removal(db, source_id),
        )
    what = f"source {source.id}, {source.name}, and its {counts.postings - counts.kept} postings"
    if not (yes or terminal.agrees_to_delete(what)):
        return
    with database.writing() as db:
        kept = sources.remove(db, source_id).kept
    print(f"Deleted {what}." + (f" Kept, because you marked their jobs: {kept}" if kept else ""))
    for name in counts.watches:
        print(f"The watch {name!r} was for this source, and is ignored until you add it again.")
