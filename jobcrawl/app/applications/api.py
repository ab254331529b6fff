"""The user's marks on jobs. Each change answers with the job, as `jobcrawl job show --json`."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from jobcrawl.app.accounts import view
from jobcrawl.app.applications import cells, service
from jobcrawl.app.applications.rules.marks import Stage
from jobcrawl.app.web.inputs import Body, Cursor, Id, Name, Page, PathId, Strict
from jobcrawl.store import database
from jobcrawl.store.database import Record

router = APIRouter(tags=["marks"])

_CSV = "text/csv; charset=utf-8"


class ApplicationList(Cursor):
    stage: Annotated[Stage | None, Field(description="Default: all but hidden.")] = None


class NewStage(Strict):
    stage: Stage | None


class Note(Strict):
    text: Body


class NextDate(Strict):
    when: Annotated[Name, Field(examples=["2027-03-10 14:00", "금요일 오후 2시"])]
    what: Name = ""


class Application(Strict):
    when: Annotated[Name, Field(examples=["2027-03-10", "지난주 금요일"])] = ""
    resume: Annotated[Name | None, Field(description="Its name. Empty takes it away.")] = None


class Undo(Strict):
    change: Annotated[Id | None, Field(description="Default: the latest.")] = None


@router.get("/applications")
def list_applications(wanted: Annotated[ApplicationList, Query()]) -> Page:
    """As `jobcrawl job list --json`."""
    return wanted.of_fixed_list(_listing(wanted.stage))


@router.get("/applications.csv", response_class=Response, responses={200: {"content": {_CSV: {}}}})
def export_applications(stage: Stage | None = None) -> Response:
    """As `jobcrawl job list --csv`."""
    download = {"Content-Disposition": 'attachment; filename="applications.csv"'}
    return Response("".join(cells.as_csv(_listing(stage))), 200, download, _CSV)


@router.get("/jobs/{job_id}")
def show_job(job_id: PathId) -> Record:
    """`kept.body` is the site's own, and is not sanitised."""
    with view.reading() as db:
        return service.show(db, job_id)


@router.put("/jobs/{job_id}/stage")
def set_stage(job_id: PathId, given: NewStage) -> Record:
    """`null` clears the stage."""
    with database.writing() as db:
        service.set_stage(db, job_id, given.stage)
        return service.show(db, job_id)


@router.post("/jobs/{job_id}/notes", status_code=201)
def add_note(job_id: PathId, given: Note) -> Record:
    with database.writing() as db:
        service.add_note(db, job_id, given.text)
        return service.show(db, job_id)


@router.put("/jobs/{job_id}/application")
def set_application(job_id: PathId, given: Application) -> Record:
    """The job becomes applied, unless it has come further."""
    with database.writing() as db:
        service.apply(db, job_id, given.when, given.resume)
        return service.show(db, job_id)


@router.get("/resume-names")
def list_resume_names() -> list[str]:
    """Those that applications have, the latest used first."""
    with view.reading() as db:
        return service.resume_names(db)


@router.put("/jobs/{job_id}/next")
def set_next_date(job_id: PathId, given: NextDate) -> Record:
    """Add a date to those that the job has. `left_out` has what `when` said and is not kept."""
    return _set_date(job_id, given)


@router.delete("/jobs/{job_id}/next")
def clear_next_date(job_id: PathId) -> Record:
    """Remove the date that `next_at` gives."""
    with database.writing() as db:
        service.clear_next(db, job_id)
        return service.show(db, job_id)


@router.put("/jobs/{job_id}/dates/{date_id}")
def move_date(job_id: PathId, date_id: PathId, given: NextDate) -> Record:
    """It keeps its purpose and its length, unless you give others."""
    return _set_date(job_id, given, date_id)


@router.delete("/jobs/{job_id}/dates/{date_id}")
def remove_date(job_id: PathId, date_id: PathId) -> Record:
    with database.writing() as db:
        service.clear_next(db, job_id, date_id)
        return service.show(db, job_id)


@router.post("/jobs/{job_id}/undo")
def undo_change(job_id: PathId, given: Undo | None = None) -> Record:
    """Take back a change of stage, a note, a date or the details of an application."""
    with database.writing() as db:
        service.undo(db, job_id, given.change if given else None)
        return service.show(db, job_id)


def _set_date(job_id: int, given: NextDate, date_id: int | None = None) -> Record:
    with database.writing() as db:
        done = service.set_next(db, job_id, given.when, given.what, date_id)
        return service.show(db, job_id) | {
            "date_id": done.date.id,
            "left_out": done.left_out,
            "moved_from": done.moved_from and done.moved_from.at,
        }


def _listing(stage: Stage | None) -> list[Record]:
    with view.reading() as db:
        return service.listing(db, [stage] if stage else service.SHOWN)
