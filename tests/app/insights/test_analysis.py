import re
import shlex
from dataclasses import replace
from datetime import date

from sqlalchemy import text

from jobcrawl.demo.sites import GreenhouseSite, Job
from jobcrawl.store import database
from tests.world import ROOT

PAGE = (ROOT / "docs" / "analysis.md").read_text()


def play(world):
    """Four days: one job opens, one is edited twice, one closes, and one day has no run."""
    old = Job(1, "백엔드 개발자", published=date(2025, 6, 1), deadline=date(2026, 3, 20))
    old.tags, old.body = ["Java", "Spring"], "연봉 6,000만원"
    jobs = [old, Job(2, "데이터 엔지니어", tags=["Python"], published=date(2026, 2, 20))]
    world.serve(GreenhouseSite({"hanbit": jobs}))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    jobs[:] = [replace(old, deadline=date(2026, 3, 30)), Job(3, "서버 개발자", tags=["Java"])]
    world.next_day()
    jobs[0].title = "시니어 백엔드 개발자"
    world.next_day(2)


def rows(query):
    with database.reading() as db:
        return [tuple(row) for row in db.execute(text(query))]


def test_the_history_answers_commands_views_and_the_manuals_questions(world, monkeypatch, tmp_path):
    play(world)
    (company,) = world.json("insights", "companies")
    figures = ("open", "opened", "closed", "median_days_open", "median_from_few", "days_unread")
    assert [company[key] for key in figures] == [2, 1, 1, 10, True, 1]
    assert world.json("insights", "companies", "--since", "2026-03-05")[0]["opened"] == 0
    assert "10*" in world.cli("insights", "companies").out
    assert "2026-03-02" in world.cli("insights", "roles", "--since", "3월", status=2).err
    backend = world.json("insights", "roles")[0]
    assert (backend["role"], backend["open"], backend["opened"]) == ("backend", 2, 1)
    assert [(pay["median"], pay["jobs"]) for pay in backend["pay"]] == [(60_000_000, 1)]
    java, spring = world.json("insights", "skills", "백엔드")
    assert (java["open"], java["asked_with"]) == (2, [{"skill": spring["skill"], "jobs": 1}])

    def events(*filters):
        return [(each["type"], each["source_job_id"]) for each in world.json("events", *filters)]

    job_id = world.postings()["1"]["job_id"]
    assert events("--job", job_id, "--until", "2026-03-03") == [
        ("discovered", "1"),
        ("changed", "1"),
    ]
    assert events("--type", "closed", "--type", "discovered", "--since", "2026-03-03") == [
        ("discovered", "3"),
        ("closed", "2"),
    ]
    assert rows("SELECT status, baseline, days_open FROM report_jobs ORDER BY job_id") == [
        *(("open", True, 277), ("closed", True, 10), ("open", False, 2))
    ]
    edits = "SELECT old_title, new_title FROM report_events WHERE type = 'changed' ORDER BY at"
    assert rows(edits) == [("백엔드 개발자",) * 2, ("백엔드 개발자", "시니어 백엔드 개발자")]
    assert rows("SELECT was_read, opened, closed FROM report_daily_counts ORDER BY day") == [
        *((True, 0, 0), (True, 1, 0), (False, None, None), (True, 0, 1))
    ]
    assert "연봉" in world.cli("export", "--body").out

    monkeypatch.chdir(tmp_path)
    for line in re.search(r"```sh\n(.*?)```", PAGE, re.DOTALL)[1].splitlines():
        world.cli(*shlex.split(line)[1:])
    answers = {}
    exec("".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), answers)
    ((_, title, days),) = answers["oldest"].fetchall()
    assert title == "시니어 백엔드 개발자"
    assert days == 277
    assert answers["skills"].fetchall() == [("Java", 1)]
    assert answers["extenders"].fetchall() == [("한빛소프트랩", 1, 10)]

    world.cli("source", "disable", 1)
    world.wait(days=9)
    (company,) = world.json("insights", "companies")
    assert [company[key] for key in figures] == [0, 1, 1, 10, True, 1]
    assert company["followed_until"] == "2026-03-05"


def test_the_manual_names_every_column_of_the_views(world):
    columns = rows(
        "SELECT column_name FROM information_schema.columns WHERE table_name ~ '^report_'"
    )
    assert len(columns) > 80
    assert {re.sub("^(old|new)_", "", name) for (name,) in columns} <= set(
        re.findall(r"`(\w+)`", PAGE)
    )


def test_the_shell_reads_but_does_not_write(world):
    assert (
        "0"
        in world.process("jobcrawl", "db", "shell", "-c", "SELECT count(*) FROM report_jobs").out
    )
    assert (
        "read-only"
        in world.process("jobcrawl", "db", "shell", "-c", "DELETE FROM jobs", status=2).err
    )
