"""Telling the person who starts the server how to get in."""

import os
import shlex
import stat
import sys
from contextlib import suppress
from datetime import timedelta

from jobcrawl import config, private_files
from jobcrawl.web import credentials
from jobcrawl.web.access import DEFAULT_HOST, DEFAULT_PORT

SIGN_IN = "/sign-in"

_LAST_ORIGIN = "address"
# A browser cannot open "every address".
_REACHED_AT = {"//0.0.0.0:": "//127.0.0.1:", "//[::]:": "//[::1]:"}


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def remember(served_at: str) -> None:
    """For the links that another process prints. A full disk must not keep the pages down."""
    with suppress(OSError), private_files.replacing(config.home() / _LAST_ORIGIN) as draft:
        draft.write_text(served_at, "utf-8")


def last_origin() -> str:
    try:
        return (config.home() / _LAST_ORIGIN).read_text("utf-8").strip()
    except OSError:
        return origin(DEFAULT_HOST, DEFAULT_PORT)


def fresh(served_at: str) -> list[str]:
    """A link for this machine, and one for the public address if there is one."""
    for every, own in _REACHED_AT.items():
        served_at = served_at.replace(every, own)
    places = dict.fromkeys(filter(None, (served_at, config.public_url())))
    return [f"{place}{SIGN_IN}?code={credentials.LINK.issue()}" for place in places]


def is_output_kept() -> bool:
    """A file is a log, and so is a socket: that is systemd's journal."""
    mode = os.fstat(sys.stdout.fileno()).st_mode
    return stat.S_ISREG(mode) or stat.S_ISSOCK(mode)


def invite(served_at: str, *, with_link: bool) -> None:
    minutes = credentials.LINK.lifetime // timedelta(minutes=1)
    lines = [f"Sign in within {minutes} minutes: {link}" for link in fresh(served_at) if with_link]
    command = "jobcrawl token --link"
    if config.setting("HOME"):
        command = f"JOBCRAWL_HOME={shlex.quote(str(config.home()))} {command}"
    if credentials.is_from_environment():
        lines.append("The sign-in page takes the value of JOBCRAWL_TOKEN.")
    else:
        lines.append(f"For a new sign-in link, run: {command}")
    print(*lines, sep="\n", flush=True)
