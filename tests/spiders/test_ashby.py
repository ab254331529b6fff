import pytest

from jobcrawl.demo.sites import Job
from tests.shared import needs_shared
from tests.sites.ashby import SOURCE, AshbySite, job_id
from tests.spiders.json_sites import answer, check_expected, pay_of, saved, scrape, vary


@needs_shared
@pytest.mark.parametrize(
    "name", ["browserbase_list_compensation", "ramp_list", "weaviate_list_nulls"]
)
def test_a_saved_list_reads_into_its_expected_postings(plain_world, name):
    board, slug = saved("ashby", name), name.partition("_")[0]
    answer(plain_world, f"/{slug}", board)
    items = scrape(plain_world, "ashby", slug=slug)

    check_expected(items, "ashby", name)
    for row in board["jobs"]:
        assert items[row["id"]]["url"] == row["jobUrl"]
        assert items[row["id"]]["body"][:200] == row["descriptionHtml"][:200]


def test_unlisted_jobs_are_left_out_and_the_salary_is_picked(plain_world):
    salary = {"interval": "1 YEAR", "currencyCode": "USD", "minValue": 90_000, "maxValue": None}
    components = [
        {"compensationType": "Bonus", "minValue": 5},
        {"compensationType": "Salary", **salary},
    ]
    jobs = [Job(1, "Engineer"), Job(2, "Secret")]
    changes = {
        1: {"id": None, "compensation": {"summaryComponents": components}},
        2: {"isListed": False},
    }
    plain_world.serve(vary(AshbySite(jobs), "row", changes))
    [item] = plain_world.scrape("ashby", **SOURCE)

    assert plain_world.hits[0].query == {"includeCompensation": "true"}
    assert item["source_job_id"] == job_id(jobs[0])
    assert pay_of(item) == (90_000, None, "USD", "year")
    assert (item["arrangement"], item["employment_types"]) == ("hybrid", ["full_time"])
