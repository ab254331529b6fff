"""The copy that is made before a migration."""

import pytest

from jobcrawl import config
from jobcrawl.app.operating.service import backups
from jobcrawl.store import database, schema
from jobcrawl.store.backups.contents import Backup
from jobcrawl.store.local import binaries
from tests.running import Started, sql
from tests.store.backups.homes import before_pg_dump, breakable_pg_dump, kept, revision

HEAD = schema.known_revisions()[-1]


def test_processes_that_start_at_once_make_one_copy_which_restores(world, old_home, move, tmp_path):
    release = old_home()
    dumps = before_pg_dump(world, "sleep 3")  # So that the others arrive meanwhile.
    commands = ["jobcrawl watch list", "jobcrawl db upgrade", "scrapy crawl ashby"]
    started = [Started(tmp_path / f"{n}.log", *each.split()) for n, each in enumerate(commands)]
    assert [each.wait() for each in started] == [0, 0, 0], [each.log for each in started]
    [copy] = kept()
    assert (dumps(), revision()) == (1, HEAD)
    assert copy.name.startswith("before-upgrade-2026-03-04-schema-0001-")
    assert (copy.stat().st_mode & 0o777, copy.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    with database.connect() as db:
        assert Backup(db, copy).revision() == "0001"

    move()
    world.cli("db", "restore", copy)
    release.assert_is_whole()
    assert kept() == []


def test_daily_backups_do_not_push_it_out(world, old_home):
    old_home()
    world.cli("db", "upgrade")
    [copy] = kept()
    for _ in range(backups.DAILY_KEPT + 1):
        world.wait(days=1)
        backups.keep_daily(config.now())
    assert copy in kept()


def test_a_database_with_no_data_is_not_copied(world, old_home, move):
    old_home()
    sql("DROP SCHEMA archive CASCADE; TRUNCATE sources, watches, channels, company_aliases CASCADE")
    world.cli("db", "upgrade")
    assert (revision(), kept()) == (HEAD, [])
    move()
    world.cli("db", "upgrade")
    assert (revision(), kept()) == (HEAD, [])


@pytest.mark.parametrize(
    "cause", ["the cable is loose", "apt install postgresql-client", "cannot write to"]
)
def test_with_no_copy_nothing_is_migrated(world, old_home, monkeypatch, cause):
    old_home()
    if "cable" in cause:
        breakable_pg_dump(world)
    elif "install" in cause:
        monkeypatch.setattr(binaries, "_installed_folders", lambda name: [])
        monkeypatch.setattr(binaries, "_embedded_folders", list)
    else:
        (config.folder("") / "backups").touch()
    said = world.cli("jobs", status=2).err
    assert cause in said
    assert "Nothing was migrated. Put that right and run the command again" in said
    assert (revision(), kept()) == ("0001", [])


def test_a_migration_that_keeps_failing_keeps_one_copy(world, old_home):
    old_home()
    sql("CREATE TABLE list_memos ()")
    for _ in range(2):
        world.cli("db", "upgrade", status=1)
    assert (revision(), len(kept())) == ("0001", 1)


def test_two_databases_of_one_home_each_keep_their_copy(world, old_home, move):
    home = config.home()
    for _ in range(2):
        move()
        world.setenv("JOBCRAWL_HOME", str(home))
        old_home()
        world.cli("db", "upgrade")
    assert len(kept()) == 2
