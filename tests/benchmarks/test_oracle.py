"""The oracle's verdict on short histories of one posting."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from benchmarks.simulation import oracle
from benchmarks.simulation.history import FIELDS, Job, News, Showing, Visit
from benchmarks.simulation.verdict import Excused, Verdict, Wrong

START = date(2026, 3, 2)
JOB = Job(1, 1, "개발자", ("서울",), ("Go",), "본문", None)
BYSTANDER = replace(JOB, id=9, first_id=9, title="디자이너")
EDITED = replace(JOB, title="서버 개발자")
REPOST = replace(JOB, id=2)
DUE = replace(JOB, deadline=START)
EXTENDED = replace(JOB, deadline=START + timedelta(days=9))
NEW, CLOSED, RETITLED = News("discovered", 1), News("closed", 1), News("changed", 1, ("title",))


def day(job, *news, hidden=False, whole=True):
    jobs = (BYSTANDER, job) if job else (BYSTANDER,)
    listed = jobs[:1] if hidden else jobs
    rows = {each.id: {name: getattr(each, name) for name in FIELDS} for each in listed}
    return jobs, Showing(rows, whole, frozenset(rows)), list(news)


@pytest.mark.parametrize(
    ("days", "found"),
    [
        ([day(JOB, NEW), day(EDITED, RETITLED), day(None), day(None, CLOSED)], []),
        ([day(JOB, NEW), day(None), day(None, whole=False), day(None, CLOSED)], []),
        ([day(JOB, NEW), day(REPOST, News("reposted", 2)), day(REPOST), day(REPOST)], []),
        ([day(JOB, NEW), day(JOB, CLOSED, hidden=True)], [Wrong.FALSE_CLOSURE]),
        ([day(JOB, NEW), day(JOB, RETITLED)], [Wrong.FALSE_CHANGE]),
        ([day(JOB, NEW), day(EDITED, RETITLED), day(EDITED, RETITLED)], [Wrong.FALSE_CHANGE]),
        ([day(JOB, NEW), day(JOB, NEW)], [Wrong.REPEAT]),
        ([day(JOB, NEW), day(None, CLOSED), day(None, CLOSED)], [Wrong.REPEAT]),
        ([day(JOB, NEW), day(REPOST, News("discovered", 2))], [Wrong.REPEAT]),
        (
            [day(DUE, NEW), day(DUE, CLOSED), day(DUE, News("reopened", 1))],
            [Wrong.FALSE_OPENING, Wrong.LATE_CLOSURE],
        ),
        ([day(JOB, NEW), day(None), day(None), day(None)], [Wrong.LATE_CLOSURE]),
        ([day(DUE, NEW), day(DUE)], [Wrong.LATE_CLOSURE]),
        ([day(JOB), day(JOB)], [Wrong.LATE_OPENING]),
        ([day(JOB, NEW), day(EDITED)], [Wrong.MISSED_CHANGE]),
        (
            [day(JOB, NEW), day(JOB, hidden=True), day(JOB, CLOSED, hidden=True)],
            [Excused.HIDDEN_TOO_LONG],
        ),
        (
            [day(DUE, NEW), day(EXTENDED, CLOSED, hidden=True, whole=False)],
            [Excused.EXTENDED_UNSEEN],
        ),
        ([day(DUE, NEW), day(EXTENDED, CLOSED)], [Wrong.FALSE_CLOSURE, Wrong.LATE_OPENING]),
        (
            [day(JOB, NEW), day(REPOST, News("discovered", 2), whole=False)],
            [Excused.REPOST_IN_DOUBT],
        ),
        ([day(JOB, hidden=True), day(None)], [Excused.NEVER_SHOWN]),
    ],
)
def test_the_verdict(days, found):
    visits = [Visit(START + timedelta(days=n), *each) for n, each in enumerate(days)]
    visits[0].news.append(News("discovered", BYSTANDER.id))
    verdict = Verdict()
    oracle.judge("hanbit", visits, verdict)
    assert [kind for kind, _ in verdict.cases] == found
