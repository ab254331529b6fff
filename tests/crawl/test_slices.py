"""A list that is larger than its site's cap."""

import asyncio
from contextlib import nullcontext
from types import SimpleNamespace
from urllib.parse import parse_qsl

import pytest

from jobcrawl import api
from jobcrawl.crawl.listing import Listing
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from tests.sites import jobkorea, workday


class Board:
    """Ten pages of ten rows at most. Postings are numbers, and filters are functions of them."""

    capabilities = SimpleNamespace(
        policy=SimpleNamespace(max_page_size=10), supports_incremental_since=False
    )
    splits = (api.Split("region", "ab"), api.Split("career", "xy"))
    row_id = staticmethod(str)
    is_repairable = False

    def __init__(self, count, hides_total=False, **filters):
        self.count, self.hides_total, self.filters, self.asked = count, hides_total, filters, 0

    def is_placeholder(self, row):
        return False

    async def _page_for_attempt(self, page):
        self.asked += 1
        rows = range(self.count)
        for name in page.slice.keys() & self.filters.keys():
            rows = [row for row in rows if page.slice[name] in self.filters[name](row)]
        capped = self.hides_total and len(rows) >= 100
        shown = list(rows[page.offset :][:10])
        return api.ListPage(shown, 100 if capped else len(rows), capped=capped)

    def walk(self):
        assignment = SimpleNamespace(is_sample=False, known={}, layout=None, source_id=None)
        context = SimpleNamespace(entered=nullcontext, assignment=assignment)
        context.taping = lambda tape: nullcontext()
        context.list_cache = SimpleNamespace(unchanged={})
        context.count, context.call = lambda *_: None, lambda hook, *given: hook(*given)
        listing = Listing(self, context, max_pages=10)

        async def seen():
            return {row_id async for page in listing.pages() for row_id, *_ in page.rows}

        return len(asyncio.run(seen())), listing.verdict()[0], self.asked


def by_turns(*values):
    return lambda row: values[row % len(values)]


@pytest.mark.parametrize(
    ("board", "seen", "coverage", "pages"),
    [
        (Board(100, region=by_turns("a", "b")), 100, "complete", 10),
        (Board(120, region=by_turns("a", "b")), 120, "complete", 13),
        (Board(120, region=by_turns("a", "b", "ab")), 120, "complete", 17),
        (Board(140, region=by_turns(*"baaaaaa"), career=by_turns(*"xy")), 140, "complete", 16),
        (Board(120, career=by_turns("x", "y")), 120, "complete", 14),
        (Board(120), 100, "truncated", 12),
        (Board(120, region=by_turns("a", "b", "")), 113, "truncated", 18),
        (Board(160, hides_total=True, region=by_turns(*"aabb", "")), 140, "truncated", 20),
        (Board(150, region=by_turns("ab", "a", "b")), 145, "truncated", 20),
        (Board(500, region=by_turns("a", "b")), 100, "truncated", 10),
    ],
    ids=[
        *("fits", "by region", "slices overlap", "then by career", "one filter is ignored"),
        *("both are", "some are in no slice", "and no total shows it", "out of pages", "hopeless"),
    ],
)
def test_what_the_slices_prove(board, seen, coverage, pages):
    assert board.walk() == (seen, coverage, pages)


def test_a_workday_board_past_the_cap_is_read_whole_and_its_misses_count(world):
    jobs = [Job(n, f"Engineer {n}") for n in range(2600)]
    world.serve(workday.WorkdaySite(jobs, jobFamilyGroup=lambda job: "abc"[job.id % 3]))
    world.serve(lambda hit: Reply("Forbidden", 403) if "/job/" in hit.path else None)
    world.add(workday.SOURCE["slug"])
    world.collect()
    assert (world.last_run()["coverage"], world.last_run()["seen"]) == ("complete", 2600)

    jobs.pop()
    assert world.next_day() == []
    broken = world.serve(lambda hit: Reply(status=404) if b'["b"]' in hit.body else None)
    assert world.next_day() == []
    assert (world.last_run()["coverage"], world.source()["status"]) == ("failed", "active")
    world.withdraw(broken)
    assert world.next_day() == []  # Its own address is blocked too.
    assert (world.last_run()["missed"], world.posting("R2599")["unlisted"]) == (1, True)


def test_a_job_board_is_split_by_region_and_then_by_career(plain_world):
    """The site's pages hold one row here, so its cap is 200 rows."""

    def listing(hit):
        if not (form := dict(parse_qsl(hit.body.decode()))):
            return Reply("Forbidden", 403) if "GI_Read" in hit.path else Reply("<html></html>")
        jobs = [
            Job(n, "개발자")
            for n in range(1, 211)
            if form.get("condition[local]") in (None, "I000" if n > 5 else "H000")
            and form.get("condition[career]") in (None, str(n % 2 + 1))
        ]
        return Reply(jobkorea.Site(jobs)._list(form | {"pagesize": 1}) if jobs else "")

    plain_world.serve(lambda hit: None if hit.path == "/robots.txt" else listing(hit))
    assert "complete, 210 seen" in plain_world.crawl("jobkorea", "-a", "category=10031").err
