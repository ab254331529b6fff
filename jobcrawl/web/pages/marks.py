"""Marking jobs, the Applications page, and adding a job that was found elsewhere."""

from datetime import datetime
from typing import Annotated, Literal

from fastapi import Form, Response

from jobcrawl import config
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.domain.marks.marks import PURSUED, Stage
from jobcrawl.i18n import N_, _, phrases
from jobcrawl.services import applications, manual, marks
from jobcrawl.store import database, jobs
from jobcrawl.web import forms, words
from jobcrawl.web.errors import about
from jobcrawl.web.inputs import Back, Body, Id, Line, Name, PathId, Strict
from jobcrawl.web.pages.postings import show_job
from jobcrawl.web.rendering import page, redirect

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


class _FoundElsewhere(Strict):
    title: Line
    company: Line = ""
    url: Line = ""
    location: Line = ""
    deadline: Line = ""
    body: Body = ""
    stage: Stage = Stage.SAVED


@router.get("/applications")
def list_applications(stage: Stage | None = None) -> Response:
    with database.reading() as db:
        marked = applications.listing(db, list(Stage))
    by_stage = {
        each: at_stage
        for each in _MOST_PRESSING_FIRST
        if (at_stage := [job for job in marked if job["stage"] == each])
    }
    shown = [each for each in by_stage if each in ([stage] if stage else applications.SHOWN)]
    return page("jobs/applications", by_stage=by_stage, stage=stage, shown=shown)


@router.get("/jobs/new")
def job_form() -> Response:
    return page("jobs/new", stages={each: words.name_of(each, "stage") for each in PURSUED})


@router.post("/jobs/new")
@forms.refused_on(job_form)
def add_job(given: Annotated[_FoundElsewhere, Form()]) -> Response:
    with database.writing() as db:
        with about("title", "deadline", "url"):
            posting, _is_new = manual.add(db, **given.model_dump(exclude={"stage"}))
        assert posting.job_id
        # It may be a copy of a job that the user has taken further already.
        stage = applications.show(db, posting.job_id)["stage"]
        if stage in (None, Stage.HIDDEN) or given.stage != Stage.SAVED:
            marks.set_stage(db, posting.job_id, given.stage)
    said = [_("Added to your jobs.")]
    if at := posting.content.deadline_at:
        said.append(_("Deadline: %(when)s.", when=_exactly(at, posting.content.deadline_day_only)))
    return redirect(f"/postings/{posting.id}", " ".join(said))


@router.post("/jobs/{job_id}/stage")
def set_stage(
    job_id: PathId, stage: Annotated[Stage | Literal[""], Form()] = "", back: Back = ""
) -> Response:
    chosen = stage or None
    with database.writing() as db:
        change = marks.set_stage(db, job_id, chosen)
    if chosen in _DONE:
        done = _(_DONE[chosen])
    else:
        done = _("Moved to “%(stage)s”.", stage=words.name_of(chosen, "stage"))
    return _done(job_id, back and f"{back}#job-{job_id}", done, change)


@router.post("/jobs/{job_id}/undo")
def undo(job_id: PathId, change: Annotated[Id, Form()], back: Back = "") -> Response:
    with database.writing() as db:
        marks.undo(db, job_id, change)
    return _done(job_id, back, _("Undone."))


@router.post("/jobs/{job_id}/notes")
@forms.refused_on(show_job)
def add_note(job_id: PathId, text: Annotated[Body, Form()]) -> Response:
    with database.writing() as db:
        job_id = jobs.resolve(db, job_id)
        with about("text"):
            change = marks.add_note(db, job_id, text)
    return _done(job_id, f"/jobs/{job_id}#mine", _("Note added."), change)


@router.get("/jobs/{job_id}/notes/{change}/remove")
def ask_to_remove_note(job_id: PathId, change: PathId) -> Response:
    with database.reading() as db:
        for note in applications.show(db, job_id)["notes"]:
            if note["change"] == change:
                return page("jobs/remove_note", job_id=job_id, note=note)
    raise NotFoundError(f"job {job_id} has no note {change}")


@router.post("/jobs/{job_id}/notes/{change}/remove")
def remove_note(job_id: PathId, change: PathId) -> Response:
    with database.writing() as db:
        marks.undo(db, job_id, change)
    return _done(job_id, f"/jobs/{job_id}#mine", _("Removed."))


@router.post("/jobs/{job_id}/next")
@forms.refused_on(show_job)
def set_next_date(
    job_id: PathId, when: Annotated[Name, Form()], what: Annotated[Name, Form()] = ""
) -> Response:
    with database.writing() as db:
        job_id = jobs.resolve(db, job_id)
        with about("when"):
            change, date = marks.set_next(db, job_id, when, what)
    said = [_("The date is set: %(when)s.", when=_exactly(date.at, date.day_only))]
    if date.left_out:
        said.append(_("Not kept: %(parts)s.", parts=", ".join(date.left_out)))
    return _done(job_id, f"/jobs/{job_id}#mine", " ".join(said), change)


@router.post("/jobs/{job_id}/next/clear")
def clear_next_date(job_id: PathId) -> Response:
    with database.writing() as db:
        change = marks.clear_next(db, job_id)
    return _done(job_id, f"/jobs/{job_id}#mine", _("The date is cleared."), change)


def _exactly(at: datetime, day_only: bool) -> str:
    return phrases.exact_moment(at.astimezone(config.zone()), config.today(), day_only=day_only)


def _done(job_id: int, back: str, text: str, change: int | None = None) -> Response:
    undoing = {"job": job_id, "change": change} if change else {}
    return redirect(back or f"/jobs/{job_id}", text, **undoing)
