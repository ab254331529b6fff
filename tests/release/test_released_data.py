"""What the first release stored opens whole. make_data.py tells the story that is in data/."""

import json
import re
import subprocess
from pathlib import Path

import psycopg
import pytest
from psycopg.rows import dict_row

from jobcrawl.demo.server import Reply
from jobcrawl.store import database
from jobcrawl.store.local import LocalServer
from tests.alerts.scene import Webhook
from tests.web.conftest import served

DATA = Path(__file__).parent / "data"


class Release:
    """The release's database in a home that today's code has not opened yet."""

    def __init__(self, world, postgres):
        self.world, self.postgres = world, postgres
        self.hook = Webhook(world)
        self.replies = json.loads(self.read("replies.json"))
        world.serve(self.site)
        world.set_now("2026-03-04T07:00:00+09:00")
        self.url = postgres.start()
        with psycopg.connect(self.url) as db:
            db.execute(self.read("home.sql"))
        self.archived = archived_rows(self.url)

    def read(self, name):
        return (DATA / name).read_text().replace(":PORT", f":{self.world.server.server_port}")

    def site(self, hit):
        reply = self.replies.get(hit.host + hit.path)
        return None if reply is None else Reply.json(reply)

    def assert_is_whole(self, matches_gained=0):
        answers = json.loads(self.read("answers.json"))
        answers["watch list"][0]["matches"] += matches_gained
        for command, released in answers.items():
            assert as_released(self.world.json(*command.split()), released) == released, command
        assert self.archived["postings_2025"]
        assert as_released(archived_rows(database.database_url()), self.archived) == self.archived

    def send(self):
        """The jobs, and the broken source, that the webhook is told of now."""
        self.hook.accepted.clear()
        self.world.cli("digest", "--send")
        names = {"maru", *(each["title"] for each in self.world.postings().values())}
        return {name for name in names if name in "\n".join(self.hook.accepted)}


@pytest.fixture
def release(plain_world, tmp_path):
    postgres = LocalServer(tmp_path / "home")
    try:
        yield Release(plain_world, postgres)
    finally:
        postgres.destroy()


def as_released(today, released):
    """Today's value without the keys that have been added since."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: as_released(today[key], released[key]) for key in released if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(as_released, today, released))
    return today


def archived_rows(url):
    with psycopg.connect(url, row_factory=dict_row) as db:
        tables = db.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'archive'")
        return {
            name: db.execute(f"SELECT * FROM archive.{name} ORDER BY 1, 2").fetchall()
            for name in [row["tablename"] for row in tables]
        }


def columns(db, schema, table):
    query = "SELECT column_name, udt_name FROM information_schema.columns"
    return set(db.execute(f"{query} WHERE (table_schema, table_name) = (%s, %s)", (schema, table)))


def test_a_released_home_opens_whole_and_only_true_news_follows(release):
    world = release.world
    release.assert_is_whole()
    with served() as client:
        for path, ids in json.loads(release.read("feeds.json")).items():
            found = re.findall(r"urn:jobcrawl:job:\d+|job-\d+@jobcrawl", client.get(path).text)
            assert sorted(found) == ids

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
    fingerprints = "SELECT posting_id, fingerprint FROM watch_checks"
    database.connect().close()
    with psycopg.connect(release.url, autocommit=True) as db:
        migrated = set(db.execute(fingerprints))
        release.world.integrate()
        release.assert_is_whole(matches_gained=1)  # 엔지니어 now finds "Senior Platform Engineer".
        # Or every posting would pass for edited, and what a new rule matches for new.
        assert set(db.execute(fingerprints)) == migrated != set()
        query = "SELECT arrangement, workplace FROM postings WHERE arrangement <> 'unknown'"
        assert set(db.execute(query)) == {
            ("hybrid", None),  # Its body says so.
            ("hybrid", "hybrid"),
            ("remote", "remote"),
        }
        assert not db.execute("SELECT FROM postings WHERE facts_version = 0").fetchall()


def test_greenhouse_pay_that_may_be_100_times_off_is_forgotten(release):
    stored = """SELECT DISTINCT platform, pay_currency, pay_min FROM postings p
        JOIN sources s ON s.id = source_id WHERE platform IN ('greenhouse', 'lever')"""
    with psycopg.connect(release.url, autocommit=True) as db:
        db.execute("UPDATE postings SET pay_min = 500000, pay_currency = 'KRW'")
        database.connect().close()
        assert set(db.execute(stored)) == {("greenhouse", None, None), ("lever", "KRW", 500000)}


def test_a_released_backup_restores_whole_and_is_archived_further(release, tmp_path, request):
    world, file = release.world, tmp_path / "released.dump"
    pg_dump = release.postgres.program("pg_dump")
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
    assert as_released(archived, release.archived) == release.archived
    with psycopg.connect(empty_database) as db:
        for name in archived:  # Or the next row to join an old year's table would be refused.
            assert columns(db, "archive", name) == columns(db, "public", name[:-5]), name
