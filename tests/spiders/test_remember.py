import json
from datetime import timedelta

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from jobcrawl.spiders.remember import RememberSpider
from tests.shared import needs_shared
from tests.sites.remember import RECRUITER, SOURCE, RememberSite
from tests.spiders.json_sites import answer, check_expected, pay_of, saved, scrape, vary


def jobs(count):
    return [Job(n, f"개발자 {n}") for n in range(1, count + 1)]


def asked(world):
    return [json.loads(hit.body) for hit in world.hits]


def next_day(world, days=1):
    return world.next_day(days), world.last_run()["coverage"]


@pytest.fixture
def site(world):
    """Three postings, collected once."""
    site = world.serve(RememberSite(jobs(3)))
    world.add("remember", "--category=310")
    world.collect()
    return site


@needs_shared
@pytest.mark.parametrize(
    ("name", "category"), [("list_2026-09_frontend", "311"), ("list_2026-10_ai-data", "339")]
)
def test_a_saved_list_reads_into_its_expected_postings(plain_world, name, category):
    answer(plain_world, "/search", saved("remember", name))
    items = scrape(plain_world, "remember", category=category)
    check_expected(items, "remember", name)
    if category == "311":  # The row says all that the saved detail does.
        detail, item = saved("remember", "detail_341688")["data"], items["341688"]
        for key in ("introduction", "job_description", "qualifications", "additional_information"):
            assert detail[key].strip() in item["body"]
        assert (item["career_min"], item["career_max"]) == (5, 8)


def test_pages_share_a_seed_and_rows_give_their_fields(plain_world):
    changes = {
        1: {"min_salary": 5000, "max_salary": 7000, "min_experience": None, "max_experience": None},
        2: {"ends_at": "2026-04-01T23:59:59.000+09:00", "explicit_due": False},
        3: {"addresses": [{"address_level1": "경기도", "address_level2": "전체"}]},
    }
    plain_world.serve(vary(RememberSite(jobs(51)), "row", changes))
    items = scrape(plain_world, "remember", **SOURCE)

    first, second = asked(plain_world)
    assert second == first | {"page": 2}
    assert (first["per"], type(first["seed"]), len(items)) == (50, int, 51)
    assert pay_of(items["1"]) == (50_000_000, 70_000_000, "KRW", "year")
    assert pay_of(items["2"]) == (None,) * 4
    assert (items["1"]["career_min"], items["1"]["career_max"]) == (0, None)
    assert items["2"]["deadline_state"] == "open_ended"
    assert (items["3"]["location"], items["3"]["tags"]) == ("경기도", ["백엔드"])
    assert RECRUITER not in str(items)


def test_the_policy_caps_per_in_the_body_and_keeps_a_slow_pace():
    policy, url = RememberSpider.capabilities.policy, "https://career-api.rememberapp.co.kr/"
    assert policy.exceeded_cap(url, b'{"page": 1, "per": 50}') is None
    assert "per=51" in policy.exceeded_cap(url, b'{"page": 1, "per": 51}')
    assert policy.min_delay >= 2.5


@pytest.mark.parametrize("ignored", ["job_category_ids", "keywords"])
def test_an_ignored_filter_fails_the_run(world, ignored):
    world.serve(RememberSite(jobs(3))).understands.remove(ignored)
    world.add("remember", "--category=백엔드", "--keyword=2")
    assert world.collect() == []
    assert world.last_run()["coverage"] == "failed"
    assert f"does not confirm the filter {ignored}" in world.last_run()["error"]


def test_a_misspelt_category_is_refused(world):
    refusal = world.cli("source", "add", "remember", "--category=백앤드", status=2)
    assert "310 (백엔드)" in refusal.err


def test_a_keyword_is_filtered_by_the_site(plain_world):
    plain_world.serve(RememberSite([Job(1, "개발자", body="Kotlin"), Job(2, "개발자")]))
    assert list(scrape(plain_world, "remember", **SOURCE, keyword="Kotlin")) == ["1"]


def test_a_page_refused_as_too_deep_truncates(world):
    refusal = Reply.json({"message": "최대 조회 가능 갯수를 초과"}, 400)
    world.serve(RememberSite(jobs(51)))
    world.serve(lambda hit: refusal if b'"page": 2' in hit.body else None)
    world.add("remember", "--category=310")
    world.collect()
    assert (world.last_run()["coverage"], world.last_run()["seen"]) == ("truncated", 50)


def test_days_are_incremental_between_full_sweeps(world, site):
    assert world.last_run()["coverage"] == "complete"
    assert "min_updated_at" not in asked(world)[0]["search"]
    began = world.now

    del site.jobs[2]
    site.jobs[0].title = "서버 개발자"
    site.edited_at[1] = began + timedelta(hours=5)
    assert next_day(world) == ([("changed", "1")], "incremental")
    assert asked(world)[-1]["search"]["min_updated_at"] == (began - timedelta(hours=1)).isoformat()
    assert next_day(world, days=5) == ([], "incremental")

    # The weekly sweep is the first to miss 3, and brings on a sweep the day after.
    assert next_day(world) == ([], "complete")
    assert next_day(world) == ([("closed", "3")], "complete")
    assert next_day(world) == ([], "incremental")

    world.cli("source", "disable", 1)
    world.wait(days=1)
    world.cli("source", "enable", 1)
    assert next_day(world, days=0) == ([], "complete")
    assert sorted(world.postings("open")) == ["1", "2"]


def test_a_time_that_the_site_does_not_confirm_gives_a_full_listing(world, site):
    site.understands.remove("min_updated_at")
    assert next_day(world) == ([], "complete")
    assert ["min_updated_at" in each["search"] for each in asked(world)] == [False, True, False]

    refusal = Reply.json({"message": "invalid"}, 400)
    world.serve(lambda hit: refusal if b"min_updated_at" in hit.body else None)
    assert next_day(world) == ([], "complete")
    assert world.last_run()["seen"] == 3
