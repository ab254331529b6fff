"""What programs and people are given: ignored parameters, direction marks and tables."""

from importlib import import_module
from pathlib import Path

from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import text

from jobcrawl.cli import output
from jobcrawl.demo.sites import Job
from jobcrawl.store import database, migrations
from jobcrawl.web.unknown_parameters import HEADER

MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def test_unknown_parameters_are_named_and_their_values_are_not(client, caplog):
    reply = client.get("/api/postings?limit=1&sorce_id=s3cr3t&%0D%0Aa:=1&한=1&sorce_id=2")
    assert (reply.status_code, reply.headers[HEADER]) == (200, "sorce_id, %0D%0Aa%3A, %ED%95%9C")
    assert "/postings ignored unknown query parameters: sorce_id, " in caplog.text
    assert client.get("/feeds/deadlines.ics?key=k&wach_id=1").headers[HEADER] == "wach_id"
    assert (
        len(client.get("/api/sources", params={f"{n:099}": 1 for n in range(50)}).headers[HEADER])
        < 900
    )

    for path, methods in client.get("/openapi.json").json()["paths"].items():
        declared = methods.get("get", {}).get("parameters", [])
        if "{" not in path and declared:
            reply = client.get(path, params={each["name"]: "1" for each in declared} | {"x": 1})
            assert reply.headers[HEADER] == "x"


def test_direction_marks_reach_nobody_and_their_removal_is_no_change(scene, client):
    world = scene.world
    job = Job(1, f"서버{MARKS} 개발자", body=f"<p>본문{MARKS} &#8238;끝</p>")
    scene.company.append(job)
    scene.begin()

    def shown():
        posting = world.postings()["1"]
        assert posting["title"] == "서버 개발자"
        page = client.get(f"/postings/{posting['id']}", follow_redirects=True).text
        assert "본문 끝" in page
        return page + client.get(f"/api/postings/{posting['id']}").text

    assert not set(shown()) & set(MARKS)

    with database.writing() as db:  # As an earlier version stored it.
        old = "UPDATE postings SET title = :title, body_hash = 'old' WHERE source_job_id = '1'"
        db.execute(text(old), {"title": job.title})
        marked = "UPDATE posting_bodies SET body_text = body_text || :marks"
        db.execute(text(marked), {"marks": MARKS})
        name = next(Path(migrations.__file__).parent.glob("versions/*_direction_marks.py")).stem
        with Operations.context(MigrationContext.configure(db)):
            import_module(f"{migrations.__name__}.versions.{name}").upgrade()
    assert world.next_day() == []
    assert not set(shown()) & set(MARKS)
    job.body = "<p>다른 본문</p>"
    job.title = "서버 개발자 II"
    assert [kind for kind, _ in world.next_day()] == ["changed"]


def test_one_long_title_widens_no_other_row(capsys):
    output.print_table(["title", "id"], [["서버", "1"], ["긴" * 900, "2"], ["backend", "3"]])
    lines = capsys.readouterr().out.splitlines()
    assert lines[2:] == ["서버     1", f"{'긴' * 900}  2", "backend  3"]
