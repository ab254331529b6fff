import io
import logging
import socket
from concurrent.futures import ThreadPoolExecutor
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from jobcrawl.app.digest.service import delivery
from jobcrawl.demo.sites import Job
from jobcrawl.store import database, locks
from jobcrawl.store.crawl import queue
from tests.scene import Webhook, items


class Mailbox:
    def __init__(self):
        self.refusals = 0
        self.mails = []

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.refusals:
            self.refusals -= 1
            return "451 Try again later"
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mailbox():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    box = Mailbox()
    box.url = f"mailto://127.0.0.1:{port}?from=jobs@example.com&to=me@example.com"
    server = Controller(box, hostname="127.0.0.1", port=port, server_hostname="localhost")
    server.start()
    yield box
    server.stop()


def _with_news(scene, *jobs):
    scene.begin()
    scene.company += jobs or [Job(1, "백엔드 개발자")]
    scene.world.next_day()


def test_a_webhook_that_fails_once_accepts_one_delivery_in_three_sends(scene):
    _with_news(scene)
    scene.hook.statuses = [500]
    assert "answered 500" in scene.world.cli("digest", "--send", status=1).err
    scene.world.cli("digest", "--send")
    assert "Nothing new for channel 1" in scene.world.cli("digest", "--send").out
    assert scene.hook.attempts == 2
    assert ["백엔드 개발자" in each for each in scene.hook.accepted] == [True]


def test_only_the_channel_that_was_down_is_retried(scene, mailbox):
    scene.world.cli("channel", "add", mailbox.url)
    _with_news(scene, Job(1, "<b>백엔드</b> 개발자"))
    mailbox.refusals = 1
    scene.world.cli("digest", "--send", status=1)
    assert (len(mailbox.mails), scene.hook.attempts) == (0, 1)
    assert [bool(c["last_error"]) for c in scene.world.json("channel", "list")] == [True, False]
    scene.send()
    scene.send()
    assert (len(mailbox.mails), scene.hook.attempts) == (1, 1)
    mail = mailbox.mails[0]
    assert mail["Subject"] == "jobcrawl 2026-03-03"
    link = "https://job-boards.greenhouse.io/hanbit/jobs/1"
    html, plain = (mail.get_body([kind]).get_content() for kind in ("html", "plain"))
    assert f'<a href="{link}">한빛소프트랩: &lt;b&gt;백엔드&lt;/b&gt; 개발자</a>' in html
    assert "백엔드" in plain
    assert link in plain


def test_a_long_digest_is_split_and_goes_on_from_the_part_that_failed(scene):
    titles = [f"개발자 {n:03} {'가' * 150}" for n in range(300)]
    _with_news(scene, *(Job(n + 1, title) for n, title in enumerate(titles)))
    scene.hook.statuses = [200, 500]
    scene.world.cli("digest", "--send", status=1)
    assert len(scene.hook.accepted) == 1
    scene.send()
    assert len(scene.hook.accepted) == 3
    lines = items("\n".join(scene.hook.accepted))
    assert [line.removeprefix("- ").split(" · ")[0] for line in lines] == titles


def test_concurrent_senders_deliver_once_and_leave_the_writer_free(scene):
    _with_news(scene)
    writer_was_held = []

    def look(hit):
        with database.reading() as db:
            writer_was_held.append(locks.is_held(db, "writer"))

    scene.world.serve(look)
    with ThreadPoolExecutor(3) as pool:
        sent = pool.map(lambda _: next(delivery.send_now(scene.world.now)).sent, range(3))
    assert sorted(sent) == [0, 0, 1]
    assert writer_was_held == [False]


def test_a_new_channel_is_told_no_history(scene):
    _with_news(scene)
    latecomer = Webhook(scene.world, "latecomer")
    scene.world.cli("channel", "add", latecomer.url)
    assert len(scene.send()) == 1
    assert latecomer.accepted == ["Nothing new. Sources collected today: 1 of 1."]


def test_the_daily_digest_keeps_its_hour_backs_off_and_goes_once(scene):
    _with_news(scene)
    world, hook = scene.world, scene.hook
    hook.statuses = [500]
    rounds = []
    for minutes in (0, 60, 4, 1, 600, 14 * 60):
        world.wait(minutes=minutes)
        rounds.append((f"{world.now:%H:%M}", delivery.send_daily(world.now), hook.attempts))
    assert rounds == [
        ("07:00", True, 0),
        ("08:00", False, 1),
        ("08:04", True, 1),
        ("08:05", True, 2),
        ("18:05", True, 2),
        ("08:05", True, 3),
    ]


@pytest.mark.parametrize("collects", [True, False])
def test_the_daily_digest_waits_a_bounded_time_for_the_days_runs(scene, collects):
    scene.begin()
    world = scene.world
    world.wait(days=1, hours=4)
    with database.writing() as db:
        queue.enqueue_day(db, world.now)
    world.wait(minutes=59)
    assert delivery.send_daily(world.now)
    assert not scene.hook.attempts
    world.collect() if collects else world.wait(minutes=1)
    assert delivery.send_daily(world.now)
    summaries = [message.splitlines()[0] for message in scene.hook.accepted]
    news = "Nothing new" if collects else "No source was read"
    assert summaries == [f"{news}. Sources collected today: {int(collects)} of 1."]


def test_a_channels_secret_is_never_shown_or_logged(scene, monkeypatch, caplog):
    world = scene.world
    caplog.set_level(logging.INFO)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{scene.hook.url}?+Token=s3cr3t\n"))
    scene.hook.statuses = [200, 403, 403, 403]
    world.wait(hours=2)
    outcomes = [
        world.cli("channel", "add", "-"),
        world.cli("channel", "test"),
        world.cli("channel", "test", 1, status=1),
        world.cli("digest", "--send", status=1),
        world.cli("channel", "add", "nonsense://s3cr3t", status=2),
        world.cli("channel", "add", "slack://s3cr3t", status=2),
        world.cli("channel", "add", f"{scene.hook.url}, {scene.hook.url}", status=2),
    ]
    world.wait(hours=1)
    assert not delivery.send_daily(world.now)
    outcomes += [
        world.cli("channel", "add", "tgram://123456789:s3cr3t/42"),
        world.cli("channel", "list"),
        world.cli("channel", "list", "--json"),
        world.cli("channel", "remove", 1),
        world.cli("channel", "remove", 1, status=2),
    ]
    assert scene.hook.accepted == ["This channel works. The digest will arrive here."]
    assert "answered 403" in caplog.text
    assert "s3cr3t" not in repr(outcomes) + caplog.text


def test_no_piece_of_a_badly_escaped_password_is_shown_as_the_host(world):
    world.cli("channel", "add", "mailtos://me:p@s3cr3t.pw#1@example.com")
    world.cli("channel", "add", "mailtos://me:s3cr3t@example.com?to=you@example.com")
    shown = [each["url"] for each in world.json("channel", "list")]
    assert shown == ["mailtos://****", "mailtos://example.com/****"]


def test_a_channel_has_one_recipient(world):
    url = "mailtos://me:secret@example.com?to=a@example.com"
    assert "one recipient" in world.cli("channel", "add", f"{url},b@example.com", status=2).err
    world.cli("channel", "add", url)
