"""Facts follow the stored text, whatever part of it a crawl read."""

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job, JumpitSite
from tests.running import sql


def listed(world, job):
    world.serve(JumpitSite({"1": [job]}))
    world.add("jumpit", "--category", "1")
    world.collect()
    return job


def test_an_edit_brings_its_facts_and_one_without_its_body_undoes_none(world):
    def facts():
        world.next_day()
        return world.posting(1)["arrangement"], world.posting(1)["places"]

    job = listed(world, Job(1, "서버 개발자", location="부산 중구", body="Office life."))
    job.location, job.body = "서울 강남구", "This is a fully remote role."
    assert facts() == ("remote", ["서울"])
    world.serve(lambda hit: Reply("", 404) if "/position/" in hit.path else None)
    job.location = "대전 서구"
    assert facts() == ("remote", ["대전"])


def test_a_date_without_a_year_keeps_the_year_of_its_first_reading(world):
    def due_after(body):
        job.body, job.title = body, job.title + "!"
        world.next_day()
        return sql(
            "SELECT date(body_deadline_at AT TIME ZONE 'Asia/Seoul')::text FROM posting_facts"
        )

    job = listed(world, Job(1, "서버 개발자", body="접수 마감: 3월 20일"))
    world.wait(days=280)
    assert due_after("접수 마감: 3월 20일<br>오타 수정") == "2026-03-20"
    assert due_after("접수 마감: 1월 5일") == "2027-01-05"
