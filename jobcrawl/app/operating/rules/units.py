"""What systemd and launchd are told, so that they keep `jobcrawl up` running."""

import plistlib
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from jobcrawl.domain.errors import SetupError

NAME = "jobcrawl"
HOME = "JOBCRAWL_HOME"
STOP_SECONDS = 120
"""Crawls get ten, and then the database is stopped cleanly."""

_RESTART_SECONDS = 30
_ARGUMENTS = ("-P", "-m", "jobcrawl", "up")
# A service starts with a bare PATH, on which Homebrew's PostgreSQL and Tesseract are not.
_CARRIED = re.compile(r"JOBCRAWL_[A-Z0-9_]+|PATH|SSL_CERT_FILE|FORWARDED_ALLOW_IPS")
_ASSIGNMENT = re.compile(r"^[ \t]*(\w+)[ \t]*=(.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Service:
    python: str
    settings: Mapping[str, str]
    user: str | None
    """Whom a service of the whole system runs as. None for a user's own."""


def settings_for(
    environment: Mapping[str, str], earlier: Mapping[str, str], home: Path
) -> dict[str, str]:
    """Installing again from a bare shell loses no key and no home. An empty value drops one."""
    given = {name: text.strip() for name, text in environment.items() if _CARRIED.fullmatch(name)}
    settings = {name: text for name, text in {**earlier, **given}.items() if text}
    if given.get(HOME) or HOME not in settings:
        settings[HOME] = str(home)
    for name, text in settings.items():
        if not text.isprintable():
            raise SetupError(f"{name} holds a line break or another control character")
    return dict(sorted(settings.items()))


def systemd_unit(service: Service, settings_file: Path) -> str:
    """Anyone can read a unit, so it holds no setting."""
    if re.search(r"""["'\\]""", service.python):
        raise SetupError(f"systemd runs no program with a quote or backslash: {service.python}")
    network = ["Wants=network-online.target", "After=network-online.target"]
    lines = [
        "# Written by `jobcrawl service install`. For changes that last, use `systemctl edit`.",
        "[Unit]",
        f"Description={NAME}",
        *(network if service.user else []),  # A user's systemd has no such target.
        "",
        "[Service]",
        *([f"User={service.user}"] if service.user else []),
        f"EnvironmentFile={settings_file}",
        f'ExecStart="{service.python}" {" ".join(_ARGUMENTS)}',
        "KillMode=mixed",  # `up` stops its children itself, the database last.
        f"TimeoutStopSec={STOP_SECONDS}",
        "Restart=always",
        f"RestartSec={_RESTART_SECONDS}",
        "",
        "[Install]",
        f"WantedBy={'multi-user' if service.user else 'default'}.target",
    ]
    return "".join(f"{line}\n" for line in lines).replace("%", "%%")


def environment_file(settings: Mapping[str, str]) -> str:
    escaped = {name: re.sub(r'["\\]', r"\\\g<0>", text) for name, text in settings.items()}
    return "".join(f'{name}="{text}"\n' for name, text in escaped.items())


def read_environment_file(text: str) -> dict[str, str]:
    """It may have been edited by hand."""
    return {name: " ".join(shlex.split(value)) for name, value in _ASSIGNMENT.findall(text)}


def launchd_log(service: Service) -> Path:
    return Path(service.settings[HOME], "service.log")


def launchd_plist(service: Service) -> bytes:
    return plistlib.dumps(
        {
            "Label": NAME,
            "ProgramArguments": [service.python, *_ARGUMENTS],
            "EnvironmentVariables": dict(service.settings),
            "KeepAlive": True,
            "ThrottleInterval": _RESTART_SECONDS,
            "ExitTimeOut": STOP_SECONDS,
            "Umask": 0o077,
            "StandardOutPath": str(launchd_log(service)),
            "StandardErrorPath": str(launchd_log(service)),
            **({"UserName": service.user} if service.user else {}),
        }
    )


def read_plist(content: bytes) -> dict[str, str]:
    return dict(plistlib.loads(content).get("EnvironmentVariables", {}))
