"""Replies that are huge, garbled or cut short."""

import gzip
import re
import resource
import subprocess
import sys
from dataclasses import replace

import pytest
from scrapy.exceptions import DownloadCancelledError, DownloadFailedError
from scrapy.http import HtmlResponse

from jobcrawl import api
from jobcrawl.crawl.replies import download_failure
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job
from jobcrawl.domain.crawl.bad_replies import MAX_ELEMENTS, MAX_ROWS, excess_in
from tests.sites import jsonld

MEMORY_CAP = 600 * 1000 * 1000


def of_board(slug, reply):
    return lambda hit: reply if f"/{slug}" in hit.path else None


def test_huge_replies_are_refused_under_a_memory_cap_and_a_large_board_loads(world):
    body = "<li>함께, 서비스를 만들어 갈 동료를 찾습니다.</li>" * 750
    large = GreenhouseSite({"large": [Job(n, f"개발자 {n}", body=body) for n in range(1, 201)]})
    world.serve(large)
    values = b'{"jobs":[' + b"{}," * 20_000_000 + b"{}]}"
    world.serve(of_board("values", Reply(values, content_type="application/json")))
    elements = b"<b>x</b>" * 4_000_000
    world.serve(of_board("careers", Reply(elements)))
    packed = Reply(gzip.compress(elements, 1), 400, headers={"Content-Encoding": "gzip"})
    world.serve(of_board("error", packed))
    world.add("jsonld", "--slug", f"{jsonld.HOST}/careers")
    for slug in ("values", "error", "large"):
        world.add("greenhouse", "--slug", slug)

    subprocess.run(
        [sys.executable, "-m", "jobcrawl", "run"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
        capture_output=True,
        timeout=180,
        check=False,
    )
    runs = sorted(world.json("runs"), key=lambda run: run["source_id"])
    assert [run["error"] for run in runs] == [
        "the reply was refused: it holds over 1,000,000 elements",
        "the reply was refused: it holds over 3,000,000 values",
        "the reply was refused: it holds over 1,000,000 elements",
        None,
    ]
    assert runs[-1]["discovered"] == 200
    assert runs[-1]["attempt_log"][0]["stats"]["downloader/response_bytes"] > 10_000_000


def test_the_limits_hold_for_rows_and_for_html_that_came_escaped():
    assert len(api.ListPage([{}] * MAX_ROWS).rows) == MAX_ROWS
    with pytest.raises(api.CollectionError, match="over 100,000 rows"):
        api.ListPage([{}] * (MAX_ROWS + 1))
    assert excess_in(b"<b>x</b>" * MAX_ELEMENTS) is None
    assert excess_in(rb"\u003cb>" * (MAX_ELEMENTS + 1)).code == "too_many_elements"
    html = "<b>" * (MAX_ELEMENTS + 1)
    with pytest.raises(api.CollectionError, match="over 1,000,000 elements"):
        api.html_to_text(html)
    assert api.notice_on(HtmlResponse("https://a.example/", body=html.encode())) is None


def test_a_bad_byte_costs_at_most_its_row_and_is_never_a_change(world):
    jobs = [Job(1, "백엔드 개발자"), Job(2, "디자이너", body="화면을 그립니다"), Job(3, "기획자")]
    board = GreenhouseSite({"hanbit": jobs})
    damaged = []

    def site(hit):
        if reply := board(hit):
            body = reply.body
            for word in damaged:
                body = body.replace(word.encode(), b"\xff" + word.encode()[1:])
            return replace(reply, body=body)
        return None

    world.serve(site)
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    damaged += ["백엔드", "화면을", "데이터"]
    jobs += [Job(4, "데이터 엔지니어"), Job(5, "보안 담당자")]
    assert world.next_day() == [("discovered", "5")]
    assert world.last_run()["stats"]["list/bad_rows"] == 2
    assert "화면을 그립니다" in str(world.posting(2))
    damaged.clear()
    assert world.next_day() == [("discovered", "4")]
    assert world.postings()["1"]["title"] == "백엔드 개발자"


@pytest.mark.parametrize("declaration", ["", '<meta charset="euc-kr">'])
def test_a_page_is_read_in_the_encoding_that_it_declares_and_in_no_guessed_one(
    plain_world, declaration
):
    def page(title):
        markup = f'{{"@type": "JobPosting", "title": "{title}", "description": "hello"}}'
        html = f'<html><head>{declaration}<script type="application/ld+json">{markup}</script>'
        return Reply(html.encode("cp949"), content_type="text/html")

    pages = {"/careers/1": page("품질 관리"), "/careers/2": page("백엔드 개발자")}
    plain_world.serve(jsonld.pages({"/careers/sitemap.xml": jsonld.sitemap(pages), **pages}))
    items = plain_world.scrape("jsonld", status=0 if declaration else 1, **jsonld.SOURCE)
    titles = sorted(item["title"] for item in items)
    assert titles == (["백엔드 개발자", "품질 관리"] if declaration else [])
    log = (plain_world.folder / "crawl.log").read_text()
    assert bool(re.search("failed: the title is not readable text", log)) != bool(declaration)


def test_a_reply_that_breaks_off_says_so(plain_world):
    cut = Reply("{", headers={"Content-Length": "100", "Connection": "close"})
    plain_world.serve(of_board("hanbit", cut))
    outcome = plain_world.crawl("greenhouse", "-a", "slug=hanbit", status=1)
    assert "failed: the reply from boards-api.greenhouse.io broke off" in outcome.err


def test_an_error_without_words_is_given_some():
    assert str(download_failure("a.example", DownloadCancelledError(""))).endswith("64 MB at most)")
    assert str(download_failure("a.example", DownloadFailedError())).endswith("DownloadFailedError")
