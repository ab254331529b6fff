"""The list of jobs in real Chromium, in Korean, at 390 px."""

import pytest
from playwright.sync_api import expect

from jobcrawl.app.search.service import searching
from jobcrawl.demo.sites import Job


@pytest.fixture
def phone(scene, open_page):
    roles = (
        "백엔드 개발자",
        "프론트엔드 개발자",
        "데이터 엔지니어",
        "디자이너",
        "마케터",
        "QA 엔지니어",
    )
    scene.company += [Job(n, title, tags=["Java"]) for n, title in enumerate(roles, 1)]
    scene.company += [Job(11, "백엔드 개발자", location="부산"), Job(12, "시니어 서버 개발자")]
    scene.begin()
    page = open_page(locale="ko-KR", viewport={"width": 390, "height": 844})
    page.goto("/postings")
    return page


def test_applying_filters_shows_the_jobs_and_the_filters_in_force(phone):
    phone.get_by_text("필터", exact=True).click()
    phone.locator("[name=place]").fill("서울")
    phone.locator("[name=employment]").select_option("full_time")
    apply = phone.locator(".search details button")
    expect(apply).to_be_in_viewport()
    apply.click()
    expect(phone.locator("#in-force a")).to_have_count(2)
    box, bar = (phone.locator(each).first.bounding_box() for each in (".job .name", ".masthead"))
    assert box["y"] + box["height"] < bar["y"]
    phone.locator("#in-force a").first.click()
    expect(phone.locator(".total")).to_contain_text("9")


def test_the_roles_unfold(phone):
    last = phone.locator("#role a").last
    expect(last).not_to_be_in_viewport()
    phone.locator("#role label").click()
    expect(last).to_be_in_viewport()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("is_counted_late", [False, True])
def test_a_hidden_place_leaves_the_counts_with_its_row(phone, monkeypatch, is_counted_late):
    monkeypatch.setattr(searching, "is_quick", lambda *_: not is_counted_late)
    phone.reload()
    backend = phone.locator("#role a[href$='role=backend'] small")
    expect(backend).to_have_text("3")
    (hide := phone.locator(".places li", has_text="부산").locator("button[value=hidden]")).click()
    expect(hide).to_have_attribute("aria-pressed", "true")
    phone.reload()
    expect(backend).to_have_text("2")
    expect(phone.locator(".places")).to_have_count(0)
