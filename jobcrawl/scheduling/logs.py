"""Log files: one a day for each process, kept for a limited time."""

import logging
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import IO

from jobcrawl import config
from jobcrawl.domain.errors import SetupError


def days_kept() -> int:
    return max(1, int(config.number("LOG_DAYS", 30)))


def log_path(name: str) -> Path:
    return config.folder("logs") / f"{config.today()}-{name}.log"


def failure_of(name: str) -> str:
    return f"{name} reported a failure; its log is {log_path(name)}"


def log_to_stderr() -> None:
    """For a command that runs until it is stopped."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("jobcrawl").setLevel(logging.INFO)


def copy_to_log(output: IO[bytes], name: str) -> None:
    """Until the output ends. Each line goes to the file of its own day."""
    with output:
        for line in output:
            # A full disk must not leave the writer blocked on its pipe.
            with suppress(OSError, SetupError), log_path(name).open("ab") as log:
                log.write(line)


def prune() -> None:
    today, kept = config.today(), days_kept()
    for path in config.folder("logs").glob("????-??-??-*.log"):
        with suppress(ValueError, OSError):
            if (today - date.fromisoformat(path.name[:10])).days >= kept:
                path.unlink()
