"""The page on which a résumé is read, and the profile is corrected."""

from typing import Annotated

from fastapi import File, Form, Response, UploadFile

from jobcrawl.app.fit import service, wording
from jobcrawl.app.fit.rules.profile import Profile
from jobcrawl.app.i18n import _
from jobcrawl.app.web import forms
from jobcrawl.app.web.inputs import Back, Body, Line, Strict, Term, Terms
from jobcrawl.app.web.rendering import page, redirect
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.facts.education import Education
from jobcrawl.domain.facts.roles import Role
from jobcrawl.store import database

router = forms.router("/profile")


class _Corrected(Strict):
    roles: Terms = []
    career: Term = ""
    skills: Line = ""
    education: Term = ""
    places: Line = ""
    words: Line = ""
    back: Back = ""


@router.get("")
def show_profile(back: str = "") -> Response:
    """`back` is the page to go on to, once the profile is saved."""
    return _page(back)


@router.post("/resume")
@forms.refused_on(show_profile)
def read_resume(
    resume: Annotated[UploadFile | None, File()] = None,
    text: Annotated[Body, Form()] = "",
    back: Back = "",
) -> Response:
    """Nothing is stored until the user has looked at what was read."""
    if resume and resume.filename:
        return _page(back, service.read(service.text_of(resume.file)))
    if not text.strip():
        raise InputError(_("Choose a file, or paste your résumé."), field="resume")
    return _page(back, service.read(text))


@router.post("")
@forms.refused_on(show_profile)
def save_profile(given: Annotated[_Corrected, Form()]) -> Response:
    lists = {name: getattr(given, name).splitlines() for name in ("skills", "places", "words")}
    with database.writing() as db:
        service.save(db, given.model_dump(exclude={"back"}) | lists)
    return redirect(given.back or "/postings?sort=fit", _("Saved your profile."))


@router.post("/clear")
def clear_profile() -> Response:
    with database.writing() as db:
        service.clear(db)
    return redirect("/profile", _("Deleted your profile."))


def _page(back: str, read: Profile | None = None) -> Response:
    with database.reading() as db:
        stored = service.profile(db)
    return page(
        "fit/profile",
        profile=service.record(read or stored),
        is_read=read is not None,
        is_stored=bool(stored),
        roles={str(each): wording.name(each) for each in Role},
        levels={str(each): wording.name(each) for each in Education},
        back=back,
    )
