"""Large runs are integrated side by side, and an unchanged one costs little."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from jobcrawl.store import database, postings
from tests.operation.boards import Boards
from tests.operation.running import eventually, sql

COUNT = 20
WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


@pytest.fixture
def boards(world, monkeypatch):
    monkeypatch.setattr("integrate.backlog._ROWS_WORTH_A_THREAD", COUNT)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    boards = Boards(world)
    boards.add("hanbit", "nuri", "maru", count=COUNT)
    return boards


def test_a_source_that_must_wait_holds_up_no_other(world, boards):
    world.crawl("greenhouse", status=0)
    with ThreadPoolExecutor(1) as aside, psycopg.connect(database.database_url()) as holder:
        holder.execute("SELECT FROM runs WHERE source_id = 1 FOR UPDATE")
        integrating = aside.submit(world.integrate)
        eventually(lambda: sql("SELECT count(*) FROM events") == 2 * COUNT)
        holder.rollback()
        assert integrating.result()
    assert [event["source_id"] for event in world.events()][::COUNT] == [2, 3, 1]


def test_events_are_committed_in_the_order_of_their_ids(world, boards):
    """Or a reader with a cursor would skip those of the slower run."""
    world.crawl("greenhouse", status=0)
    with ThreadPoolExecutor(1) as aside, psycopg.connect(database.database_url()) as holder:
        # A run saves its source last, with its events written and not yet committed.
        holder.execute("SELECT FROM sources WHERE id = 1 FOR NO KEY UPDATE")
        integrating = aside.submit(world.integrate)
        eventually(lambda: sql(WAITING) == 2 or sql("SELECT count(*) FROM events") == 2 * COUNT)
        cursor = sql("SELECT coalesce(max(id), 0) FROM events")
        read = sql("SELECT count(*) FROM events")
        holder.rollback()
        assert integrating.result()
    assert read + sql(f"SELECT count(*) FROM events WHERE id > {cursor}") == 3 * COUNT


def test_the_runs_of_one_source_keep_their_order(world, boards):
    for title in ("개발자", "선임 개발자", "수석 개발자"):
        for jobs in boards.site.boards.values():
            jobs[0].title = title
        world.crawl("greenhouse", status=0)
        world.wait(days=1)
    assert world.integrate()
    assert [world.postings()[each]["title"] for each in ("1", "1001", "2001")] == [title] * 3
    assert [event["type"] for event in world.events()].count("changed") == 6


def test_a_run_that_fails_aside_costs_the_others_nothing(world, boards):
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
