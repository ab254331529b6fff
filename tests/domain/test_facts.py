from dataclasses import replace

import pytest

from jobcrawl.domain.postings.content import PostingContent, merge
from jobcrawl.domain.postings.facts import Observed, derive

REMOTE_BODY = "This is a fully remote role."


def reading(body=None, *, whole=True, **words):
    """As the pipelines leave it."""
    facts = derive(Observed("서버 개발자", body_text=body, **words))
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
