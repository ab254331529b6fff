"""Starting PostgreSQL's own programs. The password goes in their environment alone."""

import os
import re
import signal
import subprocess
from pathlib import Path
from typing import Any, cast

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.files import disk
from jobcrawl.store import address
from jobcrawl.store.local import LocalServer, find_program

_LONGEST_ERROR = 600


class Client:
    """A program, such as pg_dump, that suits the server which `db` is connected to."""

    def __init__(self, db: Connection, name: str) -> None:
        if config.setting("DATABASE_URL"):
            server = cast("psycopg.Connection[Any]", db.connection.driver_connection).info
            self.program = find_program(name, at_least=server.server_version // 10_000)
        else:
            self.program = LocalServer(config.home()).program(name)
        self.connection_flag = f"--dbname={address.url_without_password()}"
        password = conninfo_to_dict(address.database_url()).get("password")
        self.environment = os.environ | ({"PGPASSWORD": str(password)} if password else {})

    def run(self, *arguments: str | Path) -> str:
        """Its output. What it writes is for its owner only: a backup holds channels' secrets."""
        done = subprocess.run(
            [self.program, "--no-password", *arguments],
            env=self.environment | {"LC_ALL": "C"},  # Its complaints are read below.
            umask=0o077,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if done.returncode:
            silent = f"{self.program.name} ended with status {done.returncode}"
            raise JobcrawlError(disk.explain(_complaint(done.stderr) or silent))
        return done.stdout


def _complaint(stderr: str) -> str:
    """From the first error on, in one line: warnings may come before it, and its cause after."""
    error = re.search(r"^\S+: error: ", stderr, re.MULTILINE)
    lines = stderr[error.start() if error else 0 :].strip().splitlines()
    return "; ".join(line.strip() for line in lines if "Command was:" not in line)[:_LONGEST_ERROR]


def open_shell(client: Client, command: str | None, *, may_write: bool) -> int:
    """Returns psql's exit status."""
    settings = {"PGTZ": str(config.zone()), "PGCLIENTENCODING": "UTF8"}
    if not may_write:
        own = os.environ.get("PGOPTIONS", "")
        settings["PGOPTIONS"] = f"{own} -c default_transaction_read_only=on"
    arguments = [str(client.program), client.connection_flag]
    arguments += [f"--command={command}"] if command else []
    with subprocess.Popen(arguments, env=client.environment | settings) as psql:
        # Ctrl-C is for psql, which cancels its query and goes on.
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return psql.wait()
        finally:
            signal.signal(signal.SIGINT, before)
