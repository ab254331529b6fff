"""A member cannot use the server against others. Only our own loopback servers are dialled."""

import gzip
import socket

import pytest

from jobcrawl.app import acting
from jobcrawl.app.digest.outlets import services
from jobcrawl.app.digest.outlets.addresses import channel_url, email_url
from jobcrawl.app.digest.outlets.failures import DeliveryError
from jobcrawl.app.digest.queries.channels import Message
from jobcrawl.app.digest.sender import Sender
from jobcrawl.app.digest.sending_apart import ApartSender, sender_for
from jobcrawl.demo.server import RehearsalServer, Reply
from jobcrawl.domain.errors import InputError
from tests.scene import Webhook

MAIL = "mailtos://me:pw@example.com?smtp=mx.example.com&from=me@example.com"
HELLO = Message("jobcrawl", "안녕")


@pytest.fixture
def as_member():
    with acting.acting_as(2):
        yield


@pytest.fixture
def neighbour():
    with RehearsalServer(lambda hit: Reply("ok")) as server:
        yield server


@pytest.mark.parametrize(
    ("url", "code"),
    [
        ("syslog://", "unlisted_service"),
        ("form://example.com/x", "unlisted_service"),
        ("mailto://me:pw@example.com", "unlisted_service"),
        ("slack://T1/B2/c3?template=x.json", "unlisted_option"),
        ("slack://T1/B2/c3?format=text;%54emplate=x.json", "unlisted_option"),
        (f"https://discord.com/api/webhooks/{'1' * 18}/{'t' * 64}?template=x", "unlisted_option"),
        ("ntfys://example.com/topic?email=you@example.com", "unlisted_option"),
        ("jsons://example.com/x?+Host=other", "unlisted_option"),
        (f"{MAIL}&bcc=you@example.com", "unlisted_option"),
        (f"{MAIL}&to=you@example.com", "not_own_mail"),
        (MAIL.replace("me:pw@", ""), "not_own_mail"),
        (MAIL.replace(".com?", ".com:25?"), "not_own_mail"),
        (MAIL.replace("mx.example.com", "127.0.0.1"), "private_channel"),
        ("json://localhost/x", "private_channel"),
        ("json://[::1]/x", "private_channel"),
    ],
)
def test_what_a_member_may_not_add(as_member, url, code):
    with pytest.raises(InputError) as refusal:
        Sender(url)
    assert refusal.value.cause.code == code


def test_what_the_forms_make_is_open_to_members(as_member):
    for url in (
        *(email_url(f"me@{each}", "pw") for each in ("gmail.com", "daum.net", "naver.com")),
        *map(channel_url, ("https://example.com/hook?key=1", "ntfy.sh/topic")),
        channel_url("https://hooks.slack.com/services/T1/B2/c3"),
        "tgram://123456789:abc/42",
    ):
        assert Sender(url).recipients == 1


@pytest.mark.parametrize(
    "url",
    [
        "json://hook.example:{}/x",
        "ntfy://hook.example:{}/topic?mode=private",
    ],
)
def test_a_name_is_judged_by_the_address_that_is_dialled(plain_world, neighbour, monkeypatch, url):
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *a, **k: look_up("127.0.0.1", *a, **k))
    url = url.format(neighbour.server_port)
    with acting.acting_as(2), pytest.raises(DeliveryError, match="public address"):
        Sender(url).send(HELLO)
    assert not neighbour.hits
    Sender(url).send(HELLO)
    assert len(neighbour.hits) == 1


def test_a_mail_server_is_judged_so_too(plain_world, as_member, monkeypatch):
    look_up = socket.getaddrinfo
    with socket.create_server(("127.0.0.1", 0)) as server:
        ours = server.getsockname()
        monkeypatch.setattr(socket, "getaddrinfo", lambda _h, _p, *a, **k: look_up(*ours, *a, **k))
        with pytest.raises(DeliveryError, match="public address"):
            Sender(f"{MAIL}&to=me@example.com").send(HELLO)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_rehearsal_admits_its_origin_and_no_redirect_from_it(plain_world, neighbour, as_member):
    hook = Webhook(plain_world)
    Sender(hook.url).send(HELLO)
    assert hook.accepted == ["안녕"]
    with pytest.raises(InputError):
        Sender(f"json://127.0.0.1:{neighbour.server_port}/x")
    plain_world.serve(lambda hit: Reply("", 307, headers={"Location": neighbour.origin}))
    with pytest.raises(DeliveryError):
        Sender(hook.url).send(HELLO)
    assert not neighbour.hits


def test_a_members_webhook_gets_none_of_the_owners_passwords(plain_world, as_member):
    (netrc := plain_world.folder / ".netrc").write_text("default login owner password s3cr3t")
    plain_world.setenv("NETRC", str(netrc))
    Sender(Webhook(plain_world).url).send(HELLO)
    assert "authorization" not in map(str.lower, plain_world.hits[0].headers)


def test_a_members_tests_are_counted(world, join, monkeypatch):
    monkeypatch.setattr(services, "MOST_TESTS", 2)
    browser, hook = join(), Webhook(world)
    browser.post("/settings/channels/url", data={"url": hook.url})
    for days in (0, 0, 0, 1):
        world.wait(days=days)
        browser.post("/settings/channels/1/test")
    assert len(hook.accepted) == 3


def test_a_member_has_ten_channels_and_the_owner_any_number(client, join):
    for browser, last in ((join(), 422), (client, 303)):
        replies = [
            browser.post("/settings/channels/url", data={"url": f"https://example.com/{n}"})
            for n in (*range(10), 0, 10)
        ]
        assert [each.status_code for each in replies] == [*[303] * 11, last]


def test_a_members_message_is_sent_apart_and_a_huge_reply_costs_only_itself(plain_world, as_member):
    assert type(sender_for("jsons://hook.example/x")) is ApartSender
    hook = Webhook(plain_world)
    ApartSender(hook.url).send(HELLO)
    assert hook.accepted == ["안녕"]
    hook.statuses.append(401)
    with pytest.raises(DeliveryError) as refusal:
        ApartSender(hook.url).send(HELLO)
    assert (refusal.value.cause.code, str(refusal.value)) == (
        "not_admitted",
        "the service answered 401",
    )

    bomb = gzip.compress(bytes(2**20)) * 700
    plain_world.serve(lambda hit: Reply(bomb, headers={"Content-Encoding": "gzip"}))
    with pytest.raises(DeliveryError):
        ApartSender(hook.url).send(HELLO)
