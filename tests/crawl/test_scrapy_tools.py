"""`scrapy shell`, `fetch` and `parse`, and the CLOSESPIDER settings."""

import pytest

from jobcrawl import platforms, testing
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite

BOARD = "https://boards-api.greenhouse.io/v1/boards/hanbit/jobs"
PAGES = {
    "/robots.txt": Reply("User-agent: *\nDisallow: /private", content_type="text/plain"),
    "/jobs": Reply("<h1>채용 공고</h1>"),
    "/list": Reply('<ul><li><a href="/jobs/101">재무 담당자</a></ul>'),
    "/private": Reply("<h1>비공개</h1>"),
    "/away": Reply(status=302, headers={"Location": "https://other.example/jobs"}),
}


@pytest.fixture
def sites(plain_world):
    plain_world.serve(lambda hit: PAGES.get(hit.path))
    plain_world.serve(GreenhouseSite({"hanbit": [Job(1, "백엔드 개발자"), Job(2, "디자이너")]}))
    return plain_world


def test_fetch_prints_a_page_that_the_policy_admits(sites):
    assert "백엔드 개발자" in sites.scrapy("fetch", BOARD, status=0).err
    assert "<h1>채용 공고</h1>" in sites.scrapy("fetch", "https://new.example/jobs", status=0).err
    assert [hit.path for hit in sites.server.hits].count("/robots.txt") == 2
    assert all(hit.headers["user-agent"].startswith("jobcrawl/") for hit in sites.server.hits)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["https://new.example/private"], 1, "robots.txt of new.example forbids /private"),
        (["https://boards-api.greenhouse.io/jobs"], 1, "outside the whitelist"),
        (["--spider=greenhouse", "https://new.example/jobs"], 1, "outside the whitelist"),
        (["https://new.example/away"], 1, "a redirect to https://other.example/jobs is outside"),
        (["http://new.example/jobs"], 2, "only https://"),
        (["-s", "ROBOTSTXT_OBEY=0", "https://new.example/private"], 2, "weaken the crawl policy"),
    ],
)
def test_fetch_says_in_one_line_what_the_policy_refuses(sites, arguments, status, cause):
    log = sites.scrapy("fetch", *arguments, status=status).err
    assert cause in log
    assert "Traceback" not in log
    assert {hit.path for hit in sites.hits} <= {"/away"}


def test_shell_gives_a_response_and_fetches_more_under_the_policy(sites):
    bare, code = BOARD.removeprefix("https://"), "response.json()['jobs'][0]['title']"
    assert "백엔드 개발자" in sites.process("scrapy", "shell", bare, "-c", code).out
    code = "[fetch('https://new.example/jobs'), fetch('https://new.example/private')]"
    refused = sites.process("scrapy", "shell", "-c", code)
    assert "ERROR: robots.txt of new.example forbids /private" in refused.err
    assert [hit.path for hit in sites.hits][1:] == ["/jobs"]


def test_parse_prints_the_postings_of_a_career_page(sites):
    log = sites.scrapy("parse", "https://job-boards.greenhouse.io/hanbit", status=0).err
    assert "백엔드 개발자" in log
    assert "디자이너" in log
    assert "Traceback" not in log
    assert "no known platform" in sites.scrapy("parse", "https://new.example/jobs", status=2).err
    any_page = ("--spider=page", "-a", "links=li a", "https://new.example/list")
    assert "재무 담당자" in sites.scrapy("parse", *any_page, status=0).err


def test_a_site_with_one_board_is_tested_with_no_slug():
    result = testing.crawl(platforms.get("kakaobank"), {})
    assert result.requests[-1].startswith("https://recruit.kakaobank.com/api/recruits")


@pytest.mark.parametrize("setting", ["CLOSESPIDER_ITEMCOUNT=2", "CLOSESPIDER_PAGECOUNT=2"])
@pytest.mark.parametrize("platform", ["greenhouse", "jumpit"])
def test_a_crawl_that_is_cut_short_ends_and_closes_nothing(world, platform, setting):
    jobs = [Job(1, "남는 공고"), Job(2, "사라지는 공고")]
    if platform == "greenhouse":
        world.serve(GreenhouseSite({"hanbit": jobs}))
        world.add("greenhouse", "--slug=hanbit")
    else:
        world.serve(JumpitSite({"1": jobs}))
        world.add("jumpit", "--category=1")
    world.collect()
    del jobs[1]
    assert world.next_day() == []

    jobs += [Job(number, f"새 공고 {number}") for number in range(3, 40)]
    world.wait(days=1)
    world.server.hits.clear()
    log = world.crawl(platform, "-s", setting, status=1).err
    world.integrate()

    assert "Traceback" not in log
    assert len(world.hits) <= 4
    assert world.last_run()["error"].startswith("the crawl was stopped (closespider_")
    assert world.postings()["2"]["status"] == "open"
