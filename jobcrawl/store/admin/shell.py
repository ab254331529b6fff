"""psql on jobcrawl's database."""

import os
import signal
import subprocess

from jobcrawl import config
from jobcrawl.store import database
from jobcrawl.store.dumps.clients import Client


def run(command: str | None, *, may_write: bool) -> int:
    """Returns psql's exit status."""
    settings = {"PGTZ": str(config.zone()), "PGCLIENTENCODING": "UTF8"}
    if not may_write:
        own = os.environ.get("PGOPTIONS", "")
        settings["PGOPTIONS"] = f"{own} -c default_transaction_read_only=on"
    with database.connect() as db:
        client = Client(db, "psql")
    arguments = [str(client.program), client.connection_flag]
    arguments += [f"--command={command}"] if command else []
    with subprocess.Popen(arguments, env=client.environment | settings) as psql:
        # Ctrl-C is for psql, which cancels its query and goes on.
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return psql.wait()
        finally:
            signal.signal(signal.SIGINT, before)
