import json
import re
import shlex

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from tests.shared import SHARED, needs_shared
from tests.sites import greeting
from tests.world import told

CAPTURES = SHARED / "platforms/greeting/captures"
JOBS = [Job(7, "백엔드 개발자")]
OWN = "careers.hanbit.example"


@needs_shared
@pytest.mark.parametrize("name", ["list_cashwalk12_2026-06.html", "list_estfamily_2026-06.html"])
def test_captures(plain_world, name):
    detail = (CAPTURES / "detail_echomarketing_209705_2026-04.html").read_bytes()
    plain_world.serve(lambda hit: Reply(detail) if hit.path.startswith("/ko/o/") else None)
    plain_world.serve(
        lambda hit: Reply((CAPTURES / name).read_bytes()) if hit.path == "/" else None
    )
    expected = json.loads((CAPTURES / f"{name}.expected.json").read_text())

    items = {item["source_job_id"]: item for item in plain_world.scrape("greeting", slug="any")}

    assert len(items) == expected["distinct_postings"]
    for posting in expected["first"] + expected["odd"]:
        item = items[str(posting["id"])]
        assert (item["title"], item["deadline_at"]) == (posting["title"], posting["deadline"])
        assert item["body"].startswith("<h2>")
        assert not item["marked_closed"]
    assert items[str(expected["first"][0]["id"])]["places"]


@pytest.mark.parametrize("robots_too", [False, True])
def test_a_redirect_to_the_own_domain_names_the_command_that_admits_it(world, robots_too):
    def moved(hit):
        if hit.host != OWN and (robots_too or hit.path != "/robots.txt"):
            return Reply(status=301, headers={"Location": f"https://{OWN}{hit.path}"})
        return None

    world.serve(greeting.site(JOBS, host=OWN))
    world.serve(moved)
    world.add("hanbit.career.greetinghr.com")
    assert world.collect() == []
    assert OWN not in {hit.host for hit in world.hits}
    [command] = re.findall("`(.+)`", world.source()["last_error"])
    assert command == f"jobcrawl source edit 1 --allow-host {OWN}"

    world.cli(*shlex.split(command)[1:])
    assert told(world.collect()) == [("discovered", "7")]
    assert world.postings()["7"]["url"] == f"https://{OWN}/ko/o/7"


def test_an_empty_list_is_believed_only_when_the_api_agrees(world):
    world.serve(greeting.site(JOBS, in_page=False))
    world.add("greeting", "--slug", "hanbit")
    assert told(world.collect()) == [("discovered", "7")]

    world.serve(lambda hit: Reply(status=404) if hit.host == "api.greetinghr.com" else None)
    world.next_day()
    assert world.last_run()["coverage"] == "truncated"


@pytest.mark.parametrize(("keys", "outcome"), [(1, "complete, 1 seen"), (0, "truncated, 0 seen")])
def test_an_empty_list_is_checked_wherever_the_page_has_its_workspace(plain_world, keys, outcome):
    boot = {"queryKey": ["publicCareer", "getCareerBootInfo", {"workspaceId": 77}]}
    queries = [boot] * keys + [{"queryKey": ["openings"], "state": {"data": []}}]
    home = greeting.next_page({"pageProps": {"dehydratedState": {"queries": queries}}})
    plain_world.serve(greeting.site(JOBS))
    plain_world.serve(lambda hit: home if hit.path == "/" else None)
    assert outcome in plain_world.crawl("greeting", "-a", "slug=hanbit").err
