import pytest

from jobcrawl.demo.sites import Job
from tests.shared import needs_shared
from tests.sites.rallit import SOURCE, RallitSite
from tests.spiders.json_sites import answer, check_expected, saved, scrape, vary


@needs_shared
@pytest.mark.parametrize("name", ["list_2026-05_entry-level", "list_2026-08_developer"])
def test_a_saved_list_and_detail_read_into_their_postings(plain_world, name):
    listing, detail = saved("rallit", name), saved("rallit", "detail_4210")
    first = str(listing["data"]["items"][0]["id"])
    answer(plain_world, "/position", listing)
    answer(plain_world, f"/position/{first}", detail)
    items = scrape(plain_world, "rallit", **SOURCE)

    check_expected(items, "rallit", name)
    for key in ("description", "responsibilities", "basicQualifications", "benefits"):
        assert detail["data"][key] in items[first]["body"]
    assert items[first]["location"] == "서울 강남구 테헤란로44길 8"
    assert "데이터 엔지니어" in items[first]["tags"]


def test_a_keyword_is_matched_in_titles_and_skills_across_the_whole_board(plain_world):
    jobs = [Job(n, "디자이너") for n in range(1, 51)]
    jobs += [Job(51, "Kotlin 개발자"), Job(52, "서버 개발자", tags=["kotlin"])]
    changes = {51: {"jobLevels": ["BEGINNER"]}, 52: {"status": {"code": "DONE"}}}
    plain_world.serve(vary(RallitSite(jobs), "row", changes))
    items = scrape(plain_world, "rallit", category="all", keyword="Kotlin")

    assert sorted(items) == ["51", "52"]
    assert "jobGroup" not in plain_world.hits[0].query
    assert (items["51"]["career_max"], items["51"]["marked_closed"]) == (0, False)
    assert (items["52"]["career_min"], items["52"]["marked_closed"]) == (1, True)


def test_an_error_with_an_empty_list_is_no_empty_board(plain_world):
    data = {"items": [], "totalCount": 0}
    answer(plain_world, "/position", {"statusCode": "BAD_PARAMETER", "data": data})
    assert "BAD_PARAMETER" in plain_world.crawl("rallit", "-a", "category=ALL", status=1).err
