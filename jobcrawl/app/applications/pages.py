"""A job's page, marking it, and the Applications page."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import date
from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import Form, Query, Response
from fastapi.responses import JSONResponse

from jobcrawl import config
from jobcrawl.app.accounts import view
from jobcrawl.app.applications import service
from jobcrawl.app.applications.cells import date_cell
from jobcrawl.app.applications.rules.kept import Edit
from jobcrawl.app.applications.rules.marks import PURSUED, Stage
from jobcrawl.app.applications.rules.month import Month
from jobcrawl.app.i18n import N_, _, phrases
from jobcrawl.app.web import current, forms, words
from jobcrawl.app.web.inputs import Back, Body, Id, Lenient, Name, PathId, Terms
from jobcrawl.app.web.rendering import page, redirect
from jobcrawl.app.web.words import exact_moment
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.domain.postings.posting import ClosedReason
from jobcrawl.store import database
from jobcrawl.store.database import Record

_SHOWN_BY = {"deadline": words.exact_deadline, "pay": phrases.pay}

router = forms.router()

_MOST_PRESSING_FIRST = (
    *(Stage.OFFER, Stage.INTERVIEW, Stage.APPLIED, Stage.SAVED),
    *(Stage.REJECTED, Stage.WITHDRAWN, Stage.HIDDEN),
)
_DONE = {
    None: N_("Mark cleared."),
    Stage.SAVED: N_("Saved to your jobs."),
    Stage.HIDDEN: N_("Hidden. You will not hear of it again."),
}


class _Found(Lenient):
    position: Terms = []
    """The names of those that the reader's search found."""


@router.get("/jobs/{job_id}")
def show_job(job_id: PathId) -> Response:
    with view.reading() as db:
        return _job_page(**service.with_posting(db, job_id=job_id))


@router.get("/postings/{posting_id}")
def show_posting(posting_id: PathId, found: Annotated[_Found, Query()]) -> Response:
    with view.reading() as db:
        return _job_page(**service.with_posting(db, posting_id=posting_id), chosen=found.position)


def _job_page(
    job: Record, posting: Record, source: object, resumes: list[str], chosen: Sequence[str] = ()
) -> Response:
    """The text is that posting's. Its deadline, its marks and where to apply are the job's."""
    return page(
        "applications/one",
        job=job,
        posting=posting,
        source=source,
        resumes=resumes,
        chosen=chosen,
        site_url=next((each["url"] for each in job["postings"] if each["url"]), None),
        stages=list(Stage),
        date_cell=date_cell,
        history=list(_newest_first(posting)),
    )


def _newest_first(posting: Record) -> Iterator[tuple[Record, date, list[Edit]]]:
    """Each event with its day. What it changed a field to is what the next event found there."""
    after = posting
    for event in reversed(posting["history"]):
        before = event["before"]
        then = after if "deadline" in event["fields"] else before
        due = event["reason"] == ClosedReason.DEADLINE_PASSED and then and then["deadline_at"]
        day = due.date() if due else event["run_date"]
        yield event, day, [_change(name, before, after) for name in event["fields"]]
        after = before or after


def _change(name: str, before: Record | None, after: Record) -> Edit:
    if before is None or not (name in before or name in _SHOWN_BY):
        return Edit(name, None, None)
    show = _SHOWN_BY.get(name, lambda values: values[name])
    return Edit(name, show(before) or "none", show(after) or "none")


@router.get("/applications")
def list_applications(stage: Stage | None = None) -> Response:
    with view.reading() as db:
        marked = service.listing(db, list(Stage))
    by_stage = {
        each: at_stage
        for each in _MOST_PRESSING_FIRST
        if (at_stage := [job for job in marked if job["stage"] == each])
    }
    shown = [each for each in by_stage if each in ([stage] if stage else service.SHOWN)]
    return page("applications/applications", by_stage=by_stage, stage=stage, shown=shown)


@router.get("/applications/month")
def show_month(
    of: Annotated[str, Query(pattern=r"^(2[0-9]{3}-(0[1-9]|1[0-2]))?$")] = "",
) -> Response:
    month = Month(date.fromisoformat(f"{of}-01") if of else config.today().replace(day=1))
    with view.reading() as db:
        by_day = month.items_by_day(service.listing(db, PURSUED))
    return page("applications/month", month=month, by_day=by_day)


@router.post("/jobs/{job_id}/stage")
def set_stage(
    job_id: PathId,
    stage: Annotated[Stage | Literal[""], Form()] = "",
    shown: Annotated[Name, Form()] = "",
    back: Back = "",
) -> Response:
    chosen, back = stage or None, back and f"{back}#job-{job_id}"
    with database.writing() as db:
        if shown and service.marks_of(db, job_id).is_set_back_unseen(chosen, shown):
            if _is_from_a_row():  # Which is then sent the ordinary way, and so loaded anew.
                return Response(status_code=HTTPStatus.CONFLICT)
            return _done(job_id, back, _("You have applied for this job, so nothing was changed."))
        change = service.set_stage(db, job_id, chosen)
    if chosen in _DONE:
        done = _(_DONE[chosen])
    else:
        done = _("Moved to “%(stage)s”.", stage=words.name_of(chosen, "stage"))
    return _done(job_id, back, done, change)


@router.post("/jobs/{job_id}/undo")
def undo(job_id: PathId, change: Annotated[Id, Form()], back: Back = "") -> Response:
    with database.writing() as db:
        service.undo(db, job_id, change)
    return _done(job_id, back, _("Undone."))


@router.post("/jobs/{job_id}/notes")
@forms.refused_on(show_job)
def add_note(job_id: PathId, text: Annotated[Body, Form()]) -> Response:
    with database.writing() as db:
        change = service.add_note(db, job_id, text)
    return _done(job_id, f"/jobs/{job_id}#mine", _("Note added."), change)


@router.get("/jobs/{job_id}/notes/{change}/remove")
def ask_to_remove_note(job_id: PathId, change: PathId) -> Response:
    with view.reading() as db:
        for note in service.show(db, job_id)["notes"]:
            if note["change"] == change:
                return page("applications/remove_note", job_id=job_id, note=note)
    raise NotFoundError(f"job {job_id} has no note {change}")


@router.post("/jobs/{job_id}/notes/{change}/remove")
def remove_note(job_id: PathId, change: PathId) -> Response:
    with database.writing() as db:
        service.undo(db, job_id, change)
    return _done(job_id, f"/jobs/{job_id}#mine", _("Removed."))


@router.post("/jobs/{job_id}/application")
@forms.refused_on(show_job)
def set_application(
    job_id: PathId, when: Annotated[Name, Form()] = "", resume: Annotated[Name, Form()] = ""
) -> Response:
    with database.writing() as db:
        change = service.apply(db, job_id, when, resume)
        applied_at = service.show(db, job_id)["applied_at"]
    day = applied_at and exact_moment(applied_at, day_only=True)
    said = _("You applied on %(day)s.", day=day) if day else _("The job is updated.")
    return _done(job_id, f"/jobs/{job_id}#mine", said, change)


@router.post("/jobs/{job_id}/next")
@forms.refused_on(show_job)
def add_date(
    job_id: PathId, when: Annotated[Name, Form()], what: Annotated[Name, Form()] = ""
) -> Response:
    return _set_date(job_id, when, what)


@router.post("/jobs/{job_id}/next/clear")
def clear_next_date(job_id: PathId) -> Response:
    return _remove_date(job_id)


@router.post("/jobs/{job_id}/dates/{date_id}")
@forms.refused_on(lambda job_id, date_id: show_job(job_id))
def move_date(
    job_id: PathId,
    date_id: PathId,
    when: Annotated[Name, Form()],
    what: Annotated[Name, Form()] = "",
) -> Response:
    return _set_date(job_id, when, what, date_id)


@router.post("/jobs/{job_id}/dates/{date_id}/remove")
def remove_date(job_id: PathId, date_id: PathId) -> Response:
    return _remove_date(job_id, date_id)


def _set_date(job_id: int, when: str, what: str, date_id: int | None = None) -> Response:
    with database.writing() as db:
        change, stored, left_out, old, is_past = service.set_next(db, job_id, when, what, date_id)
    said = [_("The date is set: %(when)s.", when=words.exact_span(asdict(stored)))]
    if old:
        said.append(_("It was moved from %(when)s.", when=words.exact_span(asdict(old))))
    if is_past:
        said.append(_("That is in the past, so you will not be reminded of it."))
    if left_out:
        said.append(_("Not kept: %(parts)s.", parts=", ".join(left_out)))
    return _done(job_id, f"/jobs/{job_id}#mine", " ".join(said), change)


def _remove_date(job_id: int, date_id: int | None = None) -> Response:
    with database.writing() as db:
        change, old = service.clear_next(db, job_id, date_id)
    said = _("The job is updated.")
    if old:
        named = f"{words.exact_span(asdict(old))} {old.what or ''}".strip()
        said = _("The date is removed: %(when)s.", when=named)
    return _done(job_id, f"/jobs/{job_id}#mine", said, change)


def _done(job_id: int, back: str, text: str, change: int | None = None) -> Response:
    if _is_from_a_row():
        return JSONResponse({"text": text, "change": change})
    undoing = {"job": job_id, "change": change} if change else {}
    return redirect(back or f"/jobs/{job_id}", text, **undoing)


def _is_from_a_row() -> bool:
    """One that stays put."""
    return current.request().headers.get("accept") == "application/json"
