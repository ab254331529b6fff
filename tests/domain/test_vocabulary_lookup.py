import pytest

from jobcrawl.domain.facts.employment import EmploymentType
from jobcrawl.domain.facts.levels import Level
from jobcrawl.domain.facts.roles import Role
from jobcrawl.domain.facts.vocabulary import (
    Kind,
    display_name,
    look_up,
    other_spellings,
    roles_beside_mentions,
)
from jobcrawl.domain.names.known_words import nearest_places

MEANINGS = {
    ("role", "backend"): [
        "백엔드",
        "backend",
        "Back-End",
        "서버 개발자",
        "백엔드개발자",
        "backend engineer",
    ],
    ("role", "data-engineering"): ["데이터 엔지니어", "Data Engineer"],
    ("role", "ml"): ["AI", "머신러닝 엔지니어"],
    ("role", "hr"): ["인사 담당자", "HR"],
    ("level", "entry"): ["신입", "junior", "new grad"],
    ("level", "intern"): ["인턴"],
    ("employment", "full_time"): ["정규직", "Full time"],
    ("employment", "contract"): ["계약직", "contract"],
    ("skill", "Spring"): ["스프링", "spring"],
    ("skill", "Go"): ["go", "Golang"],
    ("skill", "Android"): ["android", "안드로이드 개발자"],
    ("skill", "C++"): ["c++"],
    ("skill", ".NET"): [".net"],
    ("place", "서울"): ["Seoul", "서울특별시"],
    ("place", "강남"): ["Gangnam", "서울 강남구"],
    ("place", "판교"): ["Pangyo"],
    ("place", "United States"): ["미국", "US", "U.S.A.", "united states"],
    ("place", "California"): ["캘리포니아"],
    None: [
        *("", "recruiter", "회계", "staff", "product engineer", "개발자", "net", "in", "IT"),
        *("Seuol", "서울 백엔드", "서울 부산", "Seoul 病院", "当"),
    ],
}


@pytest.mark.parametrize(("typed", "meant"), [(t, key) for key in MEANINGS for t in MEANINGS[key]])
def test_what_a_word_names(typed, meant):
    assert look_up(typed) == meant


@pytest.mark.parametrize(
    ("kind", "values"), [(Kind.ROLE, Role), (Kind.LEVEL, Level), (Kind.EMPLOYMENT, EmploymentType)]
)
def test_every_value_is_found_by_its_names(kind, values):
    for value in values:
        for name in (value, display_name(value, "en"), display_name(value, "ko")):
            assert look_up(name, kind) == (kind, value)
    assert display_name(Role.BACKEND, "ko") == "백엔드"


@pytest.mark.parametrize(
    ("typed", "role"),
    {
        **{"경영기획": "strategy", "총무": "admin", "구매": "operations", "MD": "merchandising"},
        **{"생산": "manufacturing", "연구개발": "research", "회계사": "finance", "IT": "it"},
        **{"간호사": "medical", "nurse": "medical", "구매 담당자": "operations", "기술직": None},
        **{"해외영업": "sales", "인사총무": None, "개발자": None, "백엔드 서울": None},
    }.items(),
)
def test_asked_for_a_role_a_narrower_job_gives_its_own(typed, role):
    assert look_up(typed, Kind.ROLE) == (role and (Kind.ROLE, role))


def test_an_everyday_word_finds_its_role_beside_its_mentions():
    assert (look_up("건설"), roles_beside_mentions("건설")) == (None, ("construction",))
    assert roles_beside_mentions("간호사") == roles_beside_mentions("총무") == ()
    for typed in ("개발자", "SW 개발자", "소프트웨어 개발자", "IT 개발자"):
        assert {"backend", "mobile", "it"} < set(roles_beside_mentions(typed))


def test_a_narrower_job_has_its_own_spellings():
    assert "accounting" in other_spellings("회계")
    assert other_spellings("백엔드") == ()


@pytest.mark.parametrize(
    ("typed", "first"), [("Seuol", "Seoul"), ("판고", "판교"), ("Tokio", "Tokyo")]
)
def test_the_nearest_places(typed, first):
    assert nearest_places(typed)[0] == first
