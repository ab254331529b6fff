import json
from datetime import date

import pytest

from jobcrawl import platforms
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite
from jobcrawl.store import database, locks

JOBS = [Job(number, f"개발자 {number}", deadline=date(2026, 4, 30)) for number in range(1, 6)]


def check(world, *arguments, status=0):
    return json.loads(world.cli("platform", "check", *arguments, "--json", status=status).out)


def test_one_page_and_one_detail_are_read_and_nothing_is_stored(world):
    code = platforms.get("jumpit").categories[0].code
    site = world.serve(JumpitSite({code: JOBS}))
    site.largest_page = 3
    site.row = lambda job: JumpitSite.row(site, job) | {"locations": 7} | odd.get(job.id, {})
    odd = {3: {"closedAt": "곧"}}

    report = check(world, "jumpit")

    assert [hit.path for hit in world.hits] == ["/api/positions", "/api/position/1"]
    assert [report[key] for key in ("ok", "requests", "postings", "details")] == [True, 3, 3, 1]
    fields = {each["field"]: (each["status"], each["postings"]) for each in report["fields"]}
    assert [fields[name] for name in ("title", "deadline", "body", "location", "pay")] == [
        *(("read", 3), ("read", 2), ("read", 1), ("not_read", 0), ("not_offered", 0))
    ]
    assert report["unparsed_deadlines"] == ["곧"]
    assert world.json("source", "list") == world.json("runs") == list(world.postings()) == []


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
    ],
)
def test_bad_input_is_refused(world, arguments, message):
    assert message in world.cli("platform", "check", *arguments, status=2).err
    assert world.server.hits == []
