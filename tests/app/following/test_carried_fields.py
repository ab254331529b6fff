"""What the old board said of a job, and the board that its employer has moved to does not."""

import pytest

from jobcrawl.demo.sites import Job
from tests.sites.lever import LeverSite

KNOWN = (
    *("deadline_at", "deadline_state", "location", "places"),
    *("employment_type", "arrangement", "body", "tags"),
)


class BareBoard(LeverSite):
    """A row is a title and a link, and whatever is in `more`."""

    def __init__(self, jobs):
        super().__init__(jobs)
        self.more = {}

    def row(self, job):
        whole = super().row(job)
        return {key: whole[key] for key in ("id", "text", "hostedUrl")} | self.more


@pytest.fixture
def job(scene):
    job = Job(1, "디자이너", location="부산 (Hybrid)", deadline=scene.in_days(20), tags=["UX"])
    scene.company.append(job)
    scene.begin()
    scene.send()
    return job


def known(world):
    (listed,) = (each for each in world.json("postings") if each["title"] == "디자이너")
    posting = world.json("posting", "show", listed["id"])
    return {name: posting[name] for name in KNOWN}


def move(scene):
    board = scene.world.serve(BareBoard(scene.company))
    scene.world.cli("source", "move", 1, "https://jobs.lever.co/hanbit")
    assert scene.tomorrow() == {}
    return board


def test_it_is_kept_on_that_day_and_later_and_is_no_news(world, scene, job):
    before = known(world)
    assert all(before[name] for name in ("deadline_at", "location", "employment_type", "body"))
    board = move(scene)
    assert known(world) == before
    board.more = {"createdAt": 1772000000000, "workplaceType": "remote"}  # Each row is read anew.
    assert world.next_day(8) == []
    assert known(world) == before | {"arrangement": "remote"}
    assert scene.tomorrow(9) == {"closing": ["디자이너"]}


def test_the_new_boards_first_word_on_a_field_is_no_change_and_its_second_is(world, scene, job):
    board = move(scene)
    board.more = {"categories": {"location": "Busan, Korea"}, "description": "Design things."}
    assert world.next_day() == []
    assert known(world)["location"] == "Busan, Korea"
    board.more["description"] = "Design other things."
    assert scene.tomorrow() == {"changed": ["디자이너", "총무 담당자"]}


def test_it_outlasts_a_second_move_and_a_deadline_given_there_replaces_it(world, scene, job):
    due, job.deadline = known(world)["deadline_at"], None
    move(scene)
    world.cli("source", "move", 2, "greenhouse", "--slug", "hanbit")
    assert (scene.tomorrow(), known(world)["deadline_at"]) == ({}, due)
    job.deadline, job.version = scene.in_days(40), 2
    assert scene.tomorrow() == {"changed": ["디자이너"]}
    job.deadline, job.version = None, 3
    assert (scene.tomorrow(), known(world)["deadline_at"]) == ({"changed": ["디자이너"]}, None)


def test_a_job_that_is_listed_after_the_old_boards_deadline_stays_open(world, scene, job):
    move(scene)
    world.wait(days=20)
    world.integrate()  # The morning's list is still unread.
    assert world.collect() == []
    assert known(world)["deadline_at"] is None


def test_a_job_that_leaves_at_the_old_boards_deadline_closes_by_it(world, scene, job):
    move(scene)
    scene.company.remove(job)
    world.wait(days=20)
    assert [(each["type"], each["reason"]) for each in world.collect()] == [
        ("closed", "deadline_passed")
    ]


class TextBoard(LeverSite):
    """A row has a title under `key` and a body, and no place or deadline."""

    key = "text"

    def row(self, job):
        whole = super().row(job)
        del whole["categories"]
        return {self.key if name == "text" else name: value for name, value in whole.items()}


def test_a_repost_keeps_what_is_carried(scene, job):
    world = scene.world
    world.serve(TextBoard(scene.company))
    world.cli("source", "move", 1, "https://jobs.lever.co/hanbit")
    world.next_day()
    [before] = world.json("jobs", "디자이너")
    job.id = 77
    assert [event for event, _ in world.next_day()] == ["reposted"]
    [after] = world.json("jobs", "디자이너")
    for key in ("deadline_at", "location", "tags"):
        assert after[key] == before[key]
        assert after[key]


def test_a_carried_deadline_stands_in_the_way_of_no_repair(scene):
    world, jobs, due = scene.world, scene.company, scene.in_days(10)
    jobs[:] = [Job(n, f"개발자 {n}", body=f"하는 일 {n}", deadline=due) for n in range(1, 9)]
    scene.begin()
    board = world.serve(TextBoard(jobs))
    world.cli("source", "move", 1, "https://jobs.lever.co/hanbit")
    world.next_day()
    for day, board.key in enumerate(("name", "name", "heading")):
        jobs.append(Job(20 + day, f"새 공고 {day}", body=f"새 일 {day}"))
        assert [event for event, _ in world.next_day()] == ["discovered"]
