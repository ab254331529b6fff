"""`jobcrawl platform check`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson

app = new_app()

_COLUMNS = ("field", "status", "postings", "example")


@app.command()
def check(
    target: Annotated[str, typer.Argument(metavar="PLATFORM|URL")],
    slug: Annotated[str, typer.Option(help="The company's board.")] = "",
    category: Annotated[str, typer.Option(help="The job board's category.")] = "",
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the replies as a cassette.")
    ] = None,
    replay: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Read a cassette instead of the site.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Read one list page and one detail, and report which fields were read. Nothing is stored."""
    from jobcrawl.services import checks  # The other platform commands need no crawler.

    report = checks.check(target, slug=slug, category=category, record=record, replay=replay)
    if as_json:
        print(output.to_json(report))
    else:
        _print(report)
    if record:
        output.note(f"Recorded to {record}, without keys and cookies.")
    raise typer.Exit(0 if report["ok"] else 1)


def _print(report: dict[str, Any]) -> None:
    counts = ", ".join(f"{name} {report[name]}" for name in ("requests", "postings", "details"))
    verdict = "ok" if report["ok"] else "failed"
    print(f"{report['platform']} ({report['source']}): {verdict}; {counts}")
    for error in report["errors"]:
        print(f"error: {error}")
    if report["fields"]:
        rows = [each | {"status": each["status"].replace("_", " ")} for each in report["fields"]]
        output.print_table(_COLUMNS, [[output.cell(row[key]) for key in _COLUMNS] for row in rows])
    elif report["ok"]:
        print("The list is empty, so no field was checked. Try another --slug or --category.")
    for text in report["unparsed_deadlines"]:
        print(f"deadline not understood: {text}")
