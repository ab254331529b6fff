"""A list of employers is many sources, and must not fill the digest."""

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job


def test_many_sources_begin_fail_and_recover_in_a_few_lines(scene):
    world = scene.world
    boards = {f"firm{n}": [Job(n * 100 + k, "개발자") for k in range(n)] for n in range(1, 13)}
    sites = world.server.sites
    world.server.sites = [site for site in sites if site is not scene.company_site]
    world.serve(GreenhouseSite(boards))
    for slug in boards:
        world.add("greenhouse", "--slug", slug)
    scene.begin(company=False)
    scene.send()
    first = scene.hook.accepted[-1]
    assert first.count("open now") == 5
    assert "12 open now" in first
    assert "And 7 more sources." in first

    def outage(hit):
        return Reply("Unavailable", 503) if hit.path.endswith("/jobs") else None

    world.server.sites.insert(0, outage)
    world.next_day()
    [line] = scene.send()
    assert "failing: 12 sources on greenhouse" in line
    assert "1 source alert." in scene.hook.accepted[-1]
    assert len(world.json("digest")["trouble"]) == 12


def test_a_lost_field_is_told_once(scene):
    world = scene.world
    scene.company += [Job(n, f"개발자 {n}") for n in range(1, 5)]
    scene.begin()
    scene.send()
    row = scene.company_site.row
    scene.company_site.row = lambda *given: row(*given) | {"content": None}
    scene.company += [Job(n, f"디자이너 {n}") for n in range(5, 9)]
    told = []
    for _ in range(3):
        world.next_day()
        told.append(sum("some details no longer read" in line for line in scene.send()))
    assert told == [1, 0, 0]
