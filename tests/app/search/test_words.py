"""How what is typed is read. No database is needed."""

import pytest

from jobcrawl.app.search.rules.criteria import Criteria
from jobcrawl.app.search.rules.query import parse_query
from jobcrawl.app.search.wording import read_as
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.names import typed_lists


@pytest.mark.parametrize(
    ("typed", "required", "excluded"),
    [
        ("java, spring", ["java", "spring"], []),
        ('"결제 정산" -인턴 -"team lead"', ["결제 정산"], ["인턴", "team lead"]),
        ("“결제 정산”　back-end", ["결제 정산", "back-end"], []),
        ('결제 "no end', ["결제", "no end"], []),
        ("결제 서버 개발자 New York", ["결제", "서버 개발자", "New York"], []),
        ('"Engineer, Payments"', ['"Engineer, Payments"'], []),
        ("[정산] PM - (계약직)", ["정산", "PM", "계약직"], []),
        ('"" - ,', [], []),
    ],
)
def test_a_query(typed, required, excluded):
    assert parse_query(typed) == (required, excluded)


@pytest.mark.parametrize(
    "values",
    [
        ["강남", "서초"],
        ["서울", "판교"],
        ["Seoul", "Tokyo"],
        ["Seuol", "Busan"],
        ["Korea", "Japan"],
        ["California", "Texas"],
        ["Gangnam, Seoul"],
        ["Tbilisi, Georgia"],
        ["Hawthorne, CA"],
        ["Hawthorne, CA", "Austin, TX, United States", "판교"],
    ],
)
def test_a_comma_parts_places_but_not_an_address(values):
    assert typed_lists.places([", ".join(values)]) == values


def test_a_comma_parts_companies_but_not_a_legal_form():
    values = ["Hanbit Co., Ltd.", "다온물산", "Maru, Inc.", '"Kim, Lee & Park"']
    assert typed_lists.companies([", ".join(values)]) == values


def test_a_watch_says_how_it_read_its_words():
    criteria = Criteria(include=["백엔드, k8s"], places=["강남, 서초"], descriptions=False)
    assert read_as(criteria.with_query("정산 -계약직").cleaned()) == [
        "백엔드 → role backend or k8s → skill Kubernetes",
        "정산 → “정산” in the title, company, place or tags",
        "place 강남 or place 서초 or no place stated",
        "not: 계약직 → employment contract",
    ]


@pytest.mark.parametrize(
    ("criteria", "field"),
    [
        ({"career": -1}, "career"),
        ({"arrangements": ["sometimes"]}, "arrangements"),
        ({"include": ["Java"], "exclude": ["JAVA"]}, "exclude"),
        ({"include": ["x" * 101]}, "include"),
        ({"roles": ["wizard"]}, "roles"),
    ],
)
def test_criteria_that_cannot_be_meant_are_refused(criteria, field):
    with pytest.raises(InputError) as refusal:
        Criteria(**criteria).cleaned()
    assert refusal.value.field == field
