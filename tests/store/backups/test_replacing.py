"""Which files `db backup` replaces."""

import os
import shutil

import pytest

from jobcrawl import config
from jobcrawl.demo.sites import GreenhouseSite, Job
from tests.release.released import DATA
from tests.running import sql
from tests.store.backups.homes import add_watch, kept, revision, watches_in


def refusal(world, file):
    before = file.read_bytes()
    said = world.cli("db", "backup", file, status=2).err
    assert file.read_bytes() == before
    return said


def test_a_home_replaces_its_own_backup_and_so_does_one_restored_from_it(world, move, file):
    file.touch()  # As mktemp leaves it.
    world.cli("db", "backup", file)
    add_watch(world, "하나")
    world.cli("db", "backup", file)
    move()
    world.cli("db", "restore", file)
    add_watch(world, "둘")
    world.cli("db", "backup", file)
    assert watches_in(file) == {"하나", "둘"}


@pytest.mark.parametrize("made_at", ["0001", "0016"])
def test_no_other_home_replaces_a_backup(world, old_home, move, file, made_at):
    old_home(made_at)
    world.cli("db", "backup", file)
    move()
    assert "was never used" in refusal(world, file)
    world.cli("watch", "list")
    assert "holds data, and the database at JOBCRAWL_DATABASE_URL is empty" in refusal(world, file)
    add_watch(world)  # The backup's first watch has this name too.
    world.serve(GreenhouseSite({"hanbit": [Job(10, "백엔드 개발자")]}))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    assert "a backup of another home" in refusal(world, file)


def test_a_home_that_was_emptied_does_not_replace_its_backup(world, file):
    add_watch(world)
    world.cli("db", "backup", file)
    world.cli("watch", "remove", "개발")
    assert "is empty" in refusal(world, file)


def test_a_home_that_does_not_exist_is_neither_made_nor_backed_up(plain_world, file, tmp_path):
    plain_world.setenv("HOME", str(tmp_path))
    plain_world.setenv("JOBCRAWL_HOME", "")
    said = plain_world.cli("db", "backup", file, status=2).err
    assert "nothing to back up" in said
    assert "JOBCRAWL_HOME is not set" in said
    assert list(tmp_path.iterdir()) == []
    shutil.copy(DATA / "0016/backup.dump", file)
    assert "nothing to back up" in refusal(plain_world, file)


@pytest.mark.parametrize(
    "emptied", [None, "postings", "postings, sources", "postings, sources, channels"]
)
def test_a_first_release_home_knows_its_backup_without_a_token(
    world, old_home, move, file, emptied
):
    old_home()
    if emptied:
        sql(f"TRUNCATE {emptied} CASCADE")
    world.setenv("PGTZ", "America/Lima")
    world.cli("db", "backup", file)
    world.setenv("PGTZ", "UTC")
    world.cli("db", "backup", file)
    assert (revision(), kept()) == ("0001", [])  # It was backed up as it is.
    second = shutil.copy(file, file.with_name("second"))

    add_watch(world, "올린 뒤")
    world.cli("db", "backup", file)
    assert "올린 뒤" in watches_in(file)

    move()
    world.cli("db", "restore", second)
    add_watch(world, "되살린 뒤")
    world.cli("db", "backup", second)
    assert "되살린 뒤" in watches_in(second)

    move()
    old_home()  # A copy that was left behind, and never upgraded.
    assert "another home" in refusal(world, file)


@pytest.mark.parametrize("length", [5, 3000])
def test_a_backup_too_damaged_to_tell_whose_it_is_stays(world, file, length):
    add_watch(world)
    file.write_bytes((DATA / "0016/backup.dump").read_bytes()[:length])
    assert "is damaged" in refusal(world, file)


def test_another_programs_dump_stays(world, move, file):
    add_watch(world)
    world.cli("db", "backup", file)
    file.write_bytes(file.read_bytes().replace(b"alembic_version", b"another_version"))
    assert "is not a backup" in refusal(world, file)


def test_a_link_is_followed_and_a_pipe_or_a_folder_is_left(world, file, tmp_path):
    add_watch(world)
    (link := tmp_path / "link").symlink_to(file)
    world.cli("db", "backup", link)
    assert (link.is_symlink(), watches_in(file)) == (True, {"개발"})
    os.mkfifo(pipe := tmp_path / "pipe")
    for other in (pipe, tmp_path):
        assert "is not a backup" in world.cli("db", "backup", other, status=2).err


def test_a_home_that_went_back_to_an_older_backup_spares_the_newer(world, new_database):
    old, new = world.folder / "old.dump", world.folder / "new.dump"
    world.cli("posting", "add", "--title", "개발자")
    world.cli("db", "backup", old)
    world.cli("job", "note", 1, "메모")
    world.cli("db", "backup", new)
    new_database()
    world.cli("db", "restore", old)
    assert "has marks that" in world.cli("db", "backup", new, status=2).err
    for change in (("note", 1, "다른 메모"), ("undo", 1)):
        world.cli("job", *change)
        world.cli("db", "backup", old)


def test_a_backup_from_another_folder_keeps_the_employers_of_a_shared_database(world, new_database):
    (config.folder("") / "employers.csv").write_text("name\n한빛소프트랩\n")
    add_watch(world)
    world.cli("db", "backup", path := world.folder / "jobcrawl.dump")
    world.setenv("JOBCRAWL_HOME", str(world.folder / "cron"))
    world.cli("db", "backup", path)
    new_database()
    world.cli("db", "restore", path)
    assert (config.home() / "employers.csv").read_text() == "name\n한빛소프트랩\n"
