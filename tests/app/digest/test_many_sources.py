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


def test_each_lost_field_is_named_once(scene):
    scene.company += [Job(n, f"개발자 {n}") for n in range(1, 5)]
    scene.begin()
    scene.send()
    row, lost, told = scene.company_site.row, {"content": None}, []
    scene.company_site.row = lambda *given: row(*given) | lost
    for day in range(1, 5):
        scene.company += [Job(day * 10 + n, f"디자이너 {day}{n}") for n in range(4)]
        if day == 3:
            lost |= {"location": None, "offices": None}
        scene.world.next_day()
        told.append([line.rpartition(": ")[2] for line in scene.send() if "no longer read" in line])
    assert told == [["description."], [], ["location."], []]


def test_a_few_short_postings_are_no_trouble(scene):
    scene.company[:] = [Job(n, f"개발자 {n}", body="긴 본문입니다. " * 40) for n in range(1, 30)]
    scene.begin()
    scene.company += [Job(50 + n, f"단기 알바 {n}", body=f"매장 정리 {n}") for n in range(4)]
    scene.world.next_day()
    assert scene.world.json("status") == []
