import pytest

from jobcrawl.app.operating.service import schedule
from jobcrawl.demo.sites import Job
from tests.running import sql


@pytest.fixture
def old_closure(world, scene):
    """Job 1 closes on the third day. The channel has not been told."""
    scene.company.append(Job(1, "디자이너"))
    scene.begin()
    scene.send()
    scene.company.pop()
    world.next_day()
    world.next_day()


def is_kept(world):
    return "1" in world.postings()


def test_what_is_400_days_old_goes_and_the_years_figures_stay(world, scene, client, old_closure):
    def weeks():
        reply = client.get("/api/insights/weeks", params={"company": "한빛소프트랩"})
        return reply.raise_for_status().json()

    world.next_day(20)
    scene.company.append(Job(2, "기획자"))
    world.next_day(30)
    scene.company.pop()
    for days in (1, 1, 348):
        world.next_day(days)
    scene.send()
    schedule.archive()
    assert is_kept(world)

    world.next_day()
    before = weeks()
    world.cli("tick")
    assert set(world.postings()) == {"2", "900"}
    assert sql("SELECT count(*) FROM archive.postings_2026") == 1
    assert weeks() == before


def test_it_waits_for_a_channel_that_is_behind_and_runs_once_a_day(world, scene, old_closure):
    world.next_day(500)
    schedule.archive()
    assert is_kept(world)
    assert "디자이너" in "".join(scene.send())
    world.wait(hours=1)
    schedule.archive()
    assert is_kept(world)
    world.wait(days=1)
    schedule.archive()
    assert not is_kept(world)


def test_it_can_be_turned_off(world, scene, old_closure):
    world.next_day(500)
    scene.send()
    world.setenv("JOBCRAWL_ARCHIVE", "off")
    schedule.archive()
    assert is_kept(world)
    world.setenv("JOBCRAWL_ARCHIVE", "never")
    assert "JOBCRAWL_ARCHIVE must be on or off" in world.cli("tick", status=2).err


def test_a_failure_is_told_once_and_moves_nothing(world, scene, old_closure):
    world.next_day(500)
    scene.send()
    sql("CREATE SCHEMA IF NOT EXISTS archive; CREATE TABLE archive.postings_2026 (other int)")
    assert "archiving failed" in world.cli("tick", status=1).err
    assert len(world.json("runs")) == 4
    assert world.cli("tick").err == ""
