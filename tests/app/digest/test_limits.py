"""A large digest, sent to loopback servers that each enforce one service's limit."""

import html
import json
import re

from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.ntfy import NotifyNtfy
from apprise.plugins.slack import NotifySlack
from apprise.plugins.telegram import NotifyTelegram

from jobcrawl import config
from jobcrawl.app.digest.queries import channels
from jobcrawl.app.digest.queries.channels import Message
from jobcrawl.app.digest.service import delivery
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from jobcrawl.store import database

NUMBERS = [f"{number:03}" for number in range(300)]


def title(number):
    return f"공고{number}번 클라우드 플랫폼 R&D 백엔드 개발자 🚀 (경력 3년 이상)"


def units(text):
    return len(text.encode("utf-16-le")) // 2


def ntfy(body):
    text = json.loads(body)["message"] if body.startswith(b"{") else None  # It takes no files.
    return text if text and len(body) < 8_192 and len(text.encode()) < 4_096 else None


def slack(body):
    text = json.loads(body)["attachments"][0]["text"]
    return text[:3_000].encode()[:8_000].decode(errors="ignore")  # It cuts, and says nothing.


def discord(body):
    return text if units(text := json.loads(body)["content"]) <= 2_000 else None


def telegram(body):
    text = html.unescape(re.sub("<.*?>", "", json.loads(body)["text"]))
    return text if units(text) <= 4_096 else None


def small_webhook(body):
    return json.loads(body)["message"] if len(body) <= 5_000 else None


class Services:
    def __init__(self, world, monkeypatch):
        rules = (ntfy, slack, discord, telegram, small_webhook)
        self.rules = {rule.__name__: rule for rule in rules}
        self.texts = {name: [] for name in self.rules}
        self.refused = []
        origin, host = world.server.origin, f"127.0.0.1:{world.server.server_port}"
        monkeypatch.setattr(NotifySlack, "webhook_url", f"{origin}/slack")
        monkeypatch.setattr(NotifyDiscord, "notify_url", f"{origin}/discord")
        monkeypatch.setattr(NotifyTelegram, "notify_url", f"{origin}/telegram/")
        monkeypatch.setattr(NotifyNtfy, "cloud_notify_url", origin)
        for service in (NotifySlack, NotifyDiscord, NotifyTelegram, NotifyNtfy):
            monkeypatch.setattr(service, "request_rate_per_sec", 0)
        world.serve(self)
        for url in (
            f"ntfy://{host}/ntfy?mode=private",
            "slack://T1/B2/c3",
            f"discord://{'1' * 18}/{'t' * 64}",
            "tgram://123456789:abc/42",
            f"json://{host}/small_webhook",
        ):
            world.cli("channel", "add", url)

    def __call__(self, hit):
        name = hit.path.split("/")[1] or "ntfy"
        if name not in self.rules:
            return None
        if (text := self.rules[name](hit.body)) is None:
            self.refused.append(name)
            return Reply.json({}, 413 if name == "small_webhook" else 400)
        self.texts[name].append(text)
        return Reply("ok")

    def send(self):
        """The errors, and the jobs that each service has shown since the last time."""
        errors = [each.error for each in delivery.send_now(config.now()) if each.error]
        told = {name: re.findall(r"공고(\d+)번", "".join(self.texts[name])) for name in self.rules}
        self.texts = {name: [] for name in self.rules}
        return errors, told


def queue(channel_id, *bodies):
    with database.writing() as db:
        channels.queue_parts(db, channel_id, [Message("jobcrawl (2/3)", body) for body in bodies])


def test_300_korean_jobs_reach_every_service_once(scene, monkeypatch):
    scene.begin()
    services = Services(scene.world, monkeypatch)
    scene.company += [Job(1000 + int(number), title(number)) for number in NUMBERS]
    scene.world.next_day()
    errors, told = services.send()
    assert errors == []
    assert {name: sorted(told[name]) for name in told} == dict.fromkeys(told, NUMBERS)
    assert set(services.refused) == {"small_webhook"}
    assert sorted(re.findall(r"공고(\d+)번", "".join(scene.hook.accepted))) == NUMBERS
    assert services.send() == ([], {name: [] for name in told})


def test_parts_queued_under_other_limits_are_split_and_keep_their_order(world, monkeypatch):
    services = Services(world, monkeypatch)
    lines = [f"- {title(number)}" for number in NUMBERS]
    for channel_id in range(1, 6):
        queue(channel_id, "\n".join(lines[:200]), "\n".join(lines[200:]))
    assert services.send() == ([], dict.fromkeys(services.rules, NUMBERS))

    # A 400 for another cause costs a few requests, and loses nothing.
    services.rules["ntfy"], services.refused = lambda body: None, []
    queue(1, "\n".join(lines))
    assert services.send()[0] == ["the service answered 400"]
    assert len(services.refused) <= 6
    services.rules["ntfy"] = ntfy
    assert services.send()[1]["ntfy"] == NUMBERS
