"""The first steps of a new user, with a watch and employers that their profile suggests."""

from typing import Annotated

from fastapi import Form, Response
from sqlalchemy import Connection

from jobcrawl.app.accounts import view
from jobcrawl.app.digest.pages.settings import channels_context
from jobcrawl.app.fit import service as fit
from jobcrawl.app.fit.rules.profile import Profile
from jobcrawl.app.fit.rules.weights import Weights
from jobcrawl.app.fit.wording import headline
from jobcrawl.app.following import wording as following_wording
from jobcrawl.app.following.service import employers, follows, holds
from jobcrawl.app.i18n import _
from jobcrawl.app.search import wording
from jobcrawl.app.search.rules.criteria import Criteria
from jobcrawl.app.search.service import searching, watching
from jobcrawl.app.web import forms
from jobcrawl.app.web.current import wake_schedule
from jobcrawl.app.web.inputs import Name, Strict
from jobcrawl.app.web.rendering import page, redirect
from jobcrawl.domain.errors import InputError
from jobcrawl.store import database

router = forms.router("/start")


class _Taken(Strict):
    watch: bool = False
    names: list[Name] = []


@router.get("")
def start() -> Response:
    with view.reading() as db:
        return steps(db)


@router.post("")
@forms.refused_on(start)
def take_proposal(taken: Annotated[_Taken, Form()]) -> Response:
    if not (taken.watch or taken.names):
        raise InputError(_("Tick at least one."))
    with database.writing() as db:
        followed = follows.follow(db, employers.look_up(db, taken.names)) if taken.names else []
        profile, has_watches = fit.profile(db), bool(watching.every(db))
    wake_schedule()
    added = sum(each["status"] == follows.Status.ADDED for each in followed)
    said = [following_wording.outcome(added=added)] if added else []
    if taken.watch and profile.roles and not has_watches:  # A second tap finds the first's.
        watch = watching.save(_watch_for(profile), headline(profile))
        said.append(_("Saved the watch “%(name)s”.", name=watch.name))
    return redirect("/start", " ".join(said))


def steps(db: Connection) -> Response:
    profile, watches = fit.profile(db), [watch.name for watch in watching.every(db)]
    sources = list(searching.source_names(db).values())
    return page(
        "digest/start",
        lists=employers.LISTS,
        undecided=holds.awaiting_owner(db),
        sources=sources,
        watches=watches,
        profile=(headline(profile) or _("Profile")) if profile else None,
        proposed_watch=wording.read_as(_watch_for(profile))
        if profile.roles and not watches
        else [],
        proposed_employers={name: name for name in profile.employers() if not sources},
        **channels_context(db),
    )


def _watch_for(profile: Profile) -> Criteria:
    """A watch leaves jobs out, so it asks for little: places and skills only order them."""
    years = None if profile.career is None else round(profile.career)
    return Criteria(roles=Weights(profile).roles_worth_hearing_of, career=years)
