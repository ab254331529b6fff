"""From an empty home to a watch and employers, by way of a résumé."""

from playwright.sync_api import expect

from jobcrawl.domain.facts.roles import Role
from tests.app.fit.test_profiles import docx


def test_a_resume_leads_to_a_watch_and_employers(world, open_page):
    page = open_page(viewport={"width": 390, "height": 844}, locale="ko-KR")
    page.goto("/")
    page.get_by_text("이력서로 시작하기").click()
    file = {"name": "이력서.docx", "mimeType": "application/octet-stream", "buffer": docx()}
    page.get_by_label("이력서 파일").set_input_files(file)
    page.get_by_role("button", name="이력서 읽기").click()
    expect(page.get_by_label("스킬")).to_have_value("Kotlin, Spring, Redis")
    page.get_by_label("그 직무의 경력").fill("4")
    page.get_by_role("button", name="프로필 저장").click()
    expect(page.get_by_role("heading", name="백엔드 · 경력 4년")).to_be_visible()
    page.get_by_label("쿠팡").uncheck()
    page.get_by_role("button", name="이대로 시작하기").click()
    expect(page.locator(".steps .done")).to_have_count(2)
    expect(page.get_by_role("button", name="이대로 시작하기")).to_have_count(0)
    [watch] = world.json("watch", "list")
    assert (watch["roles"], watch["career"]) == (["backend", "fullstack", "it"], 4)
    assert watch["places"] == watch["skills"] == []
    assert len(world.json("source", "list")) == 7


def test_a_second_tap_adds_nothing_whatever_the_roles(world, client):
    client.put("/api/profile", json={"roles": list(Role), "career": 0})
    for _tap in range(2):
        assert client.post("/start", data={"watch": True, "names": "네이버"}).status_code == 303
    assert (len(world.json("watch", "list")), len(world.json("source", "list"))) == (1, 1)
    assert client.post("/start").status_code == 422


def test_what_was_half_typed_does_not_pass_for_what_the_resume_gave(open_page):
    page = open_page(locale="ko-KR")
    page.goto("/profile")
    page.get_by_label("그 직무의 경력").fill("9")
    page.get_by_label("또는 붙여 넣기").fill("3년차 백엔드 개발자")
    with page.expect_navigation():
        page.get_by_role("button", name="이력서 읽기").click()
    page.wait_for_function("sessionStorage.getItem('drafts') === null")
    assert page.get_by_label("그 직무의 경력").input_value() == "3"
