"""`jobcrawl export`."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from jobcrawl.cli import new_app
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
    path = None if path == Path("-") else path
    form = form or _format_of(path)
    with database.reading() as db:
        pieces = exports.export(db, reports.postings_query(db, status, source_id), form)
        if path is None:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", newline="")
            sys.stdout.writelines(pieces)
            return
        try:
            with path.open("w", encoding="utf-8", newline="") as file:
                file.writelines(pieces)
        except OSError as error:
            raise InputError(f"cannot write to {path}: {error.strerror}") from error


def _format_of(path: Path | None) -> Format:
    ending = path.suffix.lower().removeprefix(".") if path else ""
    try:
        return Format(ending or Format.CSV)
    except ValueError:
        raise InputError(f".{ending} names no format; give --format {'|'.join(Format)}") from None
