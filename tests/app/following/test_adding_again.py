"""Sources that are there already, followed or paused, and long lists of them."""

from urllib.parse import parse_qs

import pytest
from parsel import Selector
from playwright.sync_api import expect

from jobcrawl.demo.sites import Job

HANBIT = "https://job-boards.greenhouse.io/hanbit"


@pytest.fixture
def phone(open_page):
    return open_page(viewport={"width": 390, "height": 844}, locale="ko-KR")


def said(client, path, **data):
    return parse_qs(client.post(path, data=data).cookies["jobcrawl_toast"].strip('"'))["text"][0]


def found(client, text):
    return Selector(client.post("/sources/find", data={"text": text}).text)


def active(world):
    return {each["id"] for each in world.json("source", "list") if each["status"] == "active"}


def test_an_address_that_was_added_before(world, client):
    assert said(client, "/sources", url=HANBIT) == "Added 1 source."
    assert said(client, "/sources", url=HANBIT) == "1 source was already followed."
    world.cli("source", "disable", 1)
    assert "already there, and is paused" in said(client, "/sources", url=HANBIT)
    (file := world.folder / "sources.txt").write_text(HANBIT)
    assert "source enable 1" in world.json("source", "import", file)[0]["reason"]
    assert active(world) == set()
    client.post(found(client, HANBIT).css(".rows form::attr(action)").get())
    assert active(world) == {1}


def test_a_name_that_was_followed_before(world, client):
    world.cli("follow", "당근", "토스")
    world.cli("source", "disable", 1)
    assert "Following it again resumes it" in found(client, "당근").get()
    assert said(client, "/sources/follow", names=["당근", "토스", "카카오"]) == (
        "Added 1 source. Resumed 1 paused source. 1 source was already followed."
    )
    world.cli("source", "disable", 1)
    assert "Would resume 당근" in world.cli("follow", "당근", "--dry-run").out
    assert "Resumed 당근" in world.cli("follow", "당근").out
    assert active(world) == {1, 2, 3}


def test_nothing_to_follow_has_no_button(world, client):
    world.cli("follow", "LG", "CJ")
    assert not found(client, "LG, CJ").css("[action='/sources/follow'] button")
    assert found(client, "LG, 토스").css("[action='/sources/follow'] button")


def test_a_paused_sources_count_opens_those_jobs(scene, client):
    world = scene.world
    scene.company += [Job(1, "개발자"), Job(2, "디자이너"), Job(3, "기획자")]
    scene.begin(board=True)
    scene.company.pop()
    world.next_day()
    world.next_day()
    world.cli("job", "hide", world.posting(2)["job_id"])
    world.cli("source", "disable", 1)
    link = Selector(client.get("/sources/1").text).css("#progress a.primary")
    assert link.css("::text").get() == "2 open jobs"
    rows = Selector(client.get(link.attrib["href"]).text).css(".job")
    assert [row.css(".badge::text").get() for row in rows] == ["Source paused"] * 2
    titles = {"개발자", "총무 담당자"}
    assert {job["title"] for job in world.json("jobs", "--status", "paused")} == titles
    for postings in (
        world.json("postings", "--status", "paused"),
        client.get("/api/postings?status=paused").json()["items"],
    ):
        assert {each["title"] for each in postings} == {*titles, "디자이너"}

    world.cli("source", "disable", 2)
    links = Selector(client.get("/sources").text).css("#sources > a::attr(href)").getall()
    assert links == ["/postings?status=paused"]


@pytest.mark.parametrize(("tap", "is_kept"), [("일시 중지", True), ("삭제", False)])
def test_a_tap_on_a_list_can_be_taken_back(world, phone, tap, is_kept):
    world.cli("follow", "네이버")
    phone.goto("/start")
    phone.get_by_role("button", name="대기업").click()
    expect(phone.get_by_text("팔로우 중", exact=True)).to_be_visible()
    expect(phone.get_by_role("button", name="팔로우")).to_have_count(0)
    count = len(active(world))
    assert count > 50

    phone.get_by_role("link", name="목록 팔로우 취소").click()
    phone.get_by_role("button", name=tap).click()
    expect(phone.locator(".toast")).to_contain_text(f"{count - 1}곳")
    assert active(world) == {1}
    assert len(world.json("source", "list")) == (count if is_kept else 1)


def test_unfollowing_spares_what_another_list_needs(world, client):
    finance, it = (
        {each["source_id"] for each in world.json("follow", name)} for name in ("금융권", "IT")
    )
    assert finance & it
    world.cli("source", "disable", paused := min(it - finance))
    planned = world.json("unfollow", "금융권", "--dry-run")
    assert active(world) == (finance | it) - {paused}
    assert world.json("unfollow", "금융권") == planned
    assert active(world) == it - {paused}
    rest = client.post("/api/unfollow", json={"list": "IT", "dry_run": True}).json()
    assert {(each["source_id"], each["status"]) for each in rest} == {(n, "disabled") for n in it}
    world.cli("follow", "공기업")
    report = client.post("/api/unfollow", json={"list": "공기업", "remove": True}).json()
    gone = {each["source_id"] for each in report if each["status"] == "removed"}
    assert gone
    assert gone.isdisjoint(each["id"] for each in world.json("source", "list"))
    assert "is no list" in world.cli("unfollow", "토스", status=2).err


def test_many_failing_sources_are_a_count_a_few_and_a_fold(world, phone):
    for number in range(12):
        world.cli("source", "add", "greenhouse", "--slug", f"gone{number}")
    world.collect()
    for path, part in (("/", "#trouble"), ("/sources", "#sources")):
        phone.goto(path)
        expect(phone.locator(f"{part} h2 small")).to_have_text("12")
        expect(phone.locator(f"{part} li:visible")).to_have_count(3)
        phone.get_by_text("9곳 더 보기").click()
        expect(phone.locator(f"{part} li:visible")).to_have_count(12)
