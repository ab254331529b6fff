"""A throw-away home, database and loopback server for the demo."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jobcrawl.demo.server import RehearsalServer
from jobcrawl.store.local import LocalServer


@contextmanager
def rehearsal() -> Iterator[RehearsalServer]:
    """Within this, none of the user's own data, channels or settings but the language apply."""
    own = _take_settings()
    with tempfile.TemporaryDirectory(prefix="jobcrawl-demo-") as home, RehearsalServer() as server:
        os.environ.update(
            JOBCRAWL_HOME=home, JOBCRAWL_UPSTREAM=server.origin, JOBCRAWL_DELAY_SCALE="0"
        )
        os.environ["JOBCRAWL_LANGUAGE"] = own.get("JOBCRAWL_LANGUAGE", "")
        try:
            yield server
        finally:
            LocalServer(Path(home)).destroy()
            _take_settings()
            os.environ.update(own)


def _take_settings() -> dict[str, str]:
    return {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("JOBCRAWL_")}
