"""A full disk says so. The disks are real ones, and small."""

import shutil
import subprocess
from contextlib import suppress

import pytest

from jobcrawl import config
from jobcrawl.app.operating.service import backups
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.files import disk
from jobcrawl.store import database
from jobcrawl.store.local import LocalServer
from tests.release.released import DATA
from tests.running import sql
from tests.store.backups.homes import add_watch, kept, revision, watches, watches_in

FULL = "the disk is full"


class SmallDisk:
    def __init__(self, folder):
        self.folder, self.home = folder, folder / "home"
        self._filler = folder / "filler"

    def fill(self, leaving=0):
        with suppress(OSError), self._filler.open("ab", buffering=0) as filler:
            while (room := shutil.disk_usage(self.folder).free - leaving) > 0:
                filler.write(bytes(min(room, 2**20)))

    def clear(self):
        self._filler.unlink()


@pytest.fixture
def small(tmp_path, monkeypatch):
    """The home is on it."""
    small = SmallDisk(tmp_path / "disk")
    small.folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", small.folder]
    if subprocess.run(mount, capture_output=True, check=False).returncode:
        pytest.skip("this user may not mount a tmpfs")
    monkeypatch.setenv("JOBCRAWL_HOME", str(small.home))
    try:
        yield small
    finally:
        LocalServer(small.home).destroy()
        subprocess.run(["umount", "--lazy", small.folder], check=True)


@pytest.mark.parametrize("room", [0, 20 * 2**20])
def test_a_first_start(plain_world, small, room):
    small.fill(leaving=room)
    assert FULL in plain_world.cli("jobs", status=2).err


def test_a_write_and_a_later_start(plain_world, small, file):
    world = plain_world
    add_watch(world)
    small.fill()
    assert FULL in world.cli("alias", "add", "다온물산", "다온커머스", status=1).err
    world.cli("db", "backup", file)  # To another disk.
    assert watches_in(file) == {"개발"}
    world.cli("db", "stop")
    small.fill()
    assert FULL in world.cli("jobs", status=2).err
    small.clear()
    assert watches(world) == ["개발"]


def test_a_restore(plain_world, small):
    world = plain_world
    assert watches(world) == []
    small.fill(leaving=2**17)
    assert FULL in world.cli("db", "restore", DATA / "0016/backup.dump", status=1).err
    small.clear()
    assert watches(world) == []
    world.cli("db", "restore", DATA / "0016/backup.dump")
    assert watches(world) == ["개발", "마루"]


def test_a_server_that_dies_for_want_of_a_journal(plain_world, small):
    world = plain_world
    add_watch(world)
    small.fill(leaving=2**23)
    with pytest.raises(database.DATABASE_ERRORS) as death:
        sql("SELECT pg_logical_emit_message(true, '', repeat('x', 40000000))")
    assert FULL in database.describe(death.value)
    assert FULL in world.cli("jobs", status=2).err
    small.clear()
    assert watches(world) == ["개발"]


def test_a_backup(world, small):
    add_watch(world)
    world.cli("db", "backup", file := small.folder / "backup")
    before = file.read_bytes()
    small.fill(leaving=2**14)
    assert FULL in world.cli("db", "backup", file, status=1).err
    assert file.read_bytes() == before
    assert {path.name for path in small.folder.iterdir()} == {"backup", "filler"}


def test_the_copy_before_a_migration_and_the_daily_backup(world, old_home, small):
    old_home()
    small.fill()
    assert FULL in world.cli("jobs", status=2).err
    assert (revision(), kept()) == ("0001", [])
    small.clear()
    world.cli("jobs")

    small.fill()
    with pytest.raises(JobcrawlError, match=FULL):
        backups.keep_daily(config.now())
    assert backups.keep_daily(config.now()) is None
    assert backups.daily_failure() == (config.now(), disk.FULL)


@pytest.mark.parametrize(
    ("reason", "is_the_disk"),
    [
        ('could not extend file "base/16384/16466": No space left on device', True),
        ("could not write to output file: Disk quota exceeded", True),
        ("could not create semaphores: No space left on device", False),
        ("could not resize shared memory segment to 8 bytes: No space left on device", False),
    ],
)
def test_only_the_disk_is_called_full(reason, is_the_disk):
    assert disk.explain(reason) == (disk.FULL if is_the_disk else reason)
