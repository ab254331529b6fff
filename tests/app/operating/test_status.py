import json
from datetime import date, timedelta

import pytest

from jobcrawl import platforms
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import JumpitSite
from jobcrawl.domain.sources.health import Tally, lost_since
from tests.boards import DOWN, jobs


def findings(world):
    outcome = world.cli("status", "--json", status=None)
    found = json.loads(outcome.out)
    assert outcome.status == any(each["needs_person"] for each in found)
    return found


def kinds(world):
    return [(each["kind"], each["needs_person"]) for each in findings(world)]


def test_a_new_home_and_a_good_day_need_nobody(world, boards):
    assert "No sources yet" in world.cli("status").out
    boards.add("hanbit")
    assert findings(world) == []
    world.collect()
    assert world.cli("status").out == (
        "Sources: 1 active. Today's runs: 1 succeeded.\nNothing needs a person.\n"
    )


def test_troubled_sources_come_in_order_with_what_can_help(world, boards):
    boards.add("cut", "gone", "emptied", "down", "fine", "dropped")
    boards.site.total = lambda rows: len(rows) + (bool(rows) and "/cut/" in str(rows))
    del boards.site.boards["gone"]
    boards.trouble = {"down": DOWN, "dropped": DOWN}
    world.collect()
    world.next_day()
    world.next_day()
    boards.site.boards["emptied"] = []
    world.next_day()
    world.cli("source", "disable", 6)

    found = findings(world)
    assert [(each["kind"], each["subject"], each["command"]) for each in found] == [
        ("parked", "gone", "jobcrawl source move 2 NEW_URL"),
        ("held", "emptied", "jobcrawl source accept 3"),
        ("broken", "down", "jobcrawl platform check --source 4 --report report.json"),
        ("truncated", "cut", "jobcrawl runs --source 1 --last 3 --stats"),
    ]
    screen = world.cli("status", status=1).out
    assert all(each["cause"] in screen and each["command"] in screen for each in found)
    assert "HTTP 400" in found[2]["cause"]

    boards.trouble.clear()
    boards.site.boards["gone"] = jobs(1)
    for command in ("source collect 2", "source accept 3", "source collect 4"):
        world.cli(*command.split())
    world.collect()
    assert kinds(world) == [("truncated", False)]


CHECK = "jobcrawl platform check --source 1 --report report.json"
RETRY = "jobcrawl source collect 1"


@pytest.mark.parametrize(
    ("reply", "command", "words"),
    [
        (Reply.json({"openings": []}), CHECK, "source evidence 1"),
        (Reply.json({"jobs": [{"id": 1}, {"id": 2}]}), CHECK, "A newer jobcrawl"),
        (Reply("Bad Gateway", 502), RETRY, "may pass"),
        (Reply("<h1>서비스 점검 중입니다</h1>"), RETRY, "may pass"),
        (Reply("Forbidden", 403), "jobcrawl source disable 1", "source evidence 1"),
        (Reply("Sign in", 401), "jobcrawl source disable 1", "does not get round"),
    ],
)
def test_a_retry_is_advised_only_where_it_can_help(world, boards, reply, command, words):
    world.forks_crawls = True
    boards.add("hanbit")
    boards.trouble["hanbit"] = reply
    for _ in range(3):  # The day's attempts.
        world.collect()
        world.wait(minutes=31)
    found = findings(world)[0]
    assert found["command"] == command
    assert words in found["advice"]
    assert found["advice"] in world.cli("status", status=None).out


def test_a_missing_key_is_to_be_set_before_a_retry(world):
    world.forks_crawls = True
    world.add("work24", "--category", platforms.get("work24").categories[0].code)
    world.collect()
    [found] = findings(world)
    assert (found["advice"][:11], found["command"]) == ("Set the key", RETRY)


def test_a_field_that_was_always_read_and_stops(world, boards):
    boards.add("hanbit", count=5)
    world.collect()
    whole_row = boards.site.row
    boards.site.row = lambda slug, job: whole_row(slug, job) | {"location": {"name": ""}}
    world.next_day()
    world.next_day()  # No row changes, so nothing is counted.
    [lost] = findings(world)
    assert (lost["kind"], lost["needs_person"]) == ("field_lost", True)
    assert "location was always read, and has not been since 2026-03-03" in lost["cause"]
    world.next_day(7)
    assert kinds(world) == [("field_lost", False)]
    boards.site.row = whole_row
    world.next_day()
    assert kinds(world) == []


@pytest.mark.parametrize(
    ("oldest_first", "open_postings", "lost_on_day"),
    [
        ([(50, 0), (0, 50)], 50, 1),
        ([(50, 0), (1, 49)], 50, 1),
        ([(50, 0), (0, 1), (0, 1)], 50, None),
        ([(50, 0), (0, 1), (0, 1), (0, 1)], 50, 1),
        ([(2, 0), (0, 2)], 2, 1),
        ([(2, 0), (0, 1)], 3, None),
        ([(30, 20), (1, 0), (0, 5)], 50, None),
        ([(0, 50), (0, 5)], 50, None),
        ([(50, 0), (0, 50), (50, 0)], 50, None),
        ([(50, 0), (0, 50), (50, 0), (0, 50)], 50, 3),
        ([], 0, None),
    ],
)
def test_when_a_field_counts_as_lost(oldest_first, open_postings, lost_on_day):
    days = [date(2026, 3, 1) + timedelta(number) for number in range(len(oldest_first))]
    tallies = [Tally(day, *counts) for day, counts in zip(days, oldest_first, strict=True)]
    expected = None if lost_on_day is None else days[lost_on_day]
    assert lost_since("location", tallies[::-1], open_postings) == expected


def test_details_that_keep_failing(world):
    world.serve(JumpitSite({"1": jobs(2)}))
    broken = world.serve(lambda hit: DOWN if "/position/" in hit.path else None)
    world.add("jumpit", "--category", "1")
    world.collect()
    assert kinds(world) == [("details_failing", False)]
    world.next_day()
    world.next_day()
    assert kinds(world) == [("details_failing", True)]
    assert "2 of 2 detail requests failed" in findings(world)[0]["cause"]
    world.withdraw(broken)
    world.next_day()
    assert kinds(world) == []


def test_a_paused_host_is_shown_until_its_pause_ends(world, boards):
    world.forks_crawls = True
    boards.add("hanbit")
    boards.trouble["hanbit"] = Reply("", 429, headers={"Retry-After": "3600"})
    world.collect()
    assert kinds(world) == [("failing", False), ("host_paused", False)]
    assert "until 2026-03-02 08:00" in findings(world)[1]["cause"]
    world.wait(hours=1)
    assert kinds(world) == [("failing", False)]


def test_a_schedule_that_has_stopped(world, boards):
    boards.add("hanbit")
    world.wait(hours=3)
    assert findings(world)[0]["cause"] == "a run has waited for a crawl since 2026-03-02 07:00"
    world.crawl("greenhouse", status=0)
    world.wait(hours=3)
    assert findings(world)[0]["cause"] == "a run has waited for integrate since 2026-03-02 10:00"
    world.integrate()
    world.wait(hours=22)
    assert kinds(world) == []
    world.wait(hours=2)
    assert kinds(world) == [("stalled", True)]
    world.cli("source", "disable", 1)
    assert kinds(world) == []


def test_runs_shows_each_attempt_with_its_own_stats(world, boards):
    assert world.cli("runs", "--stats").out == "No runs yet.\n"
    boards.add("first", "second", count=3)
    boards.trouble["second"] = DOWN
    log = world.crawl("greenhouse", status=1).err
    assert "'coverage/complete': 1" in log
    assert "'fields/read/location': 3" in log
    boards.trouble.clear()
    world.wait(minutes=5)
    world.collect()

    [run] = world.json("runs", "--last", 1)
    failed, succeeded = (attempt["stats"] for attempt in run["attempt_log"])
    assert (failed["coverage/failed"], failed["downloader/request_count"]) == (1, 1)
    assert "list/rows" not in failed
    assert (succeeded["list/rows"], succeeded["integrate/discovered"]) == (3, 3)
    screen = world.cli("runs", "--source", 2, "--last", 5, "--stats").out
    assert "attempt 1, 2026-03-02 07:00, failed: " in screen
    assert ["integrate/discovered", "3"] in [line.split() for line in screen.splitlines()]
    assert "first" not in screen


def test_a_source_that_waits_for_a_paused_host_gives_todays_reason(world, boards):
    world.forks_crawls = True
    boards.add("hanbit", "nuri")
    boards.trouble["hanbit"] = Reply("", 403)
    world.next_day()
    assert [world.source(n)["last_error_code"] for n in (1, 2)] == ["http_blocked", "host_paused"]
