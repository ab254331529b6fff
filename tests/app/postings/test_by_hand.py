"""A job that was added by hand can be edited, closed and deleted."""

import io

import pytest
from playwright.sync_api import expect

from jobcrawl.demo.sites import Job
from tests.members import As
from tests.running import sql

GIVEN = ("--title", "개발자", "--company", "다온", "--location", "서울", "--body", "Java를 씁니다.")


def test_an_edit_changes_what_is_given_and_is_no_news(world, scene):
    world.cli("channel", "add", scene.hook.url)
    added = world.json("posting", "add", *GIVEN, "--deadline", "다음주 금요일 오후 6시")
    world.cli("job", "apply", added["job_id"])
    world.cli("job", "note", added["job_id"], "추천")
    world.wait(days=1)
    changes = ("--title", "서버 개발자", "--location", "", "--body", "Kotlin을 씁니다.")
    edited = world.json("posting", "edit", added["id"], *changes)
    assert [edited[name] for name in ("title", "company", "location", "skills", "deadline_at")] == [
        *("서버 개발자", "다온", None, ["Kotlin"], added["deadline_at"])
    ]
    job = world.json("job", "show", added["job_id"])
    assert (job["stage"], len(job["notes"]), job["edits"]) == ("applied", 1, [])
    assert job["kept"]["body_text"] == "Kotlin을 씁니다."
    assert [each["title"] for each in world.json("jobs", "kotlin")] == ["서버 개발자"]
    assert scene.send() == []
    again = world.json("posting", "add", "--title", "서버 개발자", "--company", "다온")
    assert again["id"] == added["id"]
    emptied = world.json("posting", "edit", added["id"], "--body", "", "--deadline", "")
    assert (emptied["body_text"], emptied["deadline_at"], emptied["skills"]) == (None, None, [])


def test_a_bad_edit_changes_nothing(world):
    world.cli("posting", "add", "--title", "기획자")
    added = world.json("posting", "add", "--title", "개발자")
    for change, cause in (
        (("--title", "기획자"), "added that job already"),
        (("--title", " "), "needs a title"),
        (("--company", "다온", "--deadline", "곧"), "is no date"),
        ((), "something to change"),
    ):
        assert cause in world.cli("posting", "edit", added["id"], *change, status=2).err
    assert world.json("posting", "show", added["id"]) == added


def test_it_closes_by_hand_or_by_its_deadline_and_opens_again(world, client):
    posting = f"/api/postings/{world.json('posting', 'add', *GIVEN)['id']}"
    assert client.post(f"{posting}/close").json()["status"] == "closed"
    assert client.patch(posting, json={"title": "엔지니어"}).json()["status"] == "closed"
    assert client.post(f"{posting}/reopen").json()["status"] == "open"
    assert client.patch(posting, json={"deadline": "어제"}).json()["status"] == "closed"
    assert "deadline has passed" in client.post(f"{posting}/reopen").text
    assert client.patch(posting, json={"deadline": "내일"}).json()["status"] == "open"


def test_deleting_it_leaves_nothing(world, scene, client, monkeypatch):
    world.cli("channel", "add", scene.hook.url)
    added = world.json("posting", "add", *GIVEN, "--deadline", "D-1")
    world.cli("job", "next", added["job_id"], "내일")
    world.cli("posting", "edit", added["id"], "--body", "고친 글")
    assert scene.send()
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    assert "Nothing was deleted" in world.cli("posting", "remove", added["id"]).out
    assert client.delete(f"/api/postings/{added['id']}").status_code == 204
    for table in ("postings", "jobs", "marks", "mark_changes", "bodies", "events"):
        assert sql(f"SELECT count(*) FROM {table}") == 0, table
    world.wait(days=1)
    assert scene.send() == []


def test_marks_stay_with_another_posting_of_the_job_but_only_one_that_the_user_sees(world, scene):
    scene.company.append(Job(1, "서버 개발자"))
    scene.begin()
    mina = As(world, "mina")
    for who, stages in ((mina, []), (world, ["applied"])):
        added = who.json("posting", "add", "--title", "서버 개발자", "--company", "한빛소프트랩")
        who.cli("job", "apply", added["job_id"])
        who.cli("posting", "remove", added["id"], "--yes")
        assert [each["stage"] for each in who.json("job", "list")] == stages
        assert sql("SELECT count(*) FROM marks") == len(stages)


def test_only_ones_own_can_be_changed(world, scene):
    scene.company.append(Job(1, "서버 개발자"))
    scene.begin()
    hers = As(world, "mina").json("posting", "add", *GIVEN)["id"]
    for command in (("edit", "--title", "고침"), ("close",), ("reopen",), ("remove", "--yes")):
        for posting_id, cause in ((hers, "there is no"), (world.posting(1)["id"], "not added by")):
            assert cause in world.cli("posting", *command, posting_id, status=2).err


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("example.com/jobs/1", "https://example.com/jobs/1"),
        ("www.example.co.kr?id=1", "https://www.example.co.kr?id=1"),
        ("example.com:8443/채용", "https://example.com:8443/채용"),
        ("http://example.com", "http://example.com"),
        ("hr@example.com", None),
        ("javascript:a.bc", None),
        ("사람인", None),
    ],
)
def test_an_address_needs_no_scheme(client, typed, stored):
    reply = client.post("/api/postings", json={"title": "개발자", "url": typed})
    assert (reply.status_code, reply.json().get("url")) == (201 if stored else 422, stored)


def test_a_deadline_is_typed_as_any_other_date(world):
    job = world.json("posting", "add", "--title", "개발자")["job_id"]
    for typed in ("다음주 화요일", "금요일 오후 2시 반", "10일", "3일 뒤", "next Friday 9am PT"):
        due = world.json("posting", "edit", job, "--deadline", typed)["deadline_at"]
        assert due[:16] == world.json("job", "next", job, typed)["next_at"][:16]
        world.cli("job", "undo", job)


def test_a_second_tap_does_not_open_again_what_the_first_has_closed(world, open_page):
    posting_id = world.json("posting", "add", *GIVEN)["id"]
    page = open_page(viewport={"width": 390, "height": 844})
    page.goto(f"/postings/{posting_id}")
    page.get_by_role("button", name="Mark as closed").click()
    page.get_by_role("link", name="Open it again").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Open “개발자” again?")
    assert world.json("posting", "show", posting_id)["status"] == "closed"
    page.get_by_role("button", name="Open it again").click()
    expect(page.get_by_role("button", name="Mark as closed")).to_be_visible()


def test_its_page_speaks_of_no_site_and_takes_an_edit_as_a_correction(world, client):
    world.cli("posting", "add", "--title", "QA", "--deadline", "오늘")
    assert client.get("/jobs/1").text.lower().count("closes today") == 1
    world.cli("posting", "edit", 1, "--deadline", "3/13")
    said = client.get("/jobs/1").text + world.cli("jobs").out
    assert [it for it in ("No site gives", "only pictures", "extended") if it in said] == []
    world.cli("posting", "edit", 1, "--deadline", "어제")
    said = client.get("/jobs/1").text
    assert "was open" not in said
    assert "Mar 1</p>" in said.partition('id="history"')[2].partition("</li>")[0]
