"""What the database itself guarantees, and what integrate costs it."""

from contextlib import contextmanager
from dataclasses import fields
from select import select

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Engine, event, text
from sqlalchemy.exc import IntegrityError

from jobcrawl.demo.sites import GreenhouseSite, Job
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.store import database, facts, schema
from jobcrawl.store.crawl import staging
from jobcrawl.store.tables.base import metadata
from tests.world import told


@pytest.fixture
def jobs(world):
    jobs = [
        Job(1, "백엔드 개발자", body="첫 본문", tags=["Java", "Spring Boot"]),
        Job(2, "디자이너"),
    ]
    world.serve(GreenhouseSite({"hanbit": jobs}))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    return jobs


def scalar(query):
    with database.reading() as db:
        return db.scalar(text(query))


@contextmanager
def statements():
    seen = []

    def record(conn, cursor, statement, parameters, context, executemany):
        seen.extend(
            [statement] * (len(parameters) if executemany and "stats" not in statement else 1)
        )

    event.listen(Engine, "before_cursor_execute", record)
    try:
        yield seen
    finally:
        event.remove(Engine, "before_cursor_execute", record)


@pytest.mark.parametrize(
    ("table", "constraint"),
    [("postings", "postings_source_id_source_job_id_key"), ("runs", "runs_source_id_run_date_key")],
)
def test_a_second_row_of_one_identity_is_refused(jobs, table, constraint):
    columns = ", ".join(column.name for column in metadata.tables[table].c if column.name != "id")
    with pytest.raises(IntegrityError, match=constraint), database.writing() as db:
        db.execute(text(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {table}"))


def test_a_body_is_overwritten_and_tags_are_replaced_whole(world, jobs):
    assert (world.posting(1)["body"], world.posting(1)["tags"]) == (
        "<p>첫 본문</p>",
        ["Java", "Spring Boot"],
    )
    jobs[0].body, jobs[0].tags = "둘째 본문\t'; \\N", ["Kotlin", "java", "JAVA"]
    world.next_day()
    assert world.posting(1)["body"] == "<p>둘째 본문\t'; \\N</p>"
    assert world.posting(1)["tags"] == ["JAVA", "Kotlin"]
    assert scalar("SELECT count(*) FROM bodies") == 2
    assert scalar("SELECT count(*) FROM staged_postings") == 0


def test_a_posting_with_no_body_reads_as_none(world, jobs):
    site = world.server.sites[0]
    plain = site.row
    site.row = lambda slug, job: plain(slug, job) | {"content": None}
    jobs.append(Job(3, "본문 없는 공고"))
    assert world.next_day() == [("discovered", "3")]
    assert (world.posting(3)["body"], world.posting(1)["body"]) == (None, "<p>첫 본문</p>")


def test_the_daily_comparison_needs_neither_bodies_nor_tags(world, jobs):
    jobs[0].version = 2
    jobs.pop()
    for _ in range(2):
        world.wait(days=1)
        world.crawl("greenhouse", status=0)
        with statements() as seen:
            assert world.integrate()
        assert not [each for each in seen if "body_text" in each or "FROM posting_tags" in each]
    assert told(world.events()[-1:]) == [("closed", "2")]


def test_the_statement_count_does_not_grow_with_the_rows_of_a_batch(world):
    boards = {}
    world.serve(GreenhouseSite(boards))

    def count_statements():
        world.crawl("greenhouse", status=0)
        with statements() as seen:
            assert world.integrate()
        return len(seen)

    counts = {}
    for size in (20, 10, facts.BATCH):  # The first also sets the database up.
        jobs = [
            Job(n, f"개발자 {n}", f"회사{size}", body=f"본문 {n}", tags=["Go"]) for n in range(size)
        ]
        boards[f"board{size}"] = jobs
        source_id = world.add("greenhouse", "--slug", f"board{size}")
        first_day = count_statements()
        for job in jobs[: size // 10]:
            job.title, job.body, job.tags = f"{job.title} 수정", f"{job.body} 수정", ["Rust"]
        del jobs[-size // 10 :]
        world.wait(days=1)
        counts[size] = (first_day, count_statements())
        assert (world.last_run()["changed"], world.last_run()["missed"]) == (size // 10,) * 2
        world.cli("source", "disable", source_id)
        world.integrate()
    assert counts[10] == counts[facts.BATCH]


def test_the_migrations_match_the_declared_schema(database_url):
    with database.reading() as db:
        context = MigrationContext.configure(db, opts={"compare_server_default": True})
        assert compare_metadata(context, metadata) == []
        script = ScriptDirectory.from_config(schema.alembic_config(db))
        assert [each.revision for each in script.walk_revisions()][::-1] == schema.known_revisions()


def test_the_daily_columns_are_in_no_index_and_nothing_is_json(database_url):
    indexes = scalar(
        "SELECT string_agg(indexdef, ' ') FROM pg_indexes WHERE tablename = 'postings'"
    )
    assert "source_job_id" in indexes
    assert "last_seen_at" not in indexes
    assert "miss_count" not in indexes
    assert scalar("SELECT reloptions FROM pg_class WHERE relname = 'postings'") == ["fillfactor=50"]
    types = "SELECT array_agg(DISTINCT udt_name::text) FROM information_schema.columns"
    assert not {"json", "jsonb"} & set(scalar(f"{types} WHERE table_schema = 'public'"))


@pytest.mark.parametrize("table", ["postings", "revisions", "staged_postings"])
def test_every_content_field_has_its_column(table):
    assert {each.name for each in fields(PostingContent)} <= set(metadata.tables[table].c.keys())


def test_a_database_newer_than_the_code_is_refused(world):
    with database.writing() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    assert "newer than this jobcrawl" in world.cli("postings", status=2).err


def test_a_listener_is_woken_by_a_staged_run(world, jobs):
    world.wait(days=1)
    with database.connect() as db:
        staged = database.listen(db, staging.CHANNEL)
        assert not select([staged], [], [], 0)[0]
        world.crawl("greenhouse")
        assert select([staged], [], [], 30)[0]
