"""Rows whose bytes are as they were, and lists that the site says are. Neither may cost news."""

import json
from dataclasses import replace
from datetime import date
from hashlib import sha256

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job
from tests.running import sql
from tests.sites import line
from tests.world import told


class Board(GreenhouseSite):
    """It gives a weak ETag, as Greenhouse does, and notes the status of each list."""

    def __init__(self, jobs):
        super().__init__({"hanbit": jobs})
        self.jobs = jobs
        self.statuses = []
        self.validators = lambda body: {"ETag": f'W/"{sha256(body).hexdigest()}"'}
        self.overrides = {}

    def __call__(self, hit):
        if (reply := super().__call__(hit)) is None:
            return None
        headers = self.validators(reply.body)
        asked = hit.headers.get("if-none-match") or hit.headers.get("if-modified-since")
        self.statuses.append(304 if asked in headers.values() else 200)
        if self.statuses[-1] == 304:
            return Reply(status=304, headers=headers)
        return Reply(reply.body, content_type=reply.content_type, headers=headers)

    def row(self, slug, job):
        return super().row(slug, job) | self.overrides.get(job.id, {})


@pytest.fixture
def board(world):
    jobs = [Job(number, f"개발자 {number}", body=f"본문 {number}") for number in range(1, 7)]
    world.add("greenhouse", "--slug", "hanbit")
    return world.serve(Board(jobs))


def rows_skipped(world):
    return world.last_run()["stats"].get("list/same_bytes", 0)


@pytest.mark.parametrize(
    ("has_validator", "statuses"),
    [(True, [200, 304, 200, 304, 304, 304, 200]), (False, [200] * 7)],
)
def test_a_304_gives_the_news_that_the_whole_list_would(world, board, has_validator, statuses):
    if not has_validator:
        board.validators = lambda body: {}
    board.jobs[0].deadline = date(2026, 3, 6)
    assert len(world.collect()) == 6
    assert world.next_day() == []
    gone = board.jobs.pop()
    assert world.next_day() == []
    assert world.next_day() == [("closed", "6")]
    assert world.next_day() == []
    assert world.next_day() == [("closed", "1")]
    assert world.last_run()["seen"] == 5
    assert world.postings()["2"]["last_seen_at"] == world.now.isoformat()
    board.jobs.append(gone)
    board.jobs[1].title = "수석 개발자"
    assert world.next_day() == [("changed", "2"), ("reopened", "6")]
    assert board.statuses == statuses


def test_a_list_is_read_in_full_every_week(world, board):
    world.collect()
    world.next_day(6)
    assert (board.statuses[-1], rows_skipped(world)) == (304, 6)
    world.next_day()
    assert (board.statuses[-1], rows_skipped(world)) == (200, 0)
    world.next_day()
    assert board.statuses[-1] == 304


def test_no_304_is_asked_for_after_a_run_that_did_not_go_in(world, board):
    world.collect()
    board.jobs[0].title = "수석 개발자"
    sql("ALTER TABLE events ADD CONSTRAINT refuses CHECK (false) NOT VALID")
    world.wait(days=1)
    world.crawl("greenhouse", status=0)
    while world.last_run()["state"] == "staged":
        assert not world.integrate()
    sql("ALTER TABLE events DROP CONSTRAINT refuses")
    assert world.next_day() == [("changed", "1")]
    assert board.statuses == [200, 200, 200]


def test_no_304_is_asked_for_after_a_failed_attempt(world, board):
    world.collect()
    trouble = world.serve(lambda hit: Reply("Bad Request", 400) if "jobs" in hit.path else None)
    world.next_day()
    world.withdraw(trouble)
    assert world.next_day() == []
    assert board.statuses == [200, 200]


def test_no_304_is_asked_for_after_a_list_that_was_not_whole(world, board):
    board.total = lambda rows: len(rows) + 20
    world.collect()
    world.next_day()
    assert board.statuses == [200, 200]
    assert world.last_run()["coverage"] != "complete"


def test_a_304_that_was_not_asked_for_is_a_failure(world, board):
    board.validators = lambda body: {}
    world.collect()
    world.serve(lambda hit: Reply(status=304) if hit.path.endswith("/jobs") else None)
    assert world.next_day() == []
    assert world.last_run()["coverage"] == "failed"


def test_under_a_new_recipe_every_row_is_read_again(world, board):
    world.collect()
    sql("UPDATE list_memos SET recipe = 'that of an older version'")
    assert world.next_day() == []
    assert (board.statuses[-1], rows_skipped(world)) == (200, 0)


@pytest.mark.parametrize(
    ("modified", "status"),
    [("Mon, 05 Jan 2026 09:00:00 GMT", 304), ("Mon, 05 Jan 2099 09:00:00 GMT", 200), ("?", 200)],
)
def test_last_modified_serves_where_it_is_older_than_the_reply(world, board, modified, status):
    board.validators = lambda body: {"Last-Modified": modified}
    world.collect()
    assert world.next_day() == []
    assert board.statuses == [200, status]


def test_a_list_that_affiliates_share_is_always_sent_whole(world):
    site = line.site([Job(1, "개발자", "LINE Plus"), Job(2, "디자이너", "LINE Studio")])

    def with_etag(hit):
        if "if-none-match" in hit.headers:
            return Reply(status=304)
        return (reply := site(hit)) and replace(reply, headers={"ETag": '"1"'})

    world.serve(with_etag)
    world.add("line")
    world.add("line", "--slug", "LINE Plus")
    world.collect()
    assert world.next_day() == []
    assert [(run["coverage"], run["seen"]) for run in world.json("runs")[-2:]] == [
        ("complete", 2),
        ("complete", 1),
    ]


def test_only_the_rows_that_differ_are_read(world, board):
    world.collect()
    board.jobs[0].title = "수석 개발자"
    board.jobs.reverse()
    board.jobs.append(Job(7, "디자이너"))
    assert world.next_day() == [("changed", "1"), ("discovered", "7")]
    stats = world.last_run()["stats"]
    assert (stats["list/same_bytes"], stats["item_scraped_count"]) == (5, 2)


def test_an_edit_that_is_taken_back_is_told_both_times(world, board):
    world.collect()
    for title in ("수석 개발자", "개발자 1"):
        board.jobs[0].title = title
        assert world.next_day() == [("changed", "1")]


def test_a_row_with_a_relative_date_is_read_every_day(world, board):
    board.overrides[1] = {"application_deadline": "D-3"}
    world.collect()
    first = world.postings()["1"]["deadline_at"]
    world.next_day(2)
    assert (board.statuses[-1], rows_skipped(world)) == (200, 5)
    assert world.postings()["1"]["deadline_at"] > first


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("본문 1", "본문 1\\ud83d"),
        lambda text: text.replace('"total"', '"ratio": NaN, "total"'),
    ],
    ids=["byte order mark", "lone surrogate", "NaN"],
)
def test_json_that_is_not_strict_is_read_all_the_same(world, board, spoil):
    rows = [board.row("hanbit", job) for job in board.jobs]
    text = spoil(json.dumps({"jobs": rows, "meta": {"total": 6}}, ensure_ascii=False))
    reply = Reply(text, content_type="application/json")
    world.serve(lambda hit: reply if hit.path.endswith("/jobs") else None)
    assert told(world.collect()) == [("discovered", str(job.id)) for job in board.jobs]
    assert world.next_day() == []
