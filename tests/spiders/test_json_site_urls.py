"""The addresses of Wanted, Remember, Rallit, Lever, Ashby, Workday and Workable."""

import csv

import pytest

from jobcrawl import platforms
from jobcrawl.api import Aggregator, CompanyBound
from jobcrawl.domain.errors import InputError
from tests.shared import SHARED, needs_shared

EU = CompanyBound("hanbit", "https://jobs.eu.lever.co/hanbit")
TENANT = CompanyBound("hanbit/Careers", "https://hanbit.wd3.myworkdayjobs.com/Careers")
SHARED_HOST = CompanyBound("hanbit/2", "https://wd5.myworkdaysite.com/recruiting/hanbit/2")
SOURCES = {
    ("wanted", Aggregator("518")): ["WWW.WANTED.CO.KR/wdlist/518?country=kr&utm_source=x"],
    ("wanted", Aggregator("872")): ["https://wanted.co.kr/wdlist/518/872#top"],
    ("rallit", Aggregator("DEVELOPER")): ["https://www.Rallit.com/?utm_id=1&jobGroup=developer"],
    ("lever", CompanyBound("hanBit")): [
        "HTTPS://JOBS.LEVER.CO/hanBit?lever-source=x",
        "jobs.lever.co/hanBit/33538a2f-d27d-4a96-8f05-000000000000/apply",
        "https://api.lever.co/v0/postings/hanBit?mode=json",
    ],
    ("lever", EU): ["jobs.EU.lever.co/hanbit/", "https://api.eu.lever.co/v0/postings/hanbit"],
    ("ashby", CompanyBound("Hanbit Lab")): [
        "https://Jobs.AshbyHQ.com/Hanbit%20Lab/7724fbe3/application?utm_source=x",
        "jobs.ashbyhq.com/Hanbit%20Lab/embed",
        "https://api.ashbyhq.com/posting-api/job-board/Hanbit%20Lab?includeCompensation=true",
    ],
    ("workable", CompanyBound("hanbit")): [
        "https://APPLY.WORKABLE.COM/HANBIT/j/B02DA69C8F/?utm_medium=x",
        "https://apply.workable.com/api/v1/widget/accounts/hanbit?details=true",
        "https://apply.workable.com/api/v3/accounts/hanbit/jobs",
        "Hanbit.workable.com",
    ],
    ("workday", TENANT): [
        "HTTPS://HANBIT.WD3.MYWORKDAYJOBS.COM/Careers?source=LinkedIn",
        "hanbit.wd3.myworkdayjobs.com/ko-KR/Careers/job/Seoul/Engineer_R1/apply",
        "https://hanbit.wd3.myworkdayjobs.com/de/Careers/",
        "https://hanbit.wd3.myworkdayjobs.com/wday/cxs/hanbit/Careers/jobs",
        TENANT.base_url,
    ],
    ("workday", CompanyBound("hanbit/hr", "https://hanbit.wd3.myworkdayjobs.com/hr")): [
        "https://hanbit.wd3.myworkdayjobs.com/hr/job/Seoul/Engineer_R1"
    ],
    ("workday", SHARED_HOST): [
        "https://wd5.myworkdaysite.com/en-US/recruiting/hanbit/2/job/Engineer_R1",
        "https://wd5.myworkdaysite.com/wday/cxs/hanbit/2/jobs",
        SHARED_HOST.base_url,
    ],
}
URLS = [(url, source) for source, urls in SOURCES.items() for url in urls]


@pytest.mark.parametrize(("url", "source"), URLS, ids=[url for url, _ in URLS])
def test_any_page_gives_its_source(url, source):
    platform, descriptor = platforms.detect(url)
    assert (platform.name, descriptor) == source


@pytest.mark.parametrize(
    "look_alike", ["{}.example.org", "{}@example.org", "{}x", "example.org/{}"]
)
def test_a_look_alike_host_is_no_platform(look_alike):
    for url in ["career.rememberapp.co.kr/job/posting/1", *(url for url, _ in URLS)]:
        host, slash, rest = url.rpartition("://")[2].partition("/")
        with pytest.raises(InputError, match="no known platform"):
            platforms.detect(look_alike.format(host) + slash + rest)


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("https://www.wanted.co.kr/company/20947", "source add wanted --category"),
        ("https://www.wanted.co.kr/wd/1", "source add wanted --category"),
        ("https://www.wanted.co.kr/wdlist/5180", "unknown category"),
        ("https://career.rememberapp.co.kr/job/posting/1", "source add remember --category"),
        ("https://www.rallit.com/positions/1", "source add rallit --category"),
        ("https://apply.workable.com/j/B02DA69C8F", "workable needs a slug"),
        ("https://www.workable.com/pricing", "no known platform"),
        ("https://notwanted.co.kr/wdlist/518", "no known platform"),
        ("https://api.lever.co/v0/postings/", "no known platform"),
        ("https://jobs.ashbyhq.com/api/non-user-graphql", "no known platform"),
        ("https://jobs.ashbyhq.com/a%2F..%2Fb", "ashby slug"),
        ("https://hanbit.wd3.myworkdayjobs.com/", "its host and its site"),
        ("https://hanbit.wd3.myworkdayjobs.com/en-US", "its host and its site"),
    ],
)
def test_a_page_that_shows_no_source_is_refused(url, message):
    with pytest.raises(InputError, match=message):
        platforms.detect(url)


@needs_shared
def test_real_career_pages_give_their_slugs():
    with (SHARED / "platforms" / "career-urls.tsv").open(encoding="utf-8") as table:
        rows = [
            row
            for row in csv.DictReader(table, delimiter="\t")
            if row["platform"] in ("lever", "ashby", "workday", "workable")
            and row["how_it_shows"] == "in the URL"
        ]
    assert rows
    for row in rows:
        platform, board = platforms.detect(row["url"])
        assert (platform.name, board.slug) == (row["platform"], row["slug"])
