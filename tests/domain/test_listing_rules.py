"""Coverage, the guard, health and the declarations."""

from datetime import date

import pytest

from jobcrawl import api
from jobcrawl.domain.crawl.coverage import ListingWalk
from jobcrawl.domain.sources.health import JobSourceHealth, MissGuard


def page(ids, total=None, **more):
    return [None if each == "?" else each for each in ids], {"total": total, **more}


@pytest.mark.parametrize(
    ("pages", "coverage"),
    [
        ([page("", 0)], "complete"),
        ([page("", has_next=False)], "complete"),
        ([page("ab"), page("c"), page("")], "complete"),
        ([page("ab", 0), page("")], "complete"),
        ([page("ab", 3, placeholders=1)], "complete"),
        ([page("ab", 2, incremental=True)], "incremental"),
        ([page("ab", 3, incremental=True), page("")], "truncated"),
        ([page("ab", 2, capped=True)], "truncated"),
        ([page("ab", 4), page("d", 3), page("", 0)], "truncated"),
        ([page("ab"), page("ab")], "truncated"),
        ([page("a"), page("b"), page("c"), page("d")], "truncated"),
        ([page("a?", 2)], "degraded"),
    ],
)
def test_where_a_walk_ends_and_what_it_proves(pages, coverage):
    walk = ListingWalk(max_pages=4, page_size=2)
    for ids, facts in pages:
        assert not walk.ended
        walk.add_page(ids, **facts)
    assert walk.ended
    assert walk.verdict()[0] == coverage


@pytest.mark.parametrize(("ids", "cause"), [([], "does not say it is empty"), ([None], "no row")])
def test_a_first_page_that_shows_nothing_is_a_failure(ids, cause):
    with pytest.raises(api.CollectionError, match=cause):
        ListingWalk(max_pages=4, page_size=2).add_page(ids)


@pytest.mark.parametrize(
    ("listed", "open_postings", "newly_missing", "days_held"),
    [
        (0, 9, 9, 2),
        (0, 10, 10, 7),
        (9, 19, 10, 7),
        (10, 20, 10, 0),
        (1, 10, 9, 0),
        (0, 50, 0, 0),
    ],
)
def test_how_long_the_guard_holds(listed, open_postings, newly_missing, days_held):
    guard = MissGuard()
    held = [
        guard.holds(listed=listed, open_postings=open_postings, newly_missing=newly_missing)
        for _ in range(days_held + 1)
    ]
    assert held == [True] * days_held + [False]


def test_a_normal_listing_ends_a_hold_and_its_acceptance():
    guard = MissGuard()
    assert guard.holds(listed=0, open_postings=3, newly_missing=3)
    assert guard.accept()
    assert not guard.holds(listed=3, open_postings=3, newly_missing=0)
    assert guard.holds(listed=0, open_postings=3, newly_missing=3)


def test_only_the_third_abnormal_day_breaks_a_source():
    health = JobSourceHealth()
    breaks = [health.record_abnormal(date(2026, 3, day)) for day in (1, 2, 2, 3, 4)]
    assert breaks == [False, False, False, True, False]
    assert [health.record_normal(), health.record_normal()] == [True, False]
    assert (health.label, health.failure_episode) == ("healthy", 1)


@pytest.mark.parametrize(
    "declared",
    [
        {"structured_fields": ("salary",)},
    ],
)
def test_contradictory_capabilities_fail_at_once(declared):
    policy = api.SourceCompliancePolicy(allowed=("example.test/",))
    with pytest.raises(ValueError, match=r"aggregator|not among"):
        api.SourceCapabilities(source_type=api.SourceType.COMPANY_BOUND, policy=policy, **declared)


@pytest.mark.parametrize(("total", "has_next"), [(None, None), (None, False), (0, None)])
def test_a_promised_page_that_comes_empty_proves_no_absence(total, has_next):
    walk = ListingWalk(max_pages=9, page_size=2)
    walk.add_page(["1", "2"], has_next=True)
    walk.add_page([], total=total, has_next=has_next)
    assert (walk.ended, walk.verdict()[0]) == (True, "truncated")
