import re

from icalendar import Calendar, Event
from lxml import etree
from prometheus_client.parser import text_string_to_metric_families

from jobcrawl.alerts import ical
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job, JumpitSite

TITLE = "서버 개발자 <R&D> ]]>"


def entries(client):
    feed = etree.fromstring(client.get("/feeds/watches/1.atom").content)
    return [(e.findtext("{*}id"), e.findtext("{*}title")) for e in feed.iterfind("{*}entry")]


def metrics(client):
    """Each value, by its name and the label that tells it from its siblings."""
    return {
        (name, labels.get("source_id") or labels.get("state") or labels["platform"]): value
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


def test_a_calendar_reads_back_as_it_was_written():
    words = "한빛, Inc.; a\\b\nEND:VEVENT " + "개발자🚀" * 40
    url = ical.encoded("https://a.example/채용 1?q=%ED%95%9C&b=1,2")
    written = ical.component("VEVENT", [ical.text("SUMMARY", words), ical.uri("URL", url)])
    assert max(map(len, written.encode().split(b"\r\n"))) <= 75
    event = Event.from_ical(written)
    assert event["summary"] == words
    assert event["url"] == "https://a.example/%EC%B1%84%EC%9A%A9%201?q=%ED%95%9C&b=1,2"


def test_metrics_tell_health_last_success_queue_depth_and_refusals(scene, client):
    world = scene.world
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
    text = client.get("/metrics").text
    assert figures["jobcrawl_requests", "greenhouse"] == 2  # With robots.txt.
    assert 'jobcrawl_replies{platform="greenhouse",status="404"} 1.0' in text
    assert 'jobcrawl_attempts{coverage="failed",platform="jumpit"} 1.0' in text
    assert figures["jobcrawl_rows", "greenhouse"] == len(world.postings())
    assert figures["jobcrawl_crawl_duration_seconds", "greenhouse"] > 0
