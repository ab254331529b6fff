"""The rotating daily backups."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from jobcrawl import config
from jobcrawl.app.operating.service import backups
from jobcrawl.domain.errors import JobcrawlError
from tests.running import eventually
from tests.store.backups.homes import (
    add_watch,
    before_pg_dump,
    breakable_pg_dump,
    kept,
    watches,
    watches_in,
)


def keep():
    return backups.keep_daily(config.now())


def days_pass(world, days):
    for _ in range(days):
        world.wait(days=1)
        keep()


def dates():
    return [path.name[11:16] for path in kept()]


def test_one_is_made_a_day_and_the_last_seven_are_kept(world, move):
    add_watch(world)
    dumps = before_pg_dump(world, ":")
    first = keep()
    assert (kept(), first.stat().st_mode & 0o777) == ([first], 0o600)
    world.wait(hours=16)
    assert (keep(), dumps()) == (None, 1)
    days_pass(world, 7)
    world.wait(days=30)  # Asleep: they are counted, and do not age.
    newest = keep()
    assert dates() == ["03-04", "03-05", "03-06", "03-07", "03-08", "03-09", "04-08"]
    move()
    world.cli("db", "restore", newest)
    assert watches(world) == ["개발"]


def test_a_clock_that_was_ahead_does_not_push_out_todays(world):
    add_watch(world)
    days_pass(world, 7)
    world.wait(days=-30)
    assert keep().exists()
    assert (keep(), len(kept())) == (None, 7)


def test_an_emptied_or_a_new_database_pushes_none_out(world, move):
    assert (keep(), kept()) == (None, [])
    add_watch(world)
    days_pass(world, 2)
    good, home = kept(), config.home()
    world.cli("watch", "remove", "개발")
    days_pass(world, 8)
    assert kept() == good

    move()
    world.setenv("JOBCRAWL_HOME", str(home))
    add_watch(world, "새로")
    days_pass(world, 8)
    assert (kept()[:2], len(kept())) == (good, 2 + 7)


def test_callers_that_overlap_neither_wait_nor_dump_again(world, tmp_path):
    add_watch(world)
    gate = tmp_path / "gate"
    dumps = before_pg_dump(world, f'until [ -e "{gate}" ]; do sleep 0.1; done')
    with ThreadPoolExecutor(1) as aside:
        first = aside.submit(keep)
        try:
            eventually(dumps)
            assert keep() is None
        finally:
            gate.touch()
    assert (kept(), dumps()) == ([first.result()], 1)


def test_what_a_killed_backup_left_is_no_backup_and_goes_with_the_next(world, tmp_path):
    add_watch(world)
    once = tmp_path / "once"
    kill = 'echo PGDMP > "${3#--file=}"; kill -9 $PPID; exit'
    before_pg_dump(world, f'[ -e "{once}" ] || {{ touch "{once}"; {kill}; }}')
    code = "from jobcrawl.app.operating.service.backups import *; keep_daily(config.now())"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == -9
    assert [path.name[:18] for path in kept()] == [".jobcrawl-partial-"]
    eventually(keep)  # Once the server has seen its connection close.
    assert [watches_in(path) for path in kept()] == [{"개발"}]


def test_a_failure_is_raised_once_an_hour_and_shown_until_it_ends(world):
    add_watch(world)
    good = keep()
    assert backups.daily_failure() is None
    fault, dumps = breakable_pg_dump(world)
    world.wait(days=1)
    for tries in (1, 2):
        with pytest.raises(JobcrawlError, match=r"the daily backup failed: .*the cable is loose"):
            keep()
        failure = (config.now(), "pg_dump: error: the cable is loose")
        world.wait(minutes=59)
        assert (keep(), dumps(), kept(), backups.daily_failure()) == (None, tries, [good], failure)
        world.wait(minutes=1)
    fault.unlink()
    assert [good, keep()] == kept()
    assert backups.daily_failure() is None
