"""The morning's summary on a phone."""

import json
import logging
import re

import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from jobcrawl.app.digest.outlets.push import Subscription
from jobcrawl.app.digest.queries import phones
from jobcrawl.app.digest.tables import push_identity
from jobcrawl.demo.sites import Job
from jobcrawl.domain.errors import InputError
from jobcrawl.store import database
from tests.pushing import Phone

MEMBER = ("--user", "민지")


def names(world, *user):
    return [each["name"] for each in world.json(*user, "channel", "list")]


def test_a_members_phone_gets_a_korean_summary_once(scene, join):
    world, phone, browser = scene.world, Phone(scene.world), join()
    world.cli(*MEMBER, "source", "add", "greenhouse", "--slug", "hanbit")
    world.collect()
    assert [phone.subscribe(browser).status_code for _ in range(2)] == [303, 303]
    scene.company += [Job(n, f"개발자 {n:02} {'가' * 150}") for n in range(1, 31)]
    world.next_day()
    world.wait(hours=1)
    phone.statuses = [429, 503]
    rounds = []
    for minutes in (0, 5, 15, 60):
        world.wait(minutes=minutes)
        assert world.cli("tick").err == ""  # It is the member's to mend, and not the owner's.
        [channel] = world.json(*MEMBER, "channel", "list")
        rounds.append(channel["last_error"] is None)
    assert rounds == [False, False, True, True]
    assert channel["is_push"]
    world.cli(*MEMBER, "digest", "--send")
    [shown] = phone.shown
    lines = shown["body"].splitlines()
    assert (lines[0], lines[-1]) == ("신규 30건. 오늘 1곳 중 1곳 수집.", "외 26건")
    assert lines[1].startswith("[신규] 한빛소프트랩: 개발자 01")
    assert shown["url"] == "/"


def test_a_summary_names_the_source_that_failed(scene, client):
    phone = Phone(scene.world)
    scene.begin()
    phone.subscribe(client)
    del scene.company_site.boards["hanbit"]
    scene.world.next_day()
    scene.send()
    assert "한빛소프트랩" in phone.shown[-1]["body"].splitlines()[1]


def test_a_subscription_that_has_ended_is_dropped_and_told_once(scene, client, caplog):
    caplog.set_level(logging.INFO)
    world, phone = scene.world, Phone(scene.world)
    scene.begin()
    client.headers["User-Agent"] = "Mozilla/5.0 (Linux; Android 14) Chrome/130 Safari/537"
    phone.subscribe(client)
    phone.statuses = [410]
    said = world.cli("digest", "--send", status=1).err
    world.next_day()
    scene.send()
    notice = "Notifications no longer reach “Android Chrome”"
    assert [notice in each for each in scene.hook.accepted] == [True, False]
    assert names(world) == ["Webhook 127.0.0.1"]
    assert all(notice in client.get(path).text for path in ("/", "/settings"))
    phone.subscribe(client)
    pages = "".join(client.get(path).text for path in ("/", "/settings", "/account/data.json"))
    assert notice not in pages
    with database.reading() as db:
        secrets = ("s3cr3t", phone.keys["auth"], phones.private_key(db))
    assert not any(each in pages + said + caplog.text for each in secrets)


def test_a_browser_is_one_channel_of_whoever_subscribed_last(world, client, join):
    phone, renewed, browser = Phone(world), Phone(world, "renewed"), join()
    phone.subscribe(client)
    phone.subscribe(browser)
    renewed.subscribe(browser)
    assert (len(names(world)), len(names(world, *MEMBER))) == (0, 1)
    world.cli(*MEMBER, "channel", "test")
    assert (len(phone.shown), len(renewed.shown)) == (0, 1)


@pytest.mark.parametrize(
    ("path", "left"),
    [
        ("/sign-out", ["Webhook example.com", "Android"]),
        ("/account/password", ["Webhook example.com", "iPhone"]),
        ("/account/sign-out", ["Webhook example.com"]),
        ("/members/2/reset", ["Webhook example.com"]),
    ],
)
def test_pushes_end_where_the_account_is_signed_out(world, client, stranger, join, path, left):
    browser = join()
    world.cli(*MEMBER, "channel", "add", "https://example.com/hook")
    stranger.post("/sign-in", data={"name": "민지", "password": "long enough"})
    for each, device in ((client, "Mac"), (browser, "iPhone"), (stranger, "Android")):
        each.headers["User-Agent"] = device
        Phone(world, device).subscribe(each)
    typed = {"old": "long enough", "password": "another one"}
    said = (client if "reset" in path else browser).post(path, data=typed, follow_redirects=True)
    assert "reset" in path or re.search("알림을 다시 켜|다시 켤 때까지", said.text)
    assert (names(world), names(world, *MEMBER)) == (["Mac"], left)


def test_only_listed_push_services_are_taken(plain_world):
    keys, port = Phone(plain_world).keys, plain_world.server.server_port
    for host in ("fcm.googleapis.com", "web.push.apple.com", "wns2.notify.windows.com"):
        Subscription(f"https://{host}/x", **keys).check()
    for endpoint in (
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com.example.com/x",
        "https://fcm.googleapis.com@example.com/x",
        "https://example.com\\.push.apple.com/x",
        "https://xpush.apple.com/x",
        f"http://127.0.0.1:{port}0/x",
    ):
        with pytest.raises(InputError):
            Subscription(endpoint, **keys).check()
    for key in ("", "abc", "B" + "A" * 86):
        with pytest.raises(InputError):
            Subscription("https://fcm.googleapis.com/x", key, keys["auth"]).check()


def test_a_push_fits_and_follows_no_redirect(world, client):
    phone = Phone(world)
    phone.subscribe(client)
    phone.statuses = [307]
    world.cli("channel", "test", status=1)
    assert [hit.path for hit in world.hits] == [phone.path]
    with database.reading() as db:
        key = phones.private_key(db)
    Subscription(phone.endpoint, **phone.keys).send(key, "jobcrawl", "가" * 5_000)
    assert phone.shown[0]["body"].endswith("가…")


def test_a_subscription_outlasts_a_restore(world, client, new_database):
    phone, backup = Phone(world), world.folder / "backup.dump"
    with database.writing() as db:  # Every test's database begins with the same key.
        db.execute(update(push_identity).values(private_key="A" * 42 + "E"))
    phone.subscribe(client)
    world.cli("db", "backup", backup)
    new_database()
    world.cli("db", "restore", backup)
    world.cli("channel", "test")
    assert len(phone.shown) == 1


def test_one_tap_subscribes_and_chromium_shows_the_summary(scene, open_page):
    world, phone = scene.world, Phone(scene.world)
    scene.begin()
    page = open_page(locale="ko-KR", permissions=["notifications"])
    # Only this needs Google.
    made = json.dumps({"endpoint": phone.endpoint, "keys": phone.keys})
    page.add_init_script(f"""PushManager.prototype.subscribe = async (options) => {{
        if (options.applicationServerKey.length === 65) return {{ toJSON: () => ({made}) }};
    }}""")
    tools, workers = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    page.goto("/start")
    phone.server_key = page.get_attribute("[data-push]", "data-push")
    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
    page.get_by_role("button", name="알림 켜기").click()
    expect(page.get_by_role("status")).to_contain_text("이 기기로")

    scene.company.append(Job(1, "백엔드 개발자"))
    world.next_day()
    scene.send()
    pushed = {"registrationId": workers[0]["registrationId"], "data": json.dumps(phone.shown[0])}
    tools.send("ServiceWorker.deliverPushMessage", {"origin": workers[0]["scopeURL"], **pushed})
    shown = page.evaluate("""async () => {
        const worker = await navigator.serviceWorker.ready;
        for (let tries = 0; tries < 200; tries++) {
            await new Promise((go) => setTimeout(go, 300));
            const [one] = await worker.getNotifications();
            if (one) return one.body;
        }
    }""")
    assert shown == "신규 1건. 오늘 1곳 중 1곳 수집.\n[신규] 한빛소프트랩: 백엔드 개발자"


def test_a_browser_that_cannot_subscribe_is_told_why(open_page):
    iphone = {"user_agent": "Mozilla/5.0 (iPhone)", "has_touch": True}
    for options, script, words in (
        (iphone, "delete window.PushManager", "Add to Home Screen"),
        ({}, "delete window.PushManager", "KakaoTalk"),
        ({}, "Object.defineProperty(window, 'isSecureContext', {value: false})", "https://"),
        ({}, "navigator.permissions.query = async () => ({state: 'denied'})", "blocked"),
    ):
        page = open_page(**options)
        page.add_init_script(script)
        page.goto("/settings")
        expect(page.locator("[data-state]:visible")).to_contain_text([words])
        expect(page.locator("[data-push] button")).to_be_hidden()
