import logging
import socket

import pytest

from jobcrawl.app.operating.service import heartbeat, schedule
from jobcrawl.demo.server import Reply
from jobcrawl.domain.errors import JobcrawlError
from tests.boards import DOWN
from tests.running import Started, eventually


class Monitor:
    def __init__(self, world):
        self.pings, self.reply = 0, Reply("OK")
        world.setenv("JOBCRAWL_HEARTBEAT_URL", f"{world.server.origin}/ping/s3cr3t")
        world.serve(self)

    def __call__(self, hit):
        if hit.path != "/ping/s3cr3t":
            return None
        self.pings += 1
        return self.reply

    def pings_after_a_round(self):
        schedule.send_heartbeat()
        return self.pings


@pytest.fixture
def monitor(world, boards):
    boards.add("hanbit")
    return Monitor(world)


def test_one_ping_a_day_once_all_is_integrated(world, boards, monitor):
    assert monitor.pings_after_a_round() == 0
    world.crawl("greenhouse", status=0)
    assert monitor.pings_after_a_round() == 0
    world.integrate()
    boards.add("nuri")
    assert monitor.pings_after_a_round() == 0
    world.collect()
    assert monitor.pings_after_a_round() == 1
    world.wait(hours=5)
    assert monitor.pings_after_a_round() == 1
    world.wait(days=1)
    assert monitor.pings_after_a_round() == 1
    world.collect()
    assert monitor.pings_after_a_round() == 2


def test_none_for_a_day_on_which_nothing_was_read(world, boards, monitor):
    world.forks_crawls = True
    world.collect()
    boards.trouble["hanbit"] = DOWN
    world.next_day()
    assert monitor.pings_after_a_round() == 0
    boards.add("nuri")
    world.collect()
    assert monitor.pings_after_a_round() == 1


def test_none_before_the_daily_hour(world, monitor):
    world.setenv("JOBCRAWL_DAILY_HOUR", "8")
    world.collect()
    assert monitor.pings_after_a_round() == 0
    world.wait(hours=1)
    assert monitor.pings_after_a_round() == 1


def test_none_while_the_schedule_is_stalled(world, monitor, monkeypatch):
    world.collect()
    monkeypatch.setattr(heartbeat.status, "stall", lambda db, now: ("nothing has run", now))
    assert monitor.pings_after_a_round() == 0


def test_a_failure_leaves_the_tick_whole_and_is_tried_again_later(world, monitor):
    monitor.reply = Reply("s3cr3t is unknown", 404)
    failed = world.cli("tick", status=1)
    assert failed.err == "the heartbeat failed: JOBCRAWL_HEARTBEAT_URL answered 404\n"
    assert len(world.postings()) == 2
    monitor.reply = Reply("OK")
    world.wait(minutes=14)
    assert monitor.pings_after_a_round() == 1
    world.wait(minutes=1)
    assert world.cli("tick").err == ""
    assert monitor.pings == 2


@pytest.mark.parametrize("listens", [False, True])
def test_a_monitor_that_is_closed_or_mute(world, monitor, monkeypatch, listens):
    world.collect()
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
            monkeypatch.setattr(heartbeat, "_PATIENCE_SECONDS", 0.2)
        world.setenv("JOBCRAWL_HEARTBEAT_URL", f"http://127.0.0.1:{port.getsockname()[1]}/s3cr3t")
        with pytest.raises(JobcrawlError, match="the heartbeat failed") as failure:
            schedule.send_heartbeat()
    assert "s3cr3t" not in str(failure.value)


def test_a_malformed_reply_does_not_bring_the_address_into_the_log(world, monitor, caplog):
    caplog.set_level(logging.INFO)
    world.collect()
    monitor.reply = Reply("OK", headers={"no header": "at all"})
    assert monitor.pings_after_a_round() == 1
    assert "s3cr3t" not in caplog.text


def test_a_bad_address_is_refused_unquoted(world):
    world.setenv("JOBCRAWL_HEARTBEAT_URL", "monitor.example/s3cr3t")
    refusal = world.cli("tick", status=2).err
    assert "JOBCRAWL_HEARTBEAT_URL must be" in refusal
    assert "s3cr3t" not in refusal


def test_serve_pings_after_its_own_collection(world, monitor):
    world.setenv("JOBCRAWL_ROUND_SECONDS", "0.2")
    serve = Started(world.folder / "serve.log", "jobcrawl", "serve", "--port", 0)
    try:
        eventually(lambda: monitor.pings)
        assert len(world.postings()) == 2
    finally:
        assert serve.stop() == 0
    assert monitor.pings == 1
    assert "s3cr3t" not in serve.log
