"""How a digest reads on a phone."""

from datetime import date, datetime

import pytest
from parsel import Selector

from jobcrawl.app import i18n
from jobcrawl.app.digest import layout
from jobcrawl.app.digest.rules.digest import Digest, Entry, News, Whereabouts
from jobcrawl.app.digest.service import delivery
from jobcrawl.demo.sites import Job
from jobcrawl.store import database

DUE = datetime.fromisoformat("2026-03-20T23:59:59+09:00")


def entry(company, title, location, url="https://example.com/1"):
    return Entry(
        job_id=1,
        news=News.NEW,
        company=company,
        title=title,
        location=location,
        deadline_at=DUE,
        deadline_day_only=True,
        restricted=False,
        source=Whereabouts(1, 1, "jumpit", "검색", url),
        also_on=[],
        changes=[],
        ending=None,
    )


def digest(*new):
    return Digest(date=date(2026, 3, 2), sources=1, collected=1, broken=0, new=list(new))


def test_jobs_are_grouped_by_company_and_a_role_in_several_cities_is_one_line():
    news = digest(
        entry("(주)한빛", "[서울] 영업", "서울", "https://a.example/?id=1&utm_source=x&t_ref=y"),
        entry("한빛", "[부산] 영업", "부산"),
        entry("한빛", "Engineer - Search", "서울"),
        entry("한빛", "Engineer - Ads", "부산"),
        entry("다온", "영업", "대구"),
    )
    with i18n.speaking("ko"):
        assert list(layout.as_text(news)) == [
            "신규 5건. 오늘 1곳 중 1곳 수집.",
            "",
            "신규 (5)",
            "- 다온: 영업 · 대구 · 3월 20일 (금) 마감 · 점핏 https://example.com/1",
            "▸ (주)한빛",
            "- 영업 · 서울 / 부산 · 3월 20일 (금) 마감 · 점핏 https://a.example/?id=1",
            "- Engineer - Search · 서울 · 3월 20일 (금) 마감 · 점핏 https://example.com/1",
            "- Engineer - Ads · 부산 · 3월 20일 (금) 마감 · 점핏 https://example.com/1",
        ]


@pytest.mark.parametrize(
    ("url", "links"),
    [('https://a.example/"><b>{}', ['https://a.example/"><b>{}']), ("javascript:alert(1)", [])],
)
def test_text_from_a_site_stays_text_in_html(url, links):
    page = Selector("".join(layout.as_html(digest(entry("R&D", "<b>{0}</b>", "<img>", url)))))
    assert not page.css("b, img")
    assert "R&D: <b>{0}</b><img>" in page.xpath("string()").get()
    assert page.css("a::attr(href)").getall() == links


def test_a_new_employer_or_watch_gets_one_opening_line(world, scene):
    def sent():
        before = len(scene.hook.accepted)
        scene.send()
        return [line for text in scene.hook.accepted[before:] for line in text.splitlines()[3:]]

    scene.company.append(Job(1, "서버 개발자"))
    scene.begin()
    assert sent() == ["한빛소프트랩: 2 open now https://job-boards.greenhouse.io/hanbit"]
    world.setenv("JOBCRAWL_PUBLIC_URL", "https://jobs.example.com/")
    world.setenv("JOBCRAWL_LANGUAGE", "ko_KR.UTF-8")
    world.cli("watch", "add", "서버", "--include", "서버")
    line = "관심 조건 “서버”: 지금 1건 채용 중 https://jobs.example.com/postings?watch_id=1"
    assert sent() == [line]
    assert line in world.cli("digest").out
    assert sent() == []
    world.wait(days=1)
    assert world.json("digest")["openings"] == []
    world.setenv("JOBCRAWL_LANGUAGE", "korean")
    assert "must be en or ko" in world.cli("digest", status=2).err


def test_an_hour_chosen_in_the_browser_comes_before_the_variable(world, scene):
    world.cli("channel", "add", scene.hook.url)
    world.setenv("JOBCRAWL_DIGEST_HOUR", "6")
    for chosen, messages in ((9, 0), (None, 1)):
        with database.writing() as db:
            delivery.choose_hour(db, chosen)
        assert delivery.send_daily(world.now)
        assert len(scene.hook.accepted) == messages
