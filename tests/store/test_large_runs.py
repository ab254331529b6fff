"""Working through several staged runs."""

import pytest

from jobcrawl.store import postings
from tests.boards import Boards
from tests.running import sql

COUNT = 20


@pytest.fixture
def boards(world):
    boards = Boards(world)
    boards.add("hanbit", "nuri", "maru", count=COUNT)
    return boards


def test_the_runs_of_one_source_keep_their_order(world, boards):
    for title in ("개발자", "선임 개발자", "수석 개발자"):
        for jobs in boards.site.boards.values():
            jobs[0].title = title
        world.crawl("greenhouse", status=0)
        world.wait(days=1)
    assert world.integrate()
    assert [world.postings()[each]["title"] for each in ("1", "1001", "2001")] == [title] * 3
    assert [event["type"] for event in world.events()].count("changed") == 6


def test_a_run_that_fails_costs_the_others_nothing(world, boards):
    world.crawl("greenhouse", status=0)
    sql("ALTER TABLE events ADD CONSTRAINT refuses CHECK (source_id <> 2)")
    assert not world.integrate()
    assert {event["source_id"] for event in world.events()} == {1, 3}
    sql("ALTER TABLE events DROP CONSTRAINT refuses")
    assert world.integrate()
    assert len(world.events()) == 3 * COUNT


def test_only_what_changed_is_loaded(world, boards, monkeypatch):
    for job in boards.site.boards["hanbit"]:
        job.body = f"본문 {job.id}"  # One body would make each a possible re-post of the others.
    world.collect()
    boards.site.boards["hanbit"][0].title = "수석 개발자"
    boards.site.boards["nuri"].pop()
    loaded, from_row = [], postings.from_row
    monkeypatch.setattr(postings, "from_row", lambda row: loaded.append(row) or from_row(row))
    assert world.next_day() == [("changed", "1")]
    assert len(loaded) == 2
