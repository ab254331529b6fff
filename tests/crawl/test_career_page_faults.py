"""Faults of career pages and global platforms, each of which once gave a wrong result."""

from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest
from sqlalchemy import text

from jobcrawl import api
from jobcrawl.base_spiders.page_identity import Found, one_each
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job
from jobcrawl.domain.crawl.details import KnownPosting
from jobcrawl.domain.facts.deadline import Deadline
from jobcrawl.domain.postings.content import PostingContent, merge
from jobcrawl.domain.postings.dates import read_deadline
from jobcrawl.domain.postings.reconciliation import discovered, found_again
from jobcrawl.store import database
from tests.sites import workday
from tests.sites.jsonld import HOST, markup, page, pages
from tests.world import FIRST_MORNING


def test_a_career_page_through_its_faults(world):
    def posting(number, title):
        job = Job(number, title, company="Oak &amp; Elm")
        return page(markup(job, identifier={"value": number}))

    eight = ["/jobs/8", "/jobs/8?lang=ja", "/ja/jobs/8"]
    site = {
        "/": page(links=["/jobs/engineer", *eight, "/?page=2"]),
        "/?page=2": page(links=["/jobs/9"]),
        "/jobs/engineer": posting(7, "Engineer"),
        "/jobs/9": posting(9, "R&amp;#038;D Lead"),
        **dict(zip(eight, (posting(8, it) for it in ("Sales", "営業", "営業")), strict=True)),
    }
    world.serve(pages(site))
    world.add("jsonld", "--slug", HOST)
    world.collect()
    assert {name: (it["title"], it["company"]) for name, it in world.postings().items()} == {
        "/jobs/engineer": ("Engineer", "Oak & Elm"),
        "/jobs/8": ("Sales", "Oak & Elm"),
        "/jobs/9": ("R&D Lead", "Oak & Elm"),
    }

    site["/"] = page(links=["/jobs/staff-engineer", *eight, "/?page=2"])
    site["/jobs/staff-engineer"] = posting(7, "Staff Engineer")
    assert world.next_day() == [("changed", "/jobs/engineer")]
    assert world.postings()["/jobs/engineer"]["url"].endswith("/jobs/staff-engineer")

    site["/jobs/staff-engineer"] = Reply("<p>Something went wrong.</p>")
    assert world.next_day() == []
    assert [world.last_run()[name] for name in ("coverage", "seen", "missed")] == ["complete", 3, 0]

    site["/?page=2"] = Reply('<p>We will be back soon.</p><a href="/?page=1">Back</a>')
    assert world.next_day() == []
    assert [world.last_run()[name] for name in ("coverage", "missed")] == ["truncated", 0]


@pytest.mark.parametrize(
    ("today", "stored", "ids"),
    [
        ({"/jobs/8": 8, "/ja/jobs/8": 8}, {"/ja/jobs/8": None}, ["/ja/jobs/8"]),
        ({"/jobs/8": 8, "/ja/jobs/8": 8}, {"/jobs/8": "8", "/ja/jobs/8": "8"}, None),
        ({"/jobs/a": "acme", "/jobs/b": "acme"}, {"/jobs/c": "acme"}, None),
        ({"/view?id=1": "acme", "/view?id=2": "acme"}, {}, None),
        ({"/jobs/b": 1, "/jobs/a": 2}, {"/jobs/a": "1"}, ["/jobs/a", "/jobs/a#2"]),
    ],
    ids=["a stored id stays", "so do two", "one identifier for all", "and one path", "path reused"],
)
def test_an_identifier_renames_no_stored_posting_and_merges_no_others(today, stored, ids):
    found = [Found(path, path, {"identifier": value}) for path, value in today.items()]
    blank = KnownPosting(None, None, False, None, None)
    known = {path: blank._replace(requisition_id=value) for path, value in stored.items()}
    assert [each.id for each in one_each(found, known)] == (ids or list(today))


def test_two_sites_of_one_workday_tenant(world):
    def serve(site, titles):
        rows = [
            {"title": title, "externalPath": f"/job/X_{name}", "bulletFields": [name[:5]]}
            for name, title in titles.items()
        ]
        reply = Reply.json({"total": len(rows), "jobPostings": rows})
        world.serve(lambda hit: reply if hit.path.endswith(f"/{site}/jobs") else None)
        world.add(f"https://{workday.WorkdaySite.host}/{site}")

    serve("Careers", {"R7001": "Engineer", "R7002": "Designer"})
    serve("Campus", {"R7001-1": "Engineer", "R7001-2": "Analyst", "R7003": "Designer"})
    world.collect()
    jobs = {name: each["job_id"] for name, each in world.postings().items()}
    assert jobs.pop("R7001-1") == jobs["R7001"]
    assert len(set(jobs.values())) == 4


@pytest.mark.parametrize(
    ("location", "ends", "day_only"),
    [
        ("Seattle, WA", "2026-03-05T23:59:59-08:00", False),
        ("Seoul; New York", "2026-03-05T23:59:59-05:00", False),
        ("Remote", "2026-03-05T23:59:59-12:00", False),
        (None, "2026-03-05T23:59:59-12:00", False),
        ("판교", "2026-03-05T23:59:59+09:00", True),
    ],
)
def test_a_bare_day_ends_where_the_job_is(location, ends, day_only):
    read = read_deadline("2026-03-05", location, FIRST_MORNING, api.DeadlineRules(is_global=True))
    assert read == Deadline("dated", datetime.fromisoformat(ends), day_only)


def test_a_job_in_seattle_is_open_on_the_next_morning_in_seoul(world):
    world.serve(workday.WorkdaySite([Job(1, "SRE", location="Seattle", deadline=date(2026, 3, 5))]))
    world.add(workday.SOURCE["slug"])
    world.collect()
    world.set_now("2026-03-06T09:00:00+09:00")
    assert world.collect() == []
    assert world.next_day() == [("closed", "R1")]


def dated(at, words=None):
    return PostingContent(title="SRE", deadline_state="dated", deadline_at=at, deadline_text=words)


def test_what_is_read_better_than_it_was_stored_is_no_change():
    old = replace(dated(FIRST_MORNING, "2026-03-02"), title="R&#038;D", company="Oak &amp; Elm")
    later = FIRST_MORNING + timedelta(hours=17)
    merged, changed = merge(old, replace(old, title="R&D", company="Oak & Elm", deadline_at=later))
    assert (merged.title, merged.deadline_at, changed) == ("R&D", later, [])


@pytest.mark.parametrize(
    ("days_ahead", "told", "state"),
    [
        ([30, 30, 30, 30, 30], [], "open_ended"),
        ([21, 21, 21, 21], [1], "open_ended"),
        ([30, 30, 30, 10], [3], "dated"),
        ([30, 30, 29, 28], [2], "dated"),
        ([30, 30, 40], [2], "dated"),
        ([30, 30, 28], [], "dated"),
        ([30, 29, 29, 28], [2], "dated"),
        ([30, 30, 30, 29], [3], "dated"),
        ([7, 7, 6, 5, 4, 3, 2, 1, 7], [1, 8], "dated"),
        ([10, 10, 9, 15], [1, 3], "dated"),
    ],
)
def test_a_deadline_that_moves_with_the_calendar(days_ahead, told, state):
    mornings = [FIRST_MORNING + timedelta(days) for days in range(len(days_ahead))]
    readings = [
        dated(now + timedelta(days)) for now, days in zip(mornings, days_ahead, strict=True)
    ]
    posting = discovered(1, "1", readings[0], mornings[0], mornings[0]).posting
    events = [
        found_again(posting, it, now, now).event for it, now in zip(readings, mornings, strict=True)
    ]
    assert [day for day, event in enumerate(events) if event] == told
    assert posting.content.deadline_state == state


def test_greenhouse_offices_and_pay_without_cents(world):
    class Site(GreenhouseSite):
        def row(self, slug, job):
            pay = {"min_cents": 9_000_000, "max_cents": 9_900_000, "currency_type": job.title}
            offices = [{"name": "Seoul"}, {"name": "Austin, TX"}]
            return super().row(slug, job) | {"offices": offices, "pay_input_ranges": [pay]}

    def read():
        shown = ("location", "arrangement", "pay_min")
        return [[each[name] for name in shown] for _, each in sorted(world.postings().items())]

    places = {"KRW": "Hybrid", "JPY": "In-Office", "USD": "Busan"}
    jobs = [Job(n, title, location=at) for n, (title, at) in enumerate(places.items(), 1)]
    world.serve(Site({"hanbit": jobs}))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    expected = [
        ["Austin, TX; Seoul", "hybrid", None],
        ["Austin, TX; Seoul", "on_site", None],
        ["Busan", "unknown", 90_000],
    ]
    assert read() == expected

    with database.writing() as db:  # As they were stored before offices were read.
        as_before = "location = coalesce(workplace, location), workplace = NULL, row_digest = 'old'"
        db.execute(text(f"UPDATE postings SET {as_before}"))
    assert world.next_day() == []
    assert read() == expected
