"""`jobcrawl status`."""

from collections import Counter

import typer
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.cli import new_app, output
from jobcrawl.cli.output import AsJson
from jobcrawl.services import status as service
from jobcrawl.store import database, sources
from jobcrawl.store.reading import reports

app = new_app()


@app.command()
def status(as_json: AsJson = False) -> None:
    """One screen of what needs attention. Exits with 1 when something needs a person."""
    with database.reading() as db:
        found = service.findings(db, config.now())
        if as_json:
            output.print_listing(found, (), as_json=True, empty="")
        else:
            _print_findings(found)
            print(_overview(db))
            print(_verdict(found))
    if service.needs_person(found):
        raise typer.Exit(1)


def _print_findings(found: list[service.Finding]) -> None:
    # One blocked host fails all its sources alike, and must not fill the screen.
    alike: dict[tuple[str, str, bool], list[service.Finding]] = {}
    for each in found:
        alike.setdefault((each["kind"], each["cause"], each["needs_person"]), []).append(each)
    for (kind, cause, needs_person), group in alike.items():
        mark = "!" if needs_person else " "
        print(f"{mark} {kind.replace('_', ' ')}: {', '.join(map(_name, group))}")
        print(f"    {cause}")
        if command := group[0]["command"]:
            print(f"    $ {command}{'  # and likewise the others' if group[1:] else ''}")
        print()


def _name(finding: service.Finding) -> str:
    if finding["source_id"] is None:
        return str(finding["name"])
    return f"{finding['name']} ({finding['platform']}, source {finding['source_id']})"


def _overview(db: Connection) -> str:
    by_status = Counter(source.status for source in sources.find(db))
    if not by_status:
        return "No sources yet. Add one with `jobcrawl source add URL`."
    today = reports.stream(db, reports.runs_query(db, day=config.today()))
    by_state = Counter(run["state"].replace("_", " ") for run in today)
    return f"Sources: {_counted(by_status)}. Today's runs: {_counted(by_state) or 'none yet'}."


def _counted(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.most_common())


def _verdict(found: list[service.Finding]) -> str:
    if service.needs_person(found):
        return "What is marked ! needs a person."
    return "Nothing needs a person."
