"""`jobcrawl profile`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from jobcrawl.app import terminal
from jobcrawl.app.fit import service
from jobcrawl.app.fit.rules.profile import Profile
from jobcrawl.app.terminal import AsJson, new_app, new_group
from jobcrawl.domain.errors import InputError
from jobcrawl.store import database

app = new_app()
profile_app = new_group(app, "profile")


def _option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text)


@profile_app.command("set")
def set_profile(
    file: Annotated[
        Path | None, typer.Argument(help="A résumé: PDF, DOCX, HWPX or text. - is standard input.")
    ] = None,
    roles: Annotated[list[str] | None, _option("--role", "ROLE", "A role that you want.")] = None,
    career: Annotated[str | None, _option("--career", "YEARS", "In it; 0 for 신입.")] = None,
    skills: Annotated[list[str] | None, _option("--skill", "SKILL", "Such as Spring.")] = None,
    education: Annotated[str | None, _option("--education", "LEVEL", "Such as 대졸.")] = None,
    places: Annotated[list[str] | None, _option("--place", "PLACE", "Where to work.")] = None,
    words: Annotated[list[str] | None, _option("--word", "WORD", "A speciality.")] = None,
    as_json: AsJson = False,
) -> None:
    """Read a résumé, or replace the fields that you give. An empty value ('') clears one."""
    given = {"roles": roles, "career": career, "skills": skills}
    given |= {"education": education, "places": places, "words": words}
    typed = {name: value for name, value in given.items() if value is not None}
    resume = _text_of(file) if file else None
    with database.writing() as db:
        profile = service.save(db, typed, resume)
    _print(profile, as_json)
    if not profile.roles:
        terminal.note("warning: no role was found; give it with --role")
    elif not as_json:
        print("Correct it with options such as --role. `jobcrawl jobs --sort fit` orders by it.")


@profile_app.command()
def show(as_json: AsJson = False) -> None:
    """Show what your profile holds."""
    with database.reading() as db:
        profile = service.profile(db)
    if profile or as_json:
        _print(profile, as_json)
    else:
        print("No profile. Make one with `jobcrawl profile set FILE`, or with --role.")


@profile_app.command()
def clear() -> None:
    """Delete your profile."""
    with database.writing() as db:
        service.clear(db)
    print("Deleted your profile.")


def _text_of(path: Path) -> str:
    if str(path) == "-":
        return service.text_of(sys.stdin.buffer)
    try:
        with path.open("rb") as file:
            return service.text_of(file)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _print(profile: Profile, as_json: bool) -> None:
    if as_json:
        print(terminal.to_json(service.record(profile)))
    else:
        terminal.print_fields(service.record(profile))
