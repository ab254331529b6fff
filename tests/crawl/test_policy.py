"""The crawl policy, judged by what reaches the server."""

import gzip
import re

import pytest
from scrapy.settings import Settings

from jobcrawl import __version__, platforms
from jobcrawl.crawl import enforcement
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job
from jobcrawl.domain.errors import InputError
from tests.world import smallest_gap

ROBOTS = """
User-agent: jobcrawl
Disallow: /api/private
Disallow: /api/for-nobody

User-agent: Scrapy
Disallow: /api/agent
"""
REDIRECTS = {
    "/api/redirect-host": "https://other.example.test/api/list",
    "/api/redirect-path": "/admin",
    "/api/redirect-robots": "/api/private/3",
}


@pytest.fixture
def rogue(plain_world):
    def site(hit):
        if hit.path in REDIRECTS:
            return Reply("", 302, headers={"Location": REDIRECTS[hit.path]})
        return Reply(ROBOTS if hit.path == "/robots.txt" else "ok")

    plain_world.serve(site)
    modules = "SPIDER_MODULES=tests.crawl.rogue"
    return lambda slug, *more, status=None: plain_world.crawl(
        "rogue", "-a", f"slug={slug}", "-s", modules, *more, status=status
    )


def robots(reply):
    return lambda hit: reply if hit.path == "/robots.txt" else None


def stat(outcome, name):
    return int(re.search(rf"'{name}': (\d+)", outcome.err)[1])


def test_no_way_round_reaches_the_server(plain_world, rogue):
    plain_world.setenv("JOBCRAWL_DELAY_SCALE", "0.1")
    plain_world.setenv("JOBCRAWL_CONTACT", "ops@example.test")
    outcome = rogue("everything", status=0)

    hits = plain_world.server.hits
    own = ("agent", "host", "proxy", "list?size=50&page=3", "slot-a", "slot-b", "slot-c")
    assert sorted(hit.host + hit.target for hit in hits) == sorted(
        [
            *(f"jobs.example.test/api/{path}" for path in own),
            *(f"jobs.example.test{path}" for path in (*REDIRECTS, "/robots.txt")),
            *("cdn.example.test/api/second-host", "cdn.example.test/robots.txt"),
        ]
    )
    agent = f"jobcrawl/{__version__} (Scrapy; +ops@example.test)"
    assert {hit.headers["user-agent"] for hit in hits} == {agent}
    assert smallest_gap(hits) >= 0.1
    causes = ("host", "path", "page_cap", "robots")
    assert [stat(outcome, f"policy/refused/{cause}") for cause in causes] == [6, 9, 7, 4]


def test_an_endless_list_stops_at_the_page_cap(plain_world, rogue):
    assert stat(rogue("endless", status=0), "coverage/truncated") == 1
    assert [hit.query["page"] for hit in plain_world.hits] == ["1", "2", "3"]


def test_crawl_delay_raises_the_floor(plain_world, rogue):
    plain_world.setenv("JOBCRAWL_DELAY_SCALE", "0.01")
    plain_world.serve(robots(Reply("User-agent: *\nCrawl-delay: 20")))
    rogue("endless", status=0)
    assert smallest_gap(plain_world.server.hits) >= 0.2


def test_a_dropped_connection_is_retried_at_the_same_pace(plain_world, rogue):
    def hang_up(hit):
        if hit.path == "/api/list":
            raise ConnectionResetError

    plain_world.setenv("JOBCRAWL_DELAY_SCALE", "0.1")
    plain_world.serve(hang_up)
    assert "no reply from jobs.example.test" in rogue("once", status=1).err
    assert len(plain_world.hits) == 3
    assert smallest_gap(plain_world.server.hits) >= 0.1


@pytest.mark.parametrize(("status", "allowed"), [(404, True), (403, True), (503, False)])
def test_a_robots_file_that_cannot_be_read(plain_world, rogue, status, allowed):
    plain_world.serve(robots(Reply("User-agent: *\nDisallow: /", status)))
    outcome = rogue("once", status=0 if allowed else 1)
    assert len(plain_world.hits) == allowed
    assert ("robots.txt of jobs.example.test could not be read" in outcome.err) != allowed


def test_a_robots_file_is_followed_through_a_redirect(plain_world, rogue):
    plain_world.serve(lambda hit: Reply("\ufeffUser-agent: *\nDisallow: /api"))
    plain_world.serve(robots(Reply("", 301, headers={"Location": "/static/rules.txt"})))
    assert "forbids /api/list" in rogue("once", status=1).err
    assert [hit.path for hit in plain_world.hits] == ["/static/rules.txt"]


@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        ("User-agent: *\nDisallow: /\nCrawl-delay: 999\n\nUser-agent: JobCrawl\nAllow: /", True),
        ("User-agent: *\nDisallow: /\n\nUser-agent: Scrapy\nAllow: /", True),
        ("User-agent: *\nAllow: /\n\nUser-agent: Scrapy\nDisallow: /", False),
        ("<!DOCTYPE html><pre>\nUser-agent: *\nDisallow: /\n</pre>", True),
    ],
)
def test_the_group_that_names_us_best_decides(plain_world, rogue, rules, allowed):
    plain_world.serve(robots(Reply(rules)))
    rogue("once", status=0 if allowed else 1)
    assert len(plain_world.hits) == allowed


@pytest.mark.parametrize(
    ("origin", "rule", "asked"),
    [
        ("https://other.example.test", "/admin", ["/rules.txt", "/api/list"]),
        ("https://other.example.test", "/api", ["/rules.txt"]),
        ("https://other.example.test:8443", "/admin", []),
    ],
)
def test_a_robots_file_is_followed_to_another_public_host(plain_world, rogue, origin, rule, asked):
    plain_world.serve(lambda hit: Reply(f"User-agent: *\nDisallow: {rule}"))
    plain_world.serve(robots(Reply("", 301, headers={"Location": f"{origin}/rules.txt"})))
    rogue("once", status=0 if "/api/list" in asked else 1)
    assert [hit.path for hit in plain_world.hits] == asked


@pytest.mark.parametrize("compressed", [False, True])
def test_a_reply_over_64_mb_is_refused(plain_world, rogue, compressed):
    body = b" " * (64 * 1024 * 1024 + 1)
    reply = (
        Reply(gzip.compress(body, 1), headers={"Content-Encoding": "gzip"})
        if compressed
        else Reply(body)
    )
    plain_world.serve(lambda hit: reply if hit.path == "/api/list" else None)
    assert "the reply from jobs.example.test was refused" in rogue("once", status=1).err


@pytest.mark.parametrize(
    "override",
    [
        {"DOWNLOADER_MIDDLEWARES": {}},
        {
            "DOWNLOADER_MIDDLEWARES_BASE": {
                "scrapy.downloadermiddlewares.stats.DownloaderStats": 999
            }
        },
        {"DOWNLOAD_HANDLERS": {}},
        {"ITEM_PIPELINES": {}},
        {"EXTENSIONS": {}},
        {"USER_AGENT": "Mozilla/5.0"},
        {"ROBOTSTXT_OBEY": "0"},
        {"DOWNLOAD_DELAY": "0.5"},
        {"DOWNLOAD_DELAY": "nan"},
        {"DOWNLOAD_DELAY_JITTER": "0.5"},
        {"DOWNLOAD_MAXSIZE": "0"},
        {"AUTOTHROTTLE_ENABLED": "False"},
        {"AUTOTHROTTLE_MAX_DELAY": "0.05"},
        {"DOWNLOAD_VERIFY_CERTIFICATES": "False"},
        {"TELNETCONSOLE_ENABLED": "1"},
        {"REMOTE_CONTROL_ENABLED": "1"},
        {"HTTPPROXY_ENABLED": "1"},
        {"RETRY_TIMES": "50"},
        {"RETRY_HTTP_CODES": "403"},
    ],
    ids=str,
)
def test_settings_that_weaken_the_policy_are_refused(override):
    spider = platforms.get("greenhouse")
    settings = Settings()
    settings.setmodule("jobcrawl.settings")
    spider.update_settings(settings)
    enforcement.check_settings(settings, spider.capabilities)
    settings.setdict(override, "cmdline")
    with pytest.raises(InputError, match=next(iter(override)).removesuffix("_BASE")):
        enforcement.check_settings(settings, spider.capabilities)


class Loosening:
    def update_settings(self, settings):
        settings.set("DOWNLOADER_MIDDLEWARES", {}, 100)
        settings.set("ROBOTSTXT_OBEY", False, 100)


@pytest.mark.parametrize(
    "override",
    ["DOWNLOADER_MIDDLEWARES={}", "USER_AGENT=Mozilla", f'ADDONS={{"{__name__}.Loosening": 1}}'],
)
def test_such_a_crawl_does_not_start(plain_world, rogue, override):
    assert "would weaken the crawl policy" in rogue("once", "-s", override, status=2).err
    assert plain_world.server.hits == []


def test_a_permit_lifts_robots_txt_until_it_is_revoked(world):
    world.serve(GreenhouseSite({"hanbit": [Job(1, "개발자")]}))
    world.serve(robots(Reply("User-agent: *\nDisallow: /v1/**")))
    world.add("greenhouse", "--slug", "hanbit")
    assert world.collect() == []
    run = world.last_run()
    assert (run["state"], run["coverage"], world.hits) == ("failed", "failed", [])
    assert "robots.txt" in run["error"]

    world.cli("platform", "permit", "greenhouse", "--reason", "메일로 허락받음")
    assert len(world.collect()) == 1
    world.crawl("greenhouse", "-a", "slug=hanbit", status=1)  # A plain crawl knows no permits.

    world.cli("platform", "revoke", "greenhouse")
    assert world.next_day() == []
    assert (world.last_run()["coverage"], len(world.hits)) == ("failed", 1)
