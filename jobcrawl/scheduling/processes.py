"""Starting the crawl and integrate, each as a process of its own."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from jobcrawl import config


def child_environment() -> dict[str, str]:
    """Ours, fit for a child that works in another folder."""
    return os.environ | {
        "JOBCRAWL_HOME": str(config.home()),
        "SCRAPY_SETTINGS_MODULE": "jobcrawl.settings",
    }


def log_path(name: str) -> Path:
    return config.folder("logs") / f"{config.today()}-{name}.log"


def start_module(name: str, *arguments: str, log: Path, **options: Any) -> subprocess.Popen[bytes]:
    """Run `python -m name` with its output appended to a log."""
    with log.open("ab") as output:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", name, *arguments],
            env=child_environment(),
            stdout=output,
            stderr=subprocess.STDOUT,
            **{"cwd": log.parent, "stdin": subprocess.DEVNULL, **options},
        )
