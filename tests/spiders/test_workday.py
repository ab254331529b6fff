import json
from dataclasses import replace
from datetime import date

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from tests.shared import needs_shared
from tests.sites.workday import CAP, SOURCE, WorkdaySite
from tests.spiders.json_sites import answer, saved, scrape

BLOCK = Reply("Forbidden", 403)


def jobs(count):
    return [Job(n, f"Engineer {n}") for n in range(1, count + 1)]


def watch(world, site):
    world.serve(site)
    world.add(SOURCE["slug"])
    world.collect()
    return site


def refuse_details(world):
    """A block ends a run's details, which keeps a large board quick."""
    world.serve(lambda hit: BLOCK if "/job/" in hit.path else None)


@needs_shared
@pytest.mark.parametrize(
    "name",
    [
        "analogdevices_list_first_page",
        "analogdevices_list_later_page",
        "nvidia_list_capped_facets",
        "trendmicro_list",
    ],
)
def test_a_saved_list_reads_into_its_expected_postings(plain_world, name):
    answer(plain_world, "/jobs", saved("workday", name))
    items = scrape(plain_world, "workday", **SOURCE)
    by_name = {item["url"].rpartition("/")[2]: item for item in items.values()}

    expected = saved("workday", f"{name}.json.expected")
    assert len(items) == expected["distinct_postings"]
    for wanted in expected["first"] + expected["odd"]:
        item = by_name[wanted["id"]]
        assert item["title"] == wanted["title"]
        assert item["source_job_id"].removesuffix("-1") == wanted["requisition"]


@needs_shared
def test_the_saved_detail_gives_the_body(plain_world):
    detail = saved("workday", "trendmicro_detail")
    job = detail["jobPostingInfo"]
    answer(plain_world, "/jobs", saved("workday", "trendmicro_list"))
    answer(plain_world, f"/cxs/trendmicro/External/job/Taipei/{job['jobPostingId']}", detail)
    item = scrape(plain_world, "workday", slug=job["externalUrl"])["R0006260-1"]

    assert (item["url"], item["body"]) == (job["externalUrl"], job["jobDescription"])
    assert (item["location"], item["employment_types"]) == ("Taipei", ["full_time"])
    assert item["deadline_state"] == "not_provided"


def test_a_slug_without_its_host_says_what_to_give(world):
    refusal = world.cli("source", "add", "workday", "--slug=hanbit/Careers", status=2)
    assert "https://TENANT.wd3.myworkdayjobs.com/SITE" in refusal.err
    world.add("workday", "--slug=hanbit.wd3.myworkdayjobs.com/Careers")
    assert world.add(SOURCE["slug"]) == 1


def test_a_board_on_the_shared_host_is_read_from_there(plain_world):
    plain_world.serve(WorkdaySite(jobs(1))).host = "wd5.myworkdaysite.com"
    page = "https://wd5.myworkdaysite.com/recruiting/hanbit/Careers"
    [item] = plain_world.scrape("workday", slug=page)
    assert item["url"] == f"{page}/job/Seoul/Engineer-1_R1"
    assert item["body"]


@pytest.mark.parametrize("needs_cookie", [False, True])
def test_a_tenant_with_an_underscore_or_a_wish_for_its_cookie(plain_world, needs_cookie):
    site = WorkdaySite(jobs(1))
    site.host = "han-bit.wd3.myworkdayjobs.com"

    def tenant(hit):
        if hit.path == "/Careers":
            return Reply("", 302, headers={"Location": "/en-US/Careers", "Set-Cookie": "s=1"})
        if not hit.path.startswith("/wday/"):
            return None
        if "/han_bit/" not in hit.path or (needs_cookie and hit.headers.get("cookie") != "s=1"):
            return Reply.json({"errorCode": "HTTP_422"}, 422)
        return site(replace(hit, target=hit.path.replace("han_bit", "hanbit")))

    plain_world.serve(tenant)
    [item] = plain_world.scrape("workday", slug=f"https://{site.host}/Careers")
    assert item["url"] == f"https://{site.host}/Careers/job/Seoul/Engineer-1_R1"
    assert item["body"]
    assert ("/Careers" in [hit.path for hit in plain_world.server.hits]) == needs_cookie


def test_a_zero_total_on_later_pages_ends_nothing(world):
    site = WorkdaySite(jobs(45))
    world.serve(site)
    refuse_details(world)
    world.add(SOURCE["slug"])
    world.collect()
    assert [json.loads(hit.body)["offset"] for hit in world.hits if hit.body] == [0, 20, 40]
    run = world.last_run()
    assert (run["coverage"], run["seen"], run["stats"]["details/stopped"]) == ("complete", 45, 1)


def test_postings_pushed_past_the_cap_stay_open(world):
    site = watch(world, WorkdaySite([Job(9999, "Oldest")]))
    site.jobs[:0] = jobs(CAP)
    refuse_details(world)
    for _ in range(2):
        world.next_day()
        assert (world.last_run()["coverage"], world.last_run()["seen"]) == ("truncated", CAP)
    assert world.postings()["R9999"]["status"] == "open"


def test_edits_that_move_the_path_or_the_count_of_places_are_changes(world):
    job = Job(1, "Engineer", location="Seoul; Busan")
    watch(world, WorkdaySite([job]))
    job.title, job.location = "Senior Engineer", "Seoul; Daegu; Busan"
    assert world.next_day() == [("changed", "R1")]
    stored = world.posting("R1")
    assert stored["url"].endswith("/Senior-Engineer_R1")
    assert stored["location"] == "Seoul; Busan; Daegu"


def test_a_deadline_extended_in_the_detail_alone_keeps_the_posting_open(world):
    extended, expiring = (Job(n, f"Engineer {n}", deadline=date(2026, 3, 2)) for n in (1, 2))
    watch(world, WorkdaySite([extended, expiring]))
    extended.deadline = date(2026, 3, 20)
    assert world.next_day() == [("changed", "R1"), ("closed", "R2")]
    stored = world.posting("R1")
    assert (stored["status"], stored["deadline_at"]) == ("open", "2026-03-20T23:59:59+09:00")


def test_a_withdrawn_detail_is_no_block_and_an_empty_row_no_posting(world):
    site = WorkdaySite(jobs(3))
    rows = [site.row(job) for job in site.jobs] + [{"bulletFields": ["R4"]}]
    world.serve(site)
    answer(world, "/jobs", {"total": 4, "jobPostings": rows})
    answer(world, "_R1", {"errorCode": "S22", "httpStatus": 403}, 403)
    answer(world, "_R2", Reply("<h1>Workday is down for maintenance</h1>"))
    world.add(SOURCE["slug"])
    world.collect()

    assert world.last_run()["coverage"] == "complete"
    stored = [world.posting(f"R{n}") for n in (1, 2, 3)]
    assert [each["closed_reason"] for each in stored] == ["source_closed", None, None]
    assert [bool(each["body"]) for each in stored] == [False, False, True]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (
            Reply("", 303, headers={"Location": "https://community.workday.com/maintenance-page"}),
            "failed: the site redirects to its maintenance page",
        ),
        (Reply.json({"total": 1, "jobPostings": [{"name": "Engineer"}]}), "new layout"),
    ],
)
def test_maintenance_and_renamed_fields_are_no_empty_board(plain_world, reply, cause):
    answer(plain_world, "/jobs", reply)
    assert cause in plain_world.crawl("workday", "-a", f"slug={SOURCE['slug']}", status=1).err
    assert {hit.host for hit in plain_world.server.hits} == {WorkdaySite.host}
