"""A career page with no openings, and those that only look so."""

import pytest
from parsel import Selector

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from jobcrawl.spiders.page import emptiness
from tests.chromium import require_chromium
from tests.sites.page import HOST, detail, framed, listing, pages

URL = f"https://{HOST}/careers"
NONE = "진행 중인 채용이 없습니다"


def page(html):
    return Selector(framed(html), type="html")


@pytest.mark.parametrize(
    "words",
    [
        NONE,
        "현재 진행중인 채용공고가 없습니다.",
        "진행중인채용이없습니다",
        "등록된 게시물이 없습니다.",
        "등록된 <b>공고</b>가&nbsp;없습니다",
        "등록된 글이 없습니다",
        "현재 모집 중인 포지션이 없습니다",
        "지금은 열려 있는 포지션이 없어요. 원하는 직무가 있다면 알려 주세요",
        "채용 공고가 존재하지 않습니다",
        "지금은 채용 기간이 아닙니다",
        "No open positions",
        "There are currently no job openings.",
        "Sorry, no vacancies at the moment. If you like, write to us.",
        "We don’t have any open roles right now",
        "We're not currently hiring.",
    ],
)
def test_the_ways_to_say_that_nothing_is_open(words):
    assert emptiness.says_so(page(f"<p>{words}</p>").root)


@pytest.mark.parametrize(
    "html",
    [
        f"<template><p>{NONE}</p></template>",
        f"<script>show('{NONE}')</script>",
        f"<!-- {NONE} -->",
        f"<p hidden>{NONE}</p>",
        f'<p style="DISPLAY : none">{NONE}</p>',
        f'<div class="empty d-none"><p>{NONE}</p></div>',
        f'<div class="tab-pane">{NONE}</div>',
        f"<style>p {{color: red}} .empty {{display: none}}</style><p class=empty>{NONE}</p>",
        "<aside>등록된 게시물이 없습니다</aside>",
        "<p>원하는 포지션이 없습니까? 적합한 공고가 없으면 인재풀에 등록하세요</p>",
        "<p>If there are no open positions, write to us.</p>",
        "<p>등록된 댓글이 없습니다</p>",
        "<p>채용 비용이 없습니다</p>",
    ],
)
def test_words_that_are_not_shown_or_mean_something_else(html):
    assert not emptiness.says_so(page(html).root)


@pytest.mark.parametrize(
    ("html", "has_listed", "awaits"),
    [
        (f'<p v-if="!jobs.length">{NONE}</p>', True, True),
        (f"<p>{NONE}</p><p>{{{{ job.title }}}}</p>", True, True),
        (f"<p>{NONE}</p><script>$.get(u, r => $('#jobs').html(r))</script>", True, True),
        (f"<p id=box>{NONE}</p><script>box.innerHTML = draw()</script>", True, True),
        (f'<p>{NONE}</p><iframe src="/recruit/list"></iframe>', True, True),
        (f'<p>{NONE}</p><script src="/js/jobList.js"></script>', False, True),
        (f'<p>{NONE}</p><script src="/js/jobList.js"></script>', True, False),
        (f'<p>{NONE}</p><script src="/js/jquery.js"></script>', False, False),
        (f"<p>{NONE}</p><script>document.head.appendChild(tracker)</script>", False, False),
    ],
)
def test_words_that_hold_the_place_of_a_drawn_list(html, has_listed, awaits):
    assert emptiness.awaits_script(page(html).root, "#jobs a", has_listed=has_listed) is awaits


def test_the_last_job_closes_once_the_page_says_so_and_no_sooner(world):
    job = Job(701, "백엔드 개발자")
    served = {"/careers": listing([job]), "/careers/701": detail(job)}
    world.serve(pages(served))
    world.add("page", "--slug", URL, "--links", "ul.jobs li")
    world.collect()

    def coverage(html):
        served["/careers"] = Reply(framed(html))
        assert [job_id for _, job_id in world.next_day() if job_id] == []
        return world.last_run()["coverage"]

    link = f'<a href="/careers/701">{job.title}</a>'
    others = "".join(f'<p><a href="/jobs/90{n}">개발자 {n}</a></p>' for n in range(3))
    script = "<script>$('.jobs').append(rows)</script>"
    for unread in (f"<div>{link}</div>", f"<div hidden>{others}</div>", script):
        assert coverage(f"<p>{NONE}</p>{unread}") == "failed"
    assert coverage(f"<ul class=jobs><li>{NONE}</li><li>{link}</li></ul>") == "complete"
    assert world.last_run()["seen"] == 1

    assert coverage(f"<ul class=jobs><li>{NONE}</li></ul><h2>지난 채용</h2>{link}") == "complete"
    served["/careers"] = Reply(framed(f"<p>{NONE}</p>"))
    assert [each for _ in range(3) for each in world.next_day()] == [("closed", "/careers/701")]


def test_a_script_may_say_so_too(plain_world):
    require_chromium()
    drawn = Reply(f"<p id=jobs></p><script>jobs.innerHTML = '{NONE}'</script>")
    plain_world.serve(pages({"/careers": drawn}))
    assert plain_world.scrape("page", slug=URL, links="#jobs a", browser="yes") == []
    plain_world.scrape("page", status=1, slug=URL, links="#jobs a")


@pytest.mark.parametrize(
    "words",
    [
        "조회된 데이터가 없습니다",
        "검색 결과가 없습니다",
        "현재 채용 진행 중인 건이 없습니다",
        "현재 채용중인 부서가 없습니다",
        "현재 진행 중인 채용은 없으니 다음 기회에 지원해 주세요",
    ],
)
def test_a_bulletin_boards_words_for_none(words):
    assert emptiness.says_so(page(f"<p>{words}</p>").root)
