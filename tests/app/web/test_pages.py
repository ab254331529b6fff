"""What the pages say, and what their forms do."""

import re

import pytest
from apprise import Apprise
from parsel import Selector

from jobcrawl.app.digest.outlets import addresses
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job

KOREAN = {"Accept-Language": "fr, ko-KR;q=0.9, en;q=0.8"}


def texts(reply, css):
    found = Selector(reply.text).css(css)
    return [" ".join(each.xpath("string()").get().split()) for each in found]


def test_the_language_follows_the_browser_until_it_is_switched(client):
    assert texts(client.get("/more"), "h1") == ["More"]
    assert texts(client.get("/more", headers=KOREAN), "h1") == ["더보기"]
    switched = client.post("/language", data={"language": "en", "back": "//example.com"})
    assert switched.headers["location"] == "/"
    assert texts(client.get("/more", headers=KOREAN), "h1") == ["More"]


def test_a_refused_form_keeps_the_typing_and_says_why_at_the_field(world, client):
    client.post("/watches", data={"name": "서버"})
    for path, typed, field in (
        ("/watches", {"name": "서버", "include": "Kotlin"}, "name"),
        ("/watches", {"name": "긴", "include": "\n".join(map(str, range(101)))}, "include"),
        ("/sources/find", {"text": "https://hanbit.recruiter.co.kr"}, "text"),
        ("/sources", {"platform": "jumpit", "category": "백엔"}, "category"),
        ("/jobs/new", {"title": "개발자", "deadline": "언젠가"}, "deadline"),
        ("/jobs/new", {"title": "개발자", "url": "title"}, "url"),
        ("/settings/channels/email", {"address": "me", "password": "s3cr3t"}, "address"),
    ):
        reply = client.post(path, data=typed, headers=KOREAN)
        [control] = Selector(reply.text).css("[aria-invalid]")
        shown = control.attrib.get("value") or control.css("::text").get()
        assert (reply.status_code, control.attrib["name"], shown) == (422, field, typed[field])
        [message] = texts(reply, "[role=alert]")
        assert re.search("습니다|세요", message), message
        assert "s3cr3t" not in reply.text


def test_a_double_click_succeeds_twice_and_acts_once(world, client):
    for path, typed, listing, count in (
        ("/watches", {"name": "서버", "include": "Kotlin"}, "watch", 1),
        ("/watches/1/remove", {}, "watch", 0),
        ("/jobs/new", {"title": "개발자", "stage": "applied"}, "job", 1),
        ("/settings/channels/url", {"url": "json://127.0.0.1:9/hook"}, "channel", 1),
        ("/settings/channels/1/remove", {}, "channel", 0),
    ):
        assert [client.post(path, data=typed).status_code for _ in range(2)] == [303, 303], path
        assert len(world.json(listing, "list")) == count


def test_today_shows_what_is_true_now_across_midnight(scene, client):
    world = scene.world
    scene.company += [Job(n, f"D{n}", deadline=scene.in_days(n)) for n in (1, 2, 4)]
    scene.company.append(Job(5, "마감일은 사본에만"))
    scene.board.append(Job(15, "마감일은 사본에만", deadline=scene.in_days(20)))
    scene.begin(board=True)
    world.cli("source", "edit", 1, "--company", scene.board[-1].company)
    world.next_day()
    assert texts(client.get("/"), "#closing .name") == ["D1", "D2", "D4"]
    assert texts(client.get("/"), "#closing .top .badge") == ["Closes today", "D-1", "D-3"]
    world.wait(hours=17, minutes=1)
    assert texts(client.get("/"), "#closing .top .badge") == ["Closes today", "D-2"]
    assert texts(client.get("/postings?q=사본"), ".top .badge") == ["D-18"]

    designer = Job(6, "디자이너")
    scene.company.append(designer)
    world.collect()
    scene.company.remove(designer)
    world.next_day()
    world.next_day()
    assert "디자이너" in texts(client.get("/"), "#gone .name")
    scene.company.append(designer)
    world.next_day()
    assert texts(client.get("/"), "#reopened .name") == ["디자이너"]


def test_a_source_has_one_state_as_it_fails_is_retried_breaks_and_recovers(scene, client):
    world = scene.world
    scene.begin()

    def state():
        [listed] = texts(client.get("/sources"), "#sources .badge")
        assert texts(client.get("/sources/1"), "#progress .badge") == [listed]
        today = texts(client.get("/"), "#trouble .badge")
        assert today == ([] if listed == "Working" else [listed])
        return listed, texts(client.get("/sources/1"), "#progress > p")[1]

    assert state() == ("Working", "Next collection: tomorrow 06:00.")
    outage = world.serve(lambda hit: None if hit.path == "/robots.txt" else Reply("", 500))
    world.next_day()
    failure = "The site answered with an error (500). Next try: today 07:05."
    assert state() == ("Last try failed", failure)
    world.withdraw(outage)
    world.wait(minutes=5)
    world.collect()
    assert state()[0] == "Working"

    world.serve(outage)
    for _ in range(4):
        world.next_day()
    assert state()[0] == "Not working"
    world.withdraw(outage)
    assert texts(client.get("/sources"), "#sources button") == ["Try again now"]
    client.post("/sources/1/collect")
    world.collect()
    assert state()[0] == "Working"
    assert texts(client.get("/sources/1"), ".toast") == []
    assert texts(client.get("/runs"), ".rows .badge") == ["Collected", "Failed", "Failed"]


def test_a_channel_is_added_and_tested_and_its_secret_is_never_shown(scene, client):
    client.follow_redirects = True
    replies = [client.post("/settings/channels/url", data={"url": scene.hook.url})]
    scene.hook.statuses = [401]
    replies += [client.post("/settings/channels/1/test") for _ in range(2)]
    assert [each.status_code for each in replies] == [200, 422, 200]
    assert len(scene.hook.accepted) == 1
    assert not any("s3cr3t" in each.text for each in replies)
    chosen = client.post("/settings/hour", data={"hour": 21})
    assert texts(chosen, "option[selected]") == ["21:00"]
    early = client.post("/settings/hour", data={"hour": 0})  # Before the day's collection.
    assert texts(early, "option[selected]") == ["06:00"]
    assert "The digest will be sent at 06:00." in early.text


@pytest.mark.parametrize(
    ("address", "server", "expected"),
    [
        ("me@naver.com", "", ("smtp.naver.com", 587, "starttls", "me")),
        ("me@hanmail.net", "", ("smtp.daum.net", 465, "ssl", "me")),
        ("me@daum.net", "smtp.daum.net", ("smtp.daum.net", 465, "ssl", "me")),
        ("me@gmail.com", "", ("smtp.gmail.com", 587, "starttls", "me@gmail.com")),
        ("me@example.com", "mx.example.com:465", ("mx.example.com", 465, "ssl", "me@example.com")),
    ],
)
def test_an_e_mail_account_becomes_a_channel(address, server, expected):
    mail = Apprise.instantiate(addresses.email_url(address, "p@ss/w+rd &%41", server))
    assert (mail.smtp_host, mail.port, mail.secure_mode, mail.user) == expected
    assert (mail.password, [to for _, to in mail.targets]) == ("p@ss/w+rd &%41", [address])
