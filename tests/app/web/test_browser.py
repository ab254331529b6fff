"""The pages in real Chromium."""

from playwright.sync_api import expect

from jobcrawl.demo.sites import Job

RUN = "window.ran = true"


def test_from_an_empty_page_to_an_accepted_closure(scene, open_page):
    world, page = scene.world, open_page()
    world.forks_crawls = True
    scene.company += [Job(1, "백엔드 개발자"), Job(2, "프로덕트 디자이너")]
    page.goto("/")
    page.get_by_label("URL").fill("job-boards.greenhouse.io/hanbit")
    page.get_by_role("button", name="Find").click()
    page.get_by_role("button", name="Add").click()
    expect(page.get_by_role("status")).to_contain_text("Added")

    world.collect()
    scene.company[1].title = "시니어 백엔드 개발자"
    world.next_day()
    page.get_by_role("link", name="Jobs", exact=True).click()
    rows = page.locator(".rows .name")
    expect(rows).to_have_count(3)
    page.get_by_label("Search", exact=True).fill("백엔드개발자")
    page.keyboard.press("Enter")
    expect(rows).to_have_text(["시니어 백엔드 개발자"])
    rows.click()
    expect(page.locator("article")).to_contain_text(scene.company[1].body)
    expect(page.locator("#history del")).to_have_text("백엔드 개발자")
    expect(page.locator("#history ins")).to_have_text("시니어 백엔드 개발자")

    scene.company.clear()
    world.next_day()
    page.get_by_role("link", name="Sources").click()
    page.get_by_role("button", name="Close them now").click()
    expect(page.get_by_role("status")).to_contain_text("now closed")
    assert [each["type"] for each in world.events()[-3:]] == ["closed"] * 3

    page.get_by_role("link", name="Collections").click()
    page.locator(".rows .name").first.click()
    expect(page.locator(".facts")).to_contain_text("Pages asked for")


def test_a_board_search_and_a_watch_are_managed_with_forms(world, open_page):
    page = open_page()
    page.goto("/sources")
    page.get_by_text("Or search a job board").click()
    page.get_by_role("link", name="Jumpit").click()
    page.get_by_label("Category").fill("서버/백엔드 개발자")
    page.get_by_role("button", name="Add").click()
    for button, status in (("Pause", "disabled"), ("Resume", "active")):
        page.get_by_role("button", name=button).click()
        expect(page.get_by_role("status")).to_contain_text(button)
        assert (world.source()["category"], world.source()["status"]) == ("1", status)

    page.goto("/watches")
    page.get_by_label("Name").fill("백엔드")
    page.get_by_label("Mentions one of").fill("서버\nKotlin\n")
    page.get_by_label("remote").check()
    page.get_by_role("button", name="Add").click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("remote").uncheck()
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    [watch] = world.json("watch", "list")
    assert (watch["include"], watch["arrangements"]) == (["서버", "Kotlin"], [])
    page.get_by_role("link", name="Edit").click()
    page.get_by_role("link", name="Remove").click()
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".empty")).to_contain_text("No watches")


def test_hostile_postings_run_nothing_even_without_the_security_policy(scene, client, open_page):
    world = scene.world
    elsewhere = f"{world.server.origin}/beacon"
    markup = f"'\"><script>{RUN}</script><img src=x onerror='{RUN}'><svg onload='{RUN}'>"
    body = (
        f"{markup}</svg><a href='javascript:{RUN}'>지원</a><a href=' JaVaScRiPt:{RUN}'>안내</a>"
        f"<iframe src='{elsewhere}'></iframe><img src='{elsewhere}'><base href='{elsewhere}'>"
        f"<p onmouseover='{RUN}' style='background:url({elsewhere})'>본문</p>"
        f"<meta http-equiv=refresh content='0;url={elsewhere}'><form action=/watches><button>"
    )
    row = scene.company_site.row
    scene.company_site.row = lambda *given: row(*given) | {"absolute_url": f"javascript:{RUN}"}
    scene.begin()
    scene.company.append(Job(1, markup, markup, markup, body, tags=[markup]))
    world.next_day()
    world.cli("source", "edit", 1, "--label", markup)
    world.cli("watch", "add", markup[:99])
    posting = f"/postings/{world.posting(1)['id']}"
    assert "default-src 'none'" in client.get(posting).headers["Content-Security-Policy"]

    page = open_page(bypass_csp=True)
    foreign = "script:not([src^='/static/']), img, iframe, base, [style], [href*='script:' i]"
    for path in ("/", "/postings", "/sources", "/sources/1", "/runs/1", "/watches", posting):
        assert page.goto(path).ok
        expect(page.locator("main")).to_contain_text(f"<script>{RUN}</script>")
        expect(page.locator(foreign)).to_have_count(0)
    for text in ("지원", "안내", "본문"):
        page.locator("article").get_by_text(text).click()
    assert (page.evaluate("window.ran"), page.url.endswith(posting)) == (None, True)
    assert not [hit for hit in world.hits if hit.path == "/beacon"]
