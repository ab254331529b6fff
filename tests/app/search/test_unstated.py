"""The benefit of the doubt: who gets it, and when another copy takes it away."""

import shlex

import pytest
from parsel import Selector

from jobcrawl.app.search.rules.criteria import Criteria, Search
from jobcrawl.app.search.service import searching
from jobcrawl.demo.sites import Job
from jobcrawl.store import database

KOREAN = {"Accept-Language": "ko"}
SERVER = "결제 서버 개발자"
TERMS = "<p>자격 요건</p><p>학력: 석사 이상</p><p>연봉 3,600만원</p><p>야간 당직이 있습니다.</p>"
AGAINST = ("--education 대졸", "--min-pay 5000", "--exclude 당직 --descriptions")


def titles(world, search):
    found = world.json("jobs", *shlex.split(search))
    return sorted(each["title"] for each in found if int(each["source_job_id"]) < 900)


def watched(world, name):
    return SERVER in [each["title"] for each in world.json("watch", "show", name)]


@pytest.mark.parametrize("search", AGAINST)
def test_the_employers_own_copy_answers_for_a_silent_board(scene, search):
    world = scene.world
    scene.board.append(Job(11, SERVER))
    scene.begin(board=True)
    world.cli("watch", "add", "w", *shlex.split(search))
    assert (titles(world, search), watched(world, "w")) == ([SERVER], True)

    scene.company.append(own := Job(1, SERVER, body=TERMS))
    world.next_day()
    assert (titles(world, search), watched(world, "w")) == ([], False)
    assert "[keeps out 1" in world.cli("watch", "add", "again", *shlex.split(search)).out

    own.body, own.version = "학력 무관", 2
    world.next_day()
    assert (titles(world, f"{search} --source 2"), watched(world, "w")) == ([SERVER], True)


def test_a_job_that_its_employer_rules_out_is_no_news_from_a_board(scene):
    scene.begin(board=True)
    scene.world.cli("watch", "add", "w", "--education", "대졸")
    scene.told()
    scene.company.append(Job(1, SERVER, body=TERMS))
    scene.board.append(Job(11, SERVER))
    assert scene.tomorrow() == {}
    scene.world.cli("posting", "unlink", scene.world.postings()["11"]["id"])
    assert watched(scene.world, "w")


@pytest.mark.parametrize("is_paused", [True, False])
def test_a_copy_that_is_no_longer_read_rules_nothing_out(scene, is_paused):
    scene.company.append(Job(1, SERVER, body=TERMS))
    scene.board.append(Job(11, SERVER))
    scene.begin(board=True)
    scene.world.cli("watch", "add", "w", "--education", "대졸")
    scene.told()
    if is_paused:
        scene.world.cli("source", "disable", 1)
    else:
        scene.company.pop()
    assert [scene.tomorrow() for _ in range(3)] == [{}, {}, {}]
    assert (titles(scene.world, "--education 대졸"), watched(scene.world, "w")) == ([SERVER], True)


def test_a_job_is_new_when_its_employer_no_longer_rules_it_out(scene):
    scene.company.append(own := Job(1, SERVER, body=TERMS))
    scene.board.append(Job(11, SERVER, tags=["Kotlin"]))
    scene.begin(board=True)
    scene.world.cli("watch", "add", "w", "--education", "대졸", "--skill", "kotlin")
    scene.told()
    own.body, own.version = "학력 무관", 2
    assert [scene.tomorrow(), scene.tomorrow()] == [{"new": [SERVER]}, {}]


def test_the_same_position_of_the_employers_copy_answers(scene):
    title = "백엔드 개발, 회계 모집"
    parts = "모집부문<br>백엔드 개발 0명<br>학력: 석사 이상<br>회계 0명<br>학력: 학사 이상"
    scene.company.append(Job(1, title, body=parts, location="서울 강남구; 부산"))
    scene.board.append(Job(11, title))
    scene.begin(board=True)
    assert titles(scene.world, "--role 회계 --education 대졸") == [title]
    assert titles(scene.world, "--role backend --education 대졸") == []
    assert titles(scene.world, "서울 -부산") == [title]


def test_each_copy_may_state_a_part_of_what_is_asked(scene):
    scene.company.append(Job(1, SERVER, location="부산", body="학력: 학사 이상"))
    scene.board.append(Job(11, SERVER, location="부산 해운대구", career=(0, 3)))
    scene.begin(board=True)
    assert len(scene.world.json("jobs", "결제")) == 1
    assert titles(scene.world, "--education 대졸 --level 신입") == [SERVER]


def test_pay_with_a_floor_may_reach_higher(scene, client):
    scene.company += [
        Job(1, "고정", body="연봉 3,600만원"),
        Job(2, "하한", body="연봉 3,600만원 이상"),
        Job(3, "최소", body="급여: 최소 월 300만원"),
    ]
    scene.begin()
    assert titles(scene.world, "--min-pay 3600") == ["고정", "최소", "하한"]
    assert titles(scene.world, "--min-pay 4000") == ["최소", "하한"]
    assert titles(scene.world, "--min-pay 6000") == titles(scene.world, "6,000만원 이상") == []
    assert titles(scene.world, "4,000만원 이상") == ["최소", "하한"]
    assert "(“연봉 3,600만원 이상”)" in client.get("/postings?min_pay=4000", headers=KOREAN).text
    ids = (scene.world.postings()[each]["id"] for each in "12")
    pages = (client.get(f"/postings/{each}", headers=KOREAN).text for each in ids)
    assert ["3,600만원 이상" in each for each in pages] == [False, True]


def test_an_intakes_office_track_passes_for_office_roles(scene, client):
    table = "<p>모집분야</p><p>- 사무 10명</p><p>- 전기 20명</p>"
    intakes = ["2027년 신입직원 채용", "2027년 상반기 대졸수준 채용(행정직)"]
    scene.company[:] = [
        Job(1, intakes[0], body=table),
        Job(2, intakes[1]),
        Job(3, "사무직 직원 채용"),
        Job(4, "마케팅 매니저"),
    ]
    row = scene.company_site.row
    scene.company_site.row = lambda *given: row(*given) | {"metadata": [], "departments": []}
    scene.begin()
    for search in ("--role 재무,인사 --level 신입", "회계", "--role 영업"):
        assert titles(scene.world, search) == sorted(intakes), search
    assert titles(scene.world, "--role backend") == titles(scene.world, "간호사") == []
    matched = Selector(client.get("/postings?role=hr").text).css(".matched::text").getall()
    assert sorted(matched) == ["General recruitment: roles not stated", "Position: 사무"]
    counts = Selector(client.get("/postings").text).css("#role a")
    shown = {
        each.attrib["href"].rpartition("=")[2]: each.css("small::text").get() for each in counts
    }
    assert shown == {"admin": "3", "marketing": "3", "hardware": "1"}


def test_a_slip_in_a_word_is_asked_about(scene):
    scene.company.append(Job(1, "백앤드 디자이나", body="마캐팅"))
    scene.begin()
    for typed, meant in (("마캐팅", "마케팅"), ("네이바", "네이버"), ("kotiln", "Kotlin")):
        assert f"did you mean {meant}?".lower() in scene.world.cli("jobs", typed).err.lower()
    for typed in ("디자이나", "마케팅", "삼성", "영어", "rest"):
        assert "Did you mean" not in scene.world.cli("jobs", typed).err
    assert "Did you mean 마케팅?" in scene.world.cli("jobs", "--role", "마캐팅", status=2).err


def test_schooling_and_full_time_as_words_hide_no_job_that_is_silent(scene):
    scene.company += [
        Job(1, "마케터"),
        Job(2, "브랜드 마케터 (계약직)", body=TERMS),
        Job(3, "콘텐츠 마케터 (정규직)", body="학력 무관"),
    ]
    row = scene.company_site.row
    scene.company_site.row = lambda *given: row(*given) | {"metadata": []}
    scene.begin()
    for search in ("마케팅 대졸", "마케팅 정규직"):
        assert titles(scene.world, search) == ["마케터", "콘텐츠 마케터 (정규직)"]
    for search in ("마케팅 학력무관", "--include 정규직"):
        assert titles(scene.world, search) == ["콘텐츠 마케터 (정규직)"]


INTAKE = "2026년 상반기 신입 및 경력사원 공개채용"
PARTS = "모집부문<br>백엔드 개발 0명<br>경력 5년 이상<br>회계 0명<br>신입"
BOTH = "백엔드 개발, 회계 모집"


@pytest.mark.parametrize("title", [INTAKE, BOTH])
def test_each_chip_counts_what_its_link_finds(scene, title):
    scene.company += [Job(1, title, body=PARTS), Job(2, "마케터"), Job(3, "백엔드 개발자")]
    scene.board += [
        Job(11, title, career=(None, None)),
        Job(12, "디자이너"),
        Job(13, "백엔드 엔지니어"),
    ]
    scene.begin(board=True)
    assert scene.world.postings()["1"]["job_id"] == scene.world.postings()["11"]["job_id"]
    with database.reading() as db:
        for given in ({}, {"career": 0}, {"source_id": 2}, {"source_id": 2, "career": 0}):
            criteria = Criteria(**given)
            counted = searching.count_facets(db, Search(criteria), None)
            for name in ("roles", "levels"):
                found = {
                    value: searching.find(db, Search(criteria.but(**{name: [value]})), range(0))
                    for value in counted[name]
                }
                assert counted[name] == {value: each.total for value, each in found.items()}
            assert counted["roles"]


def test_a_boards_copy_names_only_the_positions_that_its_employer_bears_out(scene):
    scene.company.append(Job(1, BOTH, body=PARTS))
    scene.board.append(
        Job(11, BOTH, body="모집부문\n백엔드 개발 0명\n회계 0명", career=(None, None))
    )
    scene.begin(board=True)
    criteria = Criteria(source_id=2, career=0, roles=["backend", "finance"])
    with database.reading() as db:
        found = searching.find(db, Search(criteria), range(9)).jobs
    assert [job["matched_names"] for job in found if job["title"] == BOTH] == [["회계"]]
