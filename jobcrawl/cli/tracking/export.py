"""`jobcrawl export`."""

from pathlib import Path
from typing import Annotated

import typer

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import SourceFilter
from jobcrawl.cli.tracking.postings import Shown, StatusFilter
from jobcrawl.domain.errors import InputError
from jobcrawl.services import exports
from jobcrawl.services.exports import Format
from jobcrawl.store import database
from jobcrawl.store.reading import reports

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
) -> None:
    """Write postings as CSV or JSON Lines, or their deadlines as a calendar."""
    form = form or _format_of(path)
    with database.reading() as db:
        found = reports.postings_query(db, status, source_id)
        with_own = source_id is None and status is not Shown.CLOSED
        output.write(exports.export(db, found, form, with_own=with_own), path)


def _format_of(path: Path | None) -> Format:
    ending = path.suffix.lower().removeprefix(".") if path else ""
    try:
        return Format(ending or Format.CSV)
    except ValueError:
        raise InputError(f".{ending} names no format; give --format {'|'.join(Format)}") from None
