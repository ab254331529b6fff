"""Which postings the real linker joins, candidates found in SQL included."""

import csv
from datetime import timedelta

import pytest
from sqlalchemy import select

from jobcrawl.demo.sites import Job
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.domain.postings.reconciliation import discovered
from jobcrawl.store import database, decisions, links
from jobcrawl.store.tables.postings import postings
from tests.shared import SHARED, needs_shared
from tests.sites import kt
from tests.world import FIRST_MORNING as NOW

FRIDAY, NEXT_MONTH = NOW + timedelta(days=4), NOW + timedelta(days=30)


def posting(title, company="누리별", *, due=None, requisition=None, **words):
    return PostingContent(
        title=title, company=company, deadline_at=due, requisition_id=requisition, **words
    )


@pytest.fixture
def joined(world):
    """joined(one posting, those of another source...): which of the latter it is linked to."""
    one = world.add("jumpit", "--category", "1")
    other = world.add("greenhouse", "--slug", "nuri")

    def link(first, *others):
        found = [discovered(one, "a", first, NOW, NOW)]
        found += [discovered(other, str(n), each, NOW, NOW) for n, each in enumerate(others)]
        with db.begin_nested() as attempt:
            decisions.apply(db, found, run_date=NOW.date(), now=NOW)
            links.link_pending(db)
            job, *jobs = db.scalars(select(postings.c.job_id).order_by(postings.c.id))
            attempt.rollback()
        return [number for number, each in enumerate(jobs) if each == job]

    with database.writing() as db:
        yield link


def test_one_title_may_say_more_than_the_other(joined):
    for one, other in [
        (posting("재무 담당자 경력직 모집"), posting("재무 담당")),
        (posting("Data Analyst (3년 이상)"), posting("데이터 분석가")),
        (posting("Senior Backend Engineer"), posting("백엔드 엔지니어 (시니어)")),
        (posting("[커머스] 보험 데이터 분석가"), posting("보험 데이터 분석가")),
        (posting("[별마켓 누리별] 개발자"), posting("개발자")),
        (posting("개발자 (계약직)"), posting("개발자", employment_type="Contract")),
        (posting("개발자 (신입)"), posting("개발자", career="신입")),
        (posting("[부산] 영업"), posting("영업", location="부산 해운대구")),
        (posting("[누리별] 개발자", "누리별 판교지점"), posting("개발자", "누리별 판교지점")),
        (posting("개발자", "누리별(별마켓)"), posting("[별마켓] 개발자", "별마켓")),
        (posting("개발자 (결제)", requisition="R1"), posting("개발자", requisition="R1")),
        (
            posting("개발자 (결제)", due=FRIDAY, career="3년 이상"),
            posting("개발자", due=FRIDAY, career="경력 3~7년"),
        ),
    ]:
        assert joined(one, other) == [0], one.title


def test_in_doubt_they_stay_apart(joined):
    for one, other in [
        *((posting(f"개발자 ({more})"), posting("개발자")) for more in ("결제", "인턴", "신입")),
        (posting("개발자 (계약직)"), posting("개발자")),
        *(
            (posting(f"{role} (Ads)"), posting(role))
            for role in (
                *("Machine Learning Engineer", "Staff Software Engineer, Backend", "간호사"),
                *("[별마켓] Java 백엔드 개발 담당자", "Account Executive", "iOS 개발자"),
            )
        ),
        *(
            (posting(f"보험 데이터 분석가 ({more})"), posting("보험 데이터 분석가"))
            for more in ("인턴", "팀장", "Lead", "부산", "장애인 전형", "누리별페이", "일본어")
        ),
        (posting("Senior Engineer"), posting("Engineer")),
        (posting("Contract Manager"), posting("Manager")),
        (posting("경력 개발 담당자"), posting("신입 개발 담당자")),
        (posting("개발자 (3년 이상)"), posting("개발자 (7년 이상)")),
        (posting("개발자 (3년 이하)"), posting("개발자 (3년 이상)")),
        (posting("개발자 (경력)"), posting("개발자", employment_type="인턴")),
        (posting("[부산] 영업"), posting("영업")),
        (posting("개발자", career="신입"), posting("개발자", career="5년 이상")),
        (posting("개발자 (결제)", due=FRIDAY), posting("개발자", due=FRIDAY)),
        (posting("개발자 (결제)", requisition="R1"), posting("개발자 (검색)", requisition="R1")),
        (posting("개발자 (결제)", requisition="TBD"), posting("개발자", requisition="TBD")),
        (posting("개발자", requisition="R1"), posting("개발자", "다른별", requisition="R1")),
        (posting("개발자", "누리별페이(누리별)"), posting("개발자", "누리별")),
        (posting("개발자", "다온인력(쿠팡)"), posting("개발자", "쿠팡")),
    ]:
        assert joined(one, other) == [], (one.title, other.title)


def test_facts_pick_one_of_two_namesakes(joined):
    junior, senior = posting("개발자", career="신입"), posting("개발자", career="5년 이상")
    assert joined(posting("개발자", career="경력 5년↑"), junior, senior) == [1]
    assert joined(posting("개발자"), junior, senior) == []
    assert joined(posting("개발자"), posting("개발자 (경력)"), posting("개발자 (신입)")) == []
    soon, late = (posting("개발자", career="3년 이상", due=day) for day in (FRIDAY, NEXT_MONTH))
    assert joined(late, soon, late) == [1]
    first, second = (posting("개발자", requisition=each) for each in ("R1", "R2"))
    assert joined(second, first, second) == [1]
    assert joined(first, first, first) == []


@needs_shared
def test_model_labelled_pairs(joined):
    with (SHARED / "dedup" / "pairs.tsv").open(encoding="utf-8", newline="") as file:
        pairs = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    merged = [
        pair
        for pair in pairs
        if joined(*(posting(pair[f"title_{side}"], pair[f"company_{side}"]) for side in "ab"))
    ]
    assert [pair for pair in merged if pair["same"] != "yes"] == []
    assert len(merged) >= 0.88 * sum(pair["same"] == "yes" for pair in pairs)


def test_a_group_and_its_affiliate_read_one_posting(world):
    """Two of one title would otherwise be each other's rivals."""
    world.serve(kt.site([Job(number, "개발자", company="kt cloud") for number in (1, 2)]))
    for slug in ("kt", "kt cloud"):
        world.add("kt", "--slug", slug)
    world.collect()
    rows = world.json("postings")
    assert len(rows) == 4
    assert len({(row["source_job_id"], row["job_id"]) for row in rows}) == 2
    assert len({row["job_id"] for row in rows}) == 2
