"""The owner's page of members, and everyone's page of their own account."""

from contextlib import suppress
from typing import Annotated

from fastapi import Form, Response
from pydantic import Field

from jobcrawl.app import acting, terminal
from jobcrawl.app.accounts import credentials, view
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.accounts.pages import signed_out, with_session
from jobcrawl.app.accounts.rules import Account
from jobcrawl.app.digest.pages.phones import this_browser
from jobcrawl.app.digest.service import phones
from jobcrawl.app.following.service.status import overview
from jobcrawl.app.i18n import _
from jobcrawl.app.members import service
from jobcrawl.app.web import current, forms
from jobcrawl.app.web.inputs import Line, Name, PathId
from jobcrawl.app.web.rendering import page, redirect
from jobcrawl.domain.errors import InputError, NotFoundError
from jobcrawl.store import database

router = forms.router()

_Limit = Annotated[int, Form(), Field(ge=0, le=service.LARGEST_LIMIT)]
_Password = Annotated[Line, Form()]


@router.get("/members")
def list_members() -> Response:
    with view.reading(as_operator=True) as db:
        return page("members/list", members=service.records(db), overview=overview(db))


@router.post("/members")
@forms.refused_on(list_members)
def invite(name: Annotated[Name, Form()]) -> Response:
    with database.writing() as db:
        member, link = service.invite(db, name, _served_at())
    return _link_page(member, link)


@router.get("/members/{member_id}")
def show_member(member_id: PathId) -> Response:
    with database.reading() as db:
        member = service.get(db, member_id)
        return page("members/one", member=service.record(db, member), seen=_generation(member))


@router.post("/members/{member_id}/reset")
def reset(member_id: PathId, seen: Annotated[Line, Form()] = "") -> Response:
    with database.writing() as db:
        member = service.get(db, member_id)
        if seen and seen != _generation(member):  # A reload would lock them out again.
            say = _("That page was out of date, so no new link was made.")
            return redirect(f"/members/{member_id}", say)
        link = service.reset(db, member, _served_at())
    return _link_page(member, link)


@router.post("/members/{member_id}/limits")
@forms.refused_on(show_member)
def set_limits(member_id: PathId, sources: _Limit, watches: _Limit) -> Response:
    with database.writing() as db:
        service.set_limits(db, service.get(db, member_id), sources, watches)
    return redirect(f"/members/{member_id}", _("The limits are saved."))


@router.get("/members/{member_id}/remove")
def ask_to_remove(member_id: PathId) -> Response:
    with database.reading() as db:
        return page("members/remove", member=service.get(db, member_id))


@router.post("/members/{member_id}/remove")
def remove(member_id: PathId) -> Response:
    with suppress(NotFoundError):  # A second tap finds it gone, as was asked.
        with database.reading() as db:
            member = service.get(db, member_id)
        service.remove(member)
    return redirect("/members", _("Removed."))


def _generation(member: Account) -> str:
    """It changes whenever the member is signed out everywhere."""
    return accounts.signature("generation", secret=member.feed_secret)


def _served_at() -> str:
    return str(current.request().base_url).rstrip("/")


def _link_page(member: Account, link: str) -> Response:
    return page("members/link", member=member, link=link)


@router.get("/account")
def show_account() -> Response:
    return _account_page()


def _account_page(token: str | None = None) -> Response:
    with database.reading() as db:
        account = accounts.mine(db)
        return page(
            "members/account",
            account=service.record(db, account),
            has_password=bool(account.password_hash),
            token=token,
        )


@router.post("/account/password")
@forms.refused_on(show_account)
def change_password(password: _Password, old: _Password = "") -> Response:
    with database.reading() as db:
        account = accounts.mine(db)
    # The owner has the home's token to fall back on, and nobody to reset them.
    is_asked = account.password_hash and not account.is_owner
    if is_asked and not credentials.with_password(account.name, old, current.client_address()):
        raise InputError(_("That is not your present password."), field="old")
    password_hash = credentials.hashed(password)
    with database.connect() as db, db.begin():
        credentials.set_password(db, password_hash)
        phones.end_all(db, but=this_browser())
    say = _(
        "The password is saved. Other browsers are signed out, and get no notifications until you"
        " turn them on again."
    )
    return with_session(redirect("/account", say), account.id)


@router.post("/account/token")
def make_token() -> Response:
    with database.connect() as db, db.begin():
        token = service.new_token(db, accounts.mine(db))
    return _account_page(token)


@router.post("/account/sign-out")
def sign_out_everywhere() -> Response:
    with database.connect() as db, db.begin():
        service.sign_out_everywhere(db)
    return signed_out(
        _("You are signed out everywhere. After you sign in, turn notifications on again.")
    )


@router.get("/account/data.json")
def download_own_data() -> Response:
    with database.reading() as db:
        text = terminal.to_json(service.own_data(db))
    download = {"Content-Disposition": 'attachment; filename="jobcrawl.json"'}
    return Response(text, 200, download, "application/json")


@router.get("/account/remove")
def ask_to_delete_account() -> Response:
    return redirect("/account") if acting.is_owner() else page("members/delete")


@router.post("/account/remove")
def delete_account() -> Response:
    with database.reading() as db:
        account = accounts.mine(db)
    service.remove(account)
    return signed_out(_("Your account is deleted."))
