import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from tests.shared import needs_shared
from tests.sites.wanted import SOURCE, WantedSite
from tests.spiders.json_sites import answer, check_expected, saved, scrape, vary
from tests.world import told


@needs_shared
@pytest.mark.parametrize("name", ["list_v4_2026-07_last-page", "list_v4_2026-08"])
def test_a_saved_list_reads_into_its_expected_postings(plain_world, name):
    answer(plain_world, "/api/v4/jobs", saved("wanted", name))
    check_expected(scrape(plain_world, "wanted", **SOURCE), "wanted", name)


@needs_shared
def test_the_saved_details_of_both_endpoints_give_their_bodies(plain_world):
    older, newer = saved("wanted", "detail_v4_380901"), saved("wanted", "detail_chaos-v4_335808")
    answer(plain_world, "/api/v4/jobs", saved("wanted", "list_v4_2026-08"))
    answer(plain_world, "/api/v4/jobs/380901", older)
    answer(plain_world, "/380853/details", newer)
    items = scrape(plain_world, "wanted", **SOURCE)

    for item, job in ((items["380901"], older["job"]), (items["380853"], newer["data"]["job"])):
        for key in job["detail"].keys() - {"id", "position"}:
            assert job["detail"][key] in item["body"]
        assert "React" in item["tags"]
    first = items["380901"]
    assert first["deadline_at"] == "2026-09-30T23:59:59+09:00"
    assert (first["location"], first["career_min"], first["career_max"]) == (
        "서울 강남구",
        10,
        None,
    )
    assert items["380853"]["employment_types"] == ["full_time"]


def test_odd_rows_on_pages_smaller_than_asked_for_are_all_read(plain_world):
    site = WantedSite([Job(n, f"개발자 {n}", tags=["Go"]) for n in range(1, 6)])
    site.largest_page = 2
    vary(site, "row", {1: {"category_tags": [872]}, 3: {"due_time": "2026-10-31T00:00:00"}})
    vary(site, "detail", {2: {"skill_tags": [1469, 1564]}, 4: {"status": "close"}})
    plain_world.serve(site)
    items = scrape(plain_world, "wanted", **SOURCE)

    assert sorted(items) == list("12345")
    assert items["1"]["tags"] == items["5"]["tags"] == ["Go", "서버 개발자"]
    assert (items["2"]["tags"], bool(items["2"]["body"])) == (None, True)
    assert items["3"]["deadline_at"] == "2026-10-31T23:59:59+09:00"
    assert [job_id for job_id, item in items.items() if item["marked_closed"]] == ["4"]


def test_tags_that_turn_into_integers_change_nothing(world):
    job = Job(1, "개발자", tags=["Go"])
    site = world.serve(WantedSite([job]))
    world.add("wanted", "--category=872")
    world.collect()
    tags = world.posting(1)["tags"]

    vary(site, "row", {1: {"category_tags": [872]}})
    vary(site, "detail", {1: {"skill_tags": [1469]}})
    job.title = "서버 개발자"
    world.wait(days=1)
    assert [(event["type"], event["fields"]) for event in world.collect()] == [
        ("changed", ["title"])
    ]
    assert world.posting(1)["tags"] == tags


def test_the_site_gets_the_keyword_and_a_bad_detail_costs_only_the_body(world):
    world.serve(WantedSite([Job(n, "R&D 개발자") for n in (1, 2, 3)] + [Job(4, "디자이너")]))
    answer(world, "/1/details", {"error_code": 500, "data": None})
    answer(world, "/2/details", {"data": {"job": {"detail": {"sections": []}}}})
    answer(world, "/3/details", Reply("<h1>Request blocked</h1>"))
    added = world.cli("source", "add", "wanted", "--category=서버 개발자", "--keyword=R&D")
    assert "terms forbid" in added.out

    assert told(world.collect()) == [("discovered", job_id) for job_id in "123"]
    assert world.hits[0].query["tag_type_ids"] == "872"
    assert [world.posting(n)["body"] for n in (1, 2, 3)] == [None] * 3
    assert world.last_run()["stats"]["details/failed"] == 3
