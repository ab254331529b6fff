"""`jobcrawl source`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson, SourceId
from jobcrawl.services import sources as service
from jobcrawl.store import database, reports, sources

app = new_app()

_COLUMNS = ("id", "platform", "label", "status", "health", "last_coverage", "last_error")


@app.command()
def add(
    target: Annotated[str, typer.Argument(metavar="URL|PLATFORM")],
    slug: Annotated[str, typer.Option(help="The company's name on the platform.")] = "",
    category: Annotated[str, typer.Option(help="A job board's category code.")] = "",
    keyword: Annotated[str, typer.Option(help="Narrows the category.")] = "",
    company: Annotated[str, typer.Option(help="The company's name, if not the site's.")] = "",
) -> None:
    """Register a source and queue it for today. Sends no request."""
    _register(
        [service.resolve(target, slug=slug, category=category, keyword=keyword, company=company)]
    )


def add_all(urls: Sequence[str]) -> None:
    """Add every one, or none when one is wrong."""
    _register([service.resolve(url) for url in urls])


def _register(wanted: Sequence[service.Registration]) -> None:
    with database.writing() as db:
        outcomes = [service.register(db, each) for each in wanted]
    for registration, (source, is_new) in zip(wanted, outcomes, strict=True):
        verb = "Added" if is_new else "Already there:"
        print(f"{verb} source {source.id}, {source.label} on {source.platform}")
        if not source.is_active():
            print(f"It is disabled; `jobcrawl source enable {source.id}` resumes it.")
        if registration.company and registration.company != source.company:
            print(f"It keeps its company; `jobcrawl source edit {source.id} --company` renames it.")
        if notice := registration.platform.capabilities.notice:
            print(f"Notice: {notice}")


@app.command("list")
def list_sources(as_json: AsJson = False) -> None:
    """List the sources, each with its latest result."""
    with database.reading() as db:
        records = map(reports.source_record, sources.find(db))
    empty = "No sources yet. Add one with `jobcrawl source add URL`."
    output.print_listing(records, _COLUMNS, as_json=as_json, empty=empty)


@app.command()
def show(source_id: SourceId, as_json: AsJson = False) -> None:
    """Show a source and the log of its changes."""
    with database.reading() as db:
        record = reports.source_detail(db, source_id)
    if as_json:
        print(output.to_json(record))
        return
    log = record.pop("log")
    output.print_fields(record)
    print()
    output.print_listing(log, ("at", "action", "detail"), as_json=False, empty="")


@app.command()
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
        source = service.edit(db, source_id, label=label, company=company, hosts=allow_host or ())
    print(f"Edited source {source.id}, {source.label}")


@app.command()
def collect(source_id: SourceId) -> None:
    """Unpark a source and give today's run fresh attempts."""
    with database.writing() as db:
        queued = service.collect(db, source_id)
    print("Queued for the next round." if queued else "Today's run is under way or has succeeded.")


@app.command()
def disable(
    source_id: SourceId,
    final_run: Annotated[bool, typer.Option("--final-run", help="Keep today's run.")] = False,
) -> None:
    """Stop collecting a source. Its postings are kept."""
    with database.writing() as db:
        source = service.disable(db, source_id, final_run=final_run)
    print(f"Disabled source {source.id}, {source.label}")


@app.command()
def enable(source_id: SourceId) -> None:
    """Resume a disabled or parked source, from today."""
    with database.writing() as db:
        source = service.enable(db, source_id)
    print(f"Enabled source {source.id}, {source.label}")


@app.command()
def accept(source_id: SourceId) -> None:
    """Confirm that the postings on hold are really gone."""
    with database.writing() as db:
        ended = service.accept(db, source_id)
    print("Accepted: misses count from the next run." if ended else "Nothing is held.")
