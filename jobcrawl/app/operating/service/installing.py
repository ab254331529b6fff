"""Handing `jobcrawl up` to systemd or launchd: as the user's own service, or root's for all."""

import os
import pwd
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from xml.parsers.expat import ExpatError

from jobcrawl import config
from jobcrawl.app.operating.rules import units
from jobcrawl.app.operating.rules.units import NAME, Service
from jobcrawl.domain.errors import SetupError
from jobcrawl.files import disk, private
from jobcrawl.store.local.processes import wait_until

_ROOT = Path("/")
_OTHER_WAYS = "run `jobcrawl tick` from cron, or use the container"


class Installed(NamedTuple):
    service: Service
    file: Path
    settings_file: Path
    notes: list[str]


def install() -> Installed:
    """Start it now and at every boot or login. One that is there is replaced and restarted."""
    if config.upstream():
        raise SetupError("JOBCRAWL_UPSTREAM is for rehearsals: unset it first")
    config.daily_hour()  # A bad one is refused here, and not in the service's log.
    manager = _manager()
    with _reporting(manager.settings_file):
        earlier = manager.earlier_settings() if manager.settings_file.exists() else {}
        settings = units.settings_for(os.environ, earlier, config.home())
        (home := Path(settings[units.HOME])).mkdir(mode=0o700, parents=True, exist_ok=True)
        service = Service(sys.executable, settings, _owner_of(home) if _is_root() else None)
        notes = manager.install(service)
    return Installed(service, manager.file, manager.settings_file, notes)


def remove() -> list[Path]:
    """Stop it, and return the files that were deleted. The home stays."""
    manager = _manager()
    if not manager.file.exists():
        return []
    files = list(dict.fromkeys((manager.file, manager.settings_file)))
    with _reporting(manager.file):
        manager.remove()
    return files


class _Systemd:
    def __init__(self) -> None:
        self._scope = () if _is_root() else ("--user",)
        if _is_root():
            self.file = _ROOT / f"etc/systemd/system/{NAME}.service"
            self.settings_file = _ROOT / f"etc/{NAME}.env"
        else:
            folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
            self.file = folder / f"systemd/user/{NAME}.service"
            self.settings_file = folder / f"{NAME}.env"
        # Containers and some WSL systems have the program, and nothing behind it.
        if complaint := _complaint_of("systemctl", *self._scope, "show-environment"):
            raise SetupError(f"systemd does not answer ({complaint}): {_OTHER_WAYS}")

    def earlier_settings(self) -> dict[str, str]:
        return units.read_environment_file(self.settings_file.read_text("utf-8"))

    def install(self, service: Service) -> list[str]:
        unit = units.systemd_unit(service, self.settings_file)
        _write(self.settings_file, units.environment_file(service.settings).encode())
        _write(self.file, unit.encode())
        self.file.chmod(0o644)  # systemd warns of a unit that is private.
        self._ask("daemon-reload")
        self._ask("enable", NAME)
        self._ask("restart", NAME)
        log = f"Its log: {' '.join(('journalctl', *self._scope, '-u', NAME))}"
        return [log] if service.user else [log, _linger()]

    def remove(self) -> None:
        self._ask("disable", "--now", NAME)
        self.file.unlink()
        self.settings_file.unlink(missing_ok=True)
        self._ask("daemon-reload")

    def _ask(self, *arguments: str) -> None:
        _run("systemctl", *self._scope, *arguments)


def _linger() -> str:
    """Without it, a user's services run only while that user is logged in."""
    uid = str(os.geteuid())
    if _complaint_of("loginctl", "--no-ask-password", "enable-linger", uid):
        return f"It stops when you log out, until you run: sudo loginctl enable-linger {uid}"
    return "Lingering is on for your account, so it starts at boot and outlasts your login."


class _Launchd:
    def __init__(self) -> None:
        self._domain = "system" if _is_root() else f"gui/{os.geteuid()}"
        self._target = f"{self._domain}/{NAME}"
        own = Path.home() / "Library/LaunchAgents"
        folder = _ROOT / "Library/LaunchDaemons" if _is_root() else own
        self.file = self.settings_file = folder / f"{NAME}.plist"

    def earlier_settings(self) -> dict[str, str]:
        return units.read_plist(self.file.read_bytes())

    def install(self, service: Service) -> list[str]:
        _write(self.file, units.launchd_plist(service))
        self._unload()
        _run("launchctl", "enable", self._target)
        _run("launchctl", "bootstrap", self._domain, str(self.file))
        log = f"Its log: {units.launchd_log(service)}"
        return [log] if service.user else [log, "It runs while you are logged in."]

    def remove(self) -> None:
        self._unload()
        self.file.unlink()

    def _unload(self) -> None:
        """`bootout` may return, even with an error, while the service is still stopping."""

        def is_gone() -> bool:
            return _complaint_of("launchctl", "print", self._target) is not None

        if not is_gone():
            complaint = _complaint_of("launchctl", "bootout", self._target)
            if not wait_until(is_gone, units.STOP_SECONDS):
                raise SetupError(f"launchd did not stop {NAME}: {complaint or 'it is still there'}")


def _manager() -> _Systemd | _Launchd:
    if shutil.which("launchctl"):
        return _Launchd()
    if shutil.which("systemctl"):
        return _Systemd()
    raise SetupError(f"this machine has neither systemd nor launchd: {_OTHER_WAYS}")


def _is_root() -> bool:
    return os.geteuid() == 0


def _owner_of(home: Path) -> str:
    try:
        return pwd.getpwuid(home.stat().st_uid).pw_name
    except KeyError:
        raise SetupError(f"{home} belongs to no account, so there is none to run as") from None


def _write(path: Path, content: bytes) -> None:
    """With mode 0600 from its first byte."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with private.replacing(path) as draft:
        draft.write_bytes(content)


def _run(*command: str) -> None:
    if complaint := _complaint_of(*command):
        raise SetupError(f"`{' '.join(command)}` failed: {complaint}")


def _complaint_of(*command: str) -> str | None:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=False
        )
    except OSError as error:
        return disk.reason_of(error)
    if done.returncode == 0:
        return None
    return done.stderr.strip().partition("\n")[0] or f"status {done.returncode}"


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"cannot use {error.filename or path}: {disk.reason_of(error)}") from error
    except (ValueError, ExpatError):  # Its text may quote a secret.
        raise SetupError(f"{path} is damaged: mend it or delete it") from None
