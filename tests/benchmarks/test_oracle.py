"""The oracle's verdict on short histories of one posting."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from benchmarks.simulation import oracle, reader
from benchmarks.simulation.history import FIELDS, Job, News, Showing, Visit
from benchmarks.simulation.verdict import Delivered, FalseClosure, Right, Untrue, Verdict, Wrong

START = date(2026, 3, 2)
JOB = Job(1, 1, "개발자", ("서울",), ("Go",), "본문", None)
BYSTANDER = replace(JOB, id=9, first_id=9, title="디자이너")
EDITED = replace(JOB, title="서버 개발자")
REPOST = replace(JOB, id=2)
DUE = replace(JOB, deadline=START)
EXTENDED = replace(JOB, deadline=START + timedelta(days=9))
NEW, CLOSED, RETITLED = News("discovered", 1), News("closed", 1), News("changed", 1, ("title",))


def day(job, *news, hidden=False, whole=True, answering=None):
    jobs = (BYSTANDER, job) if job else (BYSTANDER,)
    listed = jobs[:1] if hidden else jobs
    rows = {each.id: {name: getattr(each, name) for name in FIELDS} for each in listed}
    return jobs, Showing(rows, whole, frozenset(rows), answering), list(news)


@pytest.mark.parametrize(
    ("days", "found"),
    [
        ([day(JOB, NEW), day(EDITED, RETITLED), day(None), day(None, CLOSED)], []),
        ([day(JOB, NEW), day(None), day(None, whole=False), day(None, CLOSED)], []),
        ([day(JOB, NEW), day(REPOST, News("reposted", 2)), day(REPOST), day(REPOST)], []),
        ([day(JOB, NEW), day(JOB, CLOSED, hidden=True)], [FalseClosure.NO_CAUSE]),
        ([day(JOB, NEW), day(JOB, RETITLED)], [Wrong.FALSE_CHANGE]),
        ([day(JOB, NEW), day(EDITED, RETITLED), day(EDITED, RETITLED)], [Wrong.FALSE_CHANGE]),
        ([day(JOB, NEW), day(JOB, NEW)], [Wrong.REPEAT]),
        ([day(JOB, NEW), day(None, CLOSED), day(None, CLOSED)], [Wrong.REPEAT]),
        ([day(JOB, NEW), day(REPOST, News("discovered", 2))], [Wrong.REPEAT]),
        (
            [day(DUE, NEW), day(DUE, CLOSED), day(DUE, News("reopened", 1))],
            [Wrong.FALSE_OPENING, Wrong.MISSED_CLOSURE],
        ),
        ([day(JOB, NEW), day(None), day(JOB)], [Untrue.ABSENCE_NEVER_TOLD]),
        ([day(JOB, NEW), day(EDITED, hidden=True), day(None, CLOSED)], [Untrue.EDIT_NEVER_TOLD]),
        ([day(DUE, NEW), day(DUE)], [Wrong.MISSED_CLOSURE]),
        ([day(JOB), day(JOB)], [Wrong.MISSED_OPENING]),
        ([day(JOB, NEW), day(EDITED)], [Wrong.MISSED_CHANGE]),
        (
            [day(JOB, NEW), day(JOB, hidden=True), day(JOB, CLOSED, hidden=True)],
            [FalseClosure.NO_ADDRESS],
        ),
        (
            [day(JOB, NEW), day(JOB, hidden=True), day(JOB, CLOSED, hidden=True, answering=set())],
            [FalseClosure.ADDRESS_FAILED],
        ),
        (
            [day(JOB, NEW), day(JOB, hidden=True), day(JOB, CLOSED, hidden=True, answering={1})],
            [FalseClosure.ADDRESS_ANSWERED],
        ),
        (
            [day(DUE, NEW), day(EXTENDED, CLOSED, hidden=True, whole=False)],
            [FalseClosure.EXTENDED_UNSEEN],
        ),
        ([day(DUE, NEW), day(EXTENDED, CLOSED)], [FalseClosure.NO_CAUSE, Wrong.MISSED_OPENING]),
        (
            [day(JOB, NEW), day(REPOST, News("discovered", 2), whole=False)],
            [Untrue.REPOST_IN_DOUBT],
        ),
        ([day(JOB, hidden=True), day(None)], [Untrue.NEVER_ANNOUNCED]),
    ],
)
def test_the_verdict(days, found):
    assert [kind for kind, _ in judged(days).cases] == found


def judged(days):
    visits = [Visit(START + timedelta(days=n), *each) for n, each in enumerate(days)]
    visits[0].news.append(News("discovered", BYSTANDER.id))
    verdict = Verdict()
    oracle.judge("hanbit", visits, verdict)
    return verdict


def test_a_closure_of_a_live_posting_is_false_whatever_its_cause():
    hidden = [day(JOB, hidden=True), day(JOB, CLOSED, hidden=True)]
    verdict = judged([day(JOB, NEW), *hidden, day(JOB, News("reopened", 1)), day(None, CLOSED)])
    assert (verdict.false_closures(), verdict.closures_told()) == (1, 2)


def test_lateness_counts_from_the_true_event_whatever_the_site_showed():
    unseen = [day(EDITED, hidden=True, whole=False)] * 2
    unread = [day(None, whole=False)] * 4
    verdict = judged([day(JOB, NEW), *unseen, day(EDITED, RETITLED), *unread, day(None, CLOSED)])
    assert (verdict.delays[Right.CHANGE], verdict.delays[Right.CLOSURE]) == ([2], [4])


def test_the_digest_is_judged_by_job_across_its_copies():
    own = "- 개발자 https://job-boards.greenhouse.io/hanbit/jobs/1"
    copied = "- 개발자 https://jumpit.saramin.co.kr/position/71"
    copy = replace(JOB, id=71, first_id=71, copy_of=("hanbit", 1))
    days = [START + timedelta(days=n) for n in range(6)]
    lists = {
        "hanbit": dict(zip(days, [(JOB,)] * 3 + [()] * 3, strict=True)),
        "22": dict(zip(days, [(copy,)] * 3 + [()] * 3, strict=True)),
    }
    said = [
        ("New", own),
        ("New", copied),
        ("Gone", own),
        ("Reopened", own),
        ("Gone", own),
        ("Gone", copied),
    ]
    digests = {on: [f"{heading} (1)", line] for on, (heading, line) in zip(days, said, strict=True)}
    verdict = Verdict()
    reader.judge(lists, digests, verdict)
    assert verdict.counts == dict.fromkeys(Delivered, 1)
    assert verdict.delays[Delivered.GONE] == [1]
