"""Where a second member meets moves, pauses, outages and jobs that were added by hand."""

import re
from dataclasses import replace

import pytest

from jobcrawl.app.operating.service.schedule import help_sources_that_are_down
from jobcrawl.demo.sites import Job
from tests.app.members.sharing import DESIGN, PLANNER, SERVER, job_id, morning, titles
from tests.members import Member
from tests.running import sql
from tests.sites.lever import LeverSite
from tests.sites.saramin import Board

LEVER = "https://jobs.lever.co/hanbit"


def move(scene, jobs=None):
    scene.world.serve(LeverSite(jobs or list(scene.company)))
    scene.world.wait(days=1)
    scene.world.cli("source", "move", 1, LEVER)
    scene.world.collect()


def test_a_move_does_not_pass_on_the_owners_label(scene, mina):
    scene.world.cli("source", "edit", 1, "--label", "OWNER-SECRET")
    move(scene)
    assert "OWNER-SECRET" not in str(mina.world.json("source", "list"))


def test_the_first_members_name_for_a_company_stays_theirs(scene, client):
    mina = Member(scene, "mina")
    mina.world.cli("source", "add", "greenhouse", "--slug", "hanbit", "--company", "MINA-SECRET")
    scene.world.collect()
    pages = [p for p in ("/members", "/runs", "/sources/1") if "MINA-SECRET" in client.get(p).text]
    jun = Member(scene, "jun").follow()
    assert (pages, {job["company"] for job in jun.world.json("jobs")}) == ([], {"한빛소프트랩"})
    assert [who.world.source(1)["name"] for who in (mina, jun)] == ["MINA-SECRET", "한빛소프트랩"]


def test_a_member_cannot_resume_the_doubted_address_of_a_held_move(scene, mina):
    other = [
        Job(70 + n, f"남의 회사 {t}", body=t * 9) for n, t in enumerate(["요리사", "운전", "경비"])
    ]
    move(scene, other)
    before = titles(scene)
    assert scene.world.source(2)["status"] == "disabled"
    mina.world.cli("source", "enable", 2)
    assert titles(scene) == before


def test_a_pause_outlasts_a_move_back(scene, mina):
    move(scene)
    morning(scene, mina)
    mina.world.cli("source", "disable", 2)
    scene.world.wait(days=1)
    scene.world.cli("source", "move", 2, "greenhouse", "--slug", "hanbit")
    scene.world.collect()
    scene.company.append(replace(PLANNER))
    assert morning(scene, mina)[1] == {}


def test_a_new_job_outlasts_a_resume_that_no_digest_followed(scene, mina):
    mina.world.cli("source", "disable", 1)
    scene.company.append(replace(PLANNER))
    morning(scene, mina)
    mina.world.cli("source", "enable", 1)
    mina.world.cli("source", "disable", 1)
    morning(scene, mina)
    morning(scene, mina)
    mina.world.cli("source", "enable", 1)
    assert mina.told() == {"new": [PLANNER.title]}


def test_an_own_job_changed_in_a_pause_is_told_once(scene, mina):
    mina.world.cli("job", "apply", job_id(mina, SERVER))
    mina.world.cli("source", "disable", 1)
    morning(scene, mina)
    scene.company[1].location = "부산 해운대구"
    during = morning(scene, mina)[1]
    morning(scene, mina)
    mina.world.cli("source", "enable", 1)
    after = mina.send()
    assert not (during and after), (during, after)
    assert during or after


def test_a_job_that_met_a_watch_during_a_pause_is_new(scene, mina):
    mina.world.cli("watch", "add", "w", "--include", "플랫폼")
    scene.world.cli("watch", "add", "w", "--include", "플랫폼")
    morning(scene, mina)
    mina.world.cli("source", "disable", 1)
    scene.company[1].title = "플랫폼 서버 개발자"
    owners = morning(scene, mina)[0]
    morning(scene, mina)
    mina.world.cli("source", "enable", 1)
    assert mina.told() == owners


@pytest.mark.parametrize("owner_follows_the_board", [False, True])
def test_a_job_posted_while_the_site_is_down_is_told_once(scene, mina, owner_follows_the_board):
    scene.world.setenv("JOBCRAWL_STAND_INS", "on")
    board = scene.world.serve(Board([]))
    board.post(SERVER, scene.in_days(0))
    if owner_follows_the_board:
        scene.world.add("saramin", "--employer", "한빛소프트랩")
        scene.world.collect()
    del scene.company_site.boards["hanbit"]
    board.post(replace(PLANNER, deadline=scene.in_days(12)), scene.in_days(1))
    scene.world.next_day()
    assert help_sources_that_are_down()
    scene.world.collect()
    heard = [mina.told(), *morning(mina), *morning(mina)]
    assert [each["new"] for each in heard if "new" in each] == [[PLANNER.title]]


def test_removing_a_mistyped_address_calls_the_move_off_for_all(scene, mina):
    scene.world.cli("source", "move", 1, "https://jobs.lever.co/typo")
    scene.world.cli("source", "remove", 2, "--yes")
    for who in (scene, mina):
        assert [(s["id"], s["status"]) for s in who.world.json("source", "list")] == [(1, "active")]


def test_changes_outlast_a_resume_that_no_digest_followed(scene, mina):
    mina.world.cli("source", "disable", 1)
    scene.company[1].location = "부산 해운대구"
    scene.company.pop()
    for _ in range(2):
        morning(scene, mina)
    mina.world.cli("source", "enable", 1)
    mina.world.cli("source", "disable", 1)
    paused = [(scene.world.next_day(), mina.send())[1] for _ in range(2)]
    mina.world.cli("source", "enable", 1)
    resumed = mina.send()
    assert (paused, len(resumed)) == ([[], []], 2), f"{paused} {resumed}"


def test_a_members_manual_posting_changes_nothing_for_the_owner(scene, mina):
    mina.world.cli("posting", "add", "--title", PLANNER.title, "--company", "한빛소프트랩")
    morning(scene, mina, days=40)
    scene.company += [replace(PLANNER), Job(4, "앱 개발자")]
    scene.world.next_day()
    recent = titles(scene, "--max-age", "7")
    assert {PLANNER.title, "앱 개발자"} <= recent, recent


def test_a_members_twin_changes_no_deadline_of_the_owner(scene):
    scene.company.append(server := replace(SERVER, deadline=scene.in_days(20)))
    scene.board.append(replace(SERVER, id=11))
    scene.begin(board=True)
    mina = Member(scene, "mina").follow()
    mina.world.cli("job", "save", job_id(mina, SERVER))
    mina.world.cli("source", "remove", 1, "--yes")
    server.deadline = scene.in_days(30)
    scene.world.next_day()
    due = [
        j["deadline_at"]
        for j in scene.world.json("jobs", "--source", 2)
        if j["title"] == SERVER.title
    ]
    assert str(server.deadline) in str(due), due


def test_an_account_deleted_during_a_move_leaves_no_source(scene, mina):
    mina.world.cli("job", "apply", job_id(mina, SERVER))
    scene.world.cli("source", "remove", 1, "--yes")
    scene.world.cli("source", "move", 1, LEVER)
    mina.world.cli("posting", "add", "--title", "x 개발자", "--company", "y")
    scene.world.cli("user", "remove", "mina", "--yes")
    assert sql("SELECT count(*) FROM sources") == 0


def test_a_late_follow_of_a_source_paused_today_hears_tomorrows_jobs(scene):
    scene.begin()
    scene.world.cli("source", "disable", 1)
    late = Member(scene, "mina").follow()
    scene.world.collect()
    late.send()
    scene.company.append(replace(PLANNER))
    assert morning(late) == [{"new": [PLANNER.title]}]


def test_a_paused_late_follower_hears_the_news_of_a_move(scene):
    scene.company += [replace(SERVER), replace(DESIGN)]
    scene.begin()
    mina = Member(scene, "mina").follow()
    scene.world.serve(LeverSite([*scene.company, replace(PLANNER)]))
    mina.send()
    mina.world.cli("source", "disable", 1)
    scene.world.wait(days=1)
    scene.world.cli("source", "move", 1, LEVER)
    scene.world.collect()
    assert mina.send() == []
    morning(mina)
    mina.world.cli("source", "enable", 2)
    assert mina.told() == {"new": [PLANNER.title]}


def test_keeping_a_job_of_a_shared_source_is_no_news_and_keeps_its_day(scene, mina):
    mina.world.cli("watch", "add", "w", "--include", "서버")
    mina.world.cli("job", "save", job_id(mina, SERVER))
    first_day = scene.in_days(0).isoformat()
    morning(scene, mina, days=2)
    mina.world.cli("source", "remove", 1, "--yes")
    assert mina.world.json("digest")["newly_matched"] == 0
    assert {each["run_date"] for each in mina.world.events()} == {first_day}


def test_the_owner_is_told_once_of_a_hold_that_only_members_follow(scene, mina, client):
    scene.company += [Job(20 + n, f"연구원 {n}") for n in range(12)]
    scene.world.cli("source", "remove", 1, "--yes")
    morning(scene, mina)
    waits = "waits for your decision"
    assert waits not in client.get("/").text
    scene.company.clear()
    scene.world.next_day()
    assert "한빛소프트랩" in str(scene.send())
    assert waits in client.get("/").text
    scene.world.next_day()
    assert scene.send() == []


def test_reloading_the_page_of_a_new_link_resets_nobody_again(scene, mina, client, stranger):
    seen = re.search(r'name="seen" value="(\w+)"', client.get("/members/2").text)[1]
    shown = client.post("/members/2/reset", data={"seen": seen}).text
    assert "/join?" not in client.post("/members/2/reset", data={"seen": seen}).text
    assert stranger.get(re.search(r"/join\?code=[\w-]+", shown)[0]).status_code == 200
