"""Every page in Chromium, on a phone in Korean and on a desk in English."""

import re
from collections import Counter

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from jobcrawl.app import server
from jobcrawl.app.accounts import service as accounts
from jobcrawl.demo.sites import Job

pytestmark = pytest.mark.long

PHONE = {"viewport": {"width": 390, "height": 844}, "locale": "ko-KR"}
DESK = {"viewport": {"width": 1280, "height": 800}, "locale": "en-US", "color_scheme": "dark"}
FOR_A_TERMINAL = re.compile(r"`|jobcrawl (run|up|source|watch|platform)\b| --[a-z]|[a-z]_[a-z]")
SMALL_TARGETS = """[...document.querySelectorAll(
    "button, .button, .chip, summary, nav a, select, textarea, .check, input:not([type=checkbox])"
  )].filter((each) => each.checkVisibility() && each.getBoundingClientRect().height < 44)
  .map((each) => each.outerHTML)"""


def faults_of(page):
    page.evaluate("for (const d of document.querySelectorAll('details')) d.open = true")
    for each in Axe().run(page).response["violations"]:
        if each["impact"] in ("serious", "critical"):
            yield each["id"], each["nodes"][0]["html"]
    yield from (("small", each) for each in page.evaluate(SMALL_TARGETS))
    page.add_style_tag(content="html { font-size: 200% }")
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        yield "scrolls sideways", page.viewport_size


def test_every_page_is_accessible_and_fits_at_twice_the_text_size(scene, client, open_page):
    world = scene.world
    long_title = "[커머스플랫폼] 주문/결제 Site-Reliability-Engineering 담당자 (경력 5년 이상)"
    scene.company += [Job(1, long_title, deadline=scene.in_days(3)), Job(2, "디자이너")]
    world.add("greenhouse", "--slug", "nowhere")
    scene.begin(board=True)
    world.cli("watch", "add", "모든 공고")
    job_id, posting_id = (world.posting(1)[name] for name in ("job_id", "id"))
    world.cli("job", "save", job_id)
    world.cli("job", "apply", world.posting(2)["job_id"])
    world.cli("job", "note", job_id, "포트폴리오 챙기기")
    [note] = world.json("job", "show", job_id)["notes"]
    scene.company[1].body, scene.company[1].version = "바뀐 본문입니다.", 2
    scene.company.append(Job(3, "새 공고"))
    world.next_day()

    ids = {"job_id": job_id, "posting_id": posting_id, "change": note["change"]}
    ids |= dict.fromkeys(("source_id", "run_id", "watch_id", "channel_id"), 1)
    ids["member_id"] = 2
    for typed in ("3/10 10:00~12:00 코딩테스트", "3/10 14:00 1차 면접", "3/10 발표"):
        world.cli("job", "next", job_id, typed)
    own = world.json("posting", "add", "--title", long_title)["id"]
    world.cli("user", "add", "민아")
    queries = {
        "/sources/new": "?platform=saramin",
        "/sources/unfollow": "?kind=large",
        "/insights/company": "?name=한빛소프트랩",
        "/insights/jobs": "?company=한빛소프트랩",
    }
    paths = [
        route.path.replace("{posting_id}/", f"{own}/").format(**ids) + queries.get(route.path, "")
        for part in server.PAGES
        for route in part.router.routes
        if "GET" in route.methods and "." not in route.path
    ]
    assert len(paths) > 20
    faults = []
    for options in (PHONE, DESK):
        page = open_page(bypass_csp=True, **options)
        for path in (*paths, "/nowhere"):
            assert page.goto(path).status == (404 if path == "/nowhere" else 200), path
            faults += [(path, *each) for each in faults_of(page)]
            ids_used = Counter(page.eval_on_selector_all("[id]", "all => all.map(e => e.id)"))
            faults += [(path, "id used twice", name) for name, n in ids_used.items() if n > 1]
            if command := FOR_A_TERMINAL.search(page.inner_text("body")):
                faults.append((path, "for a terminal", command[0]))
    assert faults == []


@pytest.mark.parametrize("options", [PHONE, DESK], ids=["phone", "desk"])
def test_every_step_of_signing_in_is_accessible(world, open_page, options):
    page = open_page(bypass_csp=True, **options)
    page.goto("/jobs/new")
    page.locator("[name=title]").fill("개발자")
    page.context.clear_cookies()
    for typed, shown in ((None, ".note"), ("wrong", ".problem"), (accounts.token(), "nav")):
        if typed:
            page.locator("#token").fill(typed)
        with page.expect_navigation():
            page.locator("main .primary").click()
        expect(page.locator(shown)).to_be_visible()
        assert list(faults_of(page)) == []
    page.context.clear_cookies()
    assert page.goto("/sign-in").ok
    assert list(faults_of(page)) == []


def test_one_tap_marks_a_job_and_another_takes_it_back(scene, open_page):
    world = scene.world
    scene.company.append(Job(1, "백엔드 개발자"))
    scene.begin()
    for has_scripts in (True, False):
        page = open_page(java_script_enabled=has_scripts, **PHONE)
        page.goto("/postings?q=백엔드")
        page.get_by_role("button", name="숨기기").click()
        expect(page.get_by_role("button", name="숨기기", pressed=False)).to_have_count(0)
        page.get_by_role("button", name="실행 취소").click()
        page.get_by_role("button", name="스크랩", pressed=False).click()
        expect(page.get_by_role("button", name="스크랩", pressed=True)).to_be_visible()
        assert [each["stage"] for each in world.json("job", "list")] == ["saved"]
        page.get_by_role("button", name="실행 취소").click()
        expect(page.get_by_role("status")).to_have_text("되돌렸습니다.")
        assert world.json("job", "list") == []
