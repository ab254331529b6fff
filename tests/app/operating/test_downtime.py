from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from jobcrawl.domain.crawl.downtime import Downtime, back_up_at
from jobcrawl.domain.errors import InputError
from tests.boards import DOWN

MONDAY = datetime(2026, 3, 2, 7, tzinfo=ZoneInfo("Asia/Seoul"))


def declare(world, start, end, *more, status=0):
    arguments = ("greenhouse", "--from", start, "--until", end, *more)
    return world.cli("platform", "downtime", "add", *arguments, status=status)


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        ("2026-03-05 14:00", "2026-03-05T18:30", "03-05 14:00, 03-05 18:30"),
        ("2026. 3. 5. 9:00", "2026/03/06", "03-05 09:00, 03-07 00:00"),
        ("2026-03-05", "2026-03-05", "03-05 00:00, 03-06 00:00"),
        ("2026-03-05T00:00:00Z", "01:00", "03-05 09:00, 03-05 10:00"),
        ("23:00", "02:00", "03-02 23:00, 03-03 02:00"),
        ("06:00", "24:00", "03-02 06:00, 03-03 00:00"),
        ("sun 02:00", "04:00", "03-08 02:00, 03-08 04:00 weekly"),
        ("Saturday 23:00", "SUN 1:00", "03-07 23:00, 03-08 01:00 weekly"),
        ("토 23:00", "일요일 01:00", "03-07 23:00, 03-08 01:00 weekly"),
        ("sat", "sat", "03-07 00:00, 03-08 00:00 weekly"),
        ("sun 22:00", "mon 09:00", "03-01 22:00, 03-02 09:00 weekly"),
        ("mon 01:00", "02:00", "03-09 01:00, 03-09 02:00 weekly"),
    ],
)
def test_times_as_people_type_them(start, end, expected):
    when = Downtime.parse(start, end, MONDAY).upcoming(MONDAY)
    span = f"{when.starts_at:%m-%d %H:%M}, {when.ends_at:%m-%d %H:%M}"
    assert span + " weekly" * when.weekly == expected


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [
        ("soon", "04:00", "is not a time"),
        ("", "04:00", "is not a time"),
        ("2026-02-30", "04:00", "is not a time"),
        ("25:00", "04:00", "is not a time"),
        ("03/04/2026", "04:00", "is not a time"),
        ("2026-03-05 14:00", "2026-03-04", "end after it starts"),
        ("2026-03-01", "2026-03-01", "over already"),
        ("sun 02:00", "sun 02:00", "shorter than a week"),
    ],
)
def test_times_that_cannot_be_used(start, end, cause):
    with pytest.raises(InputError, match=cause):
        Downtime.parse(start, end, MONDAY)


def test_a_weekly_downtime_keeps_to_the_wall_clock():
    winter = MONDAY.replace(tzinfo=ZoneInfo("Europe/Berlin"))
    weekly = Downtime.parse("mon 09:00", "10:00", winter)
    assert weekly.covers(winter.replace(month=7, day=6, hour=9, minute=30))
    assert not weekly.covers(winter.replace(month=7, day=6, hour=10))


def test_downtimes_that_touch_are_one_even_if_it_never_ends():
    first, second = Downtime.parse("mon", "thu", MONDAY), Downtime.parse("fri", "sat", MONDAY)
    assert back_up_at([second, first], MONDAY) == MONDAY.replace(day=8, hour=0)
    always = [first, second, Downtime.parse("sun", "sun", MONDAY)]
    assert back_up_at(always, MONDAY) >= MONDAY.replace(day=9)


def test_a_weekly_downtime_puts_off_that_day_of_each_week(world, boards):
    declare(world, "mon 06:00", "08:00", "--reason", "점검")
    boards.add("hanbit")
    assert "put off" in world.cli("run").out
    assert world.json("status")[0]["cause"] == "declared down until 2026-03-02 08:00"
    world.wait(hours=1)
    world.collect()
    assert (boards.asked(), world.last_run()["attempts"]) == (["hanbit"], 1)
    [listed] = world.json("platform", "downtime", "list")
    assert (listed["starts_at"], listed["reason"]) == ("2026-03-09T06:00:00+09:00", "점검")
    world.set_now("2026-03-09T07:00+09:00")
    world.collect()
    assert boards.asked() == []


def test_days_of_downtime_break_no_source(world, boards):
    boards.add("hanbit")
    declare(world, "2026-03-02", "2026-03-05")
    for _ in range(3):
        world.next_day()
    assert boards.asked() == []
    assert [kind for kind, _ in world.next_day()] == ["discovered"] * 2
    assert world.json("platform", "downtime", "list") == []


def test_withdrawing_a_downtime_brings_runs_back_but_keeps_their_back_off(world, boards):
    boards.add("hanbit")
    boards.trouble["hanbit"] = DOWN
    world.collect()
    assert declare(world, "07:00", "12:00").out == declare(world, "07:00", "12:00").out
    assert world.last_run()["not_before"] == "2026-03-02T12:00:00+09:00"
    world.cli("platform", "downtime", "remove", 1)
    assert world.last_run()["not_before"] == "2026-03-02T07:05:00+09:00"
    assert "no downtime 1" in world.cli("platform", "downtime", "remove", 1, status=2).err
