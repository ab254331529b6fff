"""`jobcrawl archive`."""

from typing import Annotated

import typer

from jobcrawl import config
from jobcrawl.cli import new_app, output
from jobcrawl.domain.postings.retention import cutoffs
from jobcrawl.store import database
from jobcrawl.store.admin import archive as store

app = new_app()


@app.command()
def archive(
    before: Annotated[int, typer.Option(metavar="YEAR", help="The first year to keep in place.")],
) -> None:
    """Move old runs, stats, revisions and long-closed postings to the archive schema."""
    old_enough = cutoffs(before, config.now())
    with database.writing() as db:
        moved = store.archive(db, old_enough)
    records = [{"table": table, "rows_moved": count} for table, count in sorted(moved.items())]
    empty = f"Nothing from before {before} is old enough to archive."
    output.print_listing(records, ("table", "rows_moved"), as_json=False, empty=empty)
