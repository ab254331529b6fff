"""A fault costs its own row, detail or source, and is never taken for success."""

import json

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite
from tests.sites import greeting
from tests.world import told


def careless(world, slip, feed):
    modules = "SPIDER_MODULES=tests.crawl.careless"
    return world.crawl("careless", "-a", f"slug={slip}", "-s", modules, "-O", feed)


@pytest.mark.parametrize(
    ("slip", "status", "bodies"),
    [
        ("none", 0, {"1": "본문", "2": "본문"}),
        ("row", 0, {"2": "본문"}),
        ("detail", 0, {"1": None, "2": "본문"}),
        ("list", 1, {}),
    ],
)
def test_a_hook_that_returns_nothing(plain_world, slip, status, bodies):
    feed = plain_world.folder / "items.json"
    outcome = careless(plain_world, slip, feed)
    assert "Traceback" not in outcome.err
    assert outcome.status == status
    assert {each["source_job_id"]: each["body"] for each in json.loads(feed.read_text())} == bodies
    assert (f"read_{slip} returned NoneType" in outcome.err) == (slip != "none")


@pytest.mark.parametrize("name", ["file/items.json", "%(nothing)s.json"])
def test_a_feed_that_cannot_be_written_is_no_success(plain_world, name):
    plain_world.serve(GreenhouseSite({"hanbit": [Job(1, "개발자")]}))
    (plain_world.folder / "file").touch()
    outcome = plain_world.crawl("greenhouse", "-a", "slug=hanbit", "-O", plain_world.folder / name)
    assert outcome.status == 1


def test_a_detail_that_robots_txt_forbids_costs_no_other(plain_world):
    plain_world.serve(JumpitSite({"1": [Job(1, "개발자"), Job(2, "디자이너")]}))
    rules = Reply("User-agent: *\nDisallow: /api/position/1")
    plain_world.serve(lambda hit: rules if hit.path == "/robots.txt" else None)
    items = plain_world.scrape("jumpit", category="1")
    assert [bool(item["body"]) for item in items] == [False, True]


def test_an_endless_crawl_delay_costs_no_other_host(world):
    world.setenv("JOBCRAWL_DELAY_SCALE", "0.001")
    world.setenv("JOBCRAWL_ATTEMPT_MINUTES", "0.2")
    rules = Reply("User-agent: *\nCrawl-delay: 40000")
    for slug in ("slow", "hanbit"):
        world.serve(greeting.site([Job(7, "개발자")], host=f"{slug}.career.greetinghr.com"))
        world.add("greeting", "--slug", slug)
    world.serve(lambda hit: rules if hit.host.startswith("slow.") else None)
    assert told(world.collect()) == [("discovered", "7")]
    assert "Crawl-delay" in world.source(1)["last_error"]
    assert {hit.host for hit in world.hits} == {"hanbit.career.greetinghr.com"}


def test_a_total_with_no_row_to_show_for_it_is_a_failure(plain_world):
    plain_world.serve(lambda hit: Reply.json({"jobs": [], "meta": {"total": 10}}))
    assert "none is listed" in plain_world.crawl("greenhouse", "-a", "slug=hanbit", status=1).err
