"""Items go through the pipelines in batches, and nothing that Scrapy offers is lost by it."""

import json

import pytest

from jobcrawl import settings
from jobcrawl.demo.sites import GreenhouseSite, Job

COUNT = 260
LINKS = ("copies", "representative_id", "link_reason")
BODY = "자격요건\nJava 경력 3년 이상\n연봉 5,000만원\n주 2회 재택\n마감: 2026.04.30"


@pytest.fixture
def jobs(world):
    listed = [
        Job(n, f"개발자 {n}", body=f"{BODY}\n{n}", tags=['"Go\\']) for n in range(1, COUNT + 1)
    ]
    world.serve(GreenhouseSite({"hanbit": listed, "nuri": listed}))
    world.add("greenhouse", "--slug", "hanbit")
    return listed


def collect_with(world, *arguments):
    assert "Traceback" not in world.crawl("greenhouse", *arguments, status=0).err
    assert world.integrate()
    return world.last_run()["stats"]


def plugged_in(setting, name, order):
    components = getattr(settings, setting, {}) | {f"tests.crawl.plugged_in.{name}": order}
    return "-s", f"{setting}={json.dumps(components)}"


def test_batches_store_and_count_what_single_items_would(world, jobs):
    def stored(source_id):
        first = next(each for each in world.json("postings") if each["source_id"] == source_id)
        return world.json("posting", "show", first["id"])

    together = collect_with(world)
    world.add("greenhouse", "--slug", "nuri")
    singly = collect_with(world, "-O", world.folder / "items.jsonl")
    items = [json.loads(line) for line in (world.folder / "items.jsonl").read_text().splitlines()]
    assert together["item_scraped_count"] == singly["item_scraped_count"] == len(items) == COUNT
    assert items[0]["arrangement"] == "hybrid"
    counted = [name for name in singly if name.startswith(("fields/", "deadlines/"))]
    assert counted
    assert [together[name] for name in counted] == [singly[name] for name in counted]
    one, other = stored(1), stored(2)
    assert one["tags"] == ['"Go\\']
    differing = {name for name in one if one[name] != other[name]}
    assert differing <= {"id", "source_id", "url", "history", *LINKS}


@pytest.mark.parametrize("order", [1, 250, 800])
def test_a_plug_ins_pipeline_may_turn_items_into_dicts(world, jobs, order):
    stats = collect_with(world, *plugged_in("ITEM_PIPELINES", "ToDict", order))
    assert stats["item_scraped_count"] == COUNT
    assert world.postings()["7"]["title"] == "[추천] 개발자 7"


def test_a_plug_ins_pipeline_may_drop_an_item(world, jobs):
    stats = collect_with(world, *plugged_in("ITEM_PIPELINES", "Choosy", 500))
    assert (stats["item_scraped_count"], stats["item_dropped_count"]) == (COUNT - 1, 1)


def test_a_spider_middleware_sees_every_item(world, jobs):
    collect_with(world, *plugged_in("SPIDER_MIDDLEWARES", "Relabeller", 500))
    assert {each["title"][:4] for each in world.postings().values()} == {"[추천]"}


def test_a_listener_hears_of_every_item(world, jobs):
    assert collect_with(world, *plugged_in("EXTENSIONS", "Listener", 1))["listener/heard"] == COUNT


def test_one_bad_item_costs_its_batch_nothing(world, jobs):
    jobs[1].title = "\x00"
    stats = collect_with(world)
    assert stats["item_scraped_count"] == stats["fields/read/body"] == COUNT - 1
    assert len(world.events()) == COUNT - 1
