"""A job that comes back under a new id."""

import json
from dataclasses import replace
from datetime import date, timedelta

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job, JumpitSite
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.domain.postings.posting import JobPosting
from jobcrawl.domain.postings.reconciliation import Listing, reconcile
from jobcrawl.domain.sources.source import JobSource
from tests.shared import SHARED, needs_shared
from tests.world import FIRST_MORNING, told

CONTENT = PostingContent(title="서버 개발자", company="한빛 랩", location="서울", body_hash="b")


def start(world, site):
    world.serve(site)
    world.add("jumpit", "--category", "1")
    world.collect()


def test_a_repost_keeps_our_id_and_anything_doubtful_is_new(world):
    jobs = [Job(n, f"개발자 {n}", body=f"{n}번 자리 입니다") for n in range(1, 8)]
    jobs[4].body = ""
    jobs[6] = replace(jobs[5], id=7)
    start(world, JumpitSite({"1": jobs}))
    ours = world.postings()["1"]["id"]
    jobs[:] = [
        replace(jobs[0], id=11, body="1번\r\n자리입니다", tags=["Go"], deadline=date(2026, 4, 1)),
        replace(jobs[1], id=12, body="다른 일"),
        replace(jobs[2], id=13, location="부산"),
        replace(jobs[3], id=14),
        replace(jobs[3], id=24),
        replace(jobs[4], id=15),
        replace(jobs[5], id=16),
    ]
    new = [("discovered", str(n)) for n in (12, 13, 14, 15, 16, 24)]
    assert world.next_day() == [*new, ("reposted", "11")]
    posting = world.posting(11)
    assert (posting["id"], posting["status"]) == (ours, "open")
    assert posting["url"].endswith("/11")
    assert "Go" in posting["tags"]
    assert posting["history"][-1]["before"]["source_job_id"] == "1"
    assert world.next_day() == [("closed", str(n)) for n in range(2, 8)]


def test_a_closed_posting_is_reposted_unless_it_was_never_seen_open(world):
    dropped, kept, expired = jobs = [
        Job(1, "개발자", deadline=date(2026, 3, 2)),
        Job(2, "디자이너", deadline=date(2026, 3, 3)),
        Job(3, "기획자", deadline=date(2026, 2, 27)),
    ]
    start(world, JumpitSite({"1": jobs}))
    jobs.remove(dropped)
    assert world.next_day() == [("closed", "1")]
    jobs[:] = [kept, *(replace(j, id=j.id + 10, deadline=None) for j in (dropped, kept, expired))]
    assert world.next_day(5) == [("discovered", "13"), ("reposted", "11"), ("reposted", "12")]
    assert world.next_day() == []
    assert set(world.postings("open")) == {"11", "12", "13"}


@needs_shared
def test_the_real_repost_on_jumpit(world):
    captures = SHARED / "platforms/jumpit/captures"
    details = [json.loads((captures / "detail_53688979.json").read_text())["result"]]

    def site(hit):
        detail = details[-1]
        row = {key: detail[key] for key in ("id", "title", "companyName", "closedAt")}
        listing = {"totalCount": 1, "positions": [row | {"locations": [detail["location"]]}]}
        if hit.path.startswith("/api/"):
            return Reply.json({"result": listing if hit.path == "/api/positions" else detail})
        return None

    world.set_now("2026-05-20T07:00:00+09:00")
    start(world, site)
    details.append(json.loads((captures / "detail_53948023_result-only.json").read_text()))
    world.wait(days=1)
    events = world.collect()
    assert told(events) == [("reposted", "53948023")]
    assert events[0]["fields"] == ["deadline"]
    [posting] = world.postings().values()
    assert (posting["id"], posting["status"]) == (1, "open")


def judge(coverage=Coverage.COMPLETE, reading=CONTENT, count=1, **life):
    """The events when `count` postings have left and as many new ids have come."""
    then = FIRST_MORNING - timedelta(days=40)
    olds = [
        replace(
            JobPosting.discover(1, f"old{n}", replace(CONTENT, body_hash=f"b{n}"), then), **life
        )
        for n in range(count)
    ]
    readings = {f"new{n}": replace(reading, body_hash=f"b{n}") for n in range(count)}
    source = JobSource(id=1, platform="p", source_type="aggregator", label="", open_postings=count)
    listing = Listing(
        run_date=FIRST_MORNING.date(),
        seen_at=FIRST_MORNING,
        coverage=coverage,
        seen_ids=set(readings),
        readings=readings,
    )
    result = reconcile(source, listing, olds, FIRST_MORNING)
    assert not result.held
    return dict(result.count_events())


def closed(days):
    return {"status": "closed", "closed_at": FIRST_MORNING - timedelta(days=days)}


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        (closed(14), {"reposted": 1}),
        (closed(15), {"discovered": 1}),
        ({"coverage": Coverage.TRUNCATED}, {"discovered": 1}),
        ({"coverage": Coverage.INCREMENTAL}, {"discovered": 1}),
        ({"coverage": Coverage.TRUNCATED, "miss_count": 1}, {"reposted": 1}),
        ({"coverage": Coverage.INCREMENTAL, **closed(1)}, {"reposted": 1}),
        ({"reading": replace(CONTENT, company="한빛랩", title="서버개발자")}, {"reposted": 1}),
        ({"reading": replace(CONTENT, company="다른 랩")}, {"discovered": 1}),
        ({"reading": replace(CONTENT, title="시니어 서버 개발자")}, {"discovered": 1}),
        ({"reading": replace(CONTENT, marked_closed=True)}, {}),
        ({"count": 30}, {"reposted": 30}),
    ],
)
def test_what_counts_as_a_repost(case, expected):
    assert judge(**case) == expected
