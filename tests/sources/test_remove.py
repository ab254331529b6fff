"""`source remove`, and the name that people are shown for a source."""

import io

from sqlalchemy import func, select

from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite
from jobcrawl.store import database
from jobcrawl.store.tables import metadata


def test_a_source_goes_with_its_postings_and_a_shared_job_keeps_its_id(world, monkeypatch):
    world.serve(GreenhouseSite({"hanbit": [Job(1, "백엔드 개발자"), Job(2, "디자이너")]}))
    world.serve(JumpitSite({"1": [Job(7, "백엔드 개발자")]}))
    world.add("greenhouse", "--slug=hanbit")
    world.cli("watch", "add", "모두")
    world.collect()
    world.add("jumpit", "--category=1")
    world.collect()
    company, job_id = world.posting(1)["company"], world.posting(1)["job_id"]
    assert (world.source()["label"], world.source()["name"]) == ("hanbit", company)
    assert company in world.cli("source", "list").out

    for answer, status in (("n\n", 0), ("", 2)):
        monkeypatch.setattr("sys.stdin", io.StringIO(answer))
        assert "its 2 postings?" in world.cli("source", "remove", 1, status=status).out
        assert len(world.postings()) == 3
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    world.cli("source", "remove", 1)

    [left] = world.postings().values()
    assert (left["source_job_id"], left["job_id"], left["representative_id"]) == ("7", job_id, None)
    assert world.next_day() == []
    assert world.json("digest")["gone"] == []
    world.cli("source", "remove", 2, "--yes")
    with database.reading() as db:
        left = {
            t.name for t in metadata.sorted_tables if db.scalar(select(func.count()).select_from(t))
        }
    assert left.isdisjoint({"sources", "postings", "jobs", "events", "runs", "posting_bodies"})


def test_a_source_may_be_removed_while_it_is_being_read(world):
    world.serve(GreenhouseSite({"hanbit": [Job(1, "백엔드 개발자")], "nuri": [Job(2, "디자이너")]}))
    world.add("greenhouse", "--slug=hanbit")
    world.add("greenhouse", "--slug=nuri")
    world.serve(
        lambda hit: "hanbit" in hit.path and world.cli("source", "remove", 1, "-y") and None
    )
    world.collect()
    assert list(world.postings()) == ["2"]
