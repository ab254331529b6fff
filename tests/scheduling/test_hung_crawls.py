"""However a crawl hangs or is cut off, it lets go of its platform."""

import json
import re
import signal

import pytest

from jobcrawl import settings
from jobcrawl.demo.sites import JumpitSite
from tests.boards import jobs
from tests.forked import start_crawl_fixture  # noqa: F401
from tests.running import Gate, eventually, is_being_crawled, send, sql

pytestmark = pytest.mark.long

BRIEF_GRACE = ("-s", "JOBCRAWL_WATCHDOG_GRACE=2")


class Backtracks:
    """A pipeline that never gives the interpreter back."""

    def process_item(self, item):
        return re.fullmatch(r"(a+)+b", "a" * 99)


def attempt_errors(world):
    return [attempt["error"] for attempt in world.last_run()["attempt_log"]]


def test_a_reply_that_never_comes_runs_out_of_time(world, boards):
    boards.add("hanbit")
    world.setenv("JOBCRAWL_ATTEMPT_MINUTES", "0.01")
    gate = world.serve(Gate())
    world.crawl("greenhouse", status=1)
    gate.open()
    assert attempt_errors(world) == ["the attempt ran past JOBCRAWL_ATTEMPT_MINUTES"]
    assert world.last_run()["state"] == "retrying"


def test_a_crawl_that_spins_is_ended_with_its_stack_in_the_log(world, boards, monkeypatch):
    boards.add("hanbit")
    pipelines = json.dumps({**settings.ITEM_PIPELINES, f"{__name__}.Backtracks": 1})
    with monkeypatch.context() as patch:
        patch.setenv("JOBCRAWL_ATTEMPT_MINUTES", "0.05")
        hung = world.crawl(
            "greenhouse", *BRIEF_GRACE, "-s", f"ITEM_PIPELINES={pipelines}", status=1
        )
    assert "in process_item" in hung.err
    eventually(lambda: not is_being_crawled("greenhouse"))
    world.collect()
    assert attempt_errors(world) == ["the crawl died or lost its database connection", None]


def test_a_frozen_crawl_loses_its_lock_and_publishes_nothing(
    world, boards, start_crawl, monkeypatch
):
    boards.add("hanbit")
    gate = world.serve(Gate())
    with monkeypatch.context() as patch:
        patch.setenv("JOBCRAWL_ATTEMPT_MINUTES", "0.05")
        frozen = start_crawl("greenhouse", *BRIEF_GRACE)
    gate.wait_for_a_request()
    send(signal.SIGSTOP, frozen.process.pid)
    gate.open()
    eventually(lambda: not is_being_crawled("greenhouse"))
    world.collect()
    collected = world.json("runs")
    send(signal.SIGCONT, frozen.process.pid)
    # The watchdog fires as the threads wake, and may crash on a stack that is moving.
    status = frozen.wait()
    assert status == 1 or (status == -signal.SIGSEGV and "Timeout (0:00:05)!" in frozen.log)
    assert world.json("runs") == collected
    assert collected[0]["state"] == "succeeded"


def test_a_crawl_that_has_lost_its_lock_sends_no_more_requests(world, start_crawl):
    world.serve(JumpitSite({"1": jobs(20)}))
    gate = world.serve(Gate(lambda hit: "/position/" in hit.path))
    world.add("jumpit", "--category", "1")
    crawl = start_crawl("jumpit")
    gate.wait_for_a_request()
    sql("""
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid()
    """)
    eventually(lambda: "no longer ours" in crawl.log)
    gate.open()
    assert crawl.wait() == 1
    assert len(world.hits) == 2
    assert "Traceback" not in crawl.log
