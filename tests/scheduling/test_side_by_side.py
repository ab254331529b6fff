"""Sources on different hosts are read at once, and each host keeps its own pace."""

from dataclasses import replace
from threading import Barrier

from jobcrawl.demo.server import Reply
from tests.boards import jobs
from tests.chromium import require_chromium
from tests.forked import start_crawl_fixture  # noqa: F401
from tests.running import PATIENCE, Gate, eventually, sql
from tests.sites import greeting, jsonld, page, workday
from tests.world import smallest_gap

DELAY = 0.1
TOO_MANY = Reply("Too Many Requests", 429, headers={"Retry-After": "7200"})


def add_tenant(world, tenant, cluster, count=2):
    site = workday.site(jobs(count))
    site.host = f"{tenant}.wd{cluster}.myworkdayjobs.com"
    world.serve(lambda hit: site(replace(hit, target=hit.target.replace(tenant, "hanbit"))))
    world.add(f"https://{site.host}/Careers")
    return site.host


def meeting_of(count, is_awaited):
    """Such requests get no reply until that many are waiting."""
    meeting = Barrier(count, timeout=PATIENCE / 3)

    def site(hit):
        if is_awaited(hit):
            meeting.wait()

    return site


def hits_at(world, hosts):
    return [hit for hit in world.server.hits if hit.host in hosts]


def states(world):
    return [run["state"] for run in sorted(world.json("runs"), key=lambda run: run["source_id"])]


def test_clusters_are_read_at_once_and_each_keeps_its_delay(world):
    world.setenv("JOBCRAWL_DELAY_SCALE", str(DELAY))
    clusters = [
        [add_tenant(world, name, number) for name in ("hanbit", "nuri")] for number in (1, 3, 5, 12)
    ]
    world.serve(meeting_of(4, lambda hit: hit.method == "POST"))
    assert len(world.collect()) == 16
    assert min(smallest_gap(hits_at(world, hosts)) for hosts in clusters) >= DELAY
    assert len(world.server.hits) - len(world.hits) == 8  # Each tenant's robots.txt, once.


def test_each_attempt_has_stats_of_its_own(world):
    for count in (1, 2, 3):
        add_tenant(world, "hanbit", cluster=count, count=count)
    world.serve(meeting_of(3, lambda hit: hit.method == "POST"))
    world.collect()
    for run in world.json("runs"):
        stats, count = run["attempt_log"][-1]["stats"], run["source_id"]
        assert stats["item_scraped_count"] == stats["details/fetched"] == count
        assert stats["downloader/request_count"] == count + 2


def test_a_slow_host_holds_up_no_other(world, start_crawl):
    slow, *_ = [add_tenant(world, "hanbit", cluster) for cluster in range(1, 11)]
    gate = world.serve(Gate(lambda hit: hit.host == slow))
    crawl = start_crawl("workday")
    eventually(lambda: states(world) == ["running", *["staged"] * 9])
    gate.open()
    assert crawl.wait() == 0
    assert world.integrate()
    assert len(world.events()) == 20


def test_a_refusal_pauses_its_whole_cluster_and_no_other(world):
    refusing, neighbour = add_tenant(world, "hanbit", 5), add_tenant(world, "nuri", 5)
    add_tenant(world, "maru", 3)
    world.serve(lambda hit: TOO_MANY if (hit.host, hit.method) == (refusing, "POST") else None)
    world.collect()
    assert states(world) == ["retrying", "queued", "succeeded"]
    assert neighbour not in {hit.host for hit in world.server.hits}


def test_all_of_greeting_is_one_host(world):
    world.setenv("JOBCRAWL_DELAY_SCALE", str(DELAY))
    hosts = ("hanbit.career.greetinghr.com", "career.nuri.example")
    for host in hosts:
        world.serve(greeting.site(jobs(2), host=host))
        world.add("greeting", "--slug", host)
    assert len(world.collect()) == 4
    assert smallest_gap(hits_at(world, hosts)) >= DELAY

    world.serve(lambda hit: TOO_MANY if hit.path == "/" else None)
    world.server.hits.clear()
    world.next_day()
    assert len({hit.host for hit in world.server.hits}) == 1


def test_a_vendors_pause_holds_for_another_platform_on_that_host(world):
    world.serve(lambda hit: TOO_MANY if hit.path != "/robots.txt" else None)
    world.add("greeting", "--slug", page.HOST)
    world.crawl("greeting")
    world.server.hits.clear()
    world.add("page", "--slug", page.SOURCE["slug"], "--links", page.SOURCE["links"])
    world.crawl("page")
    assert (states(world), world.server.hits) == (["retrying", "queued"], [])


def test_a_source_that_kills_the_crawl_costs_its_neighbours_one_attempt(world, start_crawl):
    deadly, *_ = [add_tenant(world, "hanbit", cluster) for cluster in (1, 3, 5)]
    crawls = []

    def site(hit):
        if hit.host == deadly:
            crawls[-1].kill()
        elif sql("SELECT state FROM runs WHERE source_id = 1") == "running":
            crawls[-1].wait()  # They are slower than it is to kill.

    world.serve(site)
    for _ in range(4):
        crawls.append(start_crawl("workday", "-s", "JOBCRAWL_WAIT_FOR_LOCK=1"))
        crawls[-1].wait()
    assert states(world) == ["failed", "staged", "staged"]
    assert max(len(run["attempt_log"]) for run in world.json("runs") if run["source_id"] > 1) <= 2


def test_two_crawls_take_turns_at_a_host_that_both_read(world, start_crawl):
    world.setenv("JOBCRAWL_DELAY_SCALE", str(DELAY))
    world.serve(jsonld.site(jobs(3, first=101)))
    world.serve(page.site(jobs(3, first=201)))
    world.add("jsonld", "--slug", jsonld.SOURCE["slug"])
    world.add("page", "--slug", page.SOURCE["slug"], "--links", page.SOURCE["links"])
    gate = world.serve(Gate())
    first = start_crawl("jsonld")
    gate.wait_for_a_request()
    second = start_crawl("page")
    eventually(lambda: states(world) == ["running", "queued"] and "Spider opened" in second.log)
    gate.open()
    assert (first.wait(), second.wait()) == (0, 0)
    assert states(world) == ["staged", "staged"]
    assert smallest_gap(hits_at(world, {page.HOST})) >= DELAY


def test_pages_that_need_the_browser_are_rendered_side_by_side(world):
    require_chromium()

    def site(hit):
        link = f'<a href="/careers/{hit.host[0]}01">{hit.host} 개발자</a>'
        return {
            "/careers": Reply(
                "<ul class=jobs></ul><script>fetch('/rows').then(reply => reply.text())"
                ".then(rows => document.querySelector('ul').innerHTML = rows)</script>"
            ),
            "/rows": Reply(f"<li>{link}</li>"),
            f"/careers/{hit.host[0]}01": Reply(
                f"<h2>개발자</h2><p>{hit.host}의 채용 공고입니다.</p>"
            ),
        }.get(hit.path)

    world.serve(site)
    world.serve(meeting_of(2, lambda hit: hit.path == "/rows"))
    for host in ("hanbit.example", "nuri.example"):
        world.add("page", "--slug", f"{host}/careers", "--links", "ul.jobs a", "--browser")
    world.collect()
    assert {each["source_id"]: each["title"] for each in world.postings().values()} == {
        1: "hanbit.example 개발자",
        2: "nuri.example 개발자",
    }
