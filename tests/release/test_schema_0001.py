"""What the first release stored, at schema 0001, opens whole."""

import subprocess

import psycopg
import pytest

from jobcrawl.store import database
from jobcrawl.store.local import LocalServer
from tests.release.released import archived_rows, released_home

_LEFT_AS_THEY_WERE = ("watch_", "posting_bodies")


@pytest.fixture
def release(plain_world):
    with released_home(plain_world, "0001") as release:
        yield release


def columns(db, schema, table):
    query = "SELECT column_name, udt_name FROM information_schema.columns"
    return set(db.execute(f"{query} WHERE (table_schema, table_name) = (%s, %s)", (schema, table)))


def test_a_released_home_opens_whole_and_only_true_news_follows(release):
    world = release.world
    release.assert_is_whole()
    release.assert_feeds_keep_their_ids()

    def links():
        return [(each["job_id"], each["representative_id"]) for each in world.postings().values()]

    linked = links()
    assert release.send() == set()
    assert world.next_day() == []
    assert release.send() == set()
    assert links() == linked

    release.replies["api.lever.co/v0/postings/hanbit"][1]["text"] = "Staff Platform Engineer"
    assert [kind for kind, _ in world.next_day()] == ["changed"]
    assert release.send() == {"Staff Platform Engineer"}
    assert release.send() == set()


def test_released_postings_keep_their_facts_when_those_are_derived_again(release):
    release.assert_is_whole()
    with psycopg.connect(release.url, autocommit=True) as db:
        # Or what a new rule matches would pass for new.
        assert not db.execute("SELECT FROM watch_matches WHERE change = 'text'").fetchall()
        query = """SELECT arrangement, workplace FROM postings JOIN posting_facts ON id = posting_id
            WHERE arrangement <> 'unknown'"""
        assert set(db.execute(query)) == {
            ("hybrid", None),  # Its body says so.
            ("hybrid", "hybrid"),
            ("remote", "remote"),
        }
        assert not db.execute("SELECT FROM posting_facts WHERE facts_version = 0").fetchall()


def test_what_only_the_first_release_could_store_is_put_right(release):
    world = release.world
    with psycopg.connect(release.url, autocommit=True) as db:
        db.execute("""
            UPDATE watches SET include = '{"개발자, 엔지니어"}', places = '{"Hawthorne, CA, 서울"}';
            INSERT INTO sources (id, platform, source_type, category_code, keyword, label)
            VALUES (98, 'jumpit', 'aggregator', '9', 'Élixir', 'one'),
                (99, 'jumpit', 'aggregator', '9', 'élixir', 'twin');
            UPDATE sources SET hold_accepted = true, held_days = 1 WHERE platform = 'lever';
            UPDATE postings SET last_seen_at = last_seen_at - interval '1 day'
            WHERE source_id IN (SELECT id FROM sources WHERE hold_accepted)
        """)
    watch = world.json("watch", "list")[0]
    assert (watch["include"], watch["places"]) == (
        ["개발자", "엔지니어"],
        ["Hawthorne, CA", "서울"],
    )
    assert [world.source(each)["status"] for each in (98, 99)] == ["active", "disabled"]

    world.cli("source", "disable", 98)
    listed = release.replies["api.lever.co/v0/postings/hanbit"]
    gone = sorted(("closed", each["id"]) for each in listed)
    listed.clear()
    assert world.next_day() == gone != []


def test_greenhouse_pay_that_may_be_100_times_off_is_forgotten(release):
    stored = """SELECT DISTINCT platform, pay_currency, pay_min FROM postings p
        JOIN sources s ON s.id = source_id WHERE platform IN ('greenhouse', 'lever')"""
    with psycopg.connect(release.url, autocommit=True) as db:
        db.execute("UPDATE postings SET pay_min = 500000, pay_currency = 'KRW'")
        database.connect().close()
        assert set(db.execute(stored)) == {("greenhouse", None, None), ("lever", "KRW", 500000)}


def test_a_released_backup_restores_whole_and_is_archived_further(release, tmp_path, request):
    world, file = release.world, tmp_path / "released.dump"
    pg_dump = LocalServer(tmp_path / "home").program("pg_dump")
    subprocess.run([pg_dump, "--format=custom", f"--file={file}", release.url], check=True)
    empty_database = request.getfixturevalue("database_url")

    world.cli("db", "restore", file)

    release.assert_is_whole()
    assert world.next_day() == []
    assert release.send() == set()

    world.set_now("2027-06-01T07:00:00+09:00")
    world.cli("archive", "--before", 2027)
    archived = archived_rows(empty_database)
    assert [row["title"] for row in archived["postings_2026"]] == ["총무 담당자"]
    assert [row["job_id"] for row in archived["postings_2025"]] == [1, 2, 1]
    assert [row["merged_into"] for row in archived["jobs_2025"]] == [None, None, 1]
    release.assert_archive_is_whole()
    with psycopg.connect(empty_database) as db:
        # Or the next row to join an old year's table would be refused.
        for name in (each for each in archived if not each.startswith(_LEFT_AS_THEY_WERE)):
            assert columns(db, "archive", name) == columns(db, "public", name[:-5]), name


def test_direction_marks_that_it_stored_go_and_that_is_no_change(release):
    with psycopg.connect(release.url, autocommit=True) as db:
        db.execute("UPDATE postings SET title = title || chr(8238), body_hash = 'old'")
        db.execute("UPDATE posting_bodies SET body_text = body_text || chr(8238)")
    world = release.world
    assert world.next_day() == []
    assert "\u202e" not in "".join(
        world.cli("posting", "show", each["id"]).out for each in world.postings().values()
    )
