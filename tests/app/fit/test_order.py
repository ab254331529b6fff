"""Jobs in the order of their fit, with the reasons."""

import pytest
from parsel import Selector

from jobcrawl import employers
from jobcrawl.app.fit.rules.profile import FIT_LISTS, Profile
from jobcrawl.app.fit.rules.resume_parts import RESUME_LISTS
from jobcrawl.demo.sites import Job
from jobcrawl.domain.facts.roles import Role
from jobcrawl.domain.facts.skills import SKILL_SPELLINGS
from tests.members import As

KOREAN = {"Accept-Language": "ko"}
PROFILE = ("--role", "백엔드", "--career", 5, "--skill", "코틀린, spring boot, MySQL")
STACK = "Kotlin, Spring Boot, MySQL"


def posted(scene, *jobs, profile=PROFILE):
    scene.company[:] = [Job(n, title, **more) for n, (title, more) in enumerate(jobs, 1)]
    scene.begin()
    scene.world.cli("profile", "set", *profile)


def ranked(world, *search):
    return [int(each["source_job_id"]) for each in world.json("jobs", "--sort", "fit", *search)]


def test_the_role_counts_most_then_years_and_skills_and_nothing_is_left_out(scene, world):
    posted(
        scene,
        ("백엔드 개발자 (3~7년)", {"body": f"{STACK}, Kafka"}),
        ("백엔드 개발자 (4~8년)", {"body": "PHP, Laravel"}),
        ("백엔드 개발자 (12년 이상)", {"body": "Kotlin. 학력: 석사 이상"}),
        ("마케터 (3~7년)", {}),
        ("마케터 (신입)", {}),
        profile=(*PROFILE, "--education", "대졸"),
    )
    jobs = world.json("jobs", "--sort", "fit")
    assert ranked(world) == [1, 2, 3, 4, 5]
    assert ranked(world, "마케터") == [4, 5]
    assert [(each["fit"]["why"], each["fit"]["lacks"]) for each in jobs] == [
        ("Kotlin, Spring Boot, MySQL · 3–7 years", ["Kafka"]),
        ("Backend · 4–8 years", ["PHP", "Laravel"]),
        ("Kotlin", ["12+ years", "Master's"]),
        ("", []),
        ("", []),
    ]
    table = world.cli("jobs", "--sort", "fit").out
    assert "Kafka" in table
    assert "%" not in table


@pytest.mark.parametrize(
    ("better", "worse", "option"),
    [
        ({"location": "부산"}, {"location": "서울"}, ("--place", "부산")),
        ({"location": "경기 성남시"}, {"location": "부산"}, ("--place", "강남")),
        ({"tags": ["Payments"]}, {}, ("--word", "결제")),
        ({"tags": ["Zig"]}, {}, ("--skill", "Zig")),
        ({}, {"body": "학력: 대졸 이상"}, ("--education", "고졸")),
        ({}, {"tags": ["전문연구요원"]}, ()),
        ({"tags": ["전문연구요원"]}, {}, ("--word", "전문연구요원")),
    ],
)
def test_each_part_of_a_profile_counts(scene, world, better, worse, option):
    posted(
        scene, ("백엔드 개발자 A", better), ("백엔드 개발자 B", worse), profile=(*PROFILE, *option)
    )
    assert ranked(world) == [1, 2]


def test_a_posting_is_ranked_by_its_best_position(scene, world):
    posted(
        scene,
        ("회계(경력 10년 이상) / 백엔드(신입) 모집", {}),
        ("백엔드(경력 10년 이상) / 회계(신입) 모집", {}),
        ("디자이너 (신입)", {}),
        profile=("--role", "backend", "--career", "신입"),
    )
    first, second, _third = world.json("jobs", "--sort", "fit")
    assert ranked(world) == [1, 2, 3]
    assert (first["fit"]["why"], first["fit"]["lacks"]) == ("백엔드(신입) · entry level", [])
    assert second["fit"]["lacks"] == ["10+ years"]


def test_marks_move_similar_jobs_until_they_are_taken_back(scene, world):
    django, node = {"body": "Python, Django"}, {"body": "TypeScript, NestJS"}
    posted(
        scene,
        *(
            (f"백엔드 개발자 {name}", stack)
            for name, stack in zip("ABCD", [django, node] * 2, strict=True)
        ),
        ("마케터 A", {}),
        ("마케터 B", {}),
        ("간호사", {}),
    )
    job_ids = {int(number): each["job_id"] for number, each in world.postings().items()}
    assert ranked(world) == [4, 3, 2, 1, 7, 6, 5]
    world.cli("job", "save", job_ids[1])
    assert ranked(world)[:4] == [3, 1, 4, 2]
    world.cli("job", "clear", job_ids[1])
    assert ranked(world) == [4, 3, 2, 1, 7, 6, 5]
    world.cli("job", "hide", job_ids[2])
    assert ranked(world)[:3] == [3, 1, 4]
    world.cli("job", "apply", job_ids[5])
    assert ranked(world)[3:] == [6, 7, 5]
    assert world.json("jobs", "--sort", "fit")[3]["fit"]["why"] == "like jobs that you chose"


def test_hiding_many_jobs_of_the_wanted_role_keeps_it_first(scene, world):
    posted(scene, *((f"백엔드 {n}", {"body": f"{n}팀"}) for n in range(12)), ("데브옵스", {}))
    for each in list(world.postings().values())[1:12]:
        world.cli("job", "hide", each["job_id"])
    assert ranked(world) == [1, 13]


def test_the_list_and_the_api_have_the_same_order(scene, world, client):
    posted(scene, ("백엔드 (3~7년)", {"body": "Kotlin, Kafka"}), ("풀스택", {}), ("간호사", {}))
    first = client.get("/api/postings", params={"sort": "fit", "limit": 2}).json()
    rest = client.get("/api/postings", params={"sort": "fit", "after": first["next"]}).json()
    assert first["items"] + rest["items"] == world.json("jobs", "--sort", "fit")
    assert (len(first["items"]), rest["next"]) == (2, None)
    for more in ("", "&status=all", "&q=서울&descriptions=true"):
        page = Selector(client.get(f"/postings?sort=fit{more}", headers=KOREAN).text)
        assert page.css(".job .name::text").getall() == [
            "백엔드 (3~7년)",
            "풀스택",
            "간호사",
        ]
        assert page.css(".fit::text").get() == "Kotlin · 경력 3~7년"
        assert page.css(".lacks::text").getall() == ["내 프로필에 없음: Kafka"]


def test_without_a_profile_the_user_is_asked_for_one(scene, world, client):
    posted(scene, ("백엔드 개발자", {}))
    mina = As(world, "mina")
    assert "profile set" in mina.cli("jobs", "--sort", "fit", status=2).err
    world.cli("profile", "clear")
    assert client.get("/api/postings?sort=fit").status_code == 422
    asked = client.get("/postings?sort=fit&role=backend", follow_redirects=True)
    back = Selector(asked.text).css("[name=back]::attr(value)").getall()[-1]
    saved = client.post("/profile", data={"roles": "backend", "back": back})
    assert saved.headers["location"] == "/postings?sort=fit&role=backend"


def test_the_lists_name_only_what_exists():
    for role in Role:
        proposed = Profile(roles=[role]).employers()
        assert len(proposed) > 5
        assert [each for each in proposed if not employers.directory().named(each)] == []
    for section in ("close roles", "neighbouring roles"):
        assert {r for one, rest in FIT_LISTS[section].items() for r in (one, *rest)} <= set(Role)
    assert set(RESUME_LISTS["skills of"]) <= set(Role)
    for skills in (*FIT_LISTS["skills"].values(), *RESUME_LISTS["skills of"].values()):
        assert set(skills) <= set(SKILL_SPELLINGS)


def test_a_page_has_the_jobs_that_the_whole_order_puts_there(scene, world, client):
    """A page is spared the points of jobs that cannot reach it."""
    stacks = ("Kotlin, MySQL", "PHP", "Kotlin", "MySQL", "Go")
    titles = ("백엔드 (3~7년)", "백엔드 (12년 이상)", "Software Engineer", "데브옵스", "마케터")
    posted(scene, *((f"{t} {n}", {"body": s}) for t in titles for n, s in enumerate(stacks)))
    whole = [each["id"] for each in world.json("jobs", "--sort", "fit")]
    for after in range(0, 25, 3):
        page = client.get("/api/postings", params={"sort": "fit", "after": after, "limit": 3})
        assert [each["id"] for each in page.json()["items"]] == whole[after : after + 3]
    assert sorted(ranked(world)[:7]) == [1, 2, 3, 4, 5, 11, 13]


def test_a_title_that_names_no_role_comes_after_a_neighbouring_one(scene, world):
    titles = ("2026년 신입사원 공개채용", "데브옵스", "함께할 분", "간호사")
    posted(scene, *((each, {}) for each in titles), profile=("--role", "backend"))
    assert ranked(world) == [1, 2, 3, 4]


def test_a_profile_of_skills_alone_and_one_of_the_most_that_are_allowed(scene, world):
    kotlin, both = {"body": "Kotlin"}, {"body": "Kotlin, MySQL"}
    jobs = (("백엔드", both), ("함께할 분", kotlin), ("간호사", {}))
    posted(scene, *jobs, profile=("--skill", "Kotlin, MySQL"))
    assert ranked(world) == [1, 2, 3]
    skills, words = ",".join(list(SKILL_SPELLINGS)[:100]), ",".join(f"분야{n}" for n in range(100))
    world.cli("profile", "set", "--role", ",".join(Role), "--skill", skills, "--word", words)
    assert sorted(ranked(world)) == [1, 2, 3]
