"""The JOBCRAWL_* environment variables, and the clock. Each is read when it is needed."""

import atexit
import gc
import ipaddress
import math
import os
import re
from datetime import date, datetime, time, timedelta
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from jobcrawl.domain.errors import SetupError
from jobcrawl.domain.text import clean_url
from jobcrawl.files import disk

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765
PUBLIC_URL_FILE = "public-address"


def setting(name: str) -> str | None:
    """The value of JOBCRAWL_<name>; an empty one counts as unset."""
    return os.environ.get(f"JOBCRAWL_{name}", "").strip() or None


def number(name: str, default: float) -> float:
    text = setting(name)
    try:
        value = default if text is None else float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise SetupError(f"JOBCRAWL_{name} must be a number from 0 up, not {text!r}")
    return value


def home() -> Path:
    return Path(setting("HOME") or "~/.local/share/jobcrawl").expanduser().absolute()


def folder(name: str) -> Path:
    """A private folder in the home, made on demand."""
    path = home() / name
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        reason = disk.explain(f"{error.strerror}; set JOBCRAWL_HOME")
        raise SetupError(f"cannot write to {path}: {reason}") from error
    return path


def contact() -> str:
    text = setting("CONTACT") or "self-hosted"
    if not (text.isascii() and text.isprintable()):
        raise SetupError("JOBCRAWL_CONTACT must be a URL or an e-mail address in plain ASCII")
    return text


def public_url() -> str | None:
    """Where the user's phone reaches the web pages: the variable, or else the owner's choice."""
    if (text := setting("PUBLIC_URL")) is None:
        try:
            return (home() / PUBLIC_URL_FILE).read_text("utf-8", "replace").strip() or None
        except OSError:
            return None
    if (url := clean_url(text)) is None or any(mark in url for mark in "@?# "):
        raise SetupError(
            "JOBCRAWL_PUBLIC_URL must be an address such as https://jobs.example.com, "
            "with no password: it is written into messages"
        )
    return url.rstrip("/")


def heartbeat_url() -> str | None:
    """A secret: whoever has it can tell the monitor that all is well."""
    if (text := setting("HEARTBEAT_URL")) and clean_url(text) is None:
        raise SetupError("JOBCRAWL_HEARTBEAT_URL must be an http:// or https:// address")
    return text


def attempt_budget() -> timedelta:
    return timedelta(minutes=number("ATTEMPT_MINUTES", 60))


def uses_stand_ins() -> bool:
    return _is_on("STAND_INS")


def archives() -> bool:
    return _is_on("ARCHIVE")


def _is_on(name: str) -> bool:
    text = setting(name) or "on"
    if text not in ("on", "off"):
        raise SetupError(f"JOBCRAWL_{name} must be on or off, not {text!r}")
    return text == "on"


def daily_hour() -> int:
    """When the day's collection begins."""
    text = setting("DAILY_HOUR") or "6"
    found = re.fullmatch(r"(\d\d?)(:00)?", text)
    if not found or int(found[1]) > 23:
        raise SetupError(f"JOBCRAWL_DAILY_HOUR must be an hour from 0 to 23, not {text!r}")
    return int(found[1])


def zone() -> ZoneInfo:
    name = setting("TIMEZONE") or "Asia/Seoul"
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        raise SetupError(f"JOBCRAWL_TIMEZONE names no time zone: {name!r}") from error


def upstream() -> str | None:
    """The loopback origin that stands in for every site during a rehearsal."""
    text = setting("UPSTREAM")
    return None if text is None else _loopback_origin(text)


@cache
def _loopback_origin(text: str) -> str:
    try:
        parts = urlsplit(text)
        host = parts.hostname or ""
        is_loopback = host == "localhost" or ipaddress.ip_address(host).is_loopback
        if is_loopback and parts.scheme == "http" and parts.port:
            return f"http://{parts.netloc}"
    except ValueError:
        pass
    raise SetupError("JOBCRAWL_UPSTREAM must be a loopback origin such as http://127.0.0.1:8000")


def delay_scale() -> float:
    return number("DELAY_SCALE", 1) if _rehearsal_setting("DELAY_SCALE") else 1


def now() -> datetime:
    text = _rehearsal_setting("NOW")
    if text is None:
        return datetime.now(zone())
    try:
        if (moment := datetime.fromisoformat(text)).tzinfo:
            return moment.astimezone(zone())
    except ValueError:
        pass
    raise SetupError(f"JOBCRAWL_NOW must be ISO 8601 with an offset, not {text!r}")


def today() -> date:
    return now().date()


def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, zone())


def validate() -> None:
    """Refuse bad settings before anything is begun."""
    for read in (
        upstream,
        now,
        delay_scale,
        contact,
        attempt_budget,
        public_url,
        uses_stand_ins,
        archives,
        heartbeat_url,
    ):
        read()


def _rehearsal_setting(name: str) -> str | None:
    text = setting(name)
    if text and not upstream():
        raise SetupError(f"JOBCRAWL_{name} is for rehearsals: it needs JOBCRAWL_UPSTREAM")
    return text


def collect_garbage_rarely() -> None:
    """For a program of ours, as it starts."""
    gc.set_threshold(20_000)  # At 700, a batch of rows is searched for cycles many times.
    atexit.register(gc.freeze)  # Or every module is, a moment before the process ends.
