"""The months before the story: invented jobs that came and went.

Crawling so many days would take minutes, so their outcome is written to the database directly.
"""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import count
from random import Random

from sqlalchemy import Connection, insert, select, true, update

from jobcrawl import config
from jobcrawl.app.search.service import upkeep
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.facts.derivation import derive
from jobcrawl.domain.facts.description import Observed
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.domain.postings.posting import ClosedReason, JobPosting, Status
from jobcrawl.domain.postings.reconciliation import Decision
from jobcrawl.domain.sources.runs import RunState
from jobcrawl.store import decisions, facts, sources
from jobcrawl.store.postings import Change, note_changed
from jobcrawl.store.tables.postings import postings
from jobcrawl.store.tables.runs import RUN_COUNTS, runs

DAYS = 112
_UNREAD_DAYS_AGO = (38, 39, 40)
_TEAMS = (
    "정산",
    "광고",
    "추천",
    "주문",
    "회원",
    "인프라",
    "지도",
    "리뷰",
    "쿠폰",
    "알림",
    "인증",
    "배송",
)
_WORK = {
    "백엔드 개발자": ("Java", "Spring", "MySQL"),
    "프론트엔드 개발자": ("TypeScript", "React"),
    "데이터 분석가": ("SQL", "Python"),
    "iOS 개발자": ("Swift",),
    "프로덕트 매니저": (),
}


def invent(db: Connection, first_day: date) -> None:
    """Give each company's site a past that ends where the story's first collection began."""
    began = config.start_of(first_day - timedelta(DAYS)).replace(hour=7)
    for source in (each for each in sources.find(db) if each.company):
        # What the story found on its first day had come up during that past.
        found = select(postings.c.id, postings.c.published_at)
        for posting_id, published_at in db.execute(found.where(postings.c.source_id == source.id)):
            seen_at = max(published_at or began, began)
            its_row = update(postings).where(postings.c.id == posting_id)
            db.execute(its_row.values(first_seen_at=seen_at, baseline=seen_at == began))
        gone = list(_jobs(source.id, source.company or "", began))
        for baseline in (True, False):
            these = [Decision(job) for job in gone if (job.first_seen_at == began) == baseline]
            decisions.apply(db, these, run_date=first_day, now=began, baseline=baseline)
        facts.save(db, {job.id or 0: job.facts for job in gone}, sketches={})
        db.execute(insert(runs), [_run(source.id, began, day) for day in range(DAYS)])
    note_changed(db, Change.STATE, true())
    upkeep.refresh(db)


def _jobs(source_id: int, company: str, began: datetime) -> Iterator[JobPosting]:
    random, numbers = Random(source_id), count(1)
    titles = [(f"{team} {work}", skills) for team in _TEAMS for work, skills in _WORK.items()]
    # The first company has closed nothing lately, so it is the one that is hiring more.
    end = DAYS - 32 if source_id == 1 else DAYS - 2
    for title, skills in random.sample(titles, 40):
        first = max(random.randrange(-20, end - 8), 0)
        first -= 3 * (DAYS - first in _UNREAD_DAYS_AGO)
        last = random.randrange(first + 3, min(first + 60, end))
        last += 3 * (DAYS - last in _UNREAD_DAYS_AGO)
        seen_at = began + timedelta(first)
        content = PostingContent(title=title, company=company, location="서울 강남구")
        content.published_at = seen_at - timedelta(1 if first else random.randrange(90))
        job = JobPosting.discover(source_id, f"past-{next(numbers)}", content, seen_at)
        job.last_seen_at, job.closed_at = began + timedelta(last), began + timedelta(last + 2)
        job.status, job.closed_reason = Status.CLOSED, ClosedReason.NOT_FOUND_TWICE
        job.facts = derive(Observed(title, content.location, tags=skills), seen_at)
        yield job


def _run(source_id: int, began: datetime, day: int) -> dict[str, object]:
    at, has_failed = began + timedelta(day), DAYS - day in _UNREAD_DAYS_AGO
    return {
        **dict.fromkeys(RUN_COUNTS),
        **dict.fromkeys(("not_before", "started_at", "finished_at"), at),
        **{"source_id": source_id, "run_date": at.date(), "priority": 0, "attempts_left": 0},
        "held": 0,
        "state": RunState.FAILED if has_failed else RunState.SUCCEEDED,
        "coverage": Coverage.FAILED if has_failed else Coverage.COMPLETE,
    }
