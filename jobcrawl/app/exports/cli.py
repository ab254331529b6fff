"""`jobcrawl export`."""

from pathlib import Path
from typing import Annotated

import typer

from jobcrawl.app import terminal
from jobcrawl.app.accounts import view
from jobcrawl.app.exports import service
from jobcrawl.app.exports.service import Format
from jobcrawl.app.terminal import Shown, SourceFilter, StatusFilter, new_app
from jobcrawl.domain.errors import InputError

app = new_app()


@app.command()
def export(
    form: Annotated[
        Format | None,
        typer.Option("--format", case_sensitive=False, help="Default: the file's ending, or csv."),
    ] = None,
    path: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: standard output."),
    ] = None,
    status: StatusFilter = Shown.OPEN,
    source_id: SourceFilter = None,
    body: Annotated[bool, typer.Option("--body", help="Add each description as text.")] = False,
    events: Annotated[
        bool, typer.Option("--events", help="Write events, with old and new values, instead.")
    ] = False,
) -> None:
    """Write postings as CSV, JSON Lines or Parquet, or their deadlines as a calendar."""
    form = form or _format_of(path)
    if (body and events) or ((body or events) and form is Format.ICS):
        raise InputError("give only one of --body, --events and the format ics")
    if form is Format.PARQUET and path in (None, Path("-")):
        raise InputError("Parquet is not text: name a file with --output")
    with view.reading() as db:
        if events:
            found = service.events(db, source_id)
        else:
            found = service.postings(db, status, source_id, with_bodies=body)
        if form is Format.PARQUET and path:
            service.write_parquet(db, found, path)
        else:
            with_own = source_id is None and status in (Shown.OPEN, Shown.ALL)
            terminal.write(service.export(db, found, form, with_own=with_own), path)


def _format_of(path: Path | None) -> Format:
    ending = path.suffix.lower().removeprefix(".") if path else ""
    try:
        return Format(ending or Format.CSV)
    except ValueError:
        raise InputError(f".{ending} names no format; give --format {'|'.join(Format)}") from None
