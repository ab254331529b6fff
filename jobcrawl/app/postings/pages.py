"""Adding a job that was found elsewhere, and editing, closing and deleting it."""

from typing import Annotated

from fastapi import Form, Response

from jobcrawl.app.accounts import view
from jobcrawl.app.applications import service as applications
from jobcrawl.app.applications.rules.marks import PURSUED, Stage
from jobcrawl.app.i18n import _
from jobcrawl.app.postings.service import by_hand, stored
from jobcrawl.app.web import forms, words
from jobcrawl.app.web.inputs import Body, Line, PathId, Strict
from jobcrawl.app.web.rendering import page, redirect
from jobcrawl.app.web.words import exact_moment
from jobcrawl.domain.postings.posting import JobPosting
from jobcrawl.store import database

router = forms.router()


class _Fields(Strict):
    title: Line
    company: Line = ""
    url: Line = ""
    location: Line = ""
    deadline: Line = ""
    body: Body = ""


class _FoundElsewhere(_Fields):
    stage: Stage = Stage.SAVED


@router.get("/jobs/new")
def job_form(url: Line = "") -> Response:
    stages = {each: words.name_of(each, "stage") for each in PURSUED}
    return page("postings/new", stages=stages, typed={"url": url})


@router.post("/jobs/new")
@forms.refused_on(job_form)
def add_job(given: Annotated[_FoundElsewhere, Form()]) -> Response:
    with database.writing() as db:
        posting, _is_new = by_hand.add(db, **given.model_dump(exclude={"stage"}))
        assert posting.job_id
        # It may be a copy of a job that the user has taken further already.
        stage = applications.show(db, posting.job_id)["stage"]
        if stage in (None, Stage.HIDDEN) or given.stage != Stage.SAVED:
            applications.set_stage(db, posting.job_id, given.stage)
    return _to_its_page(posting, _("Added to your jobs."))


@router.get("/postings/{posting_id}/edit")
def edit_form(posting_id: PathId) -> Response:
    with view.reading() as db:
        typed, posting = by_hand.as_typed(db, posting_id), stored.detail(db, posting_id)
    return page("postings/edit", typed=typed, posting=posting)


@router.post("/postings/{posting_id}/edit")
@forms.refused_on(edit_form)
def edit_job(posting_id: PathId, given: Annotated[_Fields, Form()]) -> Response:
    with database.writing() as db:
        posting = by_hand.edit(db, posting_id, **given.model_dump())
    return _to_its_page(posting, _("The job is updated."))


@router.post("/postings/{posting_id}/close")
def close_job(posting_id: PathId) -> Response:
    with database.writing() as db:
        by_hand.close(db, posting_id)
    return redirect(f"/postings/{posting_id}", _("Marked as closed."))


@router.get("/postings/{posting_id}/reopen")
def ask_to_reopen_job(posting_id: PathId) -> Response:
    with view.reading() as db:
        title = by_hand.as_typed(db, posting_id)["title"]
    return page("postings/reopen", title=title, posting_id=posting_id)


@router.post("/postings/{posting_id}/reopen")
def reopen_job(posting_id: PathId) -> Response:
    with database.writing() as db:
        by_hand.reopen(db, posting_id)
    return redirect(f"/postings/{posting_id}", _("It is open again."))


@router.get("/postings/{posting_id}/remove")
def ask_to_remove_job(posting_id: PathId) -> Response:
    with view.reading() as db:
        typed, posting = by_hand.as_typed(db, posting_id), stored.detail(db, posting_id)
    return page("postings/remove", title=typed["title"], posting=posting)


@router.post("/postings/{posting_id}/remove")
def remove_job(posting_id: PathId) -> Response:
    with database.writing() as db:
        by_hand.delete(db, posting_id)
    return redirect("/applications", _("Removed."))


def _to_its_page(posting: JobPosting, done: str) -> Response:
    said = [done]
    if at := posting.content.deadline_at:
        said.append(
            _("Deadline: %(when)s.", when=exact_moment(at, posting.content.deadline_day_only))
        )
    return redirect(f"/postings/{posting.id}", " ".join(said))
