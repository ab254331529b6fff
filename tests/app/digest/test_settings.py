"""Adding channels as users do, hearing of their failures, and the public address."""

import pytest
from parsel import Selector
from playwright.sync_api import expect

from jobcrawl.app.digest.outlets import addresses
from jobcrawl.app.digest.sender import Sender
from jobcrawl.domain.errors import InputError

WEBHOOK = f"webhooks/{'1' * 18}/{'t' * 64}"
KOREAN = {"Accept-Language": "ko"}


@pytest.mark.parametrize(
    ("typed", "service"),
    [
        *(
            (f"https://{host}/{WEBHOOK}", "Discord")
            for host in ("ptb.discord.com/api", "canary.discordapp.com/api", "discord.com/api/v10")
        ),
        ("https://hooks.slack.com/services/T1/B2/c3", "Slack"),
        ("ntfy.sh/my-topic", "ntfy"),
        ("https://ntfy.example.com/my-topic", "ntfy"),
        ("https://example.com/hook", "JSON"),
    ],
)
def test_a_pasted_address_is_taken_for_what_it_is(typed, service):
    assert Sender(addresses.channel_url(typed)).service == service


def test_half_of_a_chats_address_is_no_plain_webhook():
    with pytest.raises(InputError, match="whole address"):
        addresses.channel_url("https://discord.com/api/webhooks/123")


def test_a_webhook_and_a_topic_are_sent_to_as_they_were_pasted(world, client, scene):
    origin = world.server.origin
    client.post("/settings/channels/url", data={"url": f"{origin}/hook?Key=a%26b&format=x"})
    client.post("/settings/channels/ntfy", data={"topic": f"{origin}/jobs"})
    world.cli("channel", "test", status=1)
    hook, ntfy = world.hits
    assert (hook.path, hook.query) == ("/hook", {"Key": "a&b", "format": "x"})
    assert b'"topic": "jobs"' in ntfy.body


def test_a_mail_server_is_known_or_asked_for():
    with pytest.raises(InputError) as refusal:
        addresses.email_url("me@example.ac.kr", "pw")
    assert refusal.value.field == "server"
    for url in ("mailtos://me:pw@daum.net", "mailtos://me:pw@example.com?smtp=smtp.daum.net"):
        mail = Sender(url)._service
        assert (mail.smtp_host, mail.port, mail.secure_mode) == ("smtp.daum.net", 465, "ssl")


def test_a_refused_form_keeps_its_secret_in_the_browser(open_page):
    page = open_page()
    page.goto("/settings#channels")
    page.get_by_text("Slack, Discord and others").click()
    field = page.get_by_label("Webhook address")
    field.fill("https://discord.com/api/webhooks/123")
    field.press("Enter")
    expect(page.locator(".problem")).to_contain_text("not the whole address")
    expect(field).to_have_value("https://discord.com/api/webhooks/123")
    field.fill(f"https://ptb.discord.com/api/{WEBHOOK}")
    field.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Added")


def test_a_failed_channel_says_why_until_it_works(scene, client):
    scene.begin()
    scene.hook.statuses = [403]
    scene.world.cli("digest", "--send", status=1)
    reason = "서비스가 비밀번호나 토큰을 거부했습니다(403)"
    assert all(reason in client.get(path, headers=KOREAN).text for path in ("/", "/settings"))
    assert "전송 실패" in client.get("/settings", headers=KOREAN).text
    client.post("/settings/channels/1/test")
    assert not any(reason in client.get(path, headers=KOREAN).text for path in ("/", "/settings"))


def test_channels_of_one_kind_have_different_names(client):
    for token, name in (("c1", ""), ("c2", ""), ("c3", "스터디")):
        client.post("/settings/channels/url", data={"url": f"slack://T1/B2/{token}", "name": name})
    shown = Selector(client.get("/settings").text).css(".rows b::text").getall()
    assert shown == ["Slack", "Slack (2)", "스터디"]


def test_the_public_address_holds_at_once_and_in_other_processes(world, client, join):
    there, member = {"Host": "jobs.example.com"}, join()
    assert client.get("/settings", headers=there).status_code == 400
    assert member.post("/settings/address", data={"address": "evil.example"}).status_code == 403
    for typed in ("ftp://example.com", "https://me:pw@example.com", "a b", "example.com:x"):
        assert client.post("/settings/address", data={"address": typed}).status_code == 422
    client.post("/settings/address", data={"address": " Jobs.Example.com:443/settings "})
    page = Selector(client.get("/settings", headers=there).text)
    assert page.css("#public .qr svg")
    calendar = Selector(member.get("/settings").text).css("#calendar-address::attr(value)").get()
    assert calendar.startswith("https://jobs.example.com/feeds/mine.ics?key=")
    assert "https://jobs.example.com/join?" in world.process("jobcrawl", "user", "add", "서준").out

    world.setenv("JOBCRAWL_PUBLIC_URL", "https://other.example.com")
    assert client.get("/settings", headers=there).status_code == 400
    assert client.post("/settings/address", data={"address": ""}).status_code == 422
