"""A job's id, through real crawls and the command line."""

import csv
from dataclasses import replace

import pytest

from jobcrawl.demo.sites import Job
from jobcrawl.domain.errors import NotFoundError
from jobcrawl.store import database, jobs
from tests.scene import Scene


def resolve(job_id):
    with database.reading() as db:
        return jobs.resolve(db, job_id)


def test_a_job_keeps_its_id_through_a_repost_a_merge_a_replacement_and_a_split(world):
    def job_of(source_job_id):
        return world.postings()[str(source_job_id)]["job_id"]

    scene = Scene(world)
    scene.begin(board=True)
    world.cli("watch", "add", "서버", "--include", "서버", "--company", "한빛소프트랩")
    scene.board.append(advert := Job(10, "서버 개발자", deadline=scene.in_days(30)))
    world.next_day()
    job_id = job_of(10)
    assert [entry["job_id"] for entry in world.json("digest")["new"]] == [job_id]

    advert.id = 11
    scene.company.append(replace(advert, id=1))
    assert world.next_day() == [("discovered", "1"), ("reposted", "11")]
    own = world.posting(1)
    assert (job_of(11), own["job_id"], own["representative_id"]) == (job_id, job_id, None)
    assert resolve(own["id"]) == job_id
    assert [each["id"] for each in world.json("watch", "show", "서버")] == [own["id"]]

    advert.id, advert.body = 12, "새로 쓴 본문"
    world.next_day()
    assert world.posting(11)["link_reason"] == "replaced"
    assert job_of(1) == job_of(12) == resolve(job_id) == job_id != job_of(11)
    assert f"UID:job-{job_id}@" in world.cli("export", "--format", "ics").out

    world.cli("posting", "unlink", own["id"])
    assert (job_of(12), job_of(1), resolve(own["id"])) == (job_id, own["id"], own["id"])
    rows = csv.DictReader(world.cli("export").out.splitlines())
    assert {row["source_job_id"]: row["job_id"] for row in rows}["12"] == str(job_id)


@pytest.mark.parametrize("typed", [1, 0, 2**70])
def test_an_unknown_job_id_is_refused(world, typed):
    with pytest.raises(NotFoundError, match=f"no job {typed}"):
        resolve(typed)
