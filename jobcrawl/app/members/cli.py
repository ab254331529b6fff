"""`jobcrawl user`."""

from pathlib import Path
from typing import Annotated

import typer

from jobcrawl.app import acting, terminal
from jobcrawl.app.accounts import credentials
from jobcrawl.app.accounts import service as accounts
from jobcrawl.app.members import service
from jobcrawl.app.terminal import AsJson, new_app, new_group
from jobcrawl.store import database

app = new_app()
user_app = new_group(app, "user")

_Name = Annotated[str, typer.Argument(metavar="NAME")]
_Limit = Annotated[int | None, typer.Option(min=0, max=service.LARGEST_LIMIT, metavar="N")]
_COLUMNS = (
    *("id", "name", "status", "last_seen_on", "sources", "most_sources", "watches"),
    *("most_watches", "channels"),
)


@user_app.command()
def add(name: _Name) -> None:
    """Invite a member: print the link by which they choose a password."""
    with database.writing() as db:
        member, link = service.invite(db, name, accounts.last_origin())
    _print_link(f"Added {member.name}.", link)


@user_app.command()
def reset(name: _Name) -> None:
    """End a member's password, sessions, token and feed addresses, and print a new link."""
    with database.writing() as db:
        member = accounts.named(db, name)
        link = service.reset(db, member, accounts.last_origin())
    _print_link(f"{member.name} is signed out everywhere.", link)


def _print_link(done: str, link: str) -> None:
    days = credentials.INVITATION_LASTS.days
    print(f"{done} Send them this link, which works once, for {days} days:\n{link}")


@user_app.command("list")
def list_accounts(as_json: AsJson = False) -> None:
    """List the accounts, each with its load."""
    with database.reading() as db:
        records = service.records(db)
    terminal.print_listing(records, _COLUMNS, as_json=as_json, empty="")


@user_app.command()
def token(name: _Name) -> None:
    """Print a new API token for an account. Its last one ends."""
    with database.writing() as db:
        account = accounts.named(db, name)
        secret = service.new_token(db, account)
    print(f"The API token of {account.name}, shown only now: {secret}")


@user_app.command()
def limit(name: _Name, sources: _Limit = None, watches: _Limit = None) -> None:
    """Set how many sources and watches a member may have."""
    with database.writing() as db:
        service.set_limits(db, accounts.named(db, name), sources, watches)
        member = accounts.named(db, name)
    allowed = " and ".join(f"{most} {what}" for what, most in member.limits.items())
    print(f"{member.name} may have {allowed or 'any number'}.")


@user_app.command()
def export(
    name: _Name,
    path: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: standard output."),
    ] = None,
) -> None:
    """Write all of an account's data as JSON."""
    with database.reading() as db, acting.acting_as(accounts.named(db, name).id):
        terminal.write([terminal.to_json(service.own_data(db)), "\n"], path)


@user_app.command()
def remove(
    name: _Name, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False
) -> None:
    """Delete a member's account, with their follows, watches, marks and channels."""
    with database.reading() as db:
        member = accounts.named(db, name)
    what = f"{member.name} and all their data"
    if not (yes or member.is_owner or terminal.agrees_to_delete(what)):
        return
    service.remove(member)
    print(f"Deleted {member.name}.")
