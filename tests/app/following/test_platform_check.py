import json
import re
from dataclasses import replace
from datetime import date
from importlib import import_module

import pytest

from jobcrawl import platforms, testing
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite
from jobcrawl.store import database, locks
from tests.chromium import require_chromium
from tests.shared import needs_shared
from tests.sites import lever, work24
from tests.spiders.saved_replies import answering, saved
from tests.world import ROOT

JOBS = [
    Job(number, f"개발자 {number}", deadline=date(2026, 4, 30), tags=["Java"])
    for number in range(1, 6)
]


def check(world, *arguments, status=0):
    return json.loads(world.cli("platform", "check", *arguments, "--json", status=status).out)


def test_two_pages_and_one_detail_are_read_and_nothing_is_stored(world):
    code = platforms.get("jumpit").categories[0].code
    site = world.serve(JumpitSite({code: JOBS}))
    site.largest_page = 2
    site.row = lambda job: JumpitSite.row(site, job) | {"locations": 7} | odd.get(job.id, {})
    odd = {3: {"closedAt": "곧"}}

    report = check(world, "jumpit", status=1)

    assert [hit.path for hit in world.hits] == [*["/api/positions"] * 2, "/api/position/1"]
    assert [report[key] for key in ("requests", "pages", "postings", "details")] == [4, 2, 4, 1]
    assert (report["ok"], report["errors"]) == (False, ["no posting has its location"])
    fields = {each["field"]: (each["status"], each["postings"]) for each in report["fields"]}
    assert [fields[name] for name in ("title", "deadline", "body", "location", "pay")] == [
        *(("read", 4), ("read", 3), ("read", 1), ("not_read", 0), ("not_offered", 0))
    ]
    assert report["unparsed_deadlines"] == ["곧"]
    assert world.json("source", "list") == world.json("runs") == list(world.postings()) == []


def test_a_field_that_no_posting_has_fails_unless_it_is_optional(world):
    site = world.serve(lever.site(JOBS))
    sound = check(world, "lever", "--slug", "hanbit")
    assert [each["field"] for each in sound["fields"] if each["status"] == "not_read"] == ["pay"]

    whole = site.row
    site.row = lambda job: whole(job) | dict.fromkeys(("categories", "description", "lists"))
    said = world.cli("platform", "check", "lever", "--slug", "hanbit", status=1).out
    assert "error: no posting has its location, employment_type, tags, body" in said


def test_a_second_page_that_repeats_the_first_fails(world):
    site = JumpitSite({"1": JOBS})
    site.largest_page = 2
    world.serve(lambda hit: site(replace(hit, target=hit.target.replace("page=2", "page=1"))))
    report = check(world, "jumpit", "--category", "1", status=1)
    assert report["errors"] == ["page 2 repeats earlier rows"]


def test_all_platforms_are_in_one_table_and_the_unchecked_say_why(world, monkeypatch):
    names = ("ashby", "jsonld", "jumpit", "lever", "wanted", "woowahan", "work24")
    monkeypatch.setattr(platforms, "every", lambda: list(map(platforms.get, names)))
    world.serve(JumpitSite({platforms.get("jumpit").categories[0].code: JOBS}))
    site = world.serve(lever.site(JOBS))
    world.add("lever", "--slug", "hanbit")
    forbidding = Reply("User-agent: *\nDisallow: /")
    world.serve(lambda hit: forbidding if "woowahan" in hit.host else None)

    with database.reading() as db:
        assert locks.try_hold_for_session(db, "platform:ashby")
        found = {each["platform"]: each for each in check(world, "--all")}
        site.row = lambda job: {"id": job.id, "text": job.title}
        table = world.cli("platform", "check", "--all", status=1).out

    assert [name for name in names if found[name]["verdict"] == "ok"] == ["jumpit", "lever"]
    for name, why in {
        "ashby": "is being crawled",
        "jsonld": "Give --slug",
        "wanted": "its terms forbid",
        "woowahan": "robots.txt",
        "work24": "JOBCRAWL_WORK24_KEY",
    }.items():
        assert found[name]["verdict"] == "not_checked"
        assert re.search(rf"^{name} .* not checked .*{why}", table, re.M)
    assert re.search(r"^lever +hanbit +failed +1 +5 +0 +no posting has its location", table, re.M)
    assert "5 not checked, 1 ok, 1 failed." in table
    assert not [hit for hit in world.server.hits if "wanted" in hit.host]


def follow_invented(world, spider, jobs=JOBS):
    """Its site answers for its own hosts only, so that all can be served at once."""
    sites = import_module(f"tests.sites.{spider.name}")
    for name, value in getattr(sites, "ENVIRONMENT", {}).items():
        world.setenv(name, value)
    world.add(spider.name, *(f"--{k.replace('_', '-')}={v}" for k, v in sites.SOURCE.items()))
    assignment = spider.assignment_for(spider.source_named(**sites.SOURCE))
    hosts = assignment.permissions(spider.capabilities.policy).whitelist.hosts
    site = sites.site(jobs)
    world.serve(lambda hit: site(hit) if hit.host in hosts else None)
    return site


@pytest.mark.long
def test_all_pass_on_their_invented_sites_until_one_renames_its_fields(world, monkeypatch):
    require_chromium()
    sites = {}
    for number, spider in enumerate(platforms.every(), 100):
        # Two of them share a host, where their postings' addresses must differ.
        jobs = [replace(job, id=number * 100 + job.id) for job in JOBS]
        sites[spider.name] = follow_invented(world, spider, jobs)
    found = check(world, "--all", status=None)
    assert {each["platform"]: each["errors"] for each in found if each["verdict"] != "ok"} == {}
    assert len(found) == len(sites)

    monkeypatch.setattr(platforms, "every", lambda: list(map(platforms.get, ("ashby", "lever"))))
    whole, moved = sites["lever"].row, ("categories", "description", "lists")
    sites["lever"].row = lambda job: {"new_" * (k in moved) + k: v for k, v in whole(job).items()}
    found = check(world, "--all", status=1)
    assert {each["platform"]: each["errors"] for each in found if not each["ok"]} == {
        "lever": ["no posting has its location, employment_type, tags, body"]
    }


def test_a_detail_that_shows_its_posting_closed_says_nothing_of_the_fields(world):
    site = follow_invented(world, platforms.get("work24"))
    site.detail = lambda job: work24.NOTHING
    assert check(world, "--source", 1)["errors"] == []


def test_a_posting_that_has_no_detail_is_not_the_one_whose_detail_is_checked(world):
    site = follow_invented(world, platforms.get("work24"))
    site.extra = {1: {"infoSvc": "OTHER"}}
    assert check(world, "--source", 1)["errors"] == []
    assert [hit.query.get("wantedAuthNo") for hit in world.hits] == [None, "K14002"]


@needs_shared
def test_wanted_passes_with_its_older_detail_which_has_no_employment_type(world):
    follow_invented(world, platforms.get("wanted"))
    older = saved("wanted", "detail_v4_380901.json")
    world.serve(answering({"/chaos/": Reply(status=404), "/v4/jobs/": older}))
    assert check(world, "--source", 1)["errors"] == []


@needs_shared
def test_a_list_alone_need_not_hold_what_the_detail_gives(world):
    """Workday's row says only how many places there are."""
    follow_invented(world, platforms.get("workday"))
    world.serve(answering({"/jobs": saved("workday", "nvidia_list_capped_facets.json")}))
    errors = check(world, "--source", 1, status=1)["errors"]
    assert [each for each in errors if each.startswith("no posting")] == []


@pytest.mark.long
@pytest.mark.parametrize("spider", platforms.every(), ids=lambda spider: spider.name)
def test_every_platform_s_report_replays_as_it_was_checked(world, spider):
    sites = import_module(f"tests.sites.{spider.name}")
    if spider.capabilities.needs_browser:
        require_chromium()
    with pytest.MonkeyPatch.context() as patch:
        for name, value in getattr(sites, "ENVIRONMENT", {}).items():
            patch.setenv(name, value)
        world.serve(sites.site(JOBS))
        world.add(spider.name, *(f"--{k.replace('_', '-')}={v}" for k, v in sites.SOURCE.items()))
        live = check(world, "--source", 1, "--report", world.folder / "report.json", status=None)
    assert (live["verdict"], live["errors"]) == ("ok", [])

    replayed = testing.crawl(spider, world.folder / "report.json")
    assert (replayed.problems, len(replayed.postings)) == (live["errors"], live["postings"])


def test_a_failed_detail_fails_the_check_and_its_recording_shows_the_same(world):
    world.serve(JumpitSite({"1": JOBS}))
    world.serve(lambda hit: Reply("<p>점검 중</p>") if "/position/" in hit.path else None)
    command = ("platform", "check", "jumpit", "--category", "1")
    cassette = world.folder / "report.json"
    live = world.cli(*command, "--record", cassette, status=1).out
    assert "error: The detail of 1 could not be read: the site sent a maintenance page" in live
    assert ["body", "not", "read", "0"] in [line.split() for line in live.splitlines()]

    world.server.hits.clear()
    assert world.cli(*command, "--replay", cassette, status=1).out == live
    assert world.server.hits == []


def test_robots_txt_holds_until_a_permit_is_recorded(world):
    world.serve(GreenhouseSite({"daangn": JOBS, "hanbit": JOBS[:2]}))
    forbidding = Reply("User-agent: *\nDisallow: /")
    world.serve(lambda hit: forbidding if hit.path == "/robots.txt" else None)
    refused = check(world, "greenhouse", status=1)
    assert (
        "robots.txt of boards-api.greenhouse.io forbids /v1/boards/daangn" in refused["errors"][0]
    )
    assert world.hits == []

    world.cli("platform", "permit", "greenhouse", "--reason", "by letter")
    world.add("greenhouse", "--slug", "hanbit")
    cassette = world.folder / "permitted.json"
    permitted = check(world, "greenhouse", "--record", cassette)
    assert (permitted["source"], permitted["postings"]) == ("hanbit", 2)

    world.cli("platform", "revoke", "greenhouse")
    assert check(world, "boards.greenhouse.io/hanbit", "--replay", cassette) == permitted


def test_it_does_not_run_beside_a_crawl_of_the_platform(world):
    with database.reading() as db:
        assert locks.try_hold_for_session(db, "platform:greenhouse")
        assert "is being crawled" in world.cli("platform", "check", "greenhouse", status=1).err
    assert world.server.hits == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "unknown platform"),
        (["jsonld"], "Give --slug, or the URL"),
        (["jumpit", "--category", "9999"], "unknown category"),
        (["jumpit", "--replay", "absent.json"], "there is no cassette"),
        (["jumpit", "--record", "."], "not a cassette"),
        (["jumpit", "--record", "a", "--replay", "b"], "not both"),
        ([], "give one of"),
        (["jumpit", "--all"], "give one of"),
        (["--all", "--slug", "hanbit"], "go with a platform"),
        (["--all", "--record", "a"], "--all takes --report"),
        (["--all", "--report", "absent/report.json"], "cannot write a report"),
        (["--all", "--report", ROOT / "README.md"], "is not overwritten"),
        (["jumpit", "--replay", ROOT / "README.md"], "not a cassette or a report"),
        (["--source", "9"], "no source 9"),
    ],
)
def test_bad_input_is_refused(world, arguments, message):
    assert message in world.cli("platform", "check", *arguments, status=2).err
    assert world.server.hits == []
