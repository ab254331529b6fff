"""A machine that is offline, and a site that fails all morning."""

import socket
from contextlib import ExitStack

import pytest

from jobcrawl import config
from jobcrawl.app.digest.service import delivery
from jobcrawl.app.operating.service import schedule
from jobcrawl.demo.sites import Job
from jobcrawl.domain.errors import Cause
from jobcrawl.store import database
from jobcrawl.store.crawl import attempts
from tests.boards import DOWN
from tests.scene import Scene, items


def tick(world, at):
    """One round of the schedule at that time of day."""
    world.set_now(f"{world.now.date()}T{at}+09:00")
    for platform in schedule.platforms_to_crawl():
        world.crawl(platform)
    assert world.integrate()
    assert delivery.send_daily(config.now())


def test_offline_spends_no_attempt_blames_no_site_and_the_news_still_comes(world):
    scene = Scene(world)
    scene.begin(board=True)
    scene.send()
    scene.hook.accepted.clear()
    scene.company.append(Job(1, "백엔드 개발자"))
    world.go_offline()
    world.wait(days=1)
    for at in ("06:00", "06:05", "06:35", "08:00"):
        tick(world, at)
    assert [(run["state"], run["attempts"]) for run in world.json("runs")[2:]] == [
        ("queued", 0)
    ] * 2
    assert [each["kind"] for each in world.json("status")] == ["offline"]
    assert scene.hook.accepted == []
    tick(world, "09:00")
    tick(world, "09:05")
    [notice] = items("\n".join(scene.hook.accepted))
    assert notice.startswith(
        "- Not reached: 한빛소프트랩, 서버/백엔드 개발자. This computer may be"
    )

    world.go_online()
    tick(world, "10:30")
    tick(world, "10:35")
    assert len(scene.hook.accepted) == 2
    assert scene.hook.accepted[1].startswith("1 new. Sources collected today: 2 of 2.")
    assert world.json("status") == []


def test_days_offline_are_told_once_and_close_and_break_nothing(world):
    scene = Scene(world)
    scene.company.append(job := Job(1, "백엔드 개발자", deadline=scene.in_days(0)))
    scene.begin()
    scene.send()
    job.deadline = scene.in_days(20)
    world.go_offline()
    told = []
    for _ in range(5):
        assert world.next_day() == []
        told.append(len(scene.send()))
    assert told == [1, 0, 0, 0, 0]
    assert scene.hook.accepted[-1] == "No source was read. Sources collected today: 0 of 1."
    assert (world.source()["health"], world.json("digest")["offline"]) == (
        "healthy",
        ["한빛소프트랩"],
    )
    assert "! offline" in world.cli("status", status=1).out
    world.go_online()
    assert [event["type"] for event in world.collect()] == ["changed"]  # `run` does not wait.


def test_a_site_that_cannot_be_reached_while_others_are_is_the_one_at_fault(world):
    Scene(world).begin(board=True)
    world.wait(days=1)
    world.go_offline()
    world.crawl("greenhouse")
    world.go_online()
    world.wait(minutes=1)
    world.crawl("jumpit")
    world.integrate()
    world.go_offline()
    for minutes in (5, 5, 30):
        world.wait(minutes=minutes)
        world.collect()
    digest = world.json("digest")
    assert (world.source(1)["health"], digest["offline"]) == ("abnormal", [])
    assert [(each["kind"], each["source_id"]) for each in digest["trouble"]] == [("failing", 1)]


def test_after_three_attempts_a_source_is_tried_every_three_hours_until_the_day_ends(world, boards):
    boards.add("hanbit", "nuri")
    boards.trouble = {"hanbit": DOWN, "nuri": DOWN}
    asked = {}
    for at in ("07:00", "07:05", "07:35", "10:34", "10:35", "13:00", "18:00", "21:00", "23:59"):
        if at == "13:00":
            del boards.trouble["nuri"]
        tick(world, at)
        asked[at] = len(boards.asked())
    assert list(asked.values()) == [2, 2, 2, 0, 2, 0, 2, 1, 0]
    assert [each["health"] for each in world.json("source", "list")] == ["abnormal", "healthy"]


def test_a_digest_hour_before_the_daily_hour_waits_for_the_collection(world):
    scene = Scene(world)
    scene.begin()
    scene.company.append(Job(1, "백엔드 개발자"))
    world.setenv("JOBCRAWL_DIGEST_HOUR", "5")
    world.wait(days=1)
    tick(world, "05:30")
    assert scene.hook.accepted == []
    tick(world, "06:00")
    assert [message[:6] for message in scene.hook.accepted] == ["1 new."]


def test_a_laptop_that_wakes_before_its_wifi_sends_one_digest(world):
    scene = Scene(world)
    scene.begin(board=True)
    scene.company.append(Job(1, "백엔드 개발자"))
    world.wait(days=1)
    world.go_offline()
    tick(world, "09:30:00")
    world.go_online()
    tick(world, "09:30:10")
    tick(world, "09:35:10")
    assert [message[:6] for message in scene.hook.accepted] == ["1 new."]


def test_the_one_site_out_of_reach_on_a_good_morning_is_at_fault(world):
    Scene(world).begin(board=True)
    world.wait(days=1)
    world.crawl("jumpit")
    world.integrate()
    world.go_offline()
    tick(world, "07:01")
    tick(world, "07:06")
    assert [(each["kind"], each["source_id"]) for each in world.json("status")] == [("failing", 1)]


@pytest.mark.parametrize(("backlog", "spent"), [(0, 0), (100, 1)])
def test_a_connection_that_times_out_is_offline_and_a_reply_that_does_is_not(world, backlog, spent):
    Scene(world).begin()
    with ExitStack() as sockets:
        silent = sockets.enter_context(socket.create_server(("127.0.0.1", 0), backlog=backlog))
        for _ in range(4):  # Once the backlog is full, the kernel drops new connections.
            waiting = sockets.enter_context(socket.socket())
            waiting.setblocking(False)
            waiting.connect_ex(silent.getsockname())
        world.setenv("JOBCRAWL_UPSTREAM", f"http://127.0.0.1:{silent.getsockname()[1]}")
        world.wait(days=1)
        world.crawl("greenhouse", "-s", "DOWNLOAD_TIMEOUT=1", "-s", "RETRY_TIMES=0")
    assert world.last_run()["attempts"] == spent


def test_restarting_in_the_middle_of_a_crawl_never_ends_the_day(world):
    Scene(world).begin()
    world.wait(days=1)
    schedule.platforms_to_crawl()
    for _ in range(4):
        with database.writing() as db:
            run, _source = next(attempts.due(db, "greenhouse", None, world.now))
            stopped = Cause("crawl_stopped", reason="shutdown")
            attempts.interrupt(db, attempts.begin(db, run, world.now), stopped, world.now)
    tick(world, "07:00")
    assert world.last_run()["state"] == "succeeded"
