"""What every registered spider must do. A new one needs only its module in tests/sites."""

import re
from dataclasses import replace
from datetime import date
from importlib import import_module

import pytest

from jobcrawl import platforms
from jobcrawl.api import AggregatorSpider, JsonSpider, SignatureKind
from jobcrawl.crawl.spider import PlatformSpider
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from tests.chromium import require_chromium
from tests.replaying import laid_open, scrape_with
from tests.world import told

JOBS = [
    Job(
        71001,
        "백엔드 개발자",
        body="결제 서버를 만듭니다.",
        deadline=date(2026, 4, 30),
        tags=["Java"],
    ),
    Job(71002, "데이터 엔지니어", body="파이프라인을 운영합니다.", location="부산 해운대구"),
    Job(71003, "QA 엔지니어 (마감 임박 아님)", body="마감된 공고라는 말이 본문에 있습니다."),
]
BROKEN = {
    "maintenance": Reply("<html><body><h1>서비스 점검 중입니다</h1></body></html>"),
    "block page": Reply(
        "<html><body>보안정책에 의하여 접속이 일시적으로 중지되었습니다</body></html>".encode(
            "cp949"
        ),
        content_type="text/html",
    ),
    "login wall": Reply("<html><body>로그인이 필요합니다<input type=password></body></html>"),
    "error object": Reply.json({"error": "internal", "result": None}),
    "no body": Reply(""),
}


class Platform:
    def __init__(self, spider):
        self.spider = spider
        self.capabilities = spider.capabilities
        self.sites = import_module(f"tests.sites.{spider.name}")
        self.shows_end = getattr(self.sites, "SHOWS_END", True)

    def job_id(self, job):
        return getattr(self.sites, "job_id", lambda job: str(job.id))(job)

    def prepare(self, world):
        if self.capabilities.needs_browser:
            require_chromium()
        for name, value in getattr(self.sites, "ENVIRONMENT", {}).items():
            world.setenv(name, value)

    def named_source(self):
        return self.sites.SOURCE or {"slug": self.spider.sample_slug}

    def crawl(self, world, status):
        """The outcome of a plain crawl. What a coverage stores is the same on every platform."""
        self.prepare(world)
        named = [f"-a{name}={value}" for name, value in self.named_source().items()]
        log = world.crawl(self.spider.name, *named, status=status).err
        assert "Traceback" not in log
        [outcome] = re.findall(rf"\[{self.spider.name}\] .*?: (failed: .*|\w+, \d+ seen)", log)
        return outcome

    def add_to(self, world):
        self.prepare(world)
        world.add(
            self.spider.name,
            *(f"--{k.replace('_', '-')}={v}" for k, v in self.sites.SOURCE.items()),
        )


@pytest.fixture(params=platforms.every(), ids=lambda spider: spider.name)
def platform(request):
    return Platform(request.param)


def test_declarations_are_consistent(platform):
    spider, capabilities = platform.spider, platform.capabilities
    assert capabilities.is_aggregator == issubclass(spider, AggregatorSpider)
    has_own_reader = spider.read_detail not in (PlatformSpider.read_detail, JsonSpider.read_detail)
    assert capabilities.needs_detail == bool(has_own_reader or getattr(spider, "detail_fields", 0))
    assert capabilities.policy.min_delay >= 1
    if capabilities.is_aggregator:
        codes = [category.code for category in spider.categories]
        assert len(set(codes)) == len(codes) > 0
    elif spider.sample_slug:
        assert spider.source_named(slug=spider.sample_slug)


def test_a_full_listing_is_stored_and_then_followed(world, platform):
    jobs = [replace(job) for job in JOBS]
    site = world.serve(platform.sites.site(jobs))
    platform.add_to(world)

    assert told(world.collect()) == sorted(("discovered", platform.job_id(job)) for job in JOBS)
    run = world.last_run()
    assert run["coverage"] == ("complete" if platform.shows_end else "truncated")
    assert not [
        name for name in run["stats"] if name.startswith(("policy/refused", "details/failed"))
    ]
    for job in JOBS:
        stored = world.posting(platform.job_id(job))
        assert (stored["title"], stored["status"]) == (job.title, "open")
        assert job.body in stored["body_text"]
        assert stored["url"].startswith("https://")
        assert stored["company"] == job.company or not platform.capabilities.is_aggregator
        if job.deadline and platform.capabilities.gives_deadlines:
            assert stored["deadline_at"][:10] in ("2026-04-30", "2026-05-01")

    assert world.next_day() == []
    if platform.capabilities.signature_kind is not SignatureKind.BODY_HASH:
        assert "details/fetched" not in world.last_run()["stats"]

    world.withdraw(site)
    world.serve(platform.sites.site([replace(jobs[0], title="서버 개발자", version=2), *jobs[1:]]))
    assert world.next_day() == [("changed", platform.job_id(jobs[0]))]


@pytest.mark.long
def test_an_empty_listing_is_complete_where_the_site_says_so(plain_world, platform):
    plain_world.serve(platform.sites.site([]))
    if platform.shows_end:
        assert platform.crawl(plain_world, status=0) == "complete, 0 seen"
    else:
        assert platform.crawl(plain_world, status=1).startswith("failed: ")


@pytest.mark.long
def test_fewer_rows_than_declared_is_truncated(plain_world, platform):
    if not getattr(platform.sites, "DECLARES_TOTAL", True):
        pytest.skip("the platform declares no total")
    plain_world.serve(platform.sites.site(JOBS, total=10))
    assert platform.crawl(plain_world, status=0) == "truncated, 3 seen"


@pytest.mark.long
def test_a_broken_listing_fails_and_says_why(plain_world, platform):
    for name, reply in BROKEN.items():
        plain_world.serve(lambda hit, reply=reply: None if hit.path == "/robots.txt" else reply)
        outcome = platform.crawl(plain_world, status=1)
        assert outcome.startswith("failed: "), name
        assert name in outcome or name in ("error object", "no body")


@pytest.mark.long
def test_a_recorded_crawl_replays_without_its_site(plain_world, platform):
    world, name = plain_world, platform.spider.name
    source = platform.named_source()
    platform.prepare(world)
    site = world.serve(platform.sites.site(JOBS))
    cassette = world.folder / "cassette.json"
    recorded = scrape_with(world, name, source, record=cassette)
    assert [item["title"] for item in recorded if item["body"]] == [job.title for job in JOBS]
    for key in getattr(platform.sites, "ENVIRONMENT", {}).values():
        assert key not in laid_open(cassette)

    world.withdraw(site)
    world.server.hits.clear()
    assert scrape_with(world, name, source, replay=cassette) == recorded
    assert world.server.hits == []
