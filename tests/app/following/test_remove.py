"""`source remove`, and the name that people are shown for a source."""

import io
from datetime import date, timedelta

import pytest
from sqlalchemy import func, select

from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite
from jobcrawl.store import database
from jobcrawl.store.tables.base import metadata
from tests.employer import Employer
from tests.scene import Scene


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
    assert left.isdisjoint({"sources", "postings", "jobs", "events", "runs", "bodies"})


def test_a_source_may_be_removed_while_it_is_being_read(world):
    world.serve(GreenhouseSite({"hanbit": [Job(1, "백엔드 개발자")], "nuri": [Job(2, "디자이너")]}))
    world.add("greenhouse", "--slug=hanbit")
    world.add("greenhouse", "--slug=nuri")
    world.serve(
        lambda hit: "hanbit" in hit.path and world.cli("source", "remove", 1, "-y") and None
    )
    world.collect()
    assert list(world.postings()) == ["2"]


def marked(world, stage, *, on_board=False, **details):
    scene = Scene(world)
    scene.company.append(Job(1, "백엔드 개발자", **details))
    scene.board += [Job(7, "백엔드 개발자")] if on_board else []
    scene.begin(board=True)
    world.cli("job", "stage", world.posting(1)["job_id"], stage)
    scene.send()
    return scene


@pytest.mark.parametrize("days_off_the_board", [1, 2])
def test_an_old_copy_does_not_end_a_saved_job_whose_source_is_removed(world, days_off_the_board):
    due = world.now.date() + timedelta(days=days_off_the_board + 8)
    scene = marked(world, "saved", on_board=True, deadline=due)
    scene.board.pop()
    for _ in range(days_off_the_board):
        assert scene.tomorrow() == {}
    world.cli("source", "remove", 1, "--yes")
    assert scene.send() == []
    world.next_day()
    assert ["saved · D-7" in line for line in scene.send()] == [True]
    assert [job["status"] for job in world.json("job", "list")] == ["open"]


@pytest.mark.parametrize("goes_meanwhile", [False, True])
@pytest.mark.parametrize("how", ["add", "import"])
def test_a_source_that_is_added_again_takes_its_marked_job_back(world, goes_meanwhile, how):
    scene = marked(world, "applied")
    before = world.posting(1)
    world.cli("source", "remove", 1, "--yes")
    job = scene.company.pop() if goes_meanwhile else None
    world.next_day()
    (world.folder / "list.txt").write_text(url := "https://job-boards.greenhouse.io/hanbit")
    world.cli("source", how, url if how == "add" else world.folder / "list.txt")
    if job is None:
        world.collect()
        assert scene.send() == []
        scene.company.pop()
    assert scene.tomorrow() == {}
    assert scene.tomorrow() == {"own": ["백엔드 개발자"]}
    assert "applied · removed from the company's site" in scene.hook.accepted[-1]
    assert [world.posting(1)[key] for key in ("id", "job_id")] == [before["id"], before["job_id"]]
    assert scene.tomorrow() == {}


def test_what_changed_while_a_source_was_removed_is_told_of_a_marked_job(world):
    scene = marked(world, "saved")
    world.cli("source", "remove", 1, "--yes")
    scene.company[-1].deadline = scene.in_days(20)
    world.add("greenhouse", "--slug", "hanbit")
    world.next_day()
    assert ["deadline: none → 2026-03-22" in line for line in scene.send()] == [True]


def test_a_kept_job_ends_with_a_copy_that_is_found_later(world):
    scene = marked(world, "applied")
    world.cli("source", "remove", 1, "--yes")
    scene.board.append(Job(7, "백엔드 개발자"))
    assert scene.tomorrow() == {}
    scene.board.pop()
    assert [scene.tomorrow() for _ in range(3)] == [{}, {"own": ["백엔드 개발자"]}, {}]
    assert [job["status"] for job in world.json("job", "list")] == ["closed"]


def test_a_marked_job_stays_one_when_both_its_sources_are_removed(world):
    marked(world, "saved", on_board=True)
    world.cli("source", "disable", 2)
    for source_id in (1, 2):
        world.cli("source", "remove", source_id, "--yes")
    assert [job["stage"] for job in world.json("jobs")] == ["saved"]


def test_a_watch_on_a_removed_source_silences_nothing_and_works_when_it_is_back(world):
    scene = Scene(world)
    scene.begin(board=True)
    world.cli("watch", "add", "한빛", "--source", 1)
    scene.send()
    world.cli("source", "remove", 1, "--yes")
    scene.board.append(Job(7, "디자이너"))
    assert scene.tomorrow() == {"new": ["디자이너"]}
    assert "The watch “한빛” is for a source that was removed" in scene.hook.accepted[-1]
    assert [each["kind"] for each in world.json("status")] == ["idle_watch"]
    world.next_day()
    assert scene.send() == []

    source_id = world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    scene.company.append(Job(1, "기획자"))
    scene.board.append(Job(8, "영업"))
    assert scene.tomorrow() == {"new": ["기획자"]}
    assert world.json("watch", "list")[0]["source_id"] == source_id


STOPS = pytest.mark.parametrize("stop", [("disable", 1), ("remove", 1, "--yes")])


def reminders_until(scene, due):
    lines = []
    while scene.world.now.date() < due:
        scene.world.next_day()
        lines += scene.send()
    return [line.split(" · ")[2] for line in lines]


@STOPS
@pytest.mark.parametrize("copy", ["gone", "gone, as is the row", "due earlier", "undated"])
def test_the_companys_deadline_is_reminded_of_whatever_a_boards_copy_did(world, stop, copy):
    scene = marked(world, "saved", on_board=True, deadline=(due := date(2026, 3, 9)))
    site = world.serve(Employer(scene.company))
    scene.board[-1].deadline = date(2026, 3, 5) if copy == "due earlier" else None
    if "gone" in copy:
        scene.board.pop()
        site.omitted = {1} if "row" in copy else set()
    world.next_day()
    world.next_day()
    scene.send()
    world.cli("source", *stop)
    assert reminders_until(scene, due) == ["D-3", "D-1", "closes today 23:59"]
    assert [job["status"] for job in world.json("job", "list")] == ["open"]


@STOPS
def test_a_deadline_that_nobody_reads_passes_unconfirmed(world, stop):
    scene = marked(world, "applied", deadline=date(2026, 3, 3))
    world.cli("source", *stop)
    scene.company[-1].deadline = date(2026, 4, 1)
    assert [world.next_day() + scene.send() for _ in range(5)] == [[]] * 5
    assert [job["deadline_unconfirmed"] for job in world.json("job", "list")] == [True]
    world.cli(
        "source",
        *(("enable", 1) if stop[0] == "disable" else ("add", "greenhouse", "--slug=hanbit")),
    )
    world.collect()
    assert ["→ 2026-04-01" in line and "reopened" not in line for line in scene.send()] == [True]
