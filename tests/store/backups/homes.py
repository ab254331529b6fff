"""What the tests of backups do to a home, and ask of it."""

import os
import shlex

from jobcrawl import config
from jobcrawl.store import database
from jobcrawl.store.backups.clients import Client
from jobcrawl.store.backups.contents import Backup
from tests.running import sql


def add_watch(world, name="개발"):
    world.cli("watch", "add", name, "--include", "개발자")


def watches(world):
    return [each["name"] for each in world.json("watch", "list")]


def watches_in(path):
    with database.connect_as_it_is() as db:
        return {name for (name,) in Backup(db, path).rows("watches", "name")}


def revision():
    return sql("SELECT version_num FROM alembic_version")


def kept():
    """All that is in the home's folder of backups."""
    return sorted((config.home() / "backups").glob("*"))


def before_pg_dump(world, script):
    """Run a shell script before each real pg_dump. Returns a function that counts those."""
    with database.connect_as_it_is() as db:
        real = shlex.quote(str(Client(db, "pg_dump").program))
    calls, wrapper = world.folder / "calls", world.folder / "bin" / "pg_dump"
    calls.write_text("")
    wrapper.parent.mkdir()
    wrapper.write_text(
        f'#!/bin/sh\n[ "$1" = --version ] || {{ echo >> "{calls}"; {script}; }}\nexec {real} "$@"\n'
    )
    wrapper.chmod(0o755)
    world.setenv("PATH", f"{wrapper.parent}:{os.environ['PATH']}")
    return lambda: len(calls.read_text())


def breakable_pg_dump(world):
    """It fails for as long as the returned file exists."""
    fault = world.folder / "fault"
    fault.touch()
    fail = f'[ ! -e "{fault}" ] || {{ echo "pg_dump: error: the cable is loose" >&2; exit 1; }}'
    return fault, before_pg_dump(world, fail)
