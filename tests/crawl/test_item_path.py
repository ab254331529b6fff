"""Scrapy's engine takes every item through the pipelines, whoever else wants it."""

import json
from collections import Counter

import pytest

from jobcrawl import settings
from jobcrawl.demo.sites import GreenhouseSite, Job
from tests.running import sql
from tests.sites import workday

BODY = "자격요건\nJava 경력 3년 이상\n연봉 5,000만원\n주 2회 재택\n마감: 2026.04.30"
MORE_THAN_A_COPY = 260


def listed(count):
    return [Job(n, f"개발자 {n}", body=f"{BODY}\n{n}", tags=['"Go\\']) for n in range(1, count + 1)]


@pytest.fixture
def jobs(world):
    jobs = listed(3)
    world.serve(GreenhouseSite({"hanbit": jobs}))
    world.add("greenhouse", "--slug", "hanbit")
    return jobs


def collect_with(world, *arguments, status=0):
    log = world.crawl("greenhouse", *arguments, status=status).err
    assert ("Traceback" in log) == any("Faulty" in str(each) for each in arguments), log
    assert "[asyncio] ERROR" not in log
    assert world.integrate()
    return world.last_run()["stats"]


def plugged_in(setting, name, order=500):
    components = getattr(settings, setting, {}) | {f"tests.crawl.plugged_in.{name}": order}
    return "-s", f"{setting}={json.dumps(components)}"


def test_a_feed_has_the_facts_that_integrate_derives(world, jobs):
    jobs += listed(MORE_THAN_A_COPY)[3:]
    stats = collect_with(world, "-O", feed := world.folder / "items.jsonl", "-L", "DEBUG")
    items = {each["source_job_id"]: each for each in map(json.loads, feed.read_text().splitlines())}
    assert stats["item_scraped_count"] == stats["fields/read/body"] == len(items) == len(jobs)
    assert len(world.postings()) == len(jobs)
    assert list(items["1"]) == settings.FEED_EXPORT_FIELDS
    stored = world.posting(1)
    assert (stored["tags"], stored["arrangement"], stored["career_min"]) == (['"Go\\'], "hybrid", 3)
    for name in ("places", "career_min", "career_max", "arrangement"):
        assert items["1"][name] == stored[name]


@pytest.mark.parametrize("order", [1, 250, 800])
def test_a_plug_ins_pipeline_may_turn_items_into_dicts(world, jobs, order):
    feed = world.folder / "items.json"
    collect_with(world, *plugged_in("ITEM_PIPELINES", "ToDict", order), "-O", feed)
    assert [each["arrangement"] for each in json.loads(feed.read_text())] == ["hybrid"] * 3
    assert world.postings()["2"]["title"] == "[추천] 개발자 2"


@pytest.mark.parametrize(
    ("setting", "name"), [("ITEM_PIPELINES", "Choosy"), ("SPIDER_MIDDLEWARES", "Sieve")]
)
def test_a_dropped_item_is_not_stored_and_its_posting_is_not_missed(world, jobs, setting, name):
    world.collect()
    for day in (1, 2):
        world.wait(days=1)
        for job in jobs:
            job.title = f"서버 개발자 {job.id}-{day}"
        assert collect_with(world, *plugged_in(setting, name))["item_scraped_count"] == 2
    postings = world.postings("open")
    assert (postings["2"]["title"], postings["3"]["title"]) == ("개발자 2", "서버 개발자 3-2")


@pytest.mark.parametrize("order", [1, 950])
def test_a_pipeline_that_raises_late_fails_the_attempt(world, jobs, order):
    collect_with(world, *plugged_in("ITEM_PIPELINES", "Faulty", order), status=1)
    run = world.last_run()
    assert (run["coverage"], run["error"]) == ("failed", "a pipeline failed: the last one")
    assert (world.postings(), sql("SELECT count(*) FROM staged_postings")) == ({}, 0)


def test_a_slow_pipeline_is_waited_for_and_holds_the_rest_back(world, jobs):
    jobs += listed(20)[3:]
    stats = collect_with(
        world, *plugged_in("ITEM_PIPELINES", "Slow", 1), "-s", "CONCURRENT_ITEMS=4"
    )
    assert (len(world.postings()), stats["slow/most_at_once"]) == (20, 4)


def test_a_crawl_that_closes_with_items_in_a_pipeline_ends_and_stores_nothing(world, jobs):
    jobs += listed(20)[3:]
    limits = ("-s", "CLOSESPIDER_ITEMCOUNT=1", "-s", "CONCURRENT_ITEMS=4")
    collect_with(world, *plugged_in("ITEM_PIPELINES", "Slow", 1), *limits, status=1)
    assert world.last_run()["error"] == "the crawl was stopped (closespider_itemcount)"
    assert world.postings() == {}


def test_a_shutdown_during_the_last_item_stores_nothing(world, jobs):
    collect_with(world, *plugged_in("ITEM_PIPELINES", "Interrupted"), status=1)
    assert (world.last_run()["error"], world.postings()) == ("the crawl was stopped (shutdown)", {})


def test_a_spider_middleware_sees_every_item(world, jobs):
    collect_with(world, *plugged_in("SPIDER_MIDDLEWARES", "Relabeller"))
    assert [each["title"][:4] for each in world.postings().values()] == ["[추천]"] * 3


def test_a_listener_hears_of_every_item_with_its_facts(world, jobs):
    assert collect_with(world, *plugged_in("EXTENSIONS", "Listener", 1))["listener/hybrid"] == 3


def test_one_bad_row_costs_no_other(world, jobs):
    jobs[1].title = "\x00"
    stats = collect_with(world)
    assert stats["item_scraped_count"] == stats["fields/read/body"] == len(world.events()) == 2


def add_tenants(world, *counts):
    for cluster, count in enumerate(counts, 1):
        site = workday.site(listed(count))
        site.host = f"hanbit.wd{cluster}.myworkdayjobs.com"
        world.serve(site)
        world.add(f"https://{site.host}/Careers")


def test_a_limit_ends_the_attempts_that_run_side_by_side(world):
    add_tenants(world, 9, 9, 9)
    world.crawl("workday", "-s", "CLOSESPIDER_PAGECOUNT=6", "-s", "CONCURRENT_REQUESTS=1", status=1)
    assert len(world.server.hits) <= 6 + 3
    assert {run["coverage"] for run in world.json("runs") if run["attempt_log"]} == {"failed"}


def test_a_pipelines_error_costs_only_its_own_source_among_those_read_side_by_side(world):
    add_tenants(world, 3, 2, 1)
    world.crawl("workday", *plugged_in("ITEM_PIPELINES", "Faulty"), status=1)
    assert world.integrate()
    assert Counter(each["source_id"] for each in world.json("postings")) == {2: 2, 3: 1}


def test_a_cancellation_in_a_pipeline_fails_the_attempt_by_its_name(world, jobs):
    world.crawl("greenhouse", *plugged_in("ITEM_PIPELINES", "FaultyWithoutWords"), status=1)
    assert world.integrate()
    assert (world.last_run()["error"], world.postings()) == (
        "a pipeline failed: CancelledError",
        {},
    )


def test_a_fact_that_a_pipeline_sets_reaches_the_feed_alone(world, jobs):
    feed = world.folder / "items.json"
    collect_with(world, *plugged_in("ITEM_PIPELINES", "SetsAFact"), "-O", feed)
    assert {each["arrangement"] for each in json.loads(feed.read_text())} == {"Java from home"}
    assert world.posting(1)["arrangement"] == "hybrid"
