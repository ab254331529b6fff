"""Stages, notes and kept text, through real crawls and the command line."""

import csv
import io
from dataclasses import replace

from sqlalchemy import select

from jobcrawl.app.applications import queries as applications_queries
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from jobcrawl.store import database
from jobcrawl.store.local import LocalServer
from jobcrawl.store.tables.postings import postings


def job_of(world, source_job_id):
    return world.postings()[str(source_job_id)]["job_id"]


def stages(world):
    """By source_job_id, as a query of postings sees them."""
    with database.reading() as db:
        rows = dict(db.execute(select(postings.c.source_job_id, applications_queries.stage)).all())
        for stage in set(rows.values()) - {None}:
            found = db.scalars(
                select(postings.c.source_job_id).where(
                    applications_queries.in_stage(postings.c.job_id, stage)
                )
            )
            assert set(found) == {each for each in rows if rows[each] == stage}
    return {each: stage for each, stage in rows.items() if stage}


def by_hand(world, title, company="한빛소프트랩", *more):
    return world.json("posting", "add", "--title", title, "--company", company, *more)["job_id"]


def test_each_change_is_dated_and_can_be_undone(world):
    job = by_hand(world, "서버 개발자")
    assert world.json("job", "show", job)["kept"] is None
    world.cli("job", "save", job)
    world.wait(days=1)
    for _ in range(2):
        world.cli("job", "apply", job)
        world.cli("job", "note", job, "추천인:", "김하나")
    world.cli("job", "stage", job, "INTERVIEW")
    out = world.cli("job", "next", job, "금요일", "오후 2시 반", "--what", "1차 면접").out
    assert "interview; next: 2026-03-06 14:30 1차 면접" in out
    shown = world.json("job", "show", job)
    assert [(each["stage"], each["at"][:10]) for each in shown["stages"]] == [
        ("saved", "2026-03-02"),
        ("applied", "2026-03-03"),
        ("interview", "2026-03-03"),
    ]
    (note,) = shown["notes"]
    assert note["text"] == "추천인: 김하나"

    assert world.json("job", "clear", job)["stage"] is None
    assert world.json("job", "undo", job) == shown
    assert "김하나" in world.cli("job", "undo", job, "--change", note["change"]).err
    assert world.json("job", "undo", job)["next_at"] is None
    assert [world.json("job", "undo", job)["stage"] for _ in range(3)] == ["applied", "saved", None]
    assert "no change to undo" in world.cli("job", "undo", job, status=2).err

    for arguments, message in (
        (("save", 2**70), "there is no job"),
        (("stage", job, "hired"), "is not one of"),
        (("note", job, " "), "empty"),
        (("note", job, "가" * 10_001), "at most 10,000 characters"),
        (("next", job, "언젠가"), "is no date"),
        (("next", job, "2025-03-10"), "check the year"),
    ):
        assert message in world.cli("job", *arguments, status=2).err
    assert world.json("job", "next", job, "내일")["stage"] == "saved"
    assert world.json("job", "next", job, "--clear")["next_at"] is None


def test_applications_are_listed_by_stage_and_known_at_their_company(world):
    old = by_hand(world, "=1+1 개발자", "(주)비바리퍼블리카")
    other = by_hand(world, "디자이너", "다온물산")
    late, soon, hidden = (
        by_hand(world, f"엔지니어 {days}", "토스", "--deadline", f"D-{days}") for days in (9, 2, 1)
    )
    for job, stage in zip(
        (old, other, late, soon, hidden),
        ("rejected", "applied", "saved", "saved", "hidden"),
        strict=True,
    ):
        world.cli("job", "stage", job, stage)
    world.cli("job", "note", old, '첫 줄\r\n"둘째", 줄')
    assert [each["job_id"] for each in world.json("job", "list")] == [soon, late, other, old]
    assert [each["job_id"] for each in world.json("job", "list", "--stage", "hidden")] == [hidden]
    sheet = world.cli("job", "list", "--csv", "-").out
    row = list(csv.DictReader(io.StringIO(sheet)))[-1]
    assert (row["title"], row["notes"]) == ("'=1+1 개발자", '2026-03-02 첫 줄\n"둘째", 줄')

    def earlier():
        return {each["job_id"] for each in world.json("job", "show", soon)["earlier_applications"]}

    assert earlier() == {old}
    world.cli("alias", "add", "비바리퍼블리카", "다온물산")
    assert earlier() == {old, other}
    assert "다온" not in world.cli("job", "show", other).out.partition("applications there")[2]


def test_marks_follow_a_repost_a_merge_of_two_marked_jobs_and_a_split(world, scene):
    scene.company.append(Job(1, "서버 개발자", body="회사의 글"))
    scene.board.append(advert := Job(10, "백엔드 엔지니어", body="게시판의 글"))
    scene.board.append(Job(20, "기획자", body="게시판의 기획자"))
    scene.begin(board=True)
    applied, hidden = job_of(world, 10), job_of(world, 1)
    world.cli("job", "apply", applied)
    world.cli("job", "note", applied, "지원 완료")
    world.cli("job", "hide", hidden)
    world.cli("job", "note", hidden, "중복")
    advert.id = 11
    scene.company.append(Job(2, "기획자", body="회사의 기획자"))
    world.next_day()
    assert stages(world) == {"1": "hidden", "11": "applied"}

    ids = {key: each["id"] for key, each in world.postings().items()}
    world.cli("posting", "link", ids["1"], ids["11"])
    assert stages(world) == {"1": "applied", "11": "applied"}
    merged = world.json("job", "show", hidden)
    assert merged == world.json("job", "show", applied)
    assert [note["text"] for note in merged["notes"]] == ["지원 완료", "중복"]
    assert ("게시판의 글" in merged["kept"]["body_text"], merged["edits"]) == (True, [])
    assert world.json("job", "clear", hidden)["stage"] is None
    assert stages(world) == {}
    world.cli("job", "undo", hidden)
    world.cli("job", "stage", hidden, "interview")
    world.cli("posting", "unlink", ids["1"])
    assert stages(world) == {"1": "hidden", "11": "interview"}

    # The id came with the board's copy, but it is the company's posting that the user read.
    world.cli("job", "save", planner := job_of(world, 20))
    world.cli("posting", "unlink", ids["20"])
    assert stages(world) == {"1": "hidden", "11": "interview", "2": "saved"}
    assert job_of(world, 2) == planner


def test_the_text_outlasts_edits_the_site_the_archive_and_a_restore(
    world, scene, tmp_path, monkeypatch
):
    job = Job(1, "서버 개발자", body="결제를 만듭니다.\n주 2회 재택\n스톡옵션")
    scene.company += [job, replace(job, id=2, title="디자이너")]
    scene.begin()
    world.cli("job", "apply", job_id := job_of(world, 1))
    job.title, job.body, job.version = "리드 개발자", "결제를 만듭니다.\n전원 출근\n스톡옵션", 2
    world.next_day()
    del scene.company[1:]
    world.next_day()
    world.next_day()
    world.wait(days=400)
    world.cli("archive", "--before", 2027)
    assert set(world.postings()) == {"1", "900"}
    world.cli("db", "backup", tmp_path / "backup")
    monkeypatch.delenv("JOBCRAWL_DATABASE_URL")
    try:
        world.cli("db", "restore", tmp_path / "backup")
        shown, text = world.json("job", "show", job_id), world.cli("job", "show", job_id).out
    finally:
        LocalServer(tmp_path / "home").destroy()
    assert (shown["stage"], shown["status"]) == ("applied", "closed")
    assert shown["kept"]["body_text"].split() == [
        "결제를",
        "만듭니다.",
        "주",
        "2회",
        "재택",
        "스톡옵션",
    ]
    assert shown["kept"]["body_text"] in text
    assert shown["edits"] == [
        {"field": "title", "old": "서버 개발자", "new": "리드 개발자"},
        {"field": "body", "old": "주 2회 재택", "new": "전원 출근"},
    ]


def test_a_description_that_comes_after_the_mark_is_kept(world, scene):
    def no_details(hit):
        return Reply("", 404) if hit.path.startswith("/api/position/") else None

    world.serve(no_details)
    scene.begin(company=False, board=True)
    assert world.json("job", "save", job := job_of(world, 901))["kept"]["body_text"] is None
    world.withdraw(no_details)
    world.next_day()
    assert "장부를 씁니다." in world.json("job", "show", job)["kept"]["body_text"]


def test_removing_a_source_keeps_the_marked_jobs(world, scene):
    scene.company += [Job(1, "서버 개발자", body="회사의 글"), Job(2, "기획자", body="회사의 기획")]
    scene.board.append(Job(20, "기획자"))
    scene.begin(board=True)
    alone, copied = job_of(world, 1), job_of(world, 2)
    for job in (alone, copied):
        world.cli("job", "apply", job)
    world.cli("source", "remove", 1, "--yes")
    assert stages(world) == {"1:1": "applied", "20": "applied"}
    assert set(world.postings()) == {"1:1", "20", "901"}
    kept = [world.json("job", "show", job)["kept"]["body_text"] for job in (alone, copied)]
    assert kept == ["회사의 글", "회사의 기획"]
    assert scene.tomorrow() == {}
