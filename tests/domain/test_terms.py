import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobcrawl.domain.terms import SearchText, contains_term, fold, normalise_tag


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("백엔드 개발자", "백엔드개발"),
        ("백엔드개발자", "백엔드 개발"),
        ("시니어백엔드\n 개발자", "백엔드개발"),
        ("재 택 근무", "재택"),
        (unicodedata.normalize("NFD", "백엔드"), "백엔드"),
        ("백엔\u200b드", "백엔드"),
        ("ＪＡＶＡ 개발", "java"),
        ("Java개발자", "Java"),
        ("Java 개발자", "Java개발자"),
        ("Java/Spring", "Java"),
        ("Java+Spring", "Java"),
        ("#java#spring", "Java"),
        ("Java17", "Java"),
        ("Java™", "Java"),
        ("JavaScript, Java", "Java"),
        ("C/C++", "C"),
        ("C언어", "C"),
        ("C/C++17", "C++"),
        ("C#개발", "c#"),
        ("ASP.NET Core", ".NET"),
        ("Node.js.", "node.js"),
        ("NodeJS", "Node.js"),
        ("SpringBoot", "Spring Boot"),
        ("machine-learning", "machine learning"),
        ("Google uses Go.", "Go"),
        ("자바스크립트, 자바", "자바"),
        ("자바개발자", "자바"),
        ("자바 스크립트", "자바스크립트"),
    ],
)
def test_mentioned(text, term):
    assert contains_term(text, term)


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("JavaScript", "Java"),
        ("C++", "C"),
        ("C#", "C"),
        ("C#", "C++"),
        ("Objective-C", "C"),
        ("Visual C++", "Visual C"),
        ("R&D", "R"),
        ("Google, Django", "Go"),
        ("EC2", "EC"),
        ("internet, net income", ".NET"),
        ("international", "intern"),
        ("13년", "3년"),
        ("1.5년", "15년"),
        ("JavaScript개발자", "Java개발자"),
        ("자바스크립트", "자바"),
        ("자바 스크립트", "자바"),
        ("개발자 바로 지원", "자바"),
        ("일러스트레이터", "러스트"),
        ("anything", ".*"),
        ("anything", " "),
        ("", "java"),
    ],
)
def test_not_mentioned(text, term):
    assert not contains_term(text, term)


def test_one_text_answers_many_terms():
    text = SearchText("Kotlin과 Spring Boot로 결제 서버를 만듭니다")
    terms = ["kotlin", "java", "결제서버", "정산"]
    assert [term for term in terms if text.contains(term)] == ["kotlin", "결제서버"]


@settings(derandomize=True, deadline=None)
@given(st.text("aZ3가힣 .-+#&([\\*Ｃ", max_size=8).filter(fold))
def test_any_term_is_found_where_it_stands_alone(term):
    assert contains_term(f"before / {term} / after", term)


@pytest.mark.parametrize(
    ("tag", "expected"),
    [("# Spring Boot", "springboot"), ("＃Ｃ＃", "c#"), ("C++", "c++"), ("재택 근무", "재택근무")],
)
def test_normalise_tag(tag, expected):
    assert normalise_tag(tag) == expected
