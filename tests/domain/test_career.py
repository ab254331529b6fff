import pytest

from jobcrawl.domain.facts.career import CareerRange, career_text, parse_career

TEXTS = {
    (0, 0): ["신입", "NEW_COMER", "NEW", "Entry level", "신입 · 정규직"],
    (0, None): [
        *("경력무관", "경력 무관 · 계약직", "신입·경력", "신입/경력", "관계없음", "NOT_MATTER"),
        *("NEW_CAREER", "신입·경력 3년↑", "6개월 이상", "BEGINNER, MIDDLE"),
    ],
    (1, None): ["경력", "경력직", "EXPERIENCED", "CAREER", "Mid-Senior level", "경력 · 학력무관"],
    (8, None): ["경력 8년↑ · 정규직", "8년 이상", "8+ years", "경력 (최소 8년 0개월)", "8~100년"],
    (3, 5): ["3~5년", "경력 3년 ~ 5년", "3-5 years", "3년 이상 5년 이하", "3년 이상 6년 미만"],
    (0, 5): ["신입/경력(2~5년)", "신입/경력(5년↓)", "신입~5년"],
    (None, 3): ["3년 이하", "up to 3 years"],
    (None, None): [None, "", "학력무관", "Not Applicable", "FIELD_DIFFERENCE", "2026년 채용"],
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, key) for key, texts in TEXTS.items() for text in texts]
)
def test_ranges(text, expected):
    assert parse_career(text) == CareerRange(*expected)


def test_numbers_survive_as_text():
    for least in (None, *range(21)):
        for most in (None, *range(1 if least is None else least, 33)):
            assert parse_career(career_text(least, most)) == CareerRange(least, most)


@pytest.mark.parametrize(
    ("numbers", "text"),
    [((3, 100), "경력 3년 이상"), ((3, 0), "경력 3년 이상"), ((-1, -1), ""), ((None, 0), "신입")],
)
def test_a_sites_placeholders_are_open_ends(numbers, text):
    assert career_text(*numbers) == text
