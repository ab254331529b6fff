"""A schedule that has stopped is told everywhere, and one that only rests is told nowhere."""

import re

import pytest

from jobcrawl import config
from jobcrawl.store import database
from jobcrawl.store.crawl import queue


def is_stalled(world, client):
    """`status`, /healthz and the gauge must agree."""
    health = client.get("/healthz").status_code
    [gauge] = re.findall(r"^jobcrawl_schedule_stalled (.+)", client.get("/metrics").text, re.M)
    in_status = '"stalled"' in world.cli("status", "--json", status=None).out
    assert (health, gauge) == ((503, "1.0") if in_status else (200, "0.0"))
    return in_status


def healthy(client):
    return re.findall(r"^jobcrawl_source_healthy{.*} (.+)", client.get("/metrics").text, re.M)


def silent_days(client):
    """Today and Sources must agree."""
    today, sources = (
        re.findall(r"Nothing has been collected for (\d+) days\. .* may be missing", page.text)
        for page in (client.get("/"), client.get("/sources"))
    )
    assert today == sources
    return int(today[0]) if today else 0


def queue_on_schedule():
    with database.writing() as db:
        queue.enqueue_on_schedule(db, config.now(), config.daily_hour())


def test_eighteen_days_without_a_run(world, scene, client, stranger):
    scene.begin()
    scene.send()
    assert (is_stalled(world, client), healthy(client), silent_days(client)) == (False, ["1.0"], 0)

    world.wait(days=18)
    assert (is_stalled(world, client), healthy(client), silent_days(client)) == (True, ["0.0"], 18)
    [problem] = stranger.get("/healthz").json()["detail"]
    assert problem["msg"] == "the schedule has stalled: nothing has run for too long"
    assert stranger.head("/healthz").status_code == 503
    for path in ("/", "/sources"):
        korean = client.get(path, headers={"Accept-Language": "ko"}).text
        assert "18일 동안 공고를 가져오지 못했습니다" in korean
    scene.send()
    for digest in (world.cli("digest").out, scene.hook.accepted[-1]):
        assert "No source was read" in digest
        assert "Nothing new" not in digest

    world.collect()
    assert (is_stalled(world, client), healthy(client), silent_days(client)) == (False, ["1.0"], 0)


def test_a_laptop_that_wakes_is_well_once_it_crawls_but_lacks_news_until_it_has_read(
    world, boards, client
):
    boards.add("hanbit")
    world.collect()
    world.wait(days=3)
    queue_on_schedule()
    assert (is_stalled(world, client), silent_days(client)) == (True, 3)
    world.crawl("greenhouse", status=0)
    assert (is_stalled(world, client), silent_days(client)) == (False, 3)
    world.integrate()
    assert silent_days(client) == 0


def test_a_late_morning_is_not_yet_a_missed_day(world, boards, client):
    boards.add("hanbit")
    world.collect()
    world.wait(days=1, hours=5)
    assert silent_days(client) == 0


def test_nothing_to_collect_is_no_stall(world, boards, client):
    world.wait(days=18)
    assert not is_stalled(world, client)
    boards.add("hanbit")
    world.collect()
    world.cli("source", "disable", 1)
    world.wait(days=18)
    assert (is_stalled(world, client), silent_days(client)) == (False, 0)


def test_offline_the_schedule_lives_but_news_is_missing(world, boards, client):
    boards.add("hanbit")
    world.collect()
    world.forks_crawls = True
    world.go_offline()
    world.next_day(3)
    assert (is_stalled(world, client), silent_days(client)) == (False, 3)
    world.go_online()


def test_a_run_in_the_small_hours_does_not_make_the_next_morning_late(world, boards, client):
    world.set_now("2026-03-02T00:30+09:00")
    boards.add("hanbit")
    world.collect()
    world.set_now("2026-03-03T07:59+09:00")
    assert not is_stalled(world, client)
    world.wait(minutes=2)
    assert is_stalled(world, client)


@pytest.mark.parametrize(("hour", "expected"), [("05", False), ("09", True)])
def test_a_parked_source_is_owed_a_run_only_on_its_morning(world, boards, client, hour, expected):
    world.forks_crawls = True
    boards.add("gone")
    del boards.site.boards["gone"]
    world.collect()
    world.set_now(f"2026-03-09T{hour}:00+09:00")
    assert is_stalled(world, client) is expected


@pytest.mark.parametrize("is_in_downtime", [False, True])
def test_runs_that_expire_are_no_sign_of_life_outside_a_downtime(
    world, boards, client, is_in_downtime
):
    boards.add("hanbit")
    world.collect()
    if is_in_downtime:
        days = ("--from", "2026-03-03", "--until", "2026-03-09")
        world.cli("platform", "downtime", "add", "greenhouse", *days)
    for day in (3, 4, 5):
        world.set_now(f"2026-03-0{day}T06:00+09:00")
        queue_on_schedule()
    assert is_stalled(world, client) is not is_in_downtime
