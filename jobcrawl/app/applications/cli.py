"""`jobcrawl job`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy import Connection

from jobcrawl.app import terminal
from jobcrawl.app.accounts import view
from jobcrawl.app.applications import cells, service
from jobcrawl.app.applications.rules.marks import Kind, Stage
from jobcrawl.app.terminal import AsJson, new_app, new_group
from jobcrawl.domain.errors import InputError
from jobcrawl.files.text import read_input
from jobcrawl.store import database
from jobcrawl.store.database import Record

app = new_app()
job_app = new_group(app, "job")

JobId = Annotated[int, typer.Argument(metavar="JOB_ID", help="From `jobcrawl jobs`.")]

_LISTED = ("job_id", "stage", "company", "title", "deadline", "next", "status")
_OF_DATES = ("id", "at", "ends_at", "what")


@job_app.command()
def save(job_id: JobId, as_json: AsJson = False) -> None:
    """Save a job, to be reminded of its deadline."""
    stage(job_id, Stage.SAVED, as_json)


@job_app.command()
def apply(
    job_id: JobId,
    on: Annotated[
        str, typer.Option(metavar="DAY", help="If not today: 2027-03-10, 어제 or 지난주 금요일.")
    ] = "",
    resume: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which résumé you sent. '' takes it away.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Note that you have applied. Reminders of the deadline stop."""
    if not on and resume is None:
        stage(job_id, Stage.APPLIED, as_json)
        return
    record = _change(job_id, lambda db: service.apply(db, job_id, on, resume), as_json)
    if not as_json:
        sent = f", with the résumé {record['resume']}" if record["resume"] else ""
        day = f" on {at:%A, %Y-%m-%d}" if (at := record["applied_at"]) else ""
        print(f"You applied{day}{sent}.")


@job_app.command()
def resumes(as_json: AsJson = False) -> None:
    """List the names of the résumés that you have sent."""
    with view.reading() as db:
        names = [{"name": each} for each in service.resume_names(db)]
    empty = "None yet. `jobcrawl job apply JOB_ID --resume NAME` names one."
    terminal.print_listing(names, ("name",), as_json=as_json, empty=empty)


@job_app.command()
def hide(job_id: JobId, as_json: AsJson = False) -> None:
    """Never hear of a job again."""
    stage(job_id, Stage.HIDDEN, as_json)


@job_app.command()
def clear(job_id: JobId, as_json: AsJson = False) -> None:
    """Take a job's stage away. Its notes and its history stay."""
    _change(job_id, lambda db: service.set_stage(db, job_id, None), as_json)


@job_app.command()
def stage(
    job_id: JobId,
    to: Annotated[Stage, typer.Argument(metavar="STAGE", case_sensitive=False)],
    as_json: AsJson = False,
) -> None:
    """Move a job to saved, applied, interview, offer, rejected, withdrawn or hidden."""
    _change(job_id, lambda db: service.set_stage(db, job_id, to), as_json)


@job_app.command()
def note(
    job_id: JobId,
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="Or - to read the input.")],
    as_json: AsJson = False,
) -> None:
    """Add a note to a job."""
    text = read_input() if words == ["-"] else " ".join(words)
    _change(job_id, lambda db: service.add_note(db, job_id, text), as_json, "Noted. ")


@job_app.command("next")
def next_date(
    job_id: JobId,
    when: Annotated[
        list[str] | None,
        typer.Argument(metavar="DATE", help="Such as 2027-03-10 14:00, 내일 or 금요일 오후 2시."),
    ] = None,
    what: Annotated[str, typer.Option(metavar="TEXT", help="What it is, such as '1차 면접'.")] = "",
    move: Annotated[
        int | None, typer.Option(metavar="DATE_ID", help="Move this date, from `job show`.")
    ] = None,
    remove: Annotated[int | None, typer.Option(metavar="DATE_ID", help="Remove this date.")] = None,
    is_clearing: Annotated[bool, typer.Option("--clear", help="Remove the next date.")] = False,
    as_json: AsJson = False,
) -> None:
    """Add a date to a job, such as an interview. You are reminded the day before."""
    if bool(when) + is_clearing + (remove is not None) != 1 or (move is not None and not when):
        raise InputError("give either a date or --clear or --remove; --move needs the new date")
    if not when:
        _change(job_id, lambda db: service.clear_next(db, job_id, remove)[0], as_json)
        return
    with database.writing() as db:
        _, date, left_out, old, is_past = service.set_next(db, job_id, " ".join(when), what, move)
        record = service.show(db, job_id)
    _print_changed(record, as_json)
    if not as_json:
        time = ", all day" if date.day_only else f" at {date.at:%H:%M}"
        until = f", until {terminal.cell(date.ends_at)}" if date.ends_at else ""
        print(f"That is {date.at:%A}, {date.at:%Y-%m-%d}{time}{until}.")
        if len(record["dates"]) > 1:
            print("\nIts dates, which --move and --remove take by id:")
            terminal.print_listing(_dates(record), _OF_DATES, as_json=False, empty="")
    if old:
        terminal.note(f"It was moved from {cells.date_cell(old.at, old.day_only)}.")
    if is_past:
        terminal.note("That is in the past, so you will not be reminded of it.")
    if left_out:
        terminal.note(f"Not kept: {', '.join(left_out)}")


@job_app.command()
def undo(
    job_id: JobId,
    change: Annotated[
        int | None, typer.Option(metavar="N", help="From `job show`. Default: the latest.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Take back a change of stage, a note, a date or the details of an application."""

    def take_back(db: Connection) -> None:
        if not (undone := service.undo(db, job_id, change)):
            raise InputError(f"job {job_id} has no {'such ' if change else ''}change to undo")
        if undone[0].kind == Kind.NOTE:
            terminal.note(f"The note was: {undone[0].text}")

    _change(job_id, take_back, as_json, "Undone. ")


@job_app.command()
def show(job_id: JobId, as_json: AsJson = False) -> None:
    """Show a job with its stages, notes, kept text and what has been edited since."""
    with view.reading() as db:
        record = service.show(db, job_id)
    if as_json:
        print(terminal.to_json(record))
        return
    fields = (*_LISTED, "applied", "resume", "location", "url")
    terminal.print_fields({name: _for_people(record)[name] for name in fields})
    earlier = map(_for_people, record["earlier_applications"])
    for heading, rows, columns in (
        ("Dates", _dates(record), _OF_DATES),
        ("Stages", record["stages"], ("change", "at", "stage")),
        ("Notes", record["notes"], ("change", "at", "text")),
        (
            "Your other applications there",
            list(earlier),
            ("job_id", "applied_at", "stage", "title"),
        ),
        ("Edited since you marked it", record["edits"], ("field", "old", "new")),
    ):
        if rows:
            print(f"\n{heading}")
            terminal.print_listing(rows, columns, as_json=False, empty="")
    if kept := record["kept"]:
        print(f"\nAs it stood on {kept['kept_at']:%Y-%m-%d}: {kept['title']}\n")
        print(kept["body_text"] or "(no description)")


@job_app.command("list")
def list_marked(
    stages: Annotated[
        list[Stage] | None,
        typer.Option("--stage", case_sensitive=False, help="Default: all but hidden."),
    ] = None,
    path: Annotated[
        Path | None,
        typer.Option("--csv", metavar="FILE", help="CSV for a program; - is standard output."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the jobs that you have marked, by stage."""
    if path and as_json:
        raise InputError("give either --csv or --json")
    with view.reading() as db:
        records = service.listing(db, stages or service.SHOWN)
    if path:
        terminal.write(cells.as_csv(records), path)
        return
    empty = "No marked jobs. `jobcrawl job save JOB_ID` saves one."
    shown = records if as_json else map(_for_people, records)
    terminal.print_listing(shown, _LISTED, as_json=as_json, empty=empty)


def _change(
    job_id: int, act: Callable[[Connection], object], as_json: bool, done: str = ""
) -> Record:
    with database.writing() as db:
        act(db)
        record = service.show(db, job_id)
    _print_changed(record, as_json, done)
    return record


def _print_changed(record: Record, as_json: bool, done: str = "") -> None:
    if as_json:
        print(terminal.to_json(record))
        return
    name = ": ".join(filter(None, (record["company"], record["title"])))
    coming = f"; next: {text}" if (text := _for_people(record)["next"]) else ""
    print(f"{done}Job {record['job_id']}, {name}: {record['stage'] or 'no stage'}{coming}")


def _for_people(record: Record) -> Record:
    at = record["next_at"]
    when = at and terminal.cell(at.date() if record["next_day_only"] else at)
    coming = " ".join(filter(None, (when, record["next_what"])))
    status = terminal.status_cell(record)
    applied = record["applied_at"] and terminal.cell(record["applied_at"].date())
    if days := record["days_unanswered"]:
        applied += f", no answer for {days} days"
    deadline = terminal.deadline_cell(record)
    return record | {"deadline": deadline, "next": coming, "status": status, "applied": applied}


def _dates(record: Record) -> list[Record]:
    return [
        each | {"at": each["at"].date() if each["day_only"] else each["at"]}
        for each in record["dates"]
    ]
