"""A name that is one slip from a known one is refused, with what it may have meant."""

import json

import pytest

from jobcrawl import employers
from jobcrawl.demo.sites import Job, JumpitSite
from jobcrawl.domain.names.known_words import nearest_places
from jobcrawl.store import database


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "삼성전자") for typed in ("삼성전쟈", "삼송전자", "삼성전ㅈ", "삼성ㅈ너자")),
        ("(주)삼성 전쟈", "삼성전자"),
        ("네이바", "네이버"),
        ("토수", "토스"),
        ("엘지전쟈", "엘지전자"),
        ("카카오엔터태인면트", "카카오엔터테인먼트"),
        ("navr", "NAVER"),
        ("Kakoa", "Kakao"),
        ("coupangg", "Coupang"),
        ("Samsnug Electronics", "Samsung Electronics"),
        *((typed, None) for typed in ("네이버", "삼전", "한빛소프트랩", "삼성전자로지텍", "KTZ")),
    ],
)
def test_what_a_name_is_a_slip_for(typed, meant):
    assert next(iter(employers.shipped().nearest(typed)), None) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "서울") for typed in ("서을", "서을특별시", "서울특벌시")),
        ("경기 성남시 분당그", "경기 성남시 분당"),
        ("Gangnma-gu", "Gangnam"),
        ("San Fransisco, CA", "San Francisco, CA"),
        *((typed, None) for typed in ("서울시", "중구", "서울 강서구", "해남군", "Hawthorne, CA")),
    ],
)
def test_what_a_place_is_a_slip_for(typed, meant):
    assert next(iter(nearest_places(typed)), None) == meant


def names(world):
    return [each["name"] for each in world.json("source", "list")]


def test_follow_refuses_a_slip_until_you_insist(world):
    said = world.cli("follow", "토수", "네이버", "삼성전쟈", status=1).out
    assert "토수 is not followed. Did you mean 토스 (비바리퍼블리카)?" in said
    assert "jobcrawl follow --as-typed '삼성전쟈'" in said
    assert names(world) == ["네이버"]
    [record] = json.loads(world.cli("follow", "삼성전쟈", "--json", status=1).out)
    assert (record["status"], record["candidates"]) == ("near_miss", ["삼성전자"])

    world.cli("follow", "--as-typed", "삼성전쟈", "삼전", "하이닉")
    assert names(world) == ["네이버", "삼성전쟈", "삼성전자", "하이닉"]
    assert "Already following 삼성전쟈" in world.cli("follow", "삼성전쟈").out


@pytest.mark.parametrize(
    ("arguments", "meant"),
    [
        (("lg", "--slug", "LG전쟈"), "LG전자"),
        (("lg", "--slug", "LGES,LG화핵"), "LG화학"),
        (("saramin", "--employer", "대한항곰"), "대한항공"),
        (("wanted", "--employer", "하이닉"), "SK하이닉스"),
    ],
)
def test_a_source_that_would_match_nothing_is_refused(world, arguments, meant):
    said = world.cli("source", "add", *arguments, status=2).err
    assert f"Did you mean {meant}? To keep it, give --as-typed" in said
    assert names(world) == []
    assert "Added" in world.cli("source", "add", *arguments, "--as-typed").out
    assert "Already there" in world.cli("source", "add", *arguments).out


def test_an_affiliates_code_is_no_slip(world):
    assert "Added" in world.cli("source", "add", "lg", "--slug", "LGHH").out


def test_an_import_refuses_a_slip_and_takes_back_one_that_was_kept(world):
    path = world.folder / "list.csv"
    path.write_text("platform,slug,company\nlg,LG전쟈,\nsaramin,,대한항곰\nlg,LG화학,\n")
    rows = json.loads(world.cli("source", "import", path, "--json", status=1).out)
    assert [each["status"] for each in rows] == ["refused", "refused", "added"]
    assert "Did you mean 대한항공?" in rows[1]["reason"]
    world.cli("source", "import", path, "--as-typed")
    assert {each["status"] for each in world.json("source", "import", path)} == {"already_there"}

    path.write_text(world.cli("source", "list", "--csv").out)
    with database.writing() as db:
        db.exec_driver_sql("TRUNCATE sources RESTART IDENTITY CASCADE")
    world.cli("source", "import", path)
    assert names(world) == ["LG화학", "LG전쟈", "대한항곰"]

    path.write_text("카카오\n네이바\n")
    assert "Did you mean 네이버?" in world.cli("source", "import", path, status=1).out


@pytest.mark.parametrize(
    "command", [("watch", "add", "w"), ("jobs",), ("jobs", "--save", "w"), ("insights", "roles")]
)
def test_a_filter_that_would_match_nothing_is_refused(world, command):
    world.cli("posting", "add", "--title", "QA", "--company", "다온물산", "--location", "서울")
    for option, typed, meant in [
        ("--place", "판교, 서을", "서울"),
        ("--company", "네이바", "네이버"),
        ("--exclude-company", "다온물싼", "다온물산"),
    ]:
        assert f"Did you mean {meant}?" in world.cli(*command, option, typed, status=2).err
    assert world.json("watch", "list") == []
    world.cli(*command, "--place", "서을", "--as-typed")


def test_a_name_that_a_posting_has_is_no_slip(world):
    world.cli("posting", "add", "--title", "QA", "--company", "네이바", "--location", "경남 부싼면")
    found = world.cli("jobs", "--company", "네이바", "--place", "부싼면")
    assert ("Jobs: 1" in found.out, found.err) == (True, "")


def test_a_stored_slip_stays_editable_and_shows_that_it_never_matched(world):
    jobs = [Job(1, "QA", "다온물산", location="서울")]
    world.serve(JumpitSite({"1": jobs}))
    world.add("jumpit", "--category=1")
    world.collect()
    criteria = ("--place", "서을, 부산, 서울", "--exclude-company", "누리랩")
    world.cli("watch", "add", "w", *criteria, "--as-typed")
    world.cli("watch", "edit", "w", "--rename", "mine", *criteria)
    assert "판교?" in world.cli("watch", "edit", "mine", "--place", "서을, 판고", status=2).err
    never = [
        "“서을” is no place that jobcrawl knows. Did you mean 서울?",
        "No posting so far is in “부산”.",
        "No posting so far is from a company called “누리랩”.",
    ]
    assert world.json("watch", "list")[0]["warnings"] == never
    for command in (("list",), ("show", "mine"), ("show", "mine", "--json")):
        assert all(line in world.cli("watch", *command).err for line in never)

    jobs.append(Job(2, "PM", "누리랩", location="부산 해운대구"))
    world.next_day()
    assert world.json("watch", "list")[0]["warnings"] == never[:1]
