"""`serve` and `tick` keep the whole schedule."""

from jobcrawl import config
from jobcrawl.demo.sites import Job
from tests.running import Started, eventually
from tests.scene import Scene
from tests.store.backups.homes import breakable_pg_dump, kept


def next_morning(world, at="08:00"):
    scene = Scene(world)
    scene.company.append(Job(1, "디자이너", deadline=scene.in_days(0)))
    scene.begin()
    scene.send()
    scene.hook.accepted.clear()
    scene.company[-1].deadline = scene.in_days(20)
    scene.company.append(Job(2, "백엔드 개발자"))
    world.set_now(f"{scene.in_days(1)}T{at}+09:00")
    world.setenv("JOBCRAWL_ROUND_SECONDS", "0.2")
    return scene


def test_serve_collects_sends_and_backs_up(world):
    scene = next_morning(world)
    serve = Started(world.folder / "serve.log", "jobcrawl", "serve", "--port", 0)
    try:
        eventually(lambda: scene.hook.accepted and "Backed up" in serve.log)
    finally:
        assert serve.stop() == 0
    [digest] = scene.hook.accepted
    assert digest.startswith("1 new, 1 changed. Sources collected today: 1 of 1.")
    assert [path.name[:16] for path in kept()] == [f"daily-{config.today()}"]


def test_told_not_to_collect_it_only_backs_up(world):
    scene = next_morning(world)
    serve = Started(world.folder / "serve.log", "jobcrawl", "serve", "--port", 0, "--no-collect")
    try:
        eventually(lambda: "Backed up" in serve.log)
    finally:
        assert serve.stop() == 0
    assert (scene.hook.accepted, len(world.json("runs"))) == ([], 1)


def test_a_tick_in_the_night_backs_up_and_leaves_deadlines_to_the_morning(world):
    next_morning(world, at="00:05")
    world.cli("tick")
    assert world.posting(1)["status"] == "open"
    assert len(kept()) == 1


def test_a_daily_backup_that_fails_needs_a_person(world):
    next_morning(world, at="00:05")
    fault, _ = breakable_pg_dump(world)
    assert "the cable is loose" in world.cli("tick", status=1).err
    assert "! backup failing: the daily backup" in world.cli("status", status=1).out
    fault.unlink()
    world.wait(hours=1)
    world.cli("tick")
    assert world.json("status") == []
