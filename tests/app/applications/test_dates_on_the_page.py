"""The page says how a typed date was read, or why it was not."""

from playwright.sync_api import expect


def test_a_date_is_echoed_with_its_weekday(world, open_page):
    page = open_page(viewport={"width": 390, "height": 844}, locale="ko-KR")
    page.goto("/jobs/new")
    page.locator("[name=title]").fill("QA")
    page.locator("[name=deadline]").fill("3/10(수) 18시")
    page.keyboard.press("Enter")
    expect(page.locator("#jobs-new-deadline-note")).to_contain_text("3월 10일 (화)")
    page.locator("[name=deadline]").fill("내일 PM 6:00")
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_contain_text("3월 3일 (화) 18:00")

    page.locator("#next summary").click()
    page.locator("#next [name=when]").fill("내일 2~3시")
    page.keyboard.press("Enter")
    expect(page.locator(".problem")).to_contain_text("오후 2시")
    page.locator("#next [name=when]").fill("내일 오후 2~3시")
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_contain_text("3월 3일 (화) 14:00")
    expect(page.locator(".toast")).to_contain_text("~15:00")


def test_the_api_names_what_it_did_not_keep(world, client):
    world.cli("posting", "add", "--title", "QA")
    job = client.put("/api/jobs/1/next", json={"when": "3/10 (1시간)"}).json()
    assert (job["next_at"], job["left_out"]) == ("2026-03-10T23:59:00+09:00", ["1시간"])
