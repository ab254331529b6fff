"""A first collection with many details stores its list, and reads the details afterwards."""

import json

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import JumpitSite
from tests import staging
from tests.boards import DOWN, jobs
from tests.running import Gate, Started, eventually
from tests.scene import Scene
from tests.sites import kakao
from tests.world import smallest_gap, told

MANY = 12  # Two sources of so many details, a second apart, keep a list waiting too long.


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


def test_a_job_whose_first_detail_says_closed_is_never_told_as_gone(world):
    world.without_crawls().setenv("JOBCRAWL_DELAY_SCALE", "1")
    scene = Scene(world)
    scene.begin()
    scene.send()
    answer = world.serve(kakao.site(listed := jobs(2 * MANY)))

    def closes_the_first(hit):
        if hit.query.get("id") == "P-1":
            return Reply.json(json.loads(answer(hit).body) | {"closeFlag": True})
        return None

    world.serve(closes_the_first)
    world.add("kakao")
    one_pass(world, "kakao")
    assert len(world.postings("open")) == len(listed) + 1
    one_pass(world, "kakao")
    assert world.posting("P-1")["status"] == "closed"
    world.next_day()
    assert scene.send() == []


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
