"""What Woowahan, Incruit, Saramin, JobKorea and Work24 have in common."""

import time
from importlib import import_module

import pytest

from jobcrawl import platforms
from jobcrawl.api import Aggregator
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from jobcrawl.domain.errors import InputError
from tests.sites import saramin, work24
from tests.spiders.saved_replies import answering
from tests.world import told

KEYS = {"saramin": saramin.KEY, "work24": work24.ENVIRONMENT["JOBCRAWL_WORK24_KEY"]}


def _set_up(world, name, jobs, total=None):
    sites = import_module(f"tests.sites.{name}")
    world.serve(sites.site(jobs, total))
    for variable, value in getattr(sites, "ENVIRONMENT", {}).items():
        world.setenv(variable, value)
    return sites.SOURCE


def _add(world, name):
    source = _set_up(world, name, [Job(1, "서버 개발자")])
    world.add(name, *(f"--{key}={value}" for key, value in source.items()))


@pytest.mark.parametrize(
    ("url", "name", "source"),
    [
        ("CAREER.WOOWAHAN.COM?utm_source=x", "woowahan", "woowahan"),
        ("https://career.woowahan.com/recruitment/R2609008/detail", "woowahan", "woowahan"),
        ("http://Recruit.Incruit.com/Hanbit/job/2610080014?gclid=1", "incruit", "hanbit"),
        ("recruit.incruit.com/hanbit#top", "incruit", "hanbit"),
        ("www.saramin.co.kr/zf_user/jobs/list/job-category?cat_mcls=2&a=b", "saramin", ("2",)),
        ("M.SARAMIN.CO.KR/x?cat_kewd=84&cat_mcls=2&searchword=a+b", "saramin", ("84", "a b")),
        ("jobkorea.co.kr/recruit/joblist?menucode=duty&dutyCtgr=10031", "jobkorea", ("10031",)),
        ("www.jobkorea.co.kr/Search/?stext=java&duty=1000229", "jobkorea", ("1000229", "java")),
        ("https://www.work24.go.kr/wk/a/b/1200/x.do?occupation=024&utm_id=1", "work24", ("024",)),
    ],
)
def test_urls(url, name, source):
    platform, found = platforms.detect(url)
    assert platform.name == name
    assert found.slug == source if isinstance(source, str) else found == Aggregator(*source)


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("www.saramin.co.kr/zf_user/jobs/view?rec_idx=1", "saramin --category"),
        ("www.jobkorea.co.kr/Search/?stext=java", "jobkorea --category"),
        ("www.work24.go.kr", "work24 --category"),
        ("www.jobkorea.co.kr/recruit/joblist?dutyCtgr=1", "unknown category"),
        ("career.woowahan.com.example.com/", "no known platform"),
        ("career.woowahan.com@example.com/", "no known platform"),
        ("recruit.incruit.com.example.com/hanbit", "no known platform"),
        ("notsaramin.co.kr/?cat_mcls=2", "no known platform"),
        ("www.saramin.co.kr.example.com/?cat_mcls=2", "no known platform"),
        ("example.com/www.jobkorea.co.kr/?dutyCtgr=10031", "no known platform"),
        ("www.work24.go.kr.example.com/?occupation=024", "no known platform"),
    ],
)
def test_urls_that_name_no_source(url, message):
    with pytest.raises(InputError, match=message):
        platforms.detect(url)


@pytest.mark.parametrize(
    ("name", "robots"),
    [
        ("woowahan", "User-agent: *\nDisallow: /w1/**\n"),
        ("jobkorea", "User-agent: Scrapy\nDisallow: /\n\nUser-agent: *\nAllow: /\n"),
    ],
)
def test_robots_refuses_until_there_is_a_permit(world, name, robots):
    world.serve(answering({"/robots.txt": Reply(robots)}))
    _add(world, name)
    world.collect()
    assert (world.last_run()["coverage"], world.hits) == ("failed", [])
    assert "robots.txt" in world.last_run()["error"]
    world.cli("platform", "permit", name, "--reason", "by letter, 2 March")
    assert [kind for kind, _ in told(world.collect())] == ["discovered"]


@pytest.mark.parametrize(
    ("name", "detail"),
    [
        ("woowahan", "/recruits/"),
        ("incruit", "/jobcont/"),
        ("saramin", "/view-detail"),
        ("jobkorea", "Comt_Ifrm"),
        ("work24", "D01.do"),
    ],
)
def test_no_notice_is_stored_as_a_body(plain_world, name, detail):
    block = "<html><body>보안정책에 의하여 접속이 일시적으로 중지되었습니다</body></html>"
    notices = [
        Reply.json({"error": "internal"}),
        Reply("<html><body>로그인이 필요합니다</body></html>"),
        Reply(block.encode(), content_type="text/html"),
    ]
    source = _set_up(plain_world, name, [Job(number, "개발자") for number in range(1, 6)])
    plain_world.serve(lambda hit: notices.pop(0) if detail in hit.target else None)
    items = plain_world.scrape(name, **source or {"slug": name})
    assert [(item["body"], item["marked_closed"]) for item in items] == [(None, False)] * 5
    assert sum(detail in hit.target for hit in plain_world.hits) == 3


@pytest.mark.parametrize("name", ["saramin", "jobkorea"])
def test_a_total_with_no_rows_is_a_new_layout(plain_world, name):
    source = _set_up(plain_world, name, [], total=40)
    assert "new layout" in plain_world.crawl(name, "-a", f"category={source['category']}").err


@pytest.mark.parametrize("name", ["saramin", "jobkorea", "work24"])
def test_recruiters_are_not_stored(plain_world, name):
    source = _set_up(plain_world, name, [Job(1, "서버 개발자")])
    [item] = plain_world.scrape(name, **source)
    assert item["body"]
    assert "김담당" not in str(item)
    assert "010-0000" not in str(item)


@pytest.mark.parametrize("name", KEYS)
def test_a_rejected_key_parks_the_source(world, name):
    _add(world, name)
    world.setenv(f"JOBCRAWL_{name.upper()}_KEY", "s3cr3t-but-wrong")
    world.collect()
    assert world.source()["status"] == "parked"
    assert f"rejected JOBCRAWL_{name.upper()}_KEY" in world.source()["last_error"]


@pytest.mark.parametrize("name", KEYS)
def test_the_key_is_in_no_log_stat_or_error(world, name):
    def misbehave(hit):
        category = hit.query.get("job_mid_cd") or hit.query.get("occupation")
        if category == codes[0]:
            time.sleep(0.5)
        elif category == codes[1]:
            echo = {"code": 3, "message": f"{hit.target} {KEYS[name]}"}
            message = f"<messageCd>9</messageCd><message>{KEYS[name]}</message>"
            return Reply.json(echo) if name == "saramin" else work24.xml("wantedRoot", message)
        return category and Reply("[]")

    codes = [category.code for category in platforms.get(name).categories[:3]]
    for code in codes:
        world.add(name, "--category", code)
    world.serve(misbehave)
    world.setenv(f"JOBCRAWL_{name.upper()}_KEY", KEYS[name])
    log = world.crawl(name, "-L", "DEBUG", "-s", "DOWNLOAD_TIMEOUT=0.2", status=1).err
    stored = str(world.json("runs")) + str(world.json("source", "list"))
    for shown in ("Timeout", "Traceback", "REDACTED"):
        assert shown in log
    assert "REDACTED" in stored
    assert "s3cr3t" not in log + stored
