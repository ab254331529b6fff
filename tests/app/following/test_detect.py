import csv
import shlex
from importlib import import_module

import pytest

from jobcrawl import platforms
from jobcrawl.app.following.service import detection, sources
from jobcrawl.base_spiders.visitor import Sighting
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from jobcrawl.domain.errors import InputError
from tests.shared import SHARED, needs_shared
from tests.sites import greeting, jsonld, ninehire
from tests.world import told

JOB = Job(7, "백엔드 개발자")
OWN = "careers.hanbit.example"
OWN_SITES = {
    "recruit.navercorp.com": "naver",
    "careers.kakao.com": "kakao",
    "recruit.kakaobank.com": "kakaobank",
    "toss.im": "toss",
    "careers.linecorp.com": "line",
}


def detected(url):
    try:
        found = detection.describe(detection.detect(url)[0])
    except InputError:
        return None
    return found["platform"], found["slug"] or ""


def spellings(url):
    scheme, _, address = url.partition("://")
    host, slash, rest = address.partition("/")
    tracked = f"{url}{'&' if '?' in url else '?'}utm_source=mail#top"
    return url, address, tracked, f" <{scheme.upper()}://{host.upper()}:443{slash}{rest}> "


@needs_shared
def test_real_career_urls_are_detected_and_none_is_mistaken():
    with (SHARED / "platforms/career-urls.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    others = {"recruiter", "wanted", "careerlink"}
    shown = 0
    for row in rows:
        expected = None
        if row["how_it_shows"] == "in the URL" and row["platform"] not in others:
            own_slug = row["slug"] or platforms.detect(row["url"])[1].slug
            expected = (row["platform"], own_slug)
            shown += 1
        elif name := OWN_SITES.get(row["url"].split("/")[2]):
            expected = (name, name)
            shown += 1
        for url in spellings(row["url"]):
            assert detected(url) == expected, url
    assert (shown, len(rows)) == (49, 92)


URLS = {
    "ashby": "https://jobs.ashbyhq.com/hanbit/7/application",
    "greenhouse": "https://job-boards.greenhouse.io/hanbit/jobs/7",
    "greeting": "https://hanbit.career.greetinghr.com/ko/o/7",
    "incruit": "https://recruit.incruit.com/hanbit/job/7",
    "jobkorea": "https://www.jobkorea.co.kr/recruit/joblist?duty={category}",
    "jumpit": "https://jumpit.saramin.co.kr/positions?jobCategory={category}",
    "lever": "https://jobs.eu.lever.co/hanbit/7",
    "ninehire": "https://hanbit.ninehire.site/job_posting/Ab7",
    "rallit": "https://www.rallit.com/?jobGroup={category}",
    "saramin": "https://www.saramin.co.kr/zf_user/jobs/list/job-category?cat_kewd={category}",
    "surfit": "https://jobs.surfit.io/{category}",
    "wanted": "https://www.wanted.co.kr/wdlist/{category}",
    "woowahan": "https://career.woowahan.com/recruitment/R7/detail",
    "work24": "https://www.work24.go.kr/wk/list.do?occupation={category}",
    "workable": "https://apply.workable.com/hanbit/j/AB7/",
    "workday": "https://hanbit.wd3.myworkdayjobs.com/ko-KR/Careers/job/Seoul/Dev_R7",
}


@pytest.mark.parametrize("name", URLS)
def test_every_spelling_of_a_url_gives_a_command_that_names_the_same_source(name):
    url = URLS[name].format(**import_module(f"tests.sites.{name}").SOURCE)
    [found] = {detection.detect(each)[0] for each in spellings(url)}
    platform, *options = shlex.split(detection.describe(found)["command"])[3:]
    named = {flag[2:]: value for flag, value in zip(options[::2], options[1::2], strict=True)}
    assert (platform, sources.resolve(platform, **named)) == (name, found)


def test_a_job_board_url_without_a_category_says_how_to_name_one():
    with pytest.raises(InputError, match="source add remember --category"):
        detection.detect("https://career.rememberapp.co.kr/job/postings")


@pytest.mark.parametrize(
    "url",
    [
        "hanbit.career.greetinghr.com.other.example/ko",
        "other.example/?next=hanbit.ninehire.site",
        "hanbit.ninehire.site@other.example",
        "www.hanbit.example/careers/sitemap.xml",
    ],
)
def test_a_lookalike_is_no_source(url):
    assert detected(url) is None


@pytest.mark.parametrize(
    "url", ["hanbit.recruiter.co.kr/career", "jobs.smartrecruiters.com/Hanbit"]
)
def test_a_known_but_unsupported_site_is_told_why(plain_world, url):
    for command in (("add", url), ("detect", url, "--fetch")):
        error = plain_world.cli("source", *command, status=2).err
        assert "not supported: its robots.txt forbids" in error
    assert plain_world.server.hits == []


def test_a_url_that_shows_its_platform_is_not_fetched(plain_world):
    found = plain_world.json("source", "detect", "HANBIT.ninehire.site/job_posting/Ab", "--fetch")
    assert (found["platform"], found["slug"]) == ("ninehire", "hanbit")
    assert "--fetch" in plain_world.cli("source", "detect", OWN, status=2).err
    assert plain_world.server.hits == []


def test_the_printed_command_adds_a_site_on_its_own_domain(world):
    world.forks_crawls = True
    world.serve(greeting.site([JOB], host=OWN))
    command = world.json("source", "detect", OWN, "--fetch")["command"]
    assert command == f"jobcrawl source add greeting --slug {OWN}"
    assert [hit.path for hit in world.server.hits] == ["/robots.txt", "/", "/ko/home"]
    assert all(hit.headers["user-agent"].startswith("jobcrawl/") for hit in world.server.hits)

    world.cli(*shlex.split(command)[1:])
    assert told(world.collect()) == [("discovered", "7")]


def test_fetch_obeys_robots(plain_world):
    plain_world.serve(lambda hit: Reply("User-agent: *\nDisallow: /"))
    assert "robots.txt" in plain_world.cli("source", "detect", OWN, "--fetch", status=1).err
    assert plain_world.hits == []


def test_a_redirect_to_a_platform_is_recognised_and_not_followed(plain_world):
    moved = Reply(status=301, headers={"Location": "https://hanbit.ninehire.site/"})
    plain_world.serve(lambda hit: None if hit.path == "/robots.txt" else moved)
    assert plain_world.json("source", "detect", OWN, "--fetch")["slug"] == "hanbit"
    assert {hit.host for hit in plain_world.server.hits} == {OWN}


WORKDAY = "https://hanbit.wd3.myworkdayjobs.com/Careers"
PAGES = [
    (
        "/",
        ninehire.next_page({"homepageProps": {}, "see": "https://jobs.lever.co/partner"}).body,
        [f"ninehire --slug {OWN}"],
    ),
    (
        "/",
        '<a href="https://jobs.lever.co/partner">a</a><a href="https://www.wanted.co.kr/wd/1">b</a>'
        '<script src="//boards.greenhouse.io/embed/job_board/js?b=1&amp;for=hanbit"></script>'
        r'<script>get("https:\/\/boards-api.greenhouse.io\/v1\/boards\/hanbit\/jobs")</script>',
        ["greenhouse --slug hanbit", "lever --slug partner"],
    ),
    (
        "/jobs/7",
        jsonld.page(jsonld.markup(JOB), links=[WORKDAY]).body,
        [f"workday --slug {WORKDAY}"],
    ),
    (
        "/jobs/7/dev",
        jsonld.page(jsonld.markup(JOB), links=["/jobs/"]).body,
        [f"jsonld --slug {OWN}/jobs"],
    ),
    ("/sitemap.xml", jsonld.sitemap([]).body, [f"jsonld --slug {OWN}/sitemap.xml"]),
]


@pytest.mark.parametrize(("path", "html", "expected"), PAGES, ids=[each[2][0] for each in PAGES])
def test_what_a_page_shows(monkeypatch, path, html, expected):
    monkeypatch.setattr(detection, "read_page", lambda url: Sighting(url, html))
    found = detection.detect(f"https://{OWN}{path}", fetch=True)
    commands = [detection.describe(each)["command"] for each in found]
    assert commands == [f"jobcrawl source add {each}" for each in expected]


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (Sighting(f"https://{OWN}/", '{"__typename":"JobPosting"}'), "no known platform"),
        (Sighting(f"https://{OWN}/", '<a href="//a.recruiter.co.kr/">a</a>'), "not supported"),
        (Sighting("https://other.example/robots.txt", None), r"--fetch https://other\.example/`"),
    ],
)
def test_a_page_that_leads_to_no_source(monkeypatch, page, message):
    monkeypatch.setattr(detection, "read_page", lambda url: page)
    with pytest.raises(InputError, match=message):
        detection.detect(OWN, fetch=True)
