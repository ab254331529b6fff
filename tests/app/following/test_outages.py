import json
import shlex
from dataclasses import replace

import pytest
from parsel import Selector

from jobcrawl.app.operating.service import schedule
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from tests.sites.lever import LeverSite
from tests.sites.saramin import Board

KNOWN, FRESH, OLD = Job(1, "백엔드 개발자"), Job(2, "디자이너"), Job(3, "물류 담당자")


@pytest.fixture
def board(world, scene):
    """The employer's site has been read, and has just vanished."""
    world.setenv("JOBCRAWL_STAND_INS", "on")
    scene.company.append(KNOWN)
    scene.begin()
    scene.send()
    board = world.serve(Board([]))
    board.post(KNOWN, scene.in_days(0))
    board.post(OLD, scene.in_days(-30))
    del scene.company_site.boards["hanbit"]
    return board


def morning(scene, days=1):
    scene.world.next_day(days)
    if schedule.help_sources_that_are_down():
        scene.world.collect()
    return scene.told()


def recover(scene, *added):
    scene.company += added
    scene.company_site.boards["hanbit"] = scene.company
    scene.world.wait(days=1)
    scene.world.cli("source", "enable", 1)
    return morning(scene, 0)


def statuses(world):
    return [source["status"] for source in world.json("source", "list")]


def test_a_job_board_stands_in_and_nothing_is_told_twice(world, scene, board, client):
    board.post(FRESH, scene.in_days(1))
    assert morning(scene) == {"trouble": ["broken"], "new": [FRESH.title]}
    assert "Meanwhile its jobs are followed on saramin." in scene.hook.accepted[-1]
    assert "followed on saramin meanwhile" in world.cli("status", status=1).out
    assert "Meanwhile its jobs are followed on" in client.get("/sources/1").text
    assert world.source(2)["stands_in_for"] == 1

    later, only_there = Job(4, "기획자"), Job(5, "경비원")
    board.post(later, scene.in_days(1))
    board.post(only_there, scene.in_days(1))
    assert morning(scene) == {"new": [only_there.title, later.title]}

    assert recover(scene, FRESH, later) == {"trouble": ["recovered"]}
    assert statuses(world) == ["active", "disabled"]
    assert [morning(scene) for _ in range(3)] == [{}] * 3


def rows(client):
    return Selector(client.get("/sources").text).css("#sources .rows .name::attr(href)").getall()


def test_todays_trouble_card_names_the_stand_in(scene, board, client):
    morning(scene)
    card = Selector(client.get("/").text).css("#trouble").get()
    assert "Meanwhile its jobs are followed on Saramin." in card


def test_an_employer_is_one_row_through_an_outage_and_a_move(world, scene, board, client):
    morning(scene)
    assert rows(client) == ["/sources/1"]
    world.serve(LeverSite(scene.company))
    world.cli("source", "move", 1, "https://jobs.lever.co/hanbit")
    assert rows(client) == ["/sources/3"]
    morning(scene)
    assert rows(client) == ["/sources/3"]
    assert 'href="/sources/1"' in client.get("/sources/3").text
    assert 'href="/sources/2"' in client.get("/sources/1").text


def test_a_stand_in_that_fails_has_a_row(world, scene, board, client):
    morning(scene)
    world.serve(lambda hit: Reply("", 400) if "saramin" in hit.host else None)
    morning(scene)
    assert rows(client) == ["/sources/1", "/sources/2"]


def test_the_stand_in_hides_nothing_from_the_recovered_site(world, scene, board):
    assert morning(scene) == {"trouble": ["broken"]}
    scene.company.remove(KNOWN)
    assert recover(scene, OLD) == {"trouble": ["recovered"], "new": [OLD.title]}
    assert morning(scene) == {"gone": [KNOWN.title]}


def test_a_watch_on_the_site_looks_at_its_stand_in(world, scene, board):
    world.cli("watch", "add", "한빛", "--source", 1)
    board.post(FRESH, scene.in_days(1))
    assert morning(scene)["new"] == [FRESH.title]
    assert recover(scene, FRESH) == {"trouble": ["recovered"]}


def job_of(world, job):
    return next(each for each in world.json("jobs") if each["title"] == job.title)


def saved_from_the_board(world, scene, board):
    """Its id. It is due in seven days."""
    board.post(replace(FRESH, deadline=scene.in_days(8)), scene.in_days(1))
    morning(scene)
    job_id = job_of(world, FRESH)["job_id"]
    world.cli("job", "stage", job_id, "saved")
    return job_id


def days_left(scene, days):
    morning(scene, days)
    return [each["days_left"] for each in scene.world.json("digest")["own"]]


def test_its_date_counts_until_it_has_passed_where_the_site_gives_none(world, scene, board):
    saved_from_the_board(world, scene, board)
    due = scene.in_days(7)
    recover(scene, FRESH)
    assert job_of(world, FRESH)["platform"] == "greenhouse"
    assert job_of(world, FRESH)["deadline_at"].startswith(str(due))
    assert [days_left(scene, 3), days_left(scene, 2)] == [[3], [1]]
    assert morning(scene, 2) == {}
    assert job_of(world, FRESH)["deadline_at"] is None


def test_its_date_gives_way_to_the_sites_own(world, scene, board):
    saved_from_the_board(world, scene, board)
    due = scene.in_days(5)
    recover(scene, replace(FRESH, deadline=due))
    assert job_of(world, FRESH)["deadline_at"].startswith(str(due))


def test_a_recovery_tells_of_the_jobs_that_were_only_on_the_board(world, scene, board, client):
    on_both, hidden = Job(4, "기획자"), Job(5, "경비원")
    for each in (on_both, hidden):
        board.post(each, scene.in_days(1))
    job_id = saved_from_the_board(world, scene, board)
    world.cli("job", "stage", job_of(world, hidden)["job_id"], "hidden")
    assert "left-on-board" not in client.get("/sources/1").text

    recover(scene, on_both)
    line, job = scene.hook.accepted[-1].splitlines()[-2:]
    assert line.endswith(
        "(source 1). 1 job told meanwhile is only on the job board. It stays in your list until"
        " its deadline, but is no longer checked."
    )
    assert job == f"{FRESH.title} https://www.saramin.co.kr/zf_user/jobs/view?rec_idx=102"
    links = Selector(client.get("/sources/1").text).css("#left-on-board a::attr(href)")
    assert links.getall() == [f"/jobs/{job_id}"]
    assert job_of(world, FRESH)["paused_at"] is None
    assert [days_left(scene, 3), days_left(scene, 2)] == [[3], [1]]
    morning(scene, 2)
    assert "left-on-board" not in client.get("/sources/1").text


@pytest.mark.parametrize(("days_open", "ending"), [(9, "deadline passed"), (None, "not seen")])
def test_a_job_that_only_the_stand_in_told_stays_until_its_end_is_told(
    world, scene, board, days_open, ending
):
    board.post(replace(FRESH, deadline=days_open and scene.in_days(days_open)), scene.in_days(1))
    morning(scene)
    assert recover(scene) == {"trouble": ["recovered"]}
    assert {job["title"] for job in world.json("jobs")} & {OLD.title, FRESH.title} == {FRESH.title}
    world.server.hits.clear()
    assert morning(scene) == {}
    assert morning(scene, days_open or 30) == {"gone": [FRESH.title]}
    assert ending in scene.hook.accepted[-1]
    assert morning(scene) == {}
    assert not any("saramin" in hit.host for hit in world.hits)


@pytest.mark.parametrize(
    "command", ["source edit 2 --label 임시", "source add saramin --employer 한빛소프트랩"]
)
def test_a_job_left_on_the_board_outlasts_what_is_done_to_its_source(world, scene, board, command):
    saved_from_the_board(world, scene, board)
    recover(scene)
    world.cli(*command.split())
    morning(scene)
    assert job_of(world, FRESH)["status"] == "open"


def test_another_boards_shorter_advert_does_not_end_a_job_left_on_the_board(world, scene, board):
    world.add("jumpit", "--category", "1")
    morning(scene)
    board.post(replace(FRESH, deadline=scene.in_days(20)), scene.in_days(1))
    scene.board.append(replace(FRESH, id=77, deadline=scene.in_days(6)))
    morning(scene)
    recover(scene)
    assert "gone" not in morning(scene, 8)
    assert job_of(world, FRESH)["platform"] == "saramin"


def test_a_second_outage_does_not_repeat_the_end_of_a_job_left_on_the_board(scene, board):
    board.post(FRESH, scene.in_days(1))
    morning(scene)
    recover(scene)
    assert morning(scene, 31) == {"gone": [FRESH.title]}
    board.jobs.pop()
    del scene.company_site.boards["hanbit"]
    assert [morning(scene) for _ in range(3)] == [{"trouble": ["broken"]}, {}, {}]


def test_a_job_left_on_the_board_pauses_with_its_employer(world, scene, board):
    saved_from_the_board(world, scene, board)
    recover(scene)
    world.cli("source", "disable", 1)
    assert world.json("jobs") == []
    world.cli("source", "enable", 1)
    assert job_of(world, FRESH)["status"] == "open"


def test_the_sites_own_copy_takes_over_from_one_left_on_the_board(scene, board):
    board.post(replace(FRESH, deadline=scene.in_days(20)), scene.in_days(1))
    morning(scene)
    recover(scene)
    scene.company.append(FRESH)
    assert morning(scene) == {}
    scene.company.remove(FRESH)
    assert [morning(scene) for _ in range(3)] == [{}, {"gone": [FRESH.title]}, {}]


def test_the_sites_list_has_its_stand_ins_jobs_while_it_is_down(world, scene, board, client):
    def titles():
        return sorted(each["title"] for each in world.json("jobs", "--source", 1))

    own = [each.title for each in scene.company]
    board.post(FRESH, scene.in_days(1))
    morning(scene)
    assert titles() == sorted([*own, FRESH.title, OLD.title])
    button = Selector(client.get("/sources/1").text).css("#progress a.primary::text").get()
    assert button.startswith("4 ")
    assert button in Selector(client.get("/sources").text).css("#sources .rows").get()
    recover(scene)
    assert titles() == sorted([*own, FRESH.title])


def test_a_stand_in_is_not_announced_as_added(world, scene, board):
    morning(scene)
    assert world.source(2)["open_postings"] == 2
    assert world.json("digest")["openings"] == []
    assert "Now following" not in scene.hook.accepted[-1]


def test_an_empty_stand_in_is_no_second_alert(world, scene, board, client):
    board.jobs.clear()
    assert morning(scene) == {"trouble": ["broken"]}
    assert world.source(2)["last_success_at"]
    assert rows(client) == ["/sources/1"]


@pytest.mark.parametrize("days", [1, 7], ids=["only the stand-in is due", "both are due"])
def test_the_employer_is_named_once_while_offline(world, scene, board, days):
    morning(scene)
    world.add("jumpit", "--category", "1")
    world.collect()
    world.go_offline()
    world.next_day(days)
    assert world.json("digest")["offline"] == [world.source(1)["name"], world.source(3)["name"]]
    world.go_online()


def test_one_that_is_removed_stays_away_until_the_next_outage(world, scene, board):
    morning(scene)
    world.cli("source", "remove", 2, "--yes")
    assert (morning(scene), statuses(world)) == ({}, ["parked"])
    recover(scene)
    del scene.company_site.boards["hanbit"]
    morning(scene)
    assert statuses(world) == ["parked", "active"]


def test_a_second_outage_tells_nothing_that_came_between(world, scene, board):
    morning(scene)
    recover(scene)
    scene.company.append(FRESH)
    board.post(FRESH, scene.in_days(1))
    board.post(Job(5, "경비원"), scene.in_days(1))
    assert morning(scene) == {"new": [FRESH.title]}
    morning(scene, 2)
    del scene.company_site.boards["hanbit"]
    assert morning(scene) == {"trouble": ["broken"]}
    assert statuses(world) == ["parked", "active"]


def test_it_ends_when_the_site_is_paused_and_goes_when_that_is_removed(world, scene, board):
    board.post(FRESH, scene.in_days(1))
    morning(scene)
    world.cli("source", "disable", 1)
    assert (statuses(world), morning(scene)) == (["disabled", "disabled"], {})
    scene.company_site.boards["hanbit"] = [*scene.company, FRESH]
    world.cli("source", "enable", 1)
    world.next_day()
    assert scene.send() == []
    assert FRESH.title not in world.cli("digest").out
    world.cli("source", "remove", 1, "--yes")
    assert statuses(world) == []


def test_it_ends_with_a_move_and_what_it_told_is_not_told_again(world, scene, board):
    board.post(FRESH, scene.in_days(1))
    morning(scene)
    world.serve(LeverSite([scene.company[0], FRESH]))
    world.cli("source", "move", 1, "https://jobs.lever.co/hanbit")
    assert morning(scene) == {"gone": [KNOWN.title]}
    assert statuses(world) == ["disabled", "disabled", "active"]


def test_an_employer_that_is_followed_there_gets_none_and_stays_followed(world, scene, board):
    world.add("saramin", "--employer", "한빛소프트랩")
    morning(scene)
    recover(scene)
    assert statuses(world) == ["active", "active"]


def test_there_is_none_for_a_passing_failure_or_while_offline(world, scene, board):
    down = world.serve(lambda hit: Reply("", 400) if "greenhouse" in hit.host else None)
    assert (morning(scene), statuses(world)) == ({"trouble": ["failing"]}, ["active"])
    world.withdraw(down)
    world.add("jumpit", "--category", "1")
    world.next_day()
    world.go_offline()
    world.next_day()
    assert not schedule.help_sources_that_are_down()
    world.go_online()


def test_run_reads_the_stand_in_of_a_blocked_site_at_once(world, scene, board):
    world.serve(lambda hit: Reply("Forbidden", 403) if hit.path.endswith("/jobs") else None)
    board.post(FRESH, scene.in_days(1))
    world.wait(days=1)
    world.cli("run", status=1)
    assert scene.told() == {"trouble": ["failing"], "new": [FRESH.title]}


def vanish_behind_a_career_page(scene, links):
    """The page shows the last of `links`."""

    def career_page(hit):
        if (hit.host, hit.path) == ("about.hanbit.example", "/jobs"):
            return Reply(f'<a href="{links[-1]}">채용</a>')
        return None

    row = scene.company_site.row
    scene.company_site.row = lambda slug, job: (
        row(slug, job) | {"absolute_url": f"https://about.hanbit.example/jobs/{job.id}"}
    )
    scene.begin()
    scene.world.serve(career_page)
    del scene.company_site.boards["hanbit"]


@pytest.mark.parametrize("typo", ["nothing there", "another company", "called off", "removed"])
def test_the_offer_outlasts_a_mistyped_address(world, scene, client, typo):
    vanish_behind_a_career_page(scene, ["https://jobs.lever.co/hanbit"])
    morning(scene)
    world.serve(LeverSite(scene.company))
    if typo == "another company":
        scene.company_site.boards["hanbti"] = [Job(7, "경비원", "다온물산")]
    client.post("/sources/1/move", data={"address": "https://job-boards.greenhouse.io/hanbti"})
    morning(scene)
    if typo == "called off":
        world.cli("source", "move", 1, "greenhouse", "--slug", "hanbit")
    elif typo == "removed":
        world.cli("source", "remove", 2, "--yes")

    findings = json.loads(world.cli("status", "--json", status=1).out)
    offers = [each for each in findings if each["kind"] == "new_address"]
    assert [each["command"].split()[-3:] for each in offers] == [["lever", "--slug", "hanbit"]]
    assert len(rows(client)) == 1
    (offer,) = Selector(client.get("/sources").text).css("form[action$='/move']")
    sent = {each.attrib["name"]: each.attrib["value"] for each in offer.css("input")}
    client.post(offer.attrib["action"], data=sent)
    assert morning(scene) == {}
    assert [job["platform"] for job in world.json("jobs")] == ["lever"]
    assert (world.json("status"), len(rows(client))) == ([], 1)


def test_the_career_page_is_read_once_a_week_and_its_new_board_is_offered(world, scene, client):
    vanish_behind_a_career_page(scene, links := ["https://job-boards.greenhouse.io/hanbit"])
    assert morning(scene) == {"trouble": ["broken"]}
    links.append("https://jobs.lever.co/hanbit")
    assert morning(scene) == {}
    assert morning(scene, 6) == {"trouble": ["broken"]}
    assert sum(hit.path == "/jobs" for hit in world.hits) == 2
    command = "jobcrawl source move 1 lever --slug hanbit"
    assert command in world.cli("digest").out
    assert "jobcrawl source" not in scene.hook.accepted[-1]
    assert "It seems to have moved to lever." in scene.hook.accepted[-1]
    assert "Sources page" in scene.hook.accepted[-1]
    assert morning(scene) == {}

    assert command in world.cli("status", status=1).out
    assert 'name="slug" value="hanbit"' in client.get("/sources/1").text
    world.serve(LeverSite(scene.company))
    world.cli(*shlex.split(command)[1:])
    assert morning(scene) == {}
    assert world.json("status") == []
