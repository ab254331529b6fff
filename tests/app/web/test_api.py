import pytest

from jobcrawl.app.web.inputs import LARGEST_PAGE
from jobcrawl.demo.sites import Job
from jobcrawl.store.crawl import queue

HANBIT = {"url": "https://job-boards.greenhouse.io/hanbit"}


def every_page(client, path, limit=2):
    items, after = [], 0
    while after is not None:
        page = client.get(path, params={"limit": limit, "after": after}).raise_for_status().json()
        assert len(page["items"]) <= limit
        items += page["items"]
        after = page["next"]
    return items


def test_every_list_and_record_is_the_command_lines_json(scene, client):
    world = scene.world
    scene.company += [Job(1, "서버 개발자", deadline=scene.in_days(9)), Job(2, "기획자")]
    scene.begin(board=True)
    scene.company[1].title = "시니어 서버 개발자"
    world.next_day()
    world.cli("watch", "add", "server", "--include", "서버")
    lists = {
        "/api/postings": ("postings",),
        "/api/events": ("events",),
        "/api/sources": ("source", "list"),
        "/api/runs": ("runs",),
        "/api/watches": ("watch", "list"),
        "/api/platforms": ("platform", "list"),
        "/api/platforms/jumpit/categories": ("platform", "categories", "jumpit"),
    }
    for path, command in lists.items():
        assert every_page(client, path) == world.json(*command) != []
    posting = world.posting(1)
    assert client.get(f"/api/postings/{posting['id']}").json() == posting
    assert client.get("/api/sources/1").json() == world.source(1)
    assert client.get("/api/runs/1").json() == world.json("runs")[0]


def test_a_poller_gets_each_event_once(scene, client):
    scene.begin()
    [baseline] = client.get("/api/events").json()["items"]
    scene.company.append(Job(1, "서버 개발자"))
    scene.world.next_day()
    [news] = client.get("/api/events", params={"after": baseline["id"]}).json()["items"]
    assert (news["type"], news["source_job_id"], news["baseline"]) == ("discovered", "1", False)
    assert client.get("/api/events", params={"after": news["id"]}).json()["items"] == []


def test_registering_enqueues_and_sends_no_request(world, client):
    assert [client.post("/api/sources", json=HANBIT).status_code for _ in "12"] == [201, 200]
    assert [run["source_id"] for run in world.json("runs")] == [1]
    assert world.server.hits == []


def test_a_source_that_cannot_be_enqueued_is_not_registered(world, client, monkeypatch):
    def fail(*arguments, **options):
        raise RuntimeError

    monkeypatch.setattr(queue, "enqueue_afresh", fail)
    assert client.post("/api/sources", json=HANBIT).status_code == 500
    assert world.json("source", "list") == []


def test_a_source_is_edited_disabled_enabled_and_collected(world, client):
    client.post("/api/sources", json={"platform": "jumpit", "category": "1", "keyword": "Go"})
    assert client.patch("/api/sources/1", json={"label": "고 언어"}).json()["label"] == "고 언어"
    assert client.post("/api/sources/1/disable").json()["status"] == "disabled"
    assert client.post("/api/sources/1/enable").json()["status"] == "active"
    assert client.post("/api/sources/1/collect").json()["queued"] is True
    assert client.post("/api/sources/1/accept").json()["accepted"] is False
    assert world.source()["keyword"] == "Go"


def test_a_manual_posting_is_added_watched_and_closed(world, client):
    watch = client.post("/api/watches", json={"name": "data", "include": ["데이터"]}).json()
    given = {"title": "데이터 분석가", "company": "다온물산", "deadline": "2026-03-31"}
    added = client.post("/api/postings", json=given)
    assert (added.status_code, added.json()["deadline_at"][:10]) == (201, "2026-03-31")
    assert client.post("/api/postings", json=given).status_code == 200

    address = f"/api/watches/{watch['id']}"
    assert client.get(address).json()["matches"] == 1
    edited = client.patch(address, json={"exclude": ["분석가"]}).json()
    assert (edited["name"], edited["include"], edited["matches"]) == ("data", ["데이터"], 0)
    assert [client.delete(address).status_code for _ in "12"] == [204, 404]
    assert client.post("/api/postings/1/close").json()["status"] == "closed"


BAD_INPUT = [
    ("GET", f"/api/postings?limit={LARGEST_PAGE + 1}", None, "limit"),
    ("GET", "/api/postings?status=gone", None, "status"),
    ("GET", "/api/postings?q=%00", None, "q"),
    ("GET", "/api/postings?q=%B0%B3%B9%DF", None, "q"),
    ("GET", f"/api/events?after={2**64}", None, "after"),
    ("GET", f"/api/postings/{2**64}", None, "posting_id"),
    ("POST", "/api/sources", {}, "url"),
    ("POST", "/api/sources", {"url": "https://example.com/jobs"}, "url"),
    ("POST", "/api/sources", {"platform": "nosuch", "slug": "a"}, "platform"),
    ("POST", "/api/sources", {"platform": "greenhouse", "slug": "../a"}, "slug"),
    ("POST", "/api/sources", {"platform": "jumpit", "category": "nosuch"}, "category"),
    ("POST", "/api/sources", HANBIT | {"compnay": "한빛"}, "compnay"),
    ("POST", "/api/postings", {"title": " "}, "title"),
    ("POST", "/api/postings", {"title": "개발자", "deadline": "언젠가"}, "deadline"),
    ("POST", "/api/postings", {"title": "개발자", "url": "javascript:alert(1)"}, "url"),
    ("POST", "/api/watches", {"name": "a", "career": -1}, "career"),
    ("POST", "/api/watches", {"name": " "}, "name"),
]


def test_bad_input_names_its_field_and_stores_nothing(world, client):
    for method, path, body, field in BAD_INPUT:
        reply = client.request(method, path, json=body)
        assert (reply.status_code, reply.json()["detail"][0]["loc"][-1]) == (422, field), path
    assert world.json("source", "list") == world.json("postings") == world.json("watch", "list")


@pytest.mark.parametrize("prefix", ["/api", ""])
def test_what_does_not_exist_is_a_404(client, prefix):
    for path in ("/postings/7", "/sources/7", "/runs/7", "/postings?watch_id=7", "/nosuch"):
        assert client.get(prefix + path).status_code == 404, path


def test_a_search_url_gives_each_category_and_names_its_dropped_filters(client):
    url = "jumpit.co.kr/positions?jobCategory=11&jobCategory=12&career=3"
    reply = client.post("/api/sources", json={"url": url})
    added = reply.json()
    assert (reply.status_code, added["dropped_filters"]) == (201, ["career=3"])
    assert [each["category"] for each in (added, *added["others"])] == ["11", "12"]

    added = client.post("/api/sources", json={"platform": "saramin", "employer": "누리랩"}).json()
    assert (added["employer"], added["category"], added["others"]) == ("누리랩", None, [])
    refused = client.post("/api/sources", json={"platform": "jobkorea", "employer": "누리랩"})
    assert (refused.status_code, "an employer" in refused.text) == (422, True)
