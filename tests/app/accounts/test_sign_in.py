"""Getting in, staying in and getting out."""

import os
import pty
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from time import time

import httpx
import pytest
from parsel import Selector
from playwright.sync_api import expect

from jobcrawl import config
from jobcrawl.app.accounts import service as accounts
from tests.running import eventually
from tests.serving import link_to

PHONE = {"viewport": {"width": 390, "height": 844}, "locale": "ko-KR"}
NOTE = '연봉 "협상" <b>메모</b>\n둘째 줄'


@contextmanager
def running(*arguments, stdout=subprocess.PIPE):
    command = [Path(sys.executable).with_name("jobcrawl"), *arguments, "--port", "0"]
    with subprocess.Popen(command, stdout=stdout, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def sign_in_to(server, browser):
    """Returns the server's origin."""
    origin = server.stdout.readline().removeprefix("Serving on ").strip()
    link = server.stdout.readline().split()[-1]
    assert accounts.token() not in link
    reply = browser.get(link)
    assert (reply.status_code, reply.headers["location"]) == (303, "/")
    return origin


def test_the_printed_link_gives_a_session_that_outlasts_a_restart_and_a_second_home(world):
    with httpx.Client(timeout=60) as browser:
        with running("serve") as first:
            origin = sign_in_to(first, browser)
            assert world.cli("token", "--link").out.startswith(f"{origin}/sign-in?code=")
        with running("serve") as restarted:
            origin = restarted.stdout.readline().split()[-1]
            assert browser.get(f"{origin}/more").status_code == 200
            world.setenv("JOBCRAWL_HOME", str(world.folder / "second"))
            with running("serve") as second:
                other = sign_in_to(second, browser)
                assert [browser.get(f"{each}/more").status_code for each in (origin, other)] == [
                    200,
                    200,
                ]
                browser.post(f"{other}/sign-out")
                assert [browser.get(f"{each}/more").status_code for each in (origin, other)] == [
                    200,
                    401,
                ]


def test_a_journal_or_a_file_is_told_how_to_get_a_link_and_is_given_none(world):
    journal, output = socket.socketpair()
    with journal, output, running("serve", stdout=output), journal.makefile() as lines:
        assert lines.readline().startswith("Serving on ")
        assert lines.readline().endswith(f"JOBCRAWL_HOME={config.home()} jobcrawl token --link\n")
    log = world.folder / "serve.log"
    with log.open("w") as output, running("serve", stdout=output):
        eventually(lambda: "jobcrawl token --link" in log.read_text())
    assert "code=" not in log.read_text()


@pytest.mark.long
def test_up_shows_the_link_in_a_terminal(world):
    world.setenv("JOBCRAWL_SCRAPYD_NODES", world.server.origin)
    screen, terminal = pty.openpty()
    with running("up", "--no-scrapyd", stdout=terminal), os.fdopen(screen) as lines:
        os.close(terminal)
        origin = lines.readline().split()[-1]
        link = lines.readline().split()[-1]
        assert "jobcrawl token --link" in lines.readline()
    assert accounts.LINK.accepts(link.removeprefix(f"{origin}/sign-in?code="))


def test_links_lead_where_a_browser_can_go(plain_world):
    plain_world.setenv("JOBCRAWL_PUBLIC_URL", "https://jobs.example.com/")
    places = [each.partition("/sign-in")[0] for each in accounts.fresh_links("http://0.0.0.0:81")]
    assert places == ["http://127.0.0.1:81", "https://jobs.example.com"]


def test_the_cookie_is_kept_from_scripts_and_other_sites_and_behind_https_from_http(world, serve):
    world.setenv("JOBCRAWL_PUBLIC_URL", "https://jobs.example.com")
    client = serve()

    def flags(reply):
        assert reply.status_code == 303
        return set(reply.headers["set-cookie"].lower().split("; ")[1:])

    plain = flags(client.get(link_to(client)))
    assert plain == {"httponly", "samesite=lax", "path=/", f"max-age={90 * 24 * 3600}"}
    for headers in ({"X-Forwarded-Proto": "https"}, {"Host": "jobs.example.com"}):
        assert flags(client.get(link_to(client), headers=headers)) == {*plain, "secure"}
    host_rewritten = {"Origin": "https://jobs.example.com"}
    reply = client.post("/sign-in", data={"token": accounts.token()}, headers=host_rewritten)
    assert flags(reply) == {*plain, "secure"}


def test_a_link_and_a_session_end_in_time_and_with_a_new_token(world, stranger, monkeypatch):
    def after(seconds):
        monkeypatch.setattr(accounts, "time", lambda: time() + seconds)

    link = link_to(stranger)
    after(31 * 60)
    refused = stranger.get(link)
    assert (refused.status_code, "expired" in refused.text) == (401, True)
    after(29 * 60)
    stranger.get(f"{link}&utm_source=kakao")
    after(89 * 24 * 3600)
    assert stranger.get("/more").status_code == 200
    assert stranger.get(link).headers["location"] == "/"  # An old link is no error for the owner.
    after(91 * 24 * 3600)
    assert stranger.get("/more").status_code == 401

    after(0)
    assert stranger.get("/more").status_code == 200
    old, new = (world.cli("token", *options).out.strip() for options in ([], ["--new"]))
    assert [stranger.get(each).status_code for each in ("/more", link)] == [401, 401]
    statuses = [stranger.get("/more", auth=("", each)).status_code for each in (old, new)]
    assert statuses == [401, 200]


def test_a_links_code_is_no_session_no_token_and_cannot_be_prolonged(stranger):
    link = link_to(stranger)
    code = link.partition("code=")[2]
    [name] = stranger.get(link).cookies
    stranger.cookies.clear()
    for headers in ({"Cookie": f"{name}={code}"}, {"Authorization": f"Bearer {code}"}):
        assert stranger.get("/more", headers=headers).status_code == 401
    for wrong in (f"9{code}", code[:-1], "-", "한-글"):
        assert stranger.get("/sign-in", params={"code": wrong}).status_code == 401


def test_signing_in_returns_to_the_page_asked_for_and_never_to_another_site(stranger):
    asked = "/postings?watch_id=1&q=%EC%84%9C%EB%B2%84"
    assert Selector(stranger.get(asked).text).css("[name=next]::attr(value)").get() == asked
    elsewhere = ("//example.com", "https://example.com", "/\\example.com", "/\t/example.com", "")
    for back in (asked, *elsewhere):
        for typed in (f" {accounts.token()}\n", f"Sign in: {link_to(stranger)} "):
            stranger.cookies.clear()
            reply = stranger.post("/sign-in", data={"token": typed, "next": back})
            assert reply.headers["location"] == (asked if back == asked else "/")
        assert stranger.get("/sign-in", params={"next": back}).headers["location"] in (asked, "/")
    sent_on = stranger.post("/sign-in", data={"action": "//example.com", "unsent.text": "a"})
    assert sent_on.headers["location"] == "/"


def test_the_sign_in_page_sends_no_secret_back(stranger):
    for path, typed in (("/settings/channels/url", "url"), ("/sign-in", "token")):
        reply = stranger.post(path, data={typed: "s3cr3t"})
        assert (reply.status_code, "s3cr3t" in reply.text) == (401, False)


@pytest.fixture
def job(world):
    world.cli("posting", "add", "--title", "서버 개발자")
    world.cli("job", "apply", 1)
    return lambda: world.json("job", "show", 1)


def sign_in_with(page, typed):
    page.get_by_label("로그인 링크 또는 토큰").fill(typed)
    with page.expect_navigation():
        page.get_by_role("button", name="로그인").click()


def test_from_a_digests_link_to_the_job_and_out_again(job, client, new_page):
    page = new_page(base_url=str(client.base_url), **PHONE)
    assert page.goto("/jobs/1?utm_source=kakao").status == 401
    sign_in_with(page, "틀린 토큰")
    expect(page.get_by_role("alert")).to_contain_text("맞지 않습니다")
    sign_in_with(page, link_to(client))
    expect(page.get_by_role("heading", level=1)).to_have_text("서버 개발자")

    page.goto("/more")
    page.get_by_role("button", name="로그아웃").click()
    expect(page).to_have_url(re.compile("/sign-in$"))
    page.go_back()
    page.go_back()
    assert (page.url.endswith("kakao"), page.inner_text("h1")) == (True, "로그인")
    page.goto(link_to(client))
    assert page.url == str(client.base_url.join("/"))


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_note_typed_after_the_session_ended_is_not_lost(job, open_page, has_scripts):
    page = open_page(java_script_enabled=has_scripts, **PHONE)
    page.goto("/jobs/1")
    page.locator("[name=text]").fill(NOTE)
    page.context.clear_cookies()
    page.locator("[action$='/notes'] button").click()
    sign_in_with(page, "wrong")
    assert job()["notes"] == []
    sign_in_with(page, accounts.token())
    page.get_by_role("button", name="지금 보내기").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("서버 개발자")
    assert [each["text"] for each in job()["notes"]] == [NOTE]


def test_a_tap_waits_for_a_link_that_is_opened_in_another_tab(job, client, open_page):
    client.put("/api/jobs/1/stage", json={"stage": None})
    page = open_page(**PHONE)
    page.goto("/postings")
    page.context.clear_cookies()
    page.get_by_role("button", name="스크랩").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("로그인")
    page.request.get(link_to(client))
    sign_in_with(page, "")
    page.get_by_role("button", name="지금 보내기").click()
    expect(page.get_by_role("button", name="스크랩", pressed=True)).to_be_visible()
    assert job()["stage"] == "saved"


def test_a_page_that_updates_itself_says_when_it_is_signed_out(world, client, open_page):
    world.add("greenhouse", "--slug", "hanbit")
    page = open_page(**PHONE)
    page.goto("/sources")
    (box := page.locator("[name=text]")).fill("삼성")
    page.context.clear_cookies()
    expect(notice := page.get_by_text("로그아웃되어")).to_have_count(1)
    expect(notice.get_by_role("link")).to_have_attribute("href", "/sign-in?next=%2Fsources")
    page.request.get(link_to(client))
    expect(notice).to_have_count(0)
    expect(box).to_have_value("삼성")
