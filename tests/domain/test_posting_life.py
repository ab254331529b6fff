from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from jobcrawl.domain.crawl.liveness import Answers
from jobcrawl.domain.crawl.signatures import (
    BodyHash,
    ChangeSignature,
    FieldHash,
    SourceVersion,
    UpdatedAt,
)
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.domain.postings.posting import JobPosting

NOW = datetime.fromisoformat("2026-03-02T07:00:00+09:00")
DAY = timedelta(days=1)
CONTENT = PostingContent(
    title="백엔드 개발자",
    company="한빛",
    location="서울; 부산",
    body_hash="body",
    tags_hash="tags",
    signature_kind="updated_at",
    signature_value="1",
    row_digest="row",
)


def posting(**content):
    return JobPosting.discover(1, "7", replace(CONTENT, **content), NOW)


def dated(moment):
    return {"deadline_state": "dated", "deadline_at": moment}


def miss(posting, day):
    return posting.mark_missed((NOW + day * DAY).date(), NOW + day * DAY)


def test_the_second_miss_closes_and_a_day_counts_once():
    job = posting()
    assert [miss(job, day) for day in (1, 1, 2, 3)] == [False, False, True, False]
    assert (job.closed_reason, job.miss_count, job.closed_at) == (
        "not_found_twice",
        2,
        NOW + 2 * DAY,
    )


@pytest.mark.parametrize(
    ("answers", "closes_at"),
    [
        ("g", 1),
        ("ooooooooooooog", 14),
        ("----", 4),
        ("o---o---g", 9),
        ("--..........--", 14),
    ],
)
def test_what_its_address_says_decides_however_many_days_lie_between(answers, closes_at):
    """Open, gone, no answer (-) or not asked (.), from the second miss on."""
    said = {"o": "confirmed_ids", "-": "unanswered_ids", ".": "unasked_ids"}
    job = posting()
    assert not miss(job, 1)
    for number, letter in enumerate(answers, start=1):
        now = NOW + 10 * number * DAY
        heard = Answers(**{said[letter]: {"7"}} if letter in said else {})
        assert job.mark_missed(now.date(), now, heard) == (number == closes_at)


def test_a_deadline_out_of_sight_waits_three_run_days():
    job = posting(**dated(NOW))
    assert not job.close_by_deadline(NOW + 30 * DAY, is_in_sight=False, run_days_since=2)
    assert job.close_by_deadline(NOW + 30 * DAY, is_in_sight=False, run_days_since=3)


def test_manual_and_restricted_postings_collect_no_misses_but_do_expire():
    manual, restricted = (
        posting(**dated(NOW + DAY)),
        posting(access_restricted=True, **dated(NOW + DAY)),
    )
    manual.manual = True
    for job in (manual, restricted):
        assert not any([job.is_delta_target(), miss(job, 0), miss(job, 1), job.miss_count])
        assert job.close_by_deadline(NOW + 2 * DAY)


def test_closed_by_deadline_stays_closed_until_the_deadline_goes():
    job = posting(**dated(NOW))
    assert not job.is_permanent_posting()
    assert job.close_by_deadline(NOW + DAY)
    assert not job.reopen(NOW + DAY)
    assert job.refresh_from(replace(CONTENT, deadline_state="open_ended")) == ["deadline"]
    assert job.reopen(NOW + DAY)
    assert (job.is_permanent_posting(), job.reopened_at, job.closed_reason) == (
        True,
        NOW + DAY,
        None,
    )


def test_a_deadline_from_the_detail_is_read_again_before_it_closes():
    from_detail = {"detail_fields": ["deadline"], **dated(NOW + DAY)}
    job, later = posting(detail_read_at=NOW, **from_detail), NOW + 2 * DAY
    job.mark_found(later)
    assert not job.close_by_deadline(later)
    job.refresh_from(replace(CONTENT, detail_read_at=later, **from_detail))
    assert job.close_by_deadline(later)


@pytest.mark.parametrize(
    ("reading", "changed"),
    [
        ({"signature_value": "2"}, []),
        ({"location": "부산;서울"}, []),
        ({"url": "https://example.test/new"}, []),
        ({"body_hash": None, "tags_hash": None, "location": None}, []),
        ({"career": "3년 이상"}, []),
        ({"signature_recipe": 99, "body_hash": "other", "tags_hash": "other"}, []),
        ({"signature_recipe": 99, "title": "리드"}, ["title"]),
        ({"body_hash": "other", "location": "서울"}, ["location", "body"]),
        (dated(NOW), ["deadline"]),
    ],
)
def test_what_counts_as_a_change(reading, changed):
    job = posting()
    assert job.refresh_from(replace(CONTENT, **reading)) == changed
    assert None not in (job.content.body_hash, job.content.location)


def test_a_reading_without_its_detail_undoes_nothing_and_advances_no_signature():
    job = posting(detail_read_at=NOW, detail_fields=["body", "deadline", "title"], **dated(NOW))
    row = replace(
        CONTENT, title="백엔드 개...", body_hash=None, signature_value="2", row_digest=None
    )
    before = job.content
    assert job.refresh_from(row) == []
    assert job.content == before
    assert job.content.signature == UpdatedAt("1")


@pytest.mark.parametrize("kind", [UpdatedAt, SourceVersion, BodyHash, FieldHash])
def test_each_signature_is_restored_from_its_columns(kind):
    restored = ChangeSignature.reconstitute(str(kind.kind), 3, "abc")
    assert (restored, type(restored)) == (kind("abc", 3), kind)
    assert restored != kind("abc", 4)


def test_a_copy_links_only_to_a_representative():
    first, second, third = posting(), posting(company="(주)한빛"), posting()
    first.id = 1
    assert first.compute_dedup_key() == second.compute_dedup_key() is not None
    second.link_to(first, "same company and title")
    assert (second.is_representative(), second.representative_id) == (False, 1)
    with pytest.raises(ValueError, match="representative"):
        third.link_to(second, "same company and title")
    second.mark_representative()
    assert second.is_representative()
