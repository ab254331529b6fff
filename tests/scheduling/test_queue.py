from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from jobcrawl import config
from jobcrawl.app.operating.service import schedule
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import JumpitSite
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.sources.source import JobSource
from tests.boards import DOWN, jobs
from tests.world import FIRST_MORNING

BLOCK = Reply("Forbidden", 403)


def today(world):
    """By label."""
    return {run["label"]: run for run in world.json("runs") if run["run_date"] == _date(world)}


def _date(world):
    return world.now.date().isoformat()


def health_events(world):
    return [
        (event["type"], event["run_date"], event["episode"])
        for event in world.events()
        if event["type"].startswith("source_")
    ]


def test_seven_sources_are_picked_in_the_right_order(world, boards):
    world.serve(JumpitSite({"1": jobs(1)}))
    boards.add("succeeded", "final", "failed", "parked", "disabled")
    in_downtime = world.add("jumpit", "--category", "1")
    world.collect()
    boards.trouble = {"failed": DOWN, "parked": Reply("Not Found", 404)}
    world.next_day()
    world.cli("source", "disable", 5)
    boards.trouble.clear()
    boards.asked()

    world.wait(days=1)
    world.cli("source", "disable", 2, "--final-run")
    world.cli("platform", "downtime", "add", "jumpit", "--from", "06:00", "--until", "09:30")
    boards.add("new")
    world.collect()

    assert boards.asked() == ["new", "failed", "final", "succeeded"]
    [put_off] = [run for run in today(world).values() if run["state"] != "succeeded"]
    assert (put_off["source_id"], put_off["state"]) == (in_downtime, "queued")
    assert (put_off["attempts"], put_off["not_before"]) == (0, "2026-03-04T09:30:00+09:00")
    assert len(today(world)) == 5
    world.next_day()
    assert "final" not in boards.asked()


def test_a_run_has_three_attempts_five_then_thirty_minutes_apart(world, boards):
    boards.add("hanbit")
    boards.trouble["hanbit"] = DOWN
    seen = []
    for minutes in (0, 4, 1, 29, 1, 179):
        world.wait(minutes=minutes)
        world.collect()
        seen.append((len(boards.asked()), world.last_run()["state"]))
    assert seen == [
        *[(1, "retrying"), (0, "retrying")] * 2,
        *[(1, "failed"), (0, "failed")],
    ]
    assert world.source()["health"] == "abnormal"

    boards.trouble.clear()
    world.cli("source", "collect", 1)
    world.collect()
    assert (world.last_run()["state"], world.last_run()["attempts"]) == ("succeeded", 4)
    assert world.source()["health"] == "healthy"
    assert "has succeeded" in world.cli("source", "collect", 1).out


def test_two_spells_of_failure_are_two_episodes_with_one_recovery(world, boards):
    boards.add("hanbit")
    for works in (False, False, False, True, False, False, False):
        boards.trouble["hanbit"] = None if works else DOWN
        world.collect()
        world.wait(days=1)
    world.collect()  # The last day's run expires with attempts left, which judges that day.
    assert health_events(world) == [
        ("source_broken", "2026-03-04", 1),
        ("source_recovered", "2026-03-05", 1),
        ("source_broken", "2026-03-08", 2),
    ]
    assert world.json("runs")[0]["state"] == "expired"


def test_a_parked_source_is_told_once_and_tried_weekly(world, boards):
    boards.add("hanbit")
    boards.trouble["hanbit"] = Reply("Not Found", 404)
    world.collect()
    assert (world.source()["status"], world.last_run()["attempts"]) == ("parked", 1)
    boards.trouble["hanbit"] = DOWN
    asked = [len(boards.asked())]
    for days in (6, 1, 1):
        world.next_day(days)
        asked.append(len(boards.asked()))
    assert asked == [1, 0, 1, 0]
    boards.trouble.clear()
    world.next_day(6)
    assert health_events(world) == [
        ("source_broken", "2026-03-02", 1),
        ("source_recovered", "2026-03-16", 1),
    ]
    assert [each["action"] for each in world.source()["log"]] == ["added", "parked", "unparked"]


@pytest.mark.parametrize(
    ("status", "retry_after"),
    [(429, "3600"), (503, format_datetime((FIRST_MORNING + timedelta(hours=1)).astimezone(UTC)))],
)
def test_retry_after_of_an_hour_puts_off_the_host_and_nothing_sleeps(
    world, boards, status, retry_after
):
    boards.add("first", "second")
    boards.trouble["first"] = Reply("Slow down", status, headers={"Retry-After": retry_after})
    world.crawl("greenhouse", status=1)  # It ended by itself: one that is killed has no status 1.
    assert boards.asked() == ["first"]
    runs = today(world).values()
    assert {run["not_before"] for run in runs} == {"2026-03-02T08:00:00+09:00"}
    assert [run["attempts"] for run in runs] == [1, 0]
    assert all("2026-03-02T08:00:00+09:00" in run["error"] for run in runs)

    boards.trouble.clear()
    world.wait(minutes=59)
    world.cli("source", "collect", 1)
    world.collect()
    assert boards.asked() == []
    world.wait(minutes=1)
    world.collect()
    assert boards.asked() == ["first", "second"]


def test_a_bare_429_on_a_detail_pauses_the_host_too(world):
    world.serve(JumpitSite({"1": jobs(3), "2": jobs(1)}))
    world.serve(lambda hit: Reply("", 429) if "/position/" in hit.path else None)
    world.add("jumpit", "--category", "1")
    world.add("jumpit", "--category", "2")
    world.collect()
    assert len(world.hits) == 2
    assert [run["state"] for run in world.json("runs")] == ["succeeded", "queued"]


def test_tenants_that_are_blocked_cannot_starve_another(world, boards):
    boards.add("a", "b", "innocent")
    boards.trouble = {"a": BLOCK, "b": BLOCK}
    world.collect()
    days = [boards.asked()]
    for _ in range(2):
        world.next_day()
        days.append(boards.asked())
    assert days == [["a"], ["b"], ["innocent", "a"]]


@pytest.mark.parametrize(
    ("flags", "state"), [((), "failed"), (("--final-run",), "retrying")], ids=["plain", "final"]
)
def test_a_source_disabled_mid_attempt_is_retried_only_on_a_final_run(world, boards, flags, state):
    boards.add("hanbit")
    boards.trouble["hanbit"] = lambda hit: world.cli("source", "disable", 1, *flags) and DOWN
    world.collect()
    assert world.last_run()["state"] == state
    world.next_day()
    assert world.source()["health"] == "healthy"


def test_every_change_to_a_source_is_logged(world, boards):
    boards.add("hanbit")
    for command in (
        "source edit 1 --label 한빛",
        "source collect 1",
        "platform permit greenhouse --reason agreed",
        "platform revoke greenhouse",
        "source disable 1",
    ):
        world.cli(*command.split())
    assert world.last_run()["state"] == "cancelled"
    assert "disabled" in world.cli("source", "collect", 1, status=2).err
    world.cli("source", "enable", 1)
    assert (world.last_run()["state"], world.last_run()["label"]) == ("queued", "한빛")
    assert [each["action"] for each in world.source()["log"]] == [
        *("added", "edited", "collect requested", "permitted", "permit revoked"),
        *("disabled", "enabled"),
    ]


def test_the_daily_hour_is_waited_for_unless_a_day_was_missed(world, boards):
    world.setenv("JOBCRAWL_DAILY_HOUR", "09:00")
    boards.add("hanbit")
    assert schedule.platforms_to_crawl() == ["greenhouse"]
    world.collect()
    for now, expected in (("03T00:10", []), ("03T08:59", []), ("03T09:00", ["greenhouse"])):
        world.set_now(f"2026-03-{now}+09:00")
        assert schedule.platforms_to_crawl() == expected
    world.set_now("2026-03-04T00:10+09:00")
    assert schedule.platforms_to_crawl() == ["greenhouse"]
    assert [run["state"] for run in world.json("runs")] == ["succeeded", "expired", "queued"]
    assert world.source()["last_error"] == "the run was never started"


def test_an_incremental_source_reads_since_its_watermark_and_sweeps_when_it_must():
    source = JobSource(id=1, platform="any", source_type="aggregator", label="any")

    def collect(day, coverage=None, *, first_miss=False):
        """Returns how many hours back that day's run read; None for a full sweep."""
        began = datetime(2026, 3, day, 7, tzinfo=config.zone())
        since = source.descriptor(began.date()).last_successful_collection_at
        coverage = coverage or (Coverage.INCREMENTAL if since else Coverage.COMPLETE)
        source.record_collection(began.date(), began, coverage, None, has_unsettled=first_miss)
        return since and (began - since) / timedelta(hours=1)

    assert [collect(1), collect(2), collect(3, Coverage.TRUNCATED)] == [None, 25, 25]
    assert [collect(4), collect(7)] == [49, 73]
    assert [collect(8, first_miss=True), collect(9), collect(10)] == [None, None, 25]
    source.disable(FIRST_MORNING)
    source.enable()
    assert [collect(11), collect(12)] == [None, 25]
