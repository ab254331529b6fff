"""A list may have been loaded before the job was applied for."""

from playwright.sync_api import expect


def test_a_row_takes_back_only_an_application_that_it_showed(world, open_page):
    world.cli("posting", "add", "--title", "QA")
    world.cli("job", "save", 1)
    page = open_page()
    page.goto("/applications")
    for button in ("#applied-1", "#hidden-1"):
        page.locator(button).click()
        expect(page.locator(button)).to_have_attribute("aria-pressed", "true")
    assert world.json("job", "show", 1)["stage"] == "hidden"

    world.cli("job", "apply", 1, "--on", "2/20")
    page.locator("#saved-1").click()
    expect(page.locator(".toast")).to_contain_text("nothing was changed")
    expect(page.locator("#applied #job-1")).to_be_visible()
    assert world.json("job", "show", 1)["applied_at"][:10] == "2026-02-20"
