"""Finding and ending a server's processes by the cluster name in their titles.

A pid file cannot be trusted for this: after a crash, a reboot or a copy of the home, its number
may belong to a zombie or to somebody else, and it never lists the backends.
"""

import os
import re
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from jobcrawl.domain.errors import SetupError

_POSTMASTER = re.compile(r"/.*/postgres --cluster_name=(\S+)")
_CHILD = re.compile(r"postgres: (\S+): ")
_LAUNCHER = "/bin/sh "
_CLEAN_EXIT_SECONDS = 120
_FORCED_EXIT_SECONDS = 10


@dataclass(frozen=True)
class Process:
    pid: int
    cluster: str
    is_postmaster: bool


def find(cluster_pattern: str) -> list[Process]:
    """The living processes of the clusters whose names match."""
    found = []
    for pid, title in _titles():
        named = _CHILD.match(title) or _POSTMASTER.match(title)
        if named and re.fullmatch(cluster_pattern, named[1]) and not title.startswith(_LAUNCHER):
            found.append(Process(pid, named[1], is_postmaster=named.re is _POSTMASTER))
    return found


def end(cluster_pattern: str, *, at_once: bool) -> None:
    """End those processes, after a checkpoint unless `at_once`, and wait until they are gone."""

    def send(number: signal.Signals, targets: list[Process], patience: float) -> bool:
        for process in targets:
            with suppress(ProcessLookupError):
                os.kill(process.pid, number)
        return wait_until(lambda: not find(cluster_pattern), patience)

    if postmasters := [process for process in find(cluster_pattern) if process.is_postmaster]:
        send(signal.SIGQUIT if at_once else signal.SIGINT, postmasters, _CLEAN_EXIT_SECONDS)
    # A backend busy with a query does not notice that its postmaster was killed.
    for number in (signal.SIGQUIT, signal.SIGKILL):
        if send(number, find(cluster_pattern), _FORCED_EXIT_SECONDS):
            return
    raise SetupError("the local PostgreSQL does not stop, even when killed")


def wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def _titles() -> Iterator[tuple[int, str]]:
    if not Path("/proc/self/cmdline").exists():
        listing = subprocess.check_output(["ps", "-axww", "-o", "pid=", "-o", "command="])
        for line in os.fsdecode(listing).splitlines():
            pid, _, title = line.strip().partition(" ")
            yield int(pid), title.strip()
        return
    for entry in Path("/proc").iterdir():
        if entry.name.isdigit():
            with suppress(OSError):
                title = os.fsdecode((entry / "cmdline").read_bytes())
                yield int(entry.name), title.replace("\0", " ")
