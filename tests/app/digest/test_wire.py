"""What Apprise really sends to each chat service, whose address is moved to a loopback server."""

import html
import json
import re
from datetime import date

import pytest
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack
from apprise.plugins.telegram import NotifyTelegram

from jobcrawl.app.digest import layout
from jobcrawl.app.digest.queries.channels import Message
from jobcrawl.app.digest.rules.digest import Digest, Entry, News, Whereabouts
from jobcrawl.app.digest.rules.sending import inert, split
from jobcrawl.app.digest.sender import Sender
from jobcrawl.demo.server import RehearsalServer, Reply

TITLE = (
    "@everyone <!channel> <@123> <b>R&D</b> *굵게* _기울임_ ~~취소~~ `코드` ||숨김|| [여기](x) &lt;"
)
LINK = "https://example.com/@here/<!here>/a_b?x=1&y=2"
SLACK, DISCORD = "slack://T1/B2/c3", f"discord://{'1' * 18}/{'t' * 64}"
TELEGRAM = "tgram://123456789:abc/42"


def _slack(sent):
    return sent["attachments"][0]["text"]


@pytest.fixture
def server(monkeypatch):
    with RehearsalServer(lambda hit: Reply("ok")) as server:
        for service, name in (
            (NotifySlack, "webhook_url"),
            (NotifyDiscord, "notify_url"),
            (NotifyTelegram, "notify_url"),
        ):
            monkeypatch.setattr(service, name, f"{server.origin}/hook")
            monkeypatch.setattr(service, "request_rate_per_sec", 0)
        yield server


def _digest(jobs):
    entries = [
        Entry(
            job_id=number,
            news=News.NEW,
            company="# 한빛",
            title=f"공고{number}번 {TITLE}",
            location=None,
            deadline_at=None,
            deadline_day_only=False,
            restricted=False,
            source=Whereabouts(number, 1, "greenhouse", "한빛", LINK),
            also_on=[],
            changes=[],
            ending=None,
        )
        for number in range(jobs)
    ]
    return Digest(date=date(2026, 3, 2), sources=1, collected=1, broken=0, new=entries)


@pytest.mark.parametrize(
    ("url", "text_of", "limit"),
    [
        (SLACK, _slack, 3_000),
        (f"{SLACK}?format=markdown", _slack, 3_000),
        (f"{SLACK}?blocks=yes", lambda s: s["attachments"][0]["blocks"][1]["text"]["text"], 3_000),
        (DISCORD, lambda sent: sent["content"], 2_000),
        (f"{DISCORD}?format=markdown", lambda sent: sent["embeds"][0]["description"], 2_000),
        (TELEGRAM, lambda sent: sent["text"].partition("</b>")[2], 4_096),
        (f"{TELEGRAM}?format=markdown", lambda sent: sent["text"].partition("\n")[2], 4_096),
    ],
)
def test_every_job_arrives_within_the_limit_and_nothing_pings_or_formats(
    server, url, text_of, limit
):
    sender = Sender(url)
    messages = sender.messages("jobcrawl", list(layout.as_text(_digest(40), for_channel=True)))
    for message in messages:
        sender.send(message)
    texts = [text_of(json.loads(hit.body)) for hit in server.hits]
    assert len(texts) == len(messages)
    assert max(map(len, texts)) <= limit
    whole = "\n".join(texts)
    assert re.findall(r"공고(\d+)번", whole) == [str(number) for number in range(40)]
    assert not re.search(r"@|[<>*`~]|\|\||\]\(|(?<![\w\\])_|- #", whole)
    assert "<" not in html.unescape(whole)


def test_discord_is_told_to_ping_nobody(server):
    Sender(DISCORD).send(Message("jobcrawl", "@everyone"))
    assert json.loads(server.hits[0].body)["allowed_mentions"] == {"parse": []}


def test_ordinary_titles_are_left_as_they_are():
    title = "[서울] C#/C++ R&D 개발자 (3~5년) snake_case | 신입/경력"
    assert inert(title) == title


def test_a_line_longer_than_a_message_is_split_and_loses_nothing():
    parts = split(["가나다 " * 40, "x" * 70], 30, len, 99)
    assert max(map(len, parts)) <= 30
    assert "".join("".join(parts).split()) == "가나다" * 40 + "x" * 70
