import re

from icalendar import Calendar
from lxml import etree
from parsel import Selector
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import text

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job, JumpitSite
from jobcrawl.store import database

TITLE = "서버 개발자 <R&D> ]]>"


def entries(client):
    feed = etree.fromstring(client.get("/feeds/watches/1.atom").content)
    return [(e.findtext("{*}id"), e.findtext("{*}title")) for e in feed.iterfind("{*}entry")]


def addresses(client):
    """Each watch's calendar and feed, and then the user's own calendar."""
    return Selector(client.get("/watches").text).css("input[readonly]::attr(value)").getall()


def metrics(client):
    """Each value, by its name and the label that tells it from its siblings."""
    return {
        (name, labels.get("source_id") or labels.get("state") or labels.get("platform")): value
        for family in text_string_to_metric_families(client.get("/metrics").text)
        for name, labels, value, *_ in family.samples
    }


def test_a_job_is_one_entry_whose_id_outlasts_its_first_copy(scene, client):
    scene.world.cli("watch", "add", "research", "--include", "R&D")
    scene.board.append(Job(11, TITLE, deadline=scene.in_days(9)))
    scene.begin(board=True)
    [first] = entries(client)
    assert re.fullmatch(r"urn:jobcrawl:[0-9a-f]{32}:job:\d+", first[0])
    assert first[1] == f"한빛소프트랩: {TITLE}"

    scene.company.append(Job(1, TITLE, deadline=scene.in_days(9)))
    scene.world.next_day()
    assert entries(client) == [first]
    [event] = Calendar.from_ical(client.get("/feeds/deadlines.ics?watch_id=1").content).events
    assert TITLE in event["summary"]
    assert re.fullmatch(r"job-\d+@[0-9a-f]{32}\.jobcrawl", event["uid"])

    held = {"If-None-Match": client.get("/feeds/deadlines.ics").headers["etag"]}
    scene.world.next_day()
    assert client.get("/feeds/deadlines.ics", headers=held).status_code == 304
    scene.company[-1].deadline = scene.in_days(20)
    scene.world.next_day()
    assert client.get("/feeds/deadlines.ics", headers=held).status_code == 200


def test_a_key_opens_its_own_feed_and_nothing_else(world, client, stranger):
    for name in ("백엔드", "디자인"):
        world.cli("watch", "add", name)
    feeds = [each.split("key=") for each in addresses(client)]
    assert len(feeds) == 5
    assert "key=".join(feeds[-1]) in client.get("/settings").text
    for feed, own in feeds:
        for _, key in feeds:
            for method in ("GET", "HEAD"):
                status = stranger.request(method, f"{feed}key={key}").status_code
                assert status == (200 if key == own else 401)
        assert stranger.get("/api/jobs/1", headers={"Authorization": own}).status_code == 401
    first = "key=".join(feeds[0])
    assert [stranger.get(f"{first}&watch_id={n}").status_code for n in ("", 2, 9)] == [
        422,
        401,
        401,
    ]

    world.cli("token", "--new")
    assert {stranger.get("key=".join(each)).status_code for each in feeds} == {401}


def test_a_key_outlasts_an_edit_and_never_opens_the_next_watch_of_that_id(world, client, stranger):
    world.cli("watch", "add", "백엔드")
    shared = addresses(client)[:2]
    world.wait(minutes=1)
    client.patch("/api/watches/1", json={"name": "서버", "include": ["서버"]})
    assert all("서버" in stranger.get(each).text for each in shared)

    client.delete("/api/watches/1")
    assert [stranger.get(each).status_code for each in shared] == [401, 401]
    with database.writing() as db:  # As restoring an earlier backup does.
        db.execute(text("SELECT setval(pg_get_serial_sequence('watches', 'id'), 1, false)"))
    assert client.post("/api/watches", json={"name": "백엔드"}).json()["id"] == 1
    assert [stranger.get(each).status_code for each in shared] == [401, 401]


def test_a_watchs_calendar_tells_nothing_of_the_users_applications(scene, client, stranger):
    world = scene.world
    scene.company += [
        Job(n, f"{t} 담당", deadline=scene.in_days(9)) for n, t in enumerate("갑을", 1)
    ]
    scene.begin()
    world.cli("watch", "add", "갑", "--include", "갑")
    *shared, own = addresses(client)
    before = [stranger.get(each).text for each in shared]
    assert all("갑 담당" in each for each in before)

    for job_id in (world.posting(n)["job_id"] for n in (1, 2)):
        world.cli("job", "save", job_id)
        client.put(f"/api/jobs/{job_id}/next", json={"when": "내일 14:00", "what": "면접"})
    world.cli("posting", "add", "--title", "갑 비공개 제안", "--deadline", "D-5")
    assert [stranger.get(each).text for each in shared] == before
    assert stranger.get(own).text.count("SUMMARY:[면접]") == 2


def test_a_calendar_reads_back_as_it_was_written(scene, world):
    title = "한빛, Inc.; a\\b END:VEVENT " + "개발자🚀" * 40
    scene.company[:] = [Job(1, title, deadline=scene.in_days(9))]
    scene.begin()
    written = world.cli("export", "--format", "ics").out
    assert max(map(len, written.encode().split(b"\r\n"))) <= 75
    [event] = Calendar.from_ical(written).events
    assert event["summary"] == f"한빛소프트랩: {title}"


def test_metrics_tell_health_last_success_queue_depth_and_refusals(scene, client):
    world = scene.world
    world.forks_crawls = True
    banned = Reply("User-agent: *\nDisallow: /", content_type="text/plain")
    world.serve(lambda hit: banned if hit.host == JumpitSite.host else None)
    scene.begin(board=True)
    world.add("greenhouse", "--slug", "naru", "--company", 'a "quoted\\ name')
    figures = metrics(client)
    assert all(name.startswith("jobcrawl_") for name, _ in figures)
    assert [figures["jobcrawl_source_healthy", source] for source in "12"] == [1, 0]
    last = [figures["jobcrawl_source_last_success_timestamp_seconds", source] for source in "12"]
    assert last == [world.now.timestamp(), 0]
    assert figures["jobcrawl_queue_depth", "queued"] == 1
    assert figures["jobcrawl_policy_refusals", "jumpit"] == 1
    shown = client.get("/metrics").text
    assert figures["jobcrawl_requests", "greenhouse"] == 2  # With robots.txt.
    assert 'jobcrawl_replies{platform="greenhouse",status="404"} 1.0' in shown
    assert 'jobcrawl_attempts{coverage="failed",platform="jumpit"} 1.0' in shown
    assert figures["jobcrawl_rows", "greenhouse"] == len(world.postings())
    assert figures["jobcrawl_crawl_duration_seconds", "greenhouse"] > 0
