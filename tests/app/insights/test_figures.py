import json
from collections import Counter
from datetime import date, datetime, timedelta
from statistics import median

import pytest

from jobcrawl import config
from jobcrawl.app.insights import rules as insights_rules
from jobcrawl.app.insights import service as insights
from jobcrawl.app.insights.rules import Followed, JobSpan, Period, counted
from jobcrawl.demo.server import Reply
from jobcrawl.store import database
from jobcrawl.store import jobs as job_store
from tests.shared import SHARED, needs_shared

MONDAY = date(2026, 3, 2)


def day(number):
    return MONDAY + timedelta(number)


def stay(number, first=0, last=20, *, closed=None, published=None, **others):
    return JobSpan(
        *(number, "한빛", 1, published and day(published), day(first), first == 0),
        *(day(last), closed and day(closed), False, False),
    )._replace(**others)


def weeks_of(stays, unread=(), last=20):
    followed = Followed(Period(day(0), day(last)), frozenset(map(day, unread)))
    jobs = [counted(each, followed) for each in stays]
    return [week[1:] for week in insights_rules.by_week(jobs, followed)]


def test_a_first_collection_is_not_hiring_and_a_lost_job_is_not_closed():
    stays = [stay(1), stay(2, first=8), stay(3, last=9, closed=10), stay(4, last=9, is_lost=True)]
    assert weeks_of(stays) == [(3, 0, 0, 0), (2, 1, 1, 0), (2, 0, 0, 0)]


def test_what_is_found_after_unread_days_is_spread_over_them():
    gone = [stay(number, last=4, closed=5) for number in range(40)]
    dated = stay(99, first=8, published=6)
    assert weeks_of([*gone, dated], unread=(5, 6, 7), last=13) == [(21, 1, 20, 2), (1, 0, 20, 1)]
    assert weeks_of([stay(1)], unread=range(7, 14))[1] == (None, 0, 0, 7)


@needs_shared
@pytest.mark.parametrize(
    ("board", "unread"), [("coupang", (5, 6, 7)), ("coupang", ()), ("robinhood", ())]
)
@pytest.mark.long
def test_a_real_board_agrees_with_its_raw_replies(world, board, unread):
    files = sorted((SHARED / "platforms" / "greenhouse" / "series" / board).glob("2*.json"))
    days = [date.fromisoformat(file.stem) for file in files]
    lists = [{str(row["id"]): row for row in json.loads(f.read_text())["jobs"]} for f in files]
    reply = {}
    world.serve(lambda hit: reply["now"] if hit.path.endswith("/jobs") else None)
    for number, file in enumerate(files):
        # Late enough that all of that day's postings are published.
        world.set_now(f"{days[number]}T23:30:00+09:00")
        reply["now"] = Reply("<h1>점검 중</h1>" if number in unread else file.read_bytes())
        if number == 0:
            world.add("greenhouse", "--slug", board)
        world.collect()

    # Only which postings are one job comes from jobcrawl.
    job_of = {key: each["job_id"] for key, each in world.postings().items()}
    seen, since = {}, {}
    for number, rows in enumerate(lists):
        for key, row in rows.items():
            if key in job_of:
                job = job_of[key]
                published = datetime.fromisoformat(row["first_published"]).astimezone(config.zone())
                since[job] = min(since.get(job, days[number]), published.date())
                seen.setdefault(job, []).append(number)
    gone = {job for job in seen if seen[job][-1] < len(days) - 2}
    opened = Counter(days[n[0]].isocalendar().week for n in seen.values() if n[0])
    closed = Counter(days[seen[job][-1] + 1].isocalendar().week for job in gone)

    (record,) = world.json("insights", "companies")
    with database.reading() as db:
        weeks = insights.company_named(db, record["company"]).weeks()
        loaded = job_store.ages(db, seen)
    assert record["days_unread"] == sum(week.days_unread for week in weeks) == len(unread)
    assert record["open"] == weeks[-1].open == len(seen) - len(gone)
    in_doubt = (*unread, unread[-1] + 1) if unread else ()
    came = sum(len(lists[n].keys() - lists[n - 1].keys()) for n in in_doubt)
    went = sum(len(lists[n - 1].keys() - lists[n].keys()) for n in in_doubt)
    for week in weeks:
        number = week.period.first.isocalendar().week
        assert abs(week.opened - opened[number]) <= came
        assert abs(week.closed - closed[number]) <= went
    if unread:
        return
    assert (record["opened"], record["closed"]) == (opened.total(), len(gone))
    lives = [(days[seen[job][-1]] - since[job]).days for job in gone]
    assert record["median_days_open"] == median(lives)
    assert {job: each.since for job, each in loaded.items()} == since
    numbers = {row["requisition_id"] for rows in lists[-2:] for row in rows.values()}
    assert record["requisitions"] == len(numbers)
    print(record)
