"""In Chromium: nothing moves under a finger, and nothing that was typed is lost."""

import pytest
from playwright.sync_api import expect

from jobcrawl.demo.sites import Job

PHONE = {"viewport": {"width": 390, "height": 844}, "locale": "ko-KR"}
DESK = {"viewport": {"width": 1280, "height": 800}, "locale": "en-US"}
NOTE = "포트폴리오 챙기기"
PLACES = """[...document.querySelectorAll(".job, .marks button")]
  .map((each) => JSON.stringify(each.getBoundingClientRect()))"""


@pytest.fixture
def job_id(scene):
    """The first of several that are new today. The last two share a row."""
    scene.begin()
    scene.company += [Job(n, f"개발자 {n}", body=f"본문 {n}") for n in range(1, 6)]
    scene.company += [Job(6, "영업", location="부산"), Job(7, "영업", location="대구")]
    scene.world.next_day()
    return scene.world.posting(1)["job_id"]


def stages(world):
    marked = world.json("job", "list") + world.json("job", "list", "--stage", "hidden")
    return [each["stage"] for each in marked]


def settle(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)


def tap_twice(page, button):
    """At one spot, the second time after the page has answered the first."""
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        settle(page)


@pytest.mark.parametrize("options", [PHONE, DESK], ids=["phone", "desk"])
def test_no_tap_moves_a_list_and_a_second_tap_changes_nothing(world, job_id, open_page, options):
    page = open_page(**options)
    in_a_fold = world.posting(7)["job_id"]
    for path, marked in (("/", job_id), ("/postings", job_id), ("/postings", in_a_fold)):
        for stage in ("saved", "applied", "hidden"):
            page.goto(path)
            (button := page.locator(f"#{stage}-{marked}")).scroll_into_view_if_needed()
            before = page.evaluate(PLACES)
            tap_twice(page, button)
            assert page.evaluate(PLACES) == before
            assert stages(world) == [stage]
            expect(button).to_have_attribute("aria-pressed", "true")
            tap_twice(page, page.locator("[name=change]:visible"))
            assert (stages(world), page.evaluate(PLACES)) == ([], before)


def test_a_second_tap_on_applications_is_not_the_next_stage(world, job_id, open_page):
    world.cli("job", "apply", job_id)
    page = open_page(**PHONE)
    page.goto("/applications")
    tap_twice(page, page.get_by_role("button", name="면접"))
    assert stages(world) == ["interview"]
    expect(page.locator(".job .stage")).to_be_hidden()


def test_a_mark_is_taken_off_by_a_button_of_its_own(world, job_id, open_page):
    world.cli("job", "save", job_id)
    page = open_page(**PHONE)
    page.goto("/postings")
    tap_twice(page, page.get_by_role("button", name="표시 해제"))
    assert stages(world) == []
    page.get_by_role("button", name="실행 취소").press("Enter")
    expect(page.locator(f"#saved-{job_id}")).to_have_attribute("aria-pressed", "true")
    assert stages(world) == ["saved"]


@pytest.mark.parametrize("options", [PHONE, DESK], ids=["phone", "desk"])
def test_on_a_jobs_page_a_second_tap_changes_nothing(world, job_id, open_page, options):
    page = open_page(**options)
    page.goto(f"/jobs/{job_id}")
    tap_twice(page, page.locator(f"#applied-{job_id}"))
    assert stages(world) == ["applied"]
    page.reload()
    for stage in ("interview", "offer"):
        tap_twice(page, page.locator(f"#stage-{stage}"))
        assert stages(world) == [stage]
    page.reload()
    tap_twice(page, page.locator(".diary button").first)
    assert stages(world) == ["interview"]


def test_a_list_that_is_being_collected_holds_still_once_it_is_tapped(world, job_id, open_page):
    world.add("jumpit", "--category", "1")
    page = open_page(**PHONE)
    page.goto("/")
    expect(page.locator("[data-live]")).to_have_count(1)
    page.locator(f"#hidden-{job_id}").click()
    settle(page)
    before = page.evaluate(PLACES)
    world.collect()
    expect(page.get_by_role("status")).to_contain_text("수집이 끝났습니다")
    assert page.evaluate(PLACES) == before
    page.get_by_role("link", name="새 소식 보기").click()
    expect(page.locator(f"#job-{job_id}")).to_have_count(0)


def test_by_keyboard_the_focus_stays_and_undo_is_near_and_waits(world, job_id, open_page):
    page = open_page(**DESK)
    page.clock.install()
    for path, name, stops in (
        ("/postings", f"applied-{job_id}", 2),
        ("/", f"hidden-{job_id}", 1),
        (f"/jobs/{job_id}", f"applied-{job_id}", 1),
    ):
        page.goto(path)
        (button := page.locator(f"#{name}")).press("Enter")
        expect(page.get_by_role("status")).not_to_be_empty()
        expect(button).to_be_focused()
        page.clock.run_for(60_000)
        for _ in range(stops):
            page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_have_text("Undo")
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_have_text("Undone.")
        expect(button).to_be_focused()
        assert stages(world) == []


def test_a_note_outlasts_every_other_form_of_the_page(world, job_id, open_page):
    world.cli("job", "note", job_id, "지울 메모")
    page = open_page(**PHONE)
    page.goto(f"/postings/{world.posting(1)['id']}")
    (note := page.locator("[name=text]")).fill(NOTE)
    for button in (f"#saved-{job_id}", "#stage-interview", ".toast [name=change]"):
        page.locator(button).press("Enter")
        settle(page)
        expect(note).to_have_value(NOTE)

    page.locator("#next > summary").click()
    (when := page.locator("#next [name=when]")).fill("언젠가")
    when.press("Enter")
    expect(page.locator("[aria-invalid]")).to_be_focused()
    page.locator("#stage-applied").click()
    settle(page)
    expect(when).to_have_value("언젠가")
    when.fill("내일 14:00")
    when.press("Enter")
    expect(page.locator(".toast")).to_contain_text("14:00")
    expect(when).to_have_value("")

    page.locator("a[href*='/notes/']").click()
    page.locator("[data-question] button").click()
    expect(note).to_have_value(NOTE)
    page.locator("[action$='/notes'] button").click()
    expect(note).to_have_value("")
    page.reload()
    expect(note).to_have_value("")
    assert [each["text"] for each in world.json("job", "show", job_id)["notes"]] == [NOTE]


def test_a_form_keeps_its_text_when_another_loads_the_page_anew(world, open_page):
    page = open_page(**DESK)
    page.goto("/watches")
    page.get_by_label("Name").fill("백엔드")
    page.get_by_label("remote").check()
    page.get_by_role("button", name="한국어").click()
    expect(page.get_by_label("이름")).to_have_value("백엔드")
    expect(page.locator("[value=remote]")).to_be_checked()
    page.goto("/more")
    page.goto("/watches")
    expect(page.get_by_label("이름")).to_have_value("")


def test_with_no_server_the_page_stays_and_says_so(world, job_id, open_page):
    page = open_page(**PHONE)
    world.cli("job", "note", other := world.posting(2)["job_id"], "첫 메모")
    for path, field, button in (
        ("/postings", None, f"#saved-{job_id}"),
        (f"/jobs/{other}", "[name=text]", "[action$='/notes'] button"),
        ("/watches", "[name=name]", "[action='/watches'] .primary"),
    ):
        page.goto(path)
        if field:
            page.locator(field).fill(NOTE)
        page.route("**/*", lambda route: route.abort())
        page.locator(button).click()
        expect(page.locator(".toast")).to_contain_text("연결할 수 없어")
        page.unroute("**/*")
        page.locator(button).click()
        expect(page.get_by_role("status")).not_to_contain_text("연결할 수 없어")
    assert stages(world) == ["saved"]
    assert world.json("job", "show", other)["notes"][-1]["text"] == NOTE
    assert [each["name"] for each in world.json("watch", "list")] == [NOTE]


def test_going_back_shows_the_marks_as_they_now_are(world, job_id, open_page):
    page = open_page(**PHONE)
    page.goto("/postings")
    page.locator(f"#job-{job_id} .name").click()
    page.get_by_role("button", name="지원 완료").first.click()
    settle(page)
    page.go_back()
    expect(page.locator(f"#job-{job_id} .badge").first).to_have_text("지원 완료")
