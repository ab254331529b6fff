from dataclasses import replace
from datetime import datetime

import pytest

from jobcrawl.domain.facts.derivation import Observed, derive
from jobcrawl.domain.postings.content import PostingContent, merge

REMOTE_BODY = "This is a fully remote role."
MARCH = datetime.fromisoformat("2026-03-02T07:00+09:00")


def reading(body=None, *, whole=True, at=MARCH, **words):
    """As the pipelines leave it."""
    facts = derive(Observed("서버 개발자", body_text=body, **words), at)
    return PostingContent(
        title="서버 개발자",
        body_hash=body,
        row_digest="row" if whole else None,
        **words,
        **facts.fact_values(),
    )


@pytest.mark.parametrize(
    ("field", "old", "new", "is_change"),
    [
        ("career", "경력 3~5년", "경력 3~5년", False),
        ("career", "경력 3~5년", "3-5 years", False),
        ("career", "경력 3~5년", "경력 5~7년", True),
        ("employment_type", "정규직", "정규직", False),
        ("employment_type", "정규직", "Full-time", False),
        ("employment_type", "정규직", "계약직", True),
    ],
)
def test_a_change_is_judged_from_the_words_whatever_facts_are_stored(field, old, new, is_change):
    # Facts from an older rule, or from the title, that happen to be those of the real edit.
    stored = replace(
        reading(**{field: old}), career_min=5, career_max=7, employment_types=["contract"]
    )
    assert merge(stored, reading(**{field: new}))[1] == ([field] if is_change else [])


def test_a_whole_reading_brings_its_facts():
    merged, _ = merge(
        reading("Office life.", location="부산"), reading(REMOTE_BODY, location="서울")
    )
    assert (merged.arrangement, merged.places, merged.is_behind()) == ("remote", ["서울"], False)


def test_a_reading_without_its_body_undoes_no_fact():
    stored = reading(REMOTE_BODY, location="부산")
    assert merge(stored, reading(location="부산", whole=False)) == (stored, [])
    moved, _ = merge(stored, reading(location="서울", whole=False))
    assert (moved.arrangement, moved.is_behind()) == ("remote", True)


def test_only_a_whole_reading_takes_the_workplace_label_away():
    stored = reading(workplace="remote")
    assert merge(stored, reading(whole=False)) == (stored, [])
    assert merge(stored, reading()) == (reading(), [])


def test_each_fact_comes_with_its_words():
    body = "자격요건\n스프링 개발 경력 3년 이상\n연봉 5,000만원 이상\n접수 마감: 3월 20일"
    facts = derive(Observed("시니어 서버 개발자 (계약직)", body_text=body), MARCH)
    assert (facts.roles, facts.level, facts.level_evidence) == (["backend"], "senior", "시니어")
    assert (facts.skills, facts.skill_evidence) == (["Spring"], ["스프링"])
    assert (facts.career_min, facts.career_evidence) == (3, "스프링 개발 경력 3년 이상")
    assert (facts.employment_types, facts.employment_evidence) == (["contract"], "계약직")
    assert (facts.body_pay_min, facts.body_pay_period) == (50_000_000, "year")
    assert f"{facts.body_deadline_at:%F}" == "2026-03-20"


def test_a_date_without_a_year_keeps_the_year_of_its_first_reading():
    stored, winter = reading("접수 마감: 3월 20일"), MARCH.replace(month=12)
    edited, _ = merge(stored, reading("접수 마감: 3월 20일\n오타 수정", at=winter))
    assert (edited.body_deadline_at, edited.body_read_at) == (stored.body_deadline_at, MARCH)
    extended, _ = merge(stored, reading("접수 마감: 1월 5일", at=winter))
    assert f"{extended.body_deadline_at:%F}" == "2027-01-05"
