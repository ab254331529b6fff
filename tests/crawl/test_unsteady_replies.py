"""A site that says one thing today and takes it back tomorrow."""

from datetime import date

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite


@pytest.mark.parametrize("blank", ["", "&nbsp;"])
def test_a_blank_body_is_no_change_and_hides_none(world, blank):
    job = Job(1, "개발자", body="첫 본문")
    world.serve(GreenhouseSite({"hanbit": [job]}))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    job.body = blank
    assert world.next_day() == []
    assert world.posting(1)["body_text"] == "첫 본문"
    job.body = "고친 본문"
    assert world.next_day() == [("changed", "1")]


def test_words_that_follow_a_blank_body_are_its_first_arrival(world):
    job = Job(1, "개발자", body="")
    world.serve(GreenhouseSite({"hanbit": [job]}))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    job.body = "첫 본문"
    assert world.next_day() == []
    assert world.posting(1)["body_text"] == "첫 본문"


def test_an_edit_undone_after_a_failed_detail_is_undone_here_too(world):
    job = Job(1, "개발자", deadline=date(2026, 4, 30))
    world.serve(JumpitSite({"1": [job]}))
    world.add("jumpit", "--category", "1")
    world.collect()
    outage = world.serve(lambda hit: Reply("", 500) if hit.path == "/api/position/1" else None)
    job.deadline = date(2026, 3, 3)
    assert world.next_day() == [("changed", "1")]
    world.withdraw(outage)
    job.deadline = date(2026, 4, 30)
    assert world.next_day() == [("changed", "1")]
    assert world.postings()["1"]["status"] == "open"


@pytest.mark.parametrize("tags", [["Java"], None])
def test_our_keyword_admits_postings_and_never_closes_one(world, tags):
    job = Job(1, "개발자", tags=["Java", "Kotlin"])
    world.serve(JumpitSite({"1": [job, Job(2, "Kotlin 개발자"), Job(3, "디자이너")]}))
    world.add("jumpit", "--category", "1", "--keyword", "Kotlin")
    world.collect()
    job.tags = tags
    world.next_day()
    assert world.next_day() == []
    assert sorted(world.postings("open")) == ["1", "2"]
