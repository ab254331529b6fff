"""Following every employer of a kind."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from jobcrawl import employers
from jobcrawl.demo.sites import Job
from jobcrawl.domain.names.employer_kinds import kind_named
from tests.sites import alio


def followed(world):
    """The employers' own sites."""
    sources = world.json("source", "list")
    return [(each["platform"], each["slug"]) for each in sources if not each["employer"]]


def searched_for(world):
    return [each["employer"] for each in world.json("source", "list") if each["employer"]]


@pytest.mark.parametrize(
    "typed", ["공기업", "공공기관", "공기업 전체", "공기업·공공기관", "public"]
)
def test_public_bodies_are_one_source(world, typed):
    said = world.cli("follow", *typed.split()).out
    assert followed(world) == [("alio", "alio")]
    assert "knows no site of theirs that it can read: " in said
    assert "서울교통공사" in said
    assert "서울교통공사" in searched_for(world)


@pytest.mark.parametrize("typed", ["대기업", "금융권", "IT", "외국계"])
def test_a_list_is_followed_whole_and_once(world, typed):
    assert "Would follow" in world.cli("follow", typed, "--dry-run").out
    assert world.json("source", "list") == []
    records, sources = world.json("follow", typed), world.json("source", "list")
    assert len(sources) == len(records) == sum(each["status"] == "added" for each in records)
    covered = sorted(name for each in records for name in each["candidates"])
    assert covered == sorted(each.name for each in employers.shipped().of_kind(kind_named(typed)))
    on_board = {each["route"] for each in records if each["via"] == "board"}
    assert on_board == {"site_forbids", "site_unreadable"}
    assert "Already following" in world.cli("follow", typed).out
    assert world.json("source", "list") == sources


def test_a_groups_site_is_one_source_whatever_part_is_wanted(world):
    [samsung] = [each for each in world.json("follow", "금융권") if each["platform"] == "samsung"]
    assert {"삼성카드", "삼성생명"} <= set(samsung["candidates"])
    assert "삼성전자" not in samsung["candidates"]
    assert ("samsung", "samsung") not in followed(world)


@pytest.mark.parametrize("commands", [["대기업 공기업", "금융권"], ["금융권 대기업 공기업"]])
def test_a_whole_site_covers_its_affiliates(world, commands):
    for names in commands:
        world.cli("follow", *names.split())
    counts = Counter(platform for platform, _ in followed(world))
    assert [counts[name] for name in ("samsung", "hanwha", "lg", "alio")] == [1, 1, 1, 1]


def test_an_employer_that_is_followed_is_not_followed_again(world):
    own = {
        each["name"]: each for each in world.json("follow", "삼성카드", "카카오뱅크", "신한은행")
    }
    records = world.json("follow", "금융권")
    for name, first in own.items():
        [again] = [each for each in records if name in each["candidates"]]
        assert (again["status"], again["source_id"]) == ("already_there", first["source_id"])


def test_widening_to_a_whole_site_repeats_no_job_and_loses_no_news(world, scene):
    jobs = [Job(1, "송전 설비", "한국전력공사"), Job(2, "역무", "한국철도공사")]
    world.serve(alio.site(jobs))
    world.cli("follow", "한전")
    scene.begin(company=False)
    scene.told()
    jobs.append(Job(3, "배전 운영", "한국전력공사"))
    for each in world.json("follow", "공기업"):
        if each["via"] == "board":
            world.cli("source", "disable", each["source_id"])
    world.next_day()
    assert scene.told() == {"new": ["배전 운영"]}
    assert sorted(job["title"] for job in world.json("jobs")) == sorted(job.title for job in jobs)


def test_agencies_are_no_list(world):
    assert "names no company" in world.cli("follow", "파견", status=2).err


def test_the_api_follows_a_list_among_names(world, client):
    records = client.post("/api/follow", json={"names": ["공기업", "당근"]}).json()
    added = [(each["typed"], each["platform"]) for each in records if each["via"] == "own_site"]
    assert added == [("공기업", "alio"), ("당근", "greenhouse")]


def test_one_tap_on_the_start_page(world, open_page):
    page = open_page(viewport={"width": 390, "height": 844}, locale="ko-KR")
    for _ in range(2):
        page.goto("/start")
        page.get_by_role("button", name="공기업·공공기관").click()
        expect(page.get_by_text("팔로우 중")).to_be_visible()
        assert followed(world) == [("alio", "alio")]
    page.get_by_text("읽을 수 있는 채용 페이지를 몰라").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert searched_for(world).count("서울교통공사") == 1


def test_the_add_box_takes_a_list(world, open_page):
    page = open_page(locale="ko-KR")
    page.goto("/sources")
    page.get_by_label("기업명").fill("공기업 전체, 당근")
    page.get_by_role("button", name="찾기").click()
    page.get_by_role("button", name="팔로우").click()
    expect(page.get_by_text("팔로우 중")).to_be_visible()
    assert followed(world) == [("alio", "alio"), ("greenhouse", "daangn")]
