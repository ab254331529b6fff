import pytest

from jobcrawl.demo.sites import Job
from tests.shared import needs_shared
from tests.sites.lever import LeverSite
from tests.spiders.json_sites import answer, check_expected, pay_of, saved, scrape, vary


@needs_shared
@pytest.mark.parametrize("name", ["leverdemo_list_salary", "palantir_list"])
def test_a_saved_list_reads_into_its_expected_postings(plain_world, name):
    rows, slug = saved("lever", name), name.partition("_")[0]
    answer(plain_world, f"/{slug}", rows)
    items = scrape(plain_world, "lever", slug=slug)

    check_expected(items, "lever", name)
    for row in rows:
        item = items[row["id"]]
        assert item["url"] == row["hostedUrl"]
        assert item["pay_min"] == row.get("salaryRange", {}).get("min")
        parts = [row["description"], *(each["content"] for each in row["lists"]), row["additional"]]
        assert all(part.strip() in item["body"] for part in parts)


def test_an_eu_board_is_read_from_its_own_host(plain_world):
    changes = {
        "salaryRange": {"min": 30, "max": 45, "currency": "EUR", "interval": "per-hour-wage"},
        "categories": {"location": "Paris", "allLocations": ["Berlin", "Paris"], "team": "Data"},
        "lists": [{"text": "R&D <b>", "content": "<li>SQL</li>"}],
    }
    site = plain_world.serve(vary(LeverSite([Job(1, "Analyst")]), "row", {1: changes}))
    site.host = "api.eu.lever.co"
    [item] = plain_world.scrape("lever", slug="https://jobs.eu.lever.co/hanbit")

    assert item["url"].startswith("https://jobs.eu.lever.co/hanbit/")
    assert pay_of(item) == (30, 45, "EUR", "hour")
    assert (item["location"], item["tags"]) == ("Paris; Berlin", ["Data"])
    assert item["arrangement"] == "on_site"
    assert "<h3>R&amp;D &lt;b&gt;</h3><ul><li>SQL</li></ul>" in item["body"]
