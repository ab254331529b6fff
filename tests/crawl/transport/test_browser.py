import os
import socket
import subprocess
import sys

import pytest

from jobcrawl.crawl import enforcement
from jobcrawl.demo.server import RehearsalServer, Reply
from jobcrawl.middlewares import browser
from tests.chromium import require_chromium
from tests.crawl.transport.spiders import LOADED, SOURCE, Rendered
from tests.replaying import crawl_with, scrape_with
from tests.world import smallest_gap

# Each way out is tried straight at the loopback server and, where `outside` is a site's name, by
# way of the rehearsal routing, which leads there too.
ESCAPES = """<body><ul></ul><script>
const [direct, outside] = ["%(direct)s", "%(outside)s"];
const tried = element => new Promise(done => element.onload = element.onerror = done);
const tries = [fetch("/jobs/away"), fetch("/admin")];
for (const origin of [direct, outside]) {
  const xhr = new XMLHttpRequest(), image = new Image();
  xhr.open("GET", origin + "/xhr");
  xhr.send();
  image.src = origin + "/image";
  open(origin + "/popup");
  const socket = new WebSocket(origin.replace("http", "ws") + "/socket");
  tries.push(tried(xhr), tried(image), tried(socket));
}
const peer = new RTCPeerConnection({iceServers: [{urls: "stun:127.0.0.1:%(udp)d"}]});
peer.createDataChannel("");
tries.push(peer.setLocalDescription());
Promise.allSettled(tries).then(() => fetch("/jobs/rows")).then(reply => reply.text())
  .then(rows => document.querySelector("ul").innerHTML = rows);
</script>"""
ROWS = Reply("<li>백엔드 개발자</li>")


def board(**pages):
    return lambda hit: pages.get(hit.path.removeprefix("/jobs").strip("/") or "page")


def page_that(script):
    return Reply(f"<body><script>{script}</script>")


@pytest.fixture
def udp():
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.settimeout(0.01)
        yield listener


def escaping_board(direct, outside, udp):
    values = {"direct": direct, "outside": outside, "udp": udp.getsockname()[1]}
    away = Reply(status=302, headers={"Location": f"{outside}/redirected"})
    return board(page=Reply(ESCAPES % values), away=away, rows=ROWS)


def test_the_page_does_get_out_of_an_unguarded_browser(udp):
    """The control for the next test. It reaches loopback only."""
    chromium = require_chromium()
    from playwright.sync_api import sync_playwright

    with RehearsalServer() as server, sync_playwright() as playwright:
        server.sites.append(escaping_board(server.origin, server.origin, udp))
        loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        launched = playwright.chromium.launch(executable_path=chromium, args=[loopback_only])
        page = launched.new_page()
        page.goto(f"{server.origin}/jobs")
        page.wait_for_selector("li")
        udp.settimeout(10)
        assert udp.recv(1024)
        launched.close()
    reached = {hit.path for hit in server.hits}
    assert reached >= {"/xhr", "/redirected", "/image", "/popup", "/socket", "/admin"}


def test_nothing_outside_the_whitelist_is_reached_and_the_rest_is_paced(plain_world, udp):
    require_chromium()
    world = plain_world
    world.setenv("JOBCRAWL_DELAY_SCALE", "0.2")
    world.serve(escaping_board(world.server.origin, "https://outside.example", udp))
    loosened = ("-s", 'PLAYWRIGHT_LAUNCH_OPTIONS={"args": []}')

    items = scrape_with(world, "rendered", SOURCE, *LOADED, *loosened)

    assert [item["title"] for item in items] == ["백엔드 개발자"]
    hits = world.server.hits
    paths = ("/robots.txt", "/jobs", "/jobs/away", "/jobs/rows")
    assert [(hit.host, hit.path) for hit in hits] == [("board.example", path) for path in paths]
    with pytest.raises(TimeoutError):
        udp.recv(1024)
    assert smallest_gap(hits) >= 0.2
    agents = {hit.headers["user-agent"] for hit in hits}
    assert agents == {enforcement.platform_settings(Rendered.capabilities)["USER_AGENT"]}
    log = (world.folder / "crawl.log").read_text()
    for count in ("policy/refused/host': 3", "policy/refused/path': 1", "dropped/image': 2"):
        assert count in log


@pytest.mark.parametrize(
    ("script", "reply", "cause"),
    [
        ("fetch('/jobs/rows')", Reply(status=403), "/jobs/rows answered HTTP 403: blocked"),
        ("for (let n = 0; n < 200; n++) fetch('/jobs/rows')", ROWS, "over 200 requests"),
    ],
    ids=["blocked", "greedy"],
)
def test_a_page_with_rows_still_fails_when_a_request_does(plain_world, script, reply, cause):
    require_chromium()
    page = page_that(f"document.body.innerHTML = '<li>QA</li>'; {script}")
    plain_world.serve(board(page=page, rows=reply))
    log = crawl_with(plain_world, "rendered", SOURCE, *LOADED, status=1).err
    assert cause in log
    assert "Traceback" not in log
    assert len(plain_world.hits) <= 200


def test_a_page_that_stays_empty_names_what_it_was_refused(plain_world):
    require_chromium()
    plain_world.serve(board(page=Reply('<script src="https://cdn.example/app.js"></script>')))
    log = crawl_with(plain_world, "rendered", SOURCE, *LOADED, status=1).err
    assert "never showed li" in log
    assert "https://cdn.example/app.js is outside the whitelist" in log


def test_a_missing_chromium_is_a_failed_run_that_says_what_to_install(world):
    pytest.importorskip("scrapy_playwright")
    world.setenv("JOBCRAWL_CHROMIUM", str(world.folder / "no-such-browser"))
    world.add("surfit", "--category", "develop/data")
    world.collect()
    assert world.last_run()["coverage"] == "failed"
    assert "apt install chromium" in world.last_run()["error"]
    assert world.server.hits == []


@pytest.mark.skipif(os.geteuid() != 0, reason="only root is sure to be refused a sandbox")
def test_an_ordinary_user_gets_the_sandbox_or_is_told_what_to_do(plain_world):
    require_chromium()
    page = "<li>똠 개발자</li><script></script>".encode("cp949")
    plain_world.serve(board(page=Reply(page, content_type="text/html; charset=euc-kr")))
    loaded = ("-s", "SPIDER_MODULES=tests.crawl.transport.as_ordinary_user")
    log = crawl_with(plain_world, "sandboxed", SOURCE, *loaded, status=1).err
    assert "failed: this system gives Chromium no sandbox" in log
    plain_world.setenv("JOBCRAWL_CHROMIUM_SANDBOX", "0")
    [item] = scrape_with(plain_world, "sandboxed", SOURCE, *loaded)
    assert item["title"] == "똠 개발자"


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "scrapy_playwright", None)
    with pytest.raises(browser.CollectionError, match=r"pip install 'jobcrawl\[browser\]'"):
        browser.find_chromium()


def test_a_spider_must_declare_the_browser(plain_world):
    log = crawl_with(plain_world, "undeclared", SOURCE, *LOADED, status=1).err
    assert "without declaring needs_browser" in log
    assert plain_world.server.hits == []


def test_browser_flags_neither_start_a_browser_nor_skip_the_pacing(plain_world):
    plain_world.setenv("JOBCRAWL_DELAY_SCALE", "0.2")
    plain_world.serve(board(page=Reply("<li>QA</li><script>document.write('<li>JS')</script>")))
    items = scrape_with(plain_world, "flagged", SOURCE, *LOADED)
    assert [item["title"] for item in items] == ["QA"]
    assert len(plain_world.hits) == 3
    assert smallest_gap(plain_world.hits) >= 0.2


def test_other_platforms_never_import_the_browser(plain_world):
    command = [sys.executable, "-X", "importtime", "-m", "scrapy", "crawl", "greenhouse"]
    done = subprocess.run([*command, "-a", "slug=hanbit"], capture_output=True, text=True)
    assert plain_world.hits
    assert " jobcrawl.crawl.transport.pacing\n" in done.stderr
    assert " playwright\n" not in done.stderr
