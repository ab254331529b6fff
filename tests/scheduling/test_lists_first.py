"""A first collection with many details stores its list, and reads the details afterwards."""

import json

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job, JumpitSite
from jobcrawl.domain.errors import Cause
from jobcrawl.store import database
from jobcrawl.store.crawl import attempts
from jobcrawl.store.runs import progress
from tests import staging
from tests.boards import DOWN, jobs
from tests.running import Gate, Started, eventually
from tests.scene import Scene, Webhook
from tests.sites import kakao, workday
from tests.world import smallest_gap, told

MANY = 12  # Two sources of so many details, a second apart, keep a list waiting too long.


@pytest.fixture
def scene(world):
    world.without_crawls().setenv("JOBCRAWL_DELAY_SCALE", "1")
    return Scene(world)


@pytest.fixture
def site(world):
    world.without_crawls().setenv("JOBCRAWL_DELAY_SCALE", "1")
    served = world.serve(JumpitSite({"1": jobs(MANY), "2": jobs(MANY, first=101)}))
    for category in served.categories:
        world.add("jumpit", "--category", category)
    return served


def one_pass(world, platform="jumpit"):
    """The paths that were asked for."""
    world.server.hits.clear()
    staging.stage(platform, world.server, lists_first=True)
    assert world.integrate()
    return [hit.path for hit in world.hits]


def runs(world, *keys):
    return [tuple(run[key] for key in keys) for run in world.json("runs")]


def fails_details(hit):
    return Reply("Unavailable", 503) if hit.path.startswith("/api/position/") else None


def has_body(world, job_id):
    return bool(world.posting(job_id)["body_text"])


def test_every_list_is_stored_before_any_detail_and_nothing_is_news(world, site):
    assert one_pass(world) == ["/api/positions"] * 2
    assert len(world.json("jobs")) == 2 * MANY
    assert runs(world, "state") == [("queued",)] * 2

    assert len(one_pass(world)) == 2 + 2 * MANY
    assert has_body(world, 1)
    assert has_body(world, 101)
    assert runs(world, "state", "attempts", "seen", "discovered") == [("succeeded", 2, 12, 12)] * 2
    assert {(each["type"], each["baseline"]) for each in world.events()} == {("discovered", True)}
    assert one_pass(world) == []
    assert world.next_day() == []


def test_a_source_counts_as_crawled_only_with_its_details(world, site):
    for crawled in (0, 2):
        staging.stage("jumpit", world.server, lists_first=True)
        with database.reading() as db:
            assert progress(db, world.now.date()) == [("jumpit", crawled, 2)]
        assert world.integrate()


def test_a_job_that_comes_between_the_list_and_the_details_is_news(world, site):
    one_pass(world)
    site.categories["1"] += jobs(1, first=50)
    one_pass(world)
    assert told(each for each in world.events() if not each["baseline"]) == [("discovered", "50")]
    assert [job["title"] for job in world.json("digest")["new"]] == ["개발자 50"]
    assert runs(world, "discovered") == [(13,), (12,)]


def test_few_details_come_with_their_list_and_so_do_those_of_a_later_day(world, site):
    for listed in site.categories.values():
        del listed[2:]
    assert len(one_pass(world)) == 2 + 4
    site.categories["1"] += jobs(30, first=201)
    world.wait(days=1)
    one_pass(world)
    assert runs(world, "state", "attempts") == [("succeeded", 1)] * 4
    assert has_body(world, 201)


def test_a_crawl_that_nobody_integrates_beside_reads_the_details_at_once(world, site):
    world.collect()
    assert runs(world, "state", "attempts") == [("succeeded", 1)] * 2
    assert has_body(world, 101)


def test_a_day_that_ends_before_the_details_stays_a_success(world, site):
    one_pass(world)
    assert world.next_day() == []
    assert runs(world, "state", "coverage", "error") == [("succeeded", "complete", None)] * 4
    assert has_body(world, 1)
    assert world.json("digest")["trouble"] == []


def test_a_source_that_is_disabled_before_its_details_keeps_its_success(world, site):
    one_pass(world)
    world.cli("source", "disable", 1)
    assert len(one_pass(world)) == 1 + MANY
    assert runs(world, "state", "attempts") == [("succeeded", 1), ("succeeded", 2)]


@pytest.mark.parametrize("reply", [DOWN, Reply("Forbidden", 403)])
def test_a_list_that_fails_when_asked_again_costs_only_the_details(world, site, reply):
    one_pass(world)
    trouble = world.serve(lambda hit: reply)
    one_pass(world)
    state, coverage, error = runs(world, "state", "coverage", "error")[0]
    if reply is DOWN:  # It is tried again, and says why until then.
        assert (state, coverage) == ("queued", "complete")
        assert "HTTP 400" in error
    else:
        assert (state, coverage, error) == ("succeeded", "complete", None)
    for _ in range(3):
        one_pass(world)
        world.wait(hours=1)
    assert runs(world, "state", "coverage", "error")[0] == ("succeeded", "complete", None)
    assert {each["health"] for each in world.json("source", "list")} == {"healthy"}
    assert len(world.json("jobs")) == 2 * MANY
    world.withdraw(trouble)
    assert world.next_day() == []
    assert has_body(world, 1)
    assert has_body(world, 101)


def test_details_that_killed_a_crawl_are_tried_again_alone(world, site):
    one_pass(world)
    with database.writing() as db:
        run, _ = next(attempts.due(db, "jumpit", None, world.now))
        attempts.begin(db, run, world.now)
        attempts.bury_dead(db, "jumpit", world.now)
        run, _ = next(attempts.due(db, "jumpit", None, world.now))
    assert Cause.of(run.error).code == "crawl_died"


def list_a_closed_job(scene, deadline=None):
    """Only the detail of P-1 says so."""
    world = scene.world
    scene.begin()
    scene.send()
    answer = world.serve(kakao.site(listed := jobs(2 * MANY)))
    listed[0].deadline = deadline

    def closes_the_first(hit):
        if hit.query.get("id") == "P-1":
            return Reply.json(json.loads(answer(hit).body) | {"closeFlag": True})
        return None

    world.serve(closes_the_first)
    world.add("kakao")
    one_pass(world, "kakao")
    assert len(world.postings("open")) == len(listed) + 1


@pytest.mark.parametrize("days_later", [0, 1])
def test_a_job_whose_first_detail_says_closed_is_never_told_as_gone(world, scene, days_later):
    list_a_closed_job(scene)
    world.wait(days=days_later, minutes=10)
    one_pass(world, "kakao")
    assert world.posting("P-1")["status"] == "closed"
    assert scene.send() == []
    assert world.json("digest")["gone"] == []
    assert not any(each["closed"] for each in world.json("insights", "companies"))


@pytest.mark.parametrize("is_counted", [False, True])
def test_a_job_that_is_saved_before_its_detail_closes_it_is_told_once(world, scene, is_counted):
    list_a_closed_job(scene)
    if is_counted:
        scene.send()
    world.wait(days=1)
    world.cli("job", "save", world.posting("P-1")["job_id"])
    world.wait(minutes=10)
    one_pass(world, "kakao")
    assert scene.told() == {"own": ["개발자 1"]}
    assert scene.tomorrow() == {}


def test_a_job_that_a_digest_has_named_is_told_as_gone_when_its_detail_closes_it(world, scene):
    list_a_closed_job(scene, deadline=scene.in_days(3))
    assert scene.told() == {"closing": ["개발자 1"]}
    world.wait(days=1)
    one_pass(world, "kakao")
    assert ["개발자 1" in line for line in scene.send()] == [True]
    assert "marked closed" in scene.hook.accepted[-1]


def test_a_job_that_is_saved_after_its_detail_closed_it_is_not_told(world, scene):
    list_a_closed_job(scene)
    one_pass(world, "kakao")
    world.wait(minutes=10)
    world.cli("job", "save", world.posting("P-1")["job_id"])
    assert scene.told() == {}


def with_a_namesake(scene, own_text, other_text, meanwhile=lambda: None):
    """The employer's job, and then a second site of its own with the same title."""
    world, company = scene.world, ("--company", "한빛소프트랩")
    scene.company.append(Job(7, "백엔드 개발자", body=own_text))
    world.add("greenhouse", "--slug", "hanbit", *company)
    world.collect()
    meanwhile()
    world.serve(workday.site([Job(70, "백엔드 개발자", body=other_text), *jobs(90, first=100)]))
    world.add("workday", "--slug", workday.SOURCE["slug"], *company)
    for _ in range(2):
        one_pass(world, "workday")
    assert runs(world, "state", "attempts")[-1] == ("succeeded", 2)
    return sum(job["title"] == "백엔드 개발자" for job in world.json("jobs"))


@pytest.mark.parametrize(("years", "shown"), [("1~3년", 2), ("10년 이상", 1)])
def test_a_link_lasts_only_if_the_details_agree(scene, years, shown):
    assert with_a_namesake(scene, "자격요건: 경력 10년 이상", f"자격요건: 경력 {years}") == shown


def backend(job_id, **fields):
    return Job(job_id, "백엔드 개발자", company="한빛소프트랩", body="결제 서버", **fields)


def await_a_boards_details(scene):
    world = scene.world
    world.add("greenhouse", "--slug", "hanbit", "--company", "한빛소프트랩")
    scene.begin(company=False)
    scene.board += jobs(3 * MANY, first=100)
    world.add("jumpit", "--category", "1")
    one_pass(world)
    world.serve(fails_details)
    one_pass(world)
    scene.send()


def test_a_job_that_comes_to_two_sources_during_the_wait_is_told_once(scene):
    await_a_boards_details(scene)
    scene.company.append(backend(7))
    scene.board.append(backend(70))
    assert scene.tomorrow() == {"new": ["백엔드 개발자"]}


def test_a_copy_of_a_hidden_job_that_comes_during_the_wait_is_not_told(world, scene):
    scene.company.append(backend(7))
    await_a_boards_details(scene)
    world.cli("job", "hide", world.posting(7)["job_id"])
    scene.board.append(backend(70))
    assert scene.tomorrow() == {}


def test_a_job_of_the_first_list_is_no_news_on_another_source_during_the_wait(scene):
    scene.board.append(backend(70))
    await_a_boards_details(scene)
    scene.company.append(backend(7))
    assert scene.tomorrow() == {}


def test_a_job_is_not_gone_while_a_first_list_has_it(world, scene):
    scene.board.append(backend(70, deadline=scene.in_days(0)))
    scene.begin(company=False, board=True)
    scene.send()
    world.serve(workday.site([backend(7), *jobs(90, first=100)]))
    world.add("workday", "--slug", workday.SOURCE["slug"], "--company", "한빛소프트랩")
    one_pass(world, "workday")
    trouble = world.serve(lambda hit: Reply("Unavailable", 503) if "/job/" in hit.path else None)
    scene.board.pop()
    assert scene.tomorrow() == {}
    world.withdraw(trouble)
    assert scene.tomorrow() == {}


def test_a_hidden_job_that_comes_back_on_a_new_source_is_hidden_again(world, scene):
    def hide_it_and_let_it_close():
        world.cli("job", "hide", world.posting(7)["job_id"])
        scene.company.pop()
        for _ in range(4):
            world.next_day()

    text = "결제 서버를 만듭니다."
    assert with_a_namesake(scene, text, text, hide_it_and_let_it_close) == 0


@pytest.mark.parametrize("do_they_fail", [False, True])
def test_a_digest_before_the_details_leaves_the_count_of_matches_to_the_next(
    world, site, do_they_fail
):
    site.categories["1"][0].body = "야간 당직이 있습니다."
    hook = Webhook(world)
    world.cli("channel", "add", hook.url)
    world.cli("watch", "add", "당직", "--include", "당직", "--as-typed")

    def matching():
        openings = world.json("digest")["openings"]
        world.cli("digest", "--send")
        return [each["matching"] for each in openings if each["source_id"]]

    one_pass(world)
    if do_they_fail:
        trouble = world.serve(fails_details)
        one_pass(world)
        world.withdraw(trouble)
    assert matching() == [None, None]
    assert "still to be read" in world.cli("jobs", "당직", "--descriptions").err
    world.next_day()
    assert matching() == [1, 0]
    assert "still to be read" not in world.cli("jobs", "당직", "--descriptions").err
    world.next_day()
    assert matching() == []


@pytest.mark.parametrize("trouble", [fails_details, lambda hit: Reply("Forbidden", 403)])
def test_the_wait_for_details_that_never_come_ends_when_the_digest_reports_them(
    world, site, trouble
):
    one_pass(world)
    world.serve(trouble)
    one_pass(world)
    days = []
    for _ in range(4):
        is_waiting = "still to be read" in world.cli("jobs", "개발자").err
        days.append((is_waiting, bool(world.json("digest")["trouble"])))
        world.next_day()
    assert days[0] == (True, False)
    assert days[-1][0] is False
    assert next(is_told for is_waiting, is_told in days if not is_waiting)


def test_a_source_that_is_paused_while_its_list_is_staged_is_not_asked_until_resumed(world, site):
    staging.stage("jumpit", world.server, lists_first=True)
    world.cli("source", "disable", 1)
    assert world.integrate()
    assert len(one_pass(world)) == 1 + MANY
    assert not has_body(world, 1)
    world.cli("source", "enable", 1)
    assert len(one_pass(world)) == 1 + MANY
    assert has_body(world, 1)
    assert runs(world, "state", "discovered") == [("succeeded", MANY)] * 2


def test_the_new_address_of_a_move_is_read_whole_before_jobs_are_paired(world, boards):
    world.without_crawls().setenv("JOBCRAWL_DELAY_SCALE", "1")
    boards.add("hanbit", count=2 * MANY)
    world.collect()
    world.serve(kakao.site(boards.site.boards["hanbit"]))
    world.cli("source", "move", 1, "kakao", status=None)
    one_pass(world, "kakao")
    assert runs(world, "state", "attempts")[-1] == ("succeeded", 1)


@pytest.mark.long
def test_one_run_lists_every_source_and_then_reads_the_details_at_their_pace(world, site, tmp_path):
    gate = world.serve(Gate(lambda hit: hit.path.startswith("/api/position/")))
    running = Started(tmp_path / "run.log", "jobcrawl", "run")
    try:
        gate.wait_for_a_request()
        eventually(lambda: len(world.json("jobs")) == 2 * MANY)
    finally:
        gate.open()
    assert running.wait() == 0, running.log
    assert runs(world, "state", "attempts") == [("succeeded", 2)] * 2
    assert has_body(world, 101)
    assert smallest_gap(world.server.hits) >= 1
