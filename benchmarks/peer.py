"""The peer: ats-scrapers feeding dlt's scd2 merge, in a virtual environment of its own."""

import os
import subprocess
import sys
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

import psycopg
from psycopg.conninfo import conninfo_to_dict

from jobcrawl import config
from jobcrawl.store import address

_REQUIREMENTS = ("ats-scrapers==0.3.0", "beautifulsoup4", "dlt[postgres]==1.31.*")
_VENV = Path(__file__).parents[1] / ".tools" / "peer"
_SCRIPT = Path(__file__).with_name("programs") / "peer_day.py"
_COMPARED = {
    "title": "title",
    "location": "location",
    "tags": "department",
    "body": "md5(description)",
}
_VERSIONS = f"""
    SELECT company, ats_id, _dlt_valid_from, _dlt_valid_to, {", ".join(_COMPARED.values())}
    FROM peer.postings ORDER BY 1, 2, 3
"""


class Peer:
    """Keeps its tables in the schema `peer` of the current database."""

    def __init__(self, origin: str, slugs: list[str]) -> None:
        self._python = _installed_python()
        self._arguments = [origin, *slugs]
        self._url = address.database_url()
        # Nothing is inherited, so that no proxy or stray dlt setting leads it elsewhere.
        self.environment = {
            "HOME": str(config.home()),
            "DLT_DATA_DIR": str(config.folder("dlt")),
            "PEER_DATABASE_URL": _with_host_and_password(self._url),
            "RUNTIME__DLTHUB_TELEMETRY": "false",
            "RUNTIME__LOG_LEVEL": "ERROR",
            # The tuning that dlt's performance guide advises: many files, worked on side by side.
            "DATA_WRITER__FILE_MAX_ITEMS": "10000",
            "NORMALIZE__WORKERS": str(os.cpu_count()),
        }

    def command(self, now: datetime) -> list[str | Path]:
        return [self._python, "-I", _SCRIPT, now.isoformat(), *self._arguments]

    def events(self) -> Iterator[tuple[str, datetime, str, str, tuple[str, ...]]]:
        """Its history table read as news: slug, time, type, the site's id, changed fields."""
        with psycopg.connect(self._url) as db:
            rows = db.execute(_VERSIONS).fetchall()
        for (slug, job_id), versions in groupby(rows, key=lambda row: row[:2]):
            ended, before = None, None
            for _, _, began, ends, *values in versions:
                pairs = zip(_COMPARED, before or values, values, strict=True)
                fields = tuple(name for name, old, new in pairs if old != new)
                if before is None:
                    yield slug, began, "discovered", job_id, ()
                elif ended and ended < began:
                    yield slug, ended, "closed", job_id, ()
                    yield slug, began, "reopened", job_id, fields
                elif fields:
                    yield slug, began, "changed", job_id, fields
                ended, before = ends, values
            if ended:
                yield slug, ended, "closed", job_id, ()


def _with_host_and_password(url: str) -> str:
    """dlt insists on both, even for a local socket that asks for no password."""
    parts = conninfo_to_dict(url)
    socket_folder = quote(parts["host"], safe="")
    return f"postgresql://{parts['user']}:unused@{socket_folder}:{parts['port']}/{parts['dbname']}"


def _installed_python() -> Path:
    python, stamp = _VENV / "bin" / "python", _VENV / "requirements.txt"
    wanted = "\n".join(_REQUIREMENTS)
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing the peer into {_VENV}", file=sys.stderr)
        uv = [sys.executable, "-m", "uv", "--quiet", "--no-config"]
        subprocess.run([*uv, "venv", "--clear", "--python", sys.executable, _VENV], check=True)
        install = ["pip", "install", "--compile-bytecode", "--python", python, *_REQUIREMENTS]
        subprocess.run([*uv, *install], check=True)
        stamp.write_text(wanted)
    return python
