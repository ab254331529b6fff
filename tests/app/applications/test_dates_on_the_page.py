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


def test_from_a_past_application_to_a_moved_interview_on_a_phone(world, open_page):
    page = open_page(viewport={"width": 390, "height": 844}, locale="ko-KR")

    def send(fold, **typed):
        if page.locator(fold).get_attribute("open") is None:
            page.locator(f"{fold} summary").click()
        for name, text in typed.items():
            page.locator(f"{fold} [name={name}]").fill(text)
        page.keyboard.press("Enter")

    world.cli("posting", "add", "--title", "기획자", "--company", "다온물산", "--deadline", "3/10")
    world.cli("job", "apply", 1, "--on", "2주 전", "--resume", "기획 v1")
    page.goto("/jobs/new")
    page.locator("[name=title]").fill("서버 개발")
    page.locator("[name=company]").fill("한빛소프트랩")
    page.locator("[name=url]").fill("example.com/jobs/1")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="공고 수정").click()
    expect(page.locator("[name=url]")).to_have_value("https://example.com/jobs/1")
    page.locator("[name=title]").fill("서버 개발자")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("서버 개발자")

    expect(page.locator("#resumes option")).to_have_attribute("value", "기획 v1")
    send("#application", when="지난주 금요일", resume="백엔드 v2")
    expect(page.locator("#application summary")).to_contain_text("2월 27일 (금)")
    for count, typed in enumerate(("코딩테스트 3/5 10:00 (2시간)", "1차 면접 3/9 오후 2~3시"), 1):
        send("#next", when=typed)
        expect(page.locator("#dates li")).to_have_count(count)
    send("#date-2", when="3/10(수) 16:00")
    expect(page.locator("#date-2 .problem")).to_contain_text("3월 10일 (화)")
    send("#date-2", when="3/10(화) 16:00")
    expect(page.locator("#date-2 summary")).to_contain_text("3월 10일 (화) 16:00~17:00 1차 면접")
    page.locator("#date-1 summary").click()
    page.locator("#date-1").get_by_role("button", name="이 일정 삭제").click()
    expect(page.locator("#dates li")).to_have_count(1)
    page.locator(".toast [name=change]").click()
    expect(page.locator("#dates li")).to_have_count(2)
    page.get_by_role("button", name="마감으로 표시").click()
    expect(page.get_by_role("link", name="마감 취소")).to_be_visible()

    page.goto("/applications")
    expect(page.locator("#job-1")).to_contain_text("14일째 답이 없음")
    page.get_by_role("link", name="달력").click()
    expect(page.locator("h1")).to_have_text("2026년 3월")
    page.get_by_role("link", name="이번 달").focus()
    for key in ("Tab", "Tab", "Enter", "Tab", "Enter"):  # Past the 5th, to the 10th's first job.
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("서버 개발자")
    page.locator("#by-hand").get_by_role("link", name="삭제").click()
    page.get_by_role("button", name="삭제").click()
    expect(page.locator(".job")).to_have_count(1)


def test_removing_a_date_names_it_and_leaves_no_other_open(world, open_page):
    world.cli("posting", "add", "--title", "QA")
    for typed in ("3/5 10:00 필기", "3/9 14:00 면접"):
        world.cli("job", "next", 1, typed)
    page = open_page(viewport={"width": 390, "height": 844}, locale="ko-KR")
    page.goto("/jobs/1")
    for fold in ("#date-2", "#date-1"):
        page.locator(f"{fold} summary").click()
        page.locator(f"{fold} [name=what]").fill("고치는 중")
    remove = page.get_by_role("button", name="이 일정 삭제")
    remove.click()
    expect(page.locator(".toast")).to_contain_text("삭제했습니다: 3월 5일 (목) 10:00 필기")
    expect(remove).to_have_count(0)
