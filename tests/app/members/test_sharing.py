"""Members share what is collected, and nothing that one of them does reaches another."""

from dataclasses import replace

import pytest

from jobcrawl.app.operating.service.schedule import help_sources_that_are_down
from jobcrawl.demo.sites import Job
from tests.app.members.sharing import DESIGN, PLANNER, SERVER, job_id, morning, titles
from tests.members import Member
from tests.running import sql
from tests.sites.lever import LeverSite
from tests.sites.saramin import Board


def test_a_late_follower_sees_the_jobs_at_once_and_hears_of_none(scene):
    scene.begin()
    late = Member(scene, "mina")
    late.world.cli("watch", "add", "dev", "--include", "개발자")
    scene.company += [replace(SERVER), replace(DESIGN)]
    scene.world.next_day()
    assert titles(late) == set()

    requests = len(scene.world.hits)
    late.follow()
    assert titles(late) == {SERVER.title, DESIGN.title}
    assert [job["title"] for job in late.world.json("watch", "show", "dev")] == [SERVER.title]
    assert late.told() == {}
    assert "3 open now, 1 for your watches" in late.hook.accepted[-1]
    assert scene.told() == {"new": [DESIGN.title, SERVER.title]}
    scene.world.collect()
    assert [hit for hit in scene.world.hits[requests:] if "greenhouse" in hit.host] == []

    scene.company.append(Job(4, "앱 개발자"))
    assert morning(scene, late) == [{"new": ["앱 개발자"]}] * 2
    assert "open now" not in late.hook.accepted[-1]


def test_the_backlog_of_a_source_that_nobody_had_collected_is_no_news(scene):
    scene.begin()
    scene.world.cli("source", "disable", 1)
    scene.company.append(replace(SERVER))
    scene.world.wait(days=20)
    late = Member(scene, "mina").follow()
    scene.world.collect()
    assert (titles(late), late.told()) == ({SERVER.title}, {})
    assert titles(scene, "--status", "all") == set()
    scene.world.cli("source", "enable", 1)
    assert scene.told() == {"new": [SERVER.title]}


def test_a_late_follow_does_not_swallow_news_from_another_source(scene):
    scene.company.append(replace(SERVER))
    scene.begin()
    late = Member(scene, "mina").follow(company=False, board=True)
    morning(scene, late)
    scene.board.append(replace(SERVER, id=11))
    scene.world.next_day()
    late.follow()
    assert late.told() == {"new": [SERVER.title]}


def test_a_pause_is_ones_own_and_its_news_comes_on_resuming(scene, mina):
    mina.world.cli("source", "disable", 1)
    scene.company[1].location = "부산 해운대구"
    scene.company[2:] = [replace(PLANNER)]
    first, second = morning(scene, mina), morning(scene, mina)
    assert first == [{"new": [PLANNER.title], "changed": [SERVER.title]}, {}]
    assert second == [{"gone": [DESIGN.title]}, {}]
    assert [each.world.source(1)["status"] for each in (scene, mina)] == ["active", "disabled"]
    assert (titles(mina), titles(mina, "--status", "paused")) == (set(), {SERVER.title})

    mina.world.cli("source", "enable", 1)
    news = {"new": [PLANNER.title], "changed": [SERVER.title], "gone": [DESIGN.title]}
    assert mina.told() == news
    assert morning(scene, mina) == [{}, {}]


def test_a_source_is_collected_while_someone_follows_it(scene, mina):
    def is_asked():
        scene.world.server.hits.clear()
        scene.world.next_day()
        return bool(scene.world.hits)

    scene.world.cli("source", "disable", 1)
    assert is_asked()
    mina.world.cli("source", "remove", 1, "--yes")
    assert not is_asked()
    scene.world.cli("source", "remove", 1, "--yes")
    assert sql("SELECT count(*) FROM postings") == sql("SELECT count(*) FROM sources") == 0


@pytest.mark.parametrize("is_removed_by_both", [False, True])
def test_a_removal_keeps_ones_marked_jobs_and_adding_again_gives_them_back(
    scene, mina, is_removed_by_both
):
    for who in (scene, mina):
        who.world.cli("job", "apply", applied := job_id(who, SERVER))
    mina.world.cli("job", "note", applied, "과제 제출")
    mina.world.cli("watch", "add", "한빛", "--source", 1)
    before = scene.world.json("postings")
    mina.world.cli("source", "remove", 1, "--yes")
    assert scene.world.json("postings") == before
    if is_removed_by_both:
        scene.world.cli("source", "remove", 1, "--yes")
    [kept] = mina.world.json("job", "list")
    assert (kept["title"], kept["source_removed"], titles(mina)) == (
        SERVER.title,
        True,
        {SERVER.title},
    )
    assert morning(scene, mina) == [{}, {}]

    mina.follow()
    assert morning(scene, mina) == [{}, {}]
    job = mina.world.json("job", "show", applied)
    assert [each["source_removed"] for each in job["postings"]] == [False]
    assert [note["text"] for note in job["notes"]] == ["과제 제출"]
    assert len(mina.world.json("watch", "show", "한빛")) == 3
    assert [each["source_removed"] for each in scene.world.json("job", "list")] == [
        is_removed_by_both
    ]


def test_a_closed_application_is_not_told_again_after_its_source_is_removed(scene, mina):
    mina.world.cli("job", "apply", job_id(mina, DESIGN))
    scene.company.pop()
    assert [morning(mina)[0] for _ in range(2)] == [{}, {"own": [DESIGN.title]}]
    mina.world.wait(days=1)
    mina.world.cli("source", "remove", 1, "--yes")
    assert [mina.told(), *morning(mina), *morning(mina)] == [{}, {}, {}]
    assert [job["status"] for job in mina.world.json("job", "list")] == ["closed"]


def test_marks_and_watches_are_ones_own(scene, mina):
    mina.world.cli("job", "hide", job_id(mina, SERVER))
    scene.world.cli("job", "save", job_id(scene, SERVER))
    mina.world.cli("watch", "add", "w", "--include", "기획")
    scene.world.cli("watch", "add", "w", "--include", "영업")
    assert (titles(scene), titles(mina)) == ({SERVER.title, DESIGN.title}, {DESIGN.title})
    scene.company += [replace(PLANNER), Job(4, "해외 영업"), Job(5, "영업 기획")]
    assert morning(scene, mina) == [
        {"new": ["영업 기획", "해외 영업"]},
        {"new": ["기획자", "영업 기획"]},
    ]
    mina.world.cli("job", "undo", scene.world.json("job", "list")[0]["job_id"])
    assert [job["stage"] for job in scene.world.json("job", "list")] == ["saved"]


def test_a_late_match_is_news_to_each_whose_watch_it_is(scene, mina):
    mina.world.cli("watch", "add", "w", "--place", "부산")
    scene.world.cli("watch", "add", "w", "--place", "서울")
    scene.company.append(planner := replace(PLANNER))
    assert morning(scene, mina) == [{"new": [PLANNER.title]}, {}]
    planner.location = "부산 해운대구"
    assert morning(scene, mina)[1] == {"new": [PLANNER.title]}
    assert sql("SELECT count(*) FROM unjudged") == 0


def test_a_copy_that_one_does_not_follow_has_no_say(scene):
    scene.company.append(replace(SERVER, body="학력: 석사 이상", deadline=scene.in_days(20)))
    scene.board.append(replace(SERVER, id=11))
    scene.begin(board=True)
    mina = Member(scene, "mina").follow(company=False, board=True)
    scene.world.cli(
        "posting", "add", "--title", "회계 담당자", "--company", "다온물산", "--deadline", "D-5"
    )
    assert titles(scene, "--education", "대졸") == set()
    assert titles(mina, "--education", "대졸") == {SERVER.title}
    assert [job["deadline_at"] for job in mina.world.json("jobs")] == [None, None]
    assert mina.world.json("jobs", "--deadline", "30d") == []
    assert [each["open"] for each in mina.world.json("insights", "companies")] == [1, 1]
    scene.board.pop()
    assert [morning(scene, mina)[1] for _ in range(9)].count({"gone": [SERVER.title]}) == 1
    assert titles(scene) == {SERVER.title}


def test_each_keeps_their_marks_when_the_owner_parts_a_job(scene):
    scene.company.append(replace(SERVER))
    scene.board.append(replace(SERVER, id=11))
    scene.begin(board=True)
    mina = Member(scene, "mina").follow(company=False, board=True)
    for who in (scene, mina):
        who.world.cli("job", "save", job_id(who, SERVER))
    scene.world.cli("posting", "unlink", scene.world.postings()["11"]["id"])
    platforms = [
        [job["platform"] for job in who.world.json("job", "list")] for who in (scene, mina)
    ]
    assert platforms == [["greenhouse"], ["jumpit"]]


def test_a_job_added_by_hand_does_not_join_two_rounds_for_others(scene):
    scene.company.append(replace(SERVER))
    scene.begin(board=True)
    scene.world.cli("job", "hide", job_id(scene, SERVER))
    mina = Member(scene, "mina")
    mina.world.cli("posting", "add", "--title", SERVER.title, "--company", SERVER.company)
    scene.company.pop()
    for days in (1, 1, 90):
        morning(scene, days=days)
    scene.board.append(replace(SERVER, id=11, body="새 조직에서 다른 제품을 맡습니다."))
    assert morning(scene) == [{"new": [SERVER.title]}]


def test_a_label_is_ones_own(scene, mina):
    scene.world.cli("source", "edit", 1, "--label", "1지망")
    late = Member(scene, "jun").follow()
    assert [who.world.source(1)["name"] for who in (scene, mina, late)] == [
        "1지망",
        *["한빛소프트랩"] * 2,
    ]
    mina.world.cli("source", "edit", 1, "--label", "친구 회사")
    assert [who.world.source(1)["name"] for who in (scene, mina)] == ["1지망", "친구 회사"]


@pytest.mark.parametrize("owner_follows", [True, False])
def test_a_move_takes_every_follower_along(scene, mina, owner_follows):
    mina.world.cli("job", "apply", applied := job_id(mina, SERVER))
    mina.world.cli("source", "edit", 1, "--label", "친구 회사")
    if not owner_follows:
        scene.world.cli("source", "remove", 1, "--yes")
    scene.world.serve(LeverSite([*scene.company[:2], replace(PLANNER)]))
    scene.world.wait(days=1)
    scene.world.cli("source", "move", 1, "https://jobs.lever.co/hanbit")
    scene.world.collect()
    news = {"new": [PLANNER.title], "gone": [DESIGN.title]}
    assert (scene.told(), mina.told()) == (news if owner_follows else {}, news)
    assert mina.world.json("job", "show", applied)["platform"] == "lever"
    assert mina.world.source(2)["name"] == "친구 회사"
    assert len(scene.world.json("source", "list")) == (2 if owner_follows else 0)


@pytest.mark.parametrize("owner_follows_the_board", [False, True])
def test_a_stand_in_serves_every_follower_until_the_site_is_back(
    scene, mina, owner_follows_the_board
):
    scene.world.setenv("JOBCRAWL_STAND_INS", "on")
    board = scene.world.serve(Board([]))
    board.post(SERVER, scene.in_days(0))
    if owner_follows_the_board:
        scene.world.add("saramin", "--employer", "한빛소프트랩")
    del scene.company_site.boards["hanbit"]
    scene.world.next_day()
    assert help_sources_that_are_down()
    scene.world.collect()
    assert [who.told() for who in (scene, mina)] == [{"trouble": ["broken"]}] * 2
    board.post(replace(PLANNER, deadline=scene.in_days(12)), scene.in_days(1))
    assert morning(scene, mina) == [{"new": [PLANNER.title]}] * 2

    scene.company_site.boards["hanbit"] = scene.company
    scene.world.wait(days=1)
    mina.world.cli("source", "enable", 1)
    assert morning(scene, mina, days=0) == [{"trouble": ["recovered"]}] * 2
    board.post(Job(4, "경비원"), scene.in_days(1))
    assert morning(scene, mina) == [{"new": ["경비원"]} if owner_follows_the_board else {}, {}]
    assert PLANNER.title in titles(mina)
    assert morning(scene, mina, days=12)[1] == {"gone": [PLANNER.title]}


def test_a_hold_names_only_ones_own_jobs(scene, mina):
    mina.world.cli("job", "apply", job_id(mina, SERVER))
    scene.company.clear()
    scene.world.next_day()
    stakes = [who.world.json("digest")["trouble"][0]["stake"]["own_jobs"] for who in (scene, mina)]
    assert stakes == [[], [SERVER.title]]


def test_each_hears_at_their_own_hour(scene, mina, client):
    with mina.world.client(client.base_url) as hers:
        hers.post("/settings/hour", data={"hour": 10})
    scene.world.next_day()
    counts = []
    for _ in range(4):
        scene.world.cli("tick")
        counts.append((len(scene.hook.accepted), len(mina.hook.accepted)))
        scene.world.wait(hours=1)
    assert counts == [(1, 1), (2, 1), (2, 1), (2, 2)]
