"""`jobcrawl service`, with programs on PATH that stand in for the service managers."""

import os
import plistlib
import pwd
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from jobcrawl.app.operating.service import installing

ANALYZE = shutil.which("systemd-analyze")
KEY = """s3cr3t "a" 'b' \\c $d %h #한"""

_LAUNCHCTL = """
case $1 in
  print) test -s "$0.loaded" ;;
  bootout) : > "$0.loaded" ;;
  bootstrap) test ! -s "$0.loaded" && echo yes > "$0.loaded" ;;
esac
"""


class Machine:
    def __init__(self, world, monkeypatch):
        self.world, self.root = world, world.folder / "a 100% disk"
        self.own, self.home = self.root / "me", self.root / "my jobs"
        (self.root / "bin").mkdir(parents=True)
        self.python = self.root / "bin" / "python"
        self.python.symlink_to(sys.executable)
        for name in ("UPSTREAM", "NOW", "DELAY_SCALE", "STAND_INS"):
            monkeypatch.delenv(f"JOBCRAWL_{name}")
        for name in ("XDG_CONFIG_HOME", "SSL_CERT_FILE", "FORWARDED_ALLOW_IPS"):
            monkeypatch.delenv(name, raising=False)
        world.setenv("PATH", str(self.root / "bin"))
        world.setenv("HOME", str(self.own))
        world.setenv("JOBCRAWL_HOME", str(self.home))
        world.setenv("JOBCRAWL_SARAMIN_KEY", KEY)
        world.setenv("UNRELATED_PASSWORD", "other")
        self.is_root = False
        monkeypatch.setattr(installing, "_is_root", lambda: self.is_root)
        monkeypatch.setattr(installing, "_ROOT", self.root)
        monkeypatch.setattr(sys, "executable", str(self.python))
        self.unit = self.own / ".config/systemd/user/jobcrawl.service"
        self.settings = self.own / ".config/jobcrawl.env"

    def has(self, name, script=""):
        log = shlex.quote(str(self.root / "calls"))
        (program := self.root / "bin" / name).write_text(
            f'#!/bin/sh\necho {name} "$@" >> {log}\n{script}'
        )
        program.chmod(0o755)

    def service(self, verb, status=0):
        """What it printed, and what it ran."""
        (self.root / "calls").write_text("")
        outcome = self.world.cli("service", verb, status=status)
        said, calls = outcome.out + outcome.err, (self.root / "calls").read_text()
        assert "s3cr3t" not in said + calls
        return said, calls.splitlines()


@pytest.fixture
def world(plain_world):
    return plain_world


@pytest.fixture
def machine(world, monkeypatch):
    return Machine(world, monkeypatch)


@pytest.fixture
def linux(machine):
    machine.has("systemctl")
    machine.has("loginctl")
    return machine


def mode(path):
    return path.stat().st_mode & 0o777


def test_a_users_unit_is_installed_twice_and_removed_twice(linux):
    said, calls = linux.service("install")
    assert calls[1:] == [
        "systemctl --user daemon-reload",
        "systemctl --user enable jobcrawl",
        "systemctl --user restart jobcrawl",
        f"loginctl --no-ask-password enable-linger {os.geteuid()}",
    ]
    assert "Lingering is on" in said
    unit, settings = linux.unit.read_text(), linux.settings.read_text()
    root = str(linux.root).replace("%", "%%")
    assert f'\nExecStart="{root}/bin/python" -P -m jobcrawl up\n' in unit
    assert f"\nEnvironmentFile={root}/me/.config/jobcrawl.env\n" in unit
    assert "WantedBy=default.target" in unit
    assert "User=" not in unit
    assert "s3cr3t" not in unit
    assert mode(linux.settings) == 0o600
    assert settings.splitlines() == [
        f'JOBCRAWL_HOME="{linux.home}"',
        r'''JOBCRAWL_SARAMIN_KEY="s3cr3t \"a\" 'b' \\c $d %h #한"''',
        f'PATH="{linux.root}/bin"',
    ]

    assert linux.service("install") == (said, calls)
    assert (linux.unit.read_text(), linux.settings.read_text()) == (unit, settings)

    assert "systemctl --user disable --now jobcrawl" in linux.service("remove")[1]
    assert [each.exists() for each in (linux.unit, linux.settings, linux.home)] == [0, 0, 1]
    assert "No service is installed" in linux.service("remove")[0]


def test_installing_from_a_bare_shell_keeps_the_keys_and_the_home(linux, world, monkeypatch):
    linux.service("install")
    before = linux.settings.read_text()
    monkeypatch.delenv("JOBCRAWL_HOME")
    monkeypatch.delenv("JOBCRAWL_SARAMIN_KEY")
    linux.service("install")
    assert linux.settings.read_text() == before

    linux.settings.write_text(before + "# JOBCRAWL_LOG_DAYS=1\nJOBCRAWL_DAILY_HOUR=7\n")
    world.setenv("JOBCRAWL_SARAMIN_KEY", "")
    assert ": JOBCRAWL_DAILY_HOUR, JOBCRAWL_HOME, PATH\n" in linux.service("install")[0]


def test_root_installs_a_system_unit_that_runs_as_the_homes_owner(linux):
    linux.is_root = True
    linux.home.mkdir()
    if os.geteuid() == 0:
        shutil.chown(linux.home, "nobody")
    said, calls = linux.service("install")
    unit = (linux.root / "etc/systemd/system/jobcrawl.service").read_text()
    owner = pwd.getpwuid(linux.home.stat().st_uid).pw_name
    assert f"\nUser={owner}\n" in unit
    assert f"sudo -u {owner} " in said
    assert "WantedBy=multi-user.target" in unit
    assert mode(linux.root / "etc/jobcrawl.env") == 0o600
    assert calls[-1] == "systemctl restart jobcrawl"


@pytest.mark.skipif(not ANALYZE, reason="systemd-analyze is not installed")
@pytest.mark.parametrize("is_root", [False, True])
def test_systemd_accepts_the_unit_and_finds_its_program(linux, is_root):
    linux.is_root = is_root
    linux.service("install")
    [unit] = linux.root.rglob("jobcrawl.service")
    verify = [ANALYZE, "verify", "--man=no", unit]
    checked = subprocess.run(verify, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stderr
    assert "jobcrawl.service" not in checked.stderr


def test_lingering_that_is_refused_is_explained(linux):
    linux.has("loginctl", "exit 1")
    assert "sudo loginctl enable-linger" in linux.service("install")[0]


@pytest.mark.parametrize(
    ("is_root", "folder"), [(False, "me/Library/LaunchAgents"), (True, "Library/LaunchDaemons")]
)
def test_launchd(machine, monkeypatch, is_root, folder):
    machine.has("launchctl", _LAUNCHCTL)
    machine.is_root, domain = is_root, "system" if is_root else f"gui/{os.geteuid()}"
    file = machine.root / folder / "jobcrawl.plist"
    machine.service("install")
    monkeypatch.delenv("JOBCRAWL_SARAMIN_KEY")
    assert machine.service("install")[1][-1] == f"launchctl bootstrap {domain} {file}"

    plist = plistlib.loads(file.read_bytes())
    assert mode(file) == 0o600
    assert plist["ProgramArguments"] == [str(machine.python), "-P", "-m", "jobcrawl", "up"]
    assert plist["EnvironmentVariables"]["JOBCRAWL_SARAMIN_KEY"] == KEY
    assert (plist["KeepAlive"], "UserName" in plist) == (True, is_root)
    assert Path(plist["StandardErrorPath"]).parent.is_dir()

    assert f"launchctl bootout {domain}/jobcrawl" in machine.service("remove")[1]
    assert not file.exists()


@pytest.mark.parametrize("verb", ["install", "remove"])
def test_a_machine_with_no_service_manager(machine, verb):
    assert "neither systemd nor launchd: run `jobcrawl tick`" in machine.service(verb, 2)[0]
    machine.has("systemctl", "echo 'Failed to connect to bus' >&2; exit 1")
    assert "does not answer (Failed to connect to bus)" in machine.service(verb, 2)[0]
    assert not machine.own.exists()


def test_a_step_that_fails_is_named(linux):
    linux.has("systemctl", "test $2 != enable || { echo 'It is masked' >&2; exit 1; }")
    said, _ = linux.service("install", 2)
    assert "`systemctl --user enable jobcrawl` failed: It is masked" in said


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("JOBCRAWL_SARAMIN_KEY", "s3cr3t\nPATH=/", "holds a line break"),
        ("JOBCRAWL_UPSTREAM", "http://127.0.0.1:1", "is for rehearsals"),
        ("JOBCRAWL_DAILY_HOUR", "dawn", "must be an hour"),
    ],
)
def test_settings_that_no_service_should_have(linux, world, name, value, words):
    world.setenv(name, value)
    assert f"{name} {words}" in linux.service("install", 2)[0]
    assert not linux.own.exists()
