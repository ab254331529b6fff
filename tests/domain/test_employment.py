import pytest

from jobcrawl.domain.facts.employment import parse_employment

TEXTS = {
    "full_time": [
        *("정규직 외", "FULL_TIME_WORKER", "FullTime", "Full-time", "regular", "full", "10"),
        *("Regular Full Time (Salary)", "BA002001", "기간의 정함이 없는 근로계약/ 파견근로 비희망"),
    ],
    "contract": ["contractor", "CONTRACT_WORKER", "계약직 (정규직 전환가능),기간제", "비정규직"],
    "intern": ["INTERN_WORKER", "Internship", "인턴직 (정규직 전환가능)", "정규직 전환형 인턴"],
    "part_time": ["PartTime", "아르바이트", "Regular Part-time"],
    "temporary": ["TEMPORARY_WORKER", "일용직"],
    "freelance": ["FREELANCER", "프리랜서"],
    "dispatch": ["DISPATCHED_WORKER", "파견직"],
    "military_service": ["MILITARY_SERVICE_EXCEPTION", "병역특례"],
    "contract full_time": ["정규직·계약직", "full_time, contractor", "정규직,계약직,정규직"],
    "contract part_time": ["21", "기간의 정함이 있는 근로계약(시간(선택)제)"],
    "": [None, "", "International Sales", "Scholarship", "경력 10년", "Department"],
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, key) for key, texts in TEXTS.items() for text in texts]
)
def test_kinds(text, expected):
    assert parse_employment(text) == tuple(expected.split())
