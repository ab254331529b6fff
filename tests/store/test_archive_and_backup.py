import re
from collections import Counter
from dataclasses import replace

import psycopg
import pytest
from sqlalchemy import text

from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite
from jobcrawl.store import address, database
from jobcrawl.store.local import LocalServer


@pytest.fixture
def two_years(world):
    """In 2026 job 1 is edited and jobs 2 and 3 close; a board's copy of job 3 stays open."""
    jobs = [Job(n, f"개발자 {n}", body=f"본문 {n}", tags=["Go"]) for n in (1, 2, 3)]
    world.serve(GreenhouseSite({"hanbit": jobs}))
    world.serve(JumpitSite({"1": [replace(jobs[2], id=33)]}))
    world.add("greenhouse", "--slug", "hanbit")
    world.add("jumpit", "--category", "1")
    world.collect()
    jobs[0].title = "리드 개발자"
    del jobs[1:]
    world.next_day()
    world.next_day()
    world.next_day(365)
    return jobs


def every_row():
    """Each row of each table as text, with yearly tables counted under their origin."""
    rows = Counter()
    with database.reading() as db:
        listing = (
            "SELECT schemaname, tablename FROM pg_tables WHERE schemaname IN ('public', 'archive')"
        )
        for schema, table in db.execute(text(listing)).all():
            found = db.scalars(text(f"SELECT CAST(to_jsonb(t) AS text) FROM {schema}.{table} t"))
            rows.update((re.sub(r"_\d{4}$", "", table), row) for row in found)
    return rows


def test_archiving_moves_old_rows_and_loses_none(world, two_years):
    before = every_row()
    report = world.cli("archive", "--before", 2027).out
    assert every_row() == before
    for table in ("runs", "attempt_stats", "revisions", "postings", "bodies", "events"):
        assert f"archive.{table}_2026" in report
    assert "archive.jobs_2026" in report
    assert set(world.postings()) == {"1", "3", "33"}
    assert {run["run_date"][:4] for run in world.json("runs")} == {"2027"}
    assert "Nothing" in world.cli("archive", "--before", 2027).out
    assert world.next_day() == []
    assert "from 2000 to 2027" in world.cli("archive", "--before", 2028, status=2).err


def test_a_backup_restores_into_a_new_home(world, two_years, tmp_path, monkeypatch):
    world.cli("archive", "--before", 2027)
    listings = (("postings", "--status", "all", "--json"), ("events", "--json"))
    before = [world.cli(*listing).out for listing in listings], every_row()
    file = tmp_path / "백업 1.dump"
    world.cli("db", "backup", file)
    assert file.stat().st_mode & 0o777 == 0o600
    assert "already holds data" in world.cli("db", "restore", file, status=2).err

    monkeypatch.delenv("JOBCRAWL_DATABASE_URL")
    try:
        cut = tmp_path / "cut.dump"
        cut.write_bytes(file.read_bytes()[:-200])
        assert "pg_restore" in world.cli("db", "restore", cut, status=1).err
        world.cli("db", "restore", file)
        assert ([world.cli(*listing).out for listing in listings], every_row()) == before
        two_years.append(Job(4, "새 공고"))
        assert world.next_day() == [("discovered", "4")]
    finally:
        LocalServer(tmp_path / "home").destroy()


def test_another_file_is_neither_overwritten_nor_restored(world, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("메모")
    assert "is not a backup" in world.cli("db", "backup", notes, status=2).err
    assert "is not a file that" in world.cli("db", "restore", notes, status=2).err
    assert notes.read_text() == "메모"
    assert "cannot read" in world.cli("db", "restore", tmp_path / "absent", status=2).err
    assert "cannot write" in world.cli("db", "backup", tmp_path / "no" / "folder", status=2).err


def test_a_failed_backup_names_its_error_and_not_a_warning(world, tmp_path):
    with psycopg.connect(address.database_url(), autocommit=True) as db:
        db.execute("CREATE ROLE stranger LOGIN")
        db.execute("GRANT SELECT ON alembic_version TO stranger")
        # Each of its connections begins with a warning.
        db.execute("ALTER ROLE stranger SET default_text_search_config = 'none_such'")
    world.setenv("JOBCRAWL_DATABASE_URL", address.database_url() + "&user=stranger")
    said = world.cli("db", "backup", tmp_path / "backup", status=1).err
    assert "permission denied" in said
    assert "WARNING" not in said
