from datetime import date
from urllib.parse import parse_qs

import pytest

from jobcrawl import platforms
from jobcrawl.api import Aggregator
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from jobcrawl.domain.crawl.whitelist import Whitelist
from tests.shared import needs_shared
from tests.sites.jobkorea import Site
from tests.spiders.saved_replies import answering, labelled, saved

JOBS = [Job(number, f"개발자 {number}") for number in range(1, 7)]


def test_a_row_and_its_detail(plain_world):
    jobs = [
        Job(1, "Java | Kotlin", tags=["서버"], deadline=date(2026, 4, 1)),
        Job(2, "QA", tags=["Java"]),
    ]
    plain_world.serve(Site([*jobs, Job(3, "JavaScript 개발자")]))
    dated, always = plain_world.scrape("jobkorea", category="1000229", keyword="java")
    assert (dated["location"], dated["career"]) == ("서울 강남구", "경력3년↑")
    assert (dated["employment_type"], dated["tags"]) == ("정규직 외", ["서버"])
    assert (dated["pay_min"], dated["pay_max"], dated["pay_period"]) == (3e6, 3.5e6, "month")
    assert dated["deadline_text"] == "2026-04-01T18:00:00+09:00"
    assert always["deadline_state"] == "open_ended"
    [listing] = [hit for hit in plain_world.hits if hit.method == "POST"]
    form = parse_qs(listing.body.decode())
    assert (form["condition[dutyCtgr]"], form["condition[duty]"]) == (["10031"], ["1000229"])
    assert listing.headers["cookie"] == "visit=1"


@pytest.mark.parametrize(
    ("pages", "total", "coverage", "asked"),
    [
        ([JOBS[:3], [], JOBS[3:]], 9, "truncated, 6 seen", 4),
        ([JOBS[:2], [], JOBS[2:]], 6, "complete, 6 seen", 3),
        ([JOBS[:3], JOBS[3:]], 12_000, "truncated, 6 seen", 3),
        ([JOBS], 200_000, "ignored the category", 1),
    ],
)
def test_empty_and_repeated_pages(plain_world, pages, total, coverage, asked):
    plain_world.serve(Site(JOBS, total)).pages = pages
    assert coverage in plain_world.crawl("jobkorea", "-a", "category=10031").err
    assert sum(hit.method == "POST" for hit in plain_world.hits) == asked


def test_the_whitelist_shuts_out_the_keyword_search():
    whitelist = Whitelist.of(platforms.get("jobkorea").capabilities.policy, Aggregator("10031"))
    assert whitelist.allows("https://www.jobkorea.co.kr/Recruit/GI_Read/1")
    for path in ("Search/?stext=a", "Search?Page_No=1&stext=a", "recruit/ai-jobs/search"):
        assert not whitelist.allows(f"https://www.jobkorea.co.kr/{path}")


def test_the_detail_can_close_a_posting(plain_world):
    plain_world.serve(Site(JOBS[:2]))
    plain_world.serve(answering({"GI_Read/1": Reply("<p>본 공고는 마감되었습니다.</p>")}))
    items = plain_world.scrape("jobkorea", category="10031")
    assert [item["marked_closed"] for item in items] == [True, False]


@needs_shared
def test_saved_list(plain_world):
    name = "joblist_rows_2026-10.html"
    plain_world.serve(answering({"_GI_List": saved("jobkorea", name)}))
    items = plain_world.scrape("jobkorea", category="10031")
    for label, item in labelled("jobkorea", name, items):
        assert item["deadline_at"][:10] == label["deadline_date"]
    assert [(item["career"], item["location"], item["employment_type"]) for item in items] == [
        ("경력3년↑", "서울 강남구", "정규직"),
        ("경력1년↑", "서울 금천구 외", "계약직"),
    ]


@needs_shared
def test_saved_detail(plain_world):
    plain_world.serve(
        Site([Job(48093847, "영업", location="경기 수원시 외", deadline=date(2026, 4, 1))])
    )
    replies = {
        "GI_Read/": saved("jobkorea", "detail_always_open_2025-11.html"),
        "Comt_Ifrm": saved("jobkorea", "detail_body_2025-11.html"),
    }
    plain_world.serve(answering(replies))
    [item] = plain_world.scrape("jobkorea", category="10031")
    assert (item["deadline_state"], item["marked_closed"]) == ("open_ended", False)
    assert item["location"].startswith("경기 수원시 팔달구")
    assert "vue.js 고급 개발자 모집" in item["body"]
