"""`jobcrawl job import` and `job export`, beside the other commands of `job`."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from jobcrawl.app import i18n, terminal
from jobcrawl.app.accounts import view
from jobcrawl.app.applications.cli import app, job_app
from jobcrawl.app.applications.rules.marks import Stage
from jobcrawl.app.spreadsheets.rules.plan import Status
from jobcrawl.app.spreadsheets.service import exporting, importing
from jobcrawl.app.terminal import AsJson
from jobcrawl.domain.errors import InputError
from jobcrawl.files.sheets import read_bytes
from jobcrawl.store import database
from jobcrawl.store.database import Record

__all__ = ["app"]

_LISTED = ("row", "status", "job_id", "company", "title", "stage", "applied_on")


@job_app.command("import")
def import_applications(
    file: Annotated[Path, typer.Argument(help="CSV or xlsx, with Korean or English headings.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and add nothing.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="In a terminal, do not ask.")] = False,
    encoding: Annotated[
        str | None, typer.Option(help="If not UTF-8, UTF-16 or CP949, such as cp1252.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Bring in the applications of a spreadsheet. In a terminal it shows them first, and asks."""
    if yes and dry_run:
        raise InputError("give either --yes or --dry-run")
    cells = importing.read(read_bytes(file, importing.LARGEST_FILE), file.name, encoding)
    asks = sys.stdin.isatty() and not (yes or dry_run or as_json)
    if dry_run or asks:
        with view.reading() as db:
            records, remarks = importing.import_rows(db, cells, dry_run=True)
        _report(records, remarks, as_json)
        terminal.note(f"Nothing is stored yet: {_summary(records)}")
    if not dry_run and (not asks or typer.confirm("Import them?", err=True)):
        with database.writing() as db:
            records, remarks = importing.import_rows(db, cells, dry_run=False)
        if not asks:
            _report(records, remarks, as_json)
        terminal.note(_summary(records))
    if any(each["status"] == Status.REFUSED for each in records):
        raise typer.Exit(1)


def _report(records: list[Record], remarks: list[str], as_json: bool) -> None:
    terminal.print_listing(records, _LISTED, as_json=as_json, empty="The file has no rows.")
    for each in records:
        for problem in each["problems"]:
            terminal.note(f"{each['sheet'] or ''} row {each['row']}: {problem}".strip())
    for remark in remarks:
        terminal.note(remark)


def _summary(records: list[Record]) -> str:
    counts = Counter(each["status"] for each in records)
    return ", ".join(f"{counts[each]} {each}" for each in Status)


@job_app.command("export")
def export_applications(
    file: Annotated[Path, typer.Argument(help="A CSV file; - is standard output.")],
    stages: Annotated[
        list[Stage] | None,
        typer.Option("--stage", case_sensitive=False, help="Default: all but hidden."),
    ] = None,
) -> None:
    """Write your applications for Excel, in the language of JOBCRAWL_LANGUAGE."""
    if file.suffix.lower() in (".xls", ".xlsx"):
        raise InputError("the file is CSV, which Excel opens; end its name with .csv")
    with view.reading() as db, i18n.speaking(i18n.configured_language()):
        lines = list(exporting.as_csv(db, stages or ()))
    terminal.write(lines, file)
