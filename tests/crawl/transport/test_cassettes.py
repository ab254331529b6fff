import gzip
import json
from pathlib import Path

import pytest

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job, JumpitSite
from tests.crawl.transport.spiders import LOADED, SOURCE
from tests.replaying import crawl_with, laid_open, scrape_with
from tests.world import smallest_gap

COMMITTED = Path(__file__).parents[2] / "cassettes"
KEY = "k3y/0f+the=board"
SESSION = "s3ss10n/abcdef"
JUMPIT = {"category": "1"}


def searching_board(hit):
    if hit.path == "/jobs/login":
        text = json.dumps({"session": SESSION, "echo": KEY, "member": 31415926})
        headers = {
            "Content-Encoding": "gzip",
            "Set-Cookie": f"sid={SESSION}; Path=/",
            "set-cookie": "pin=4711",
            "Set-cookie": "member=31415926",
            "SET-COOKIE": "last=hanbit-soft",
            "X-Echo": KEY,
        }
        return Reply(gzip.compress(text.replace("/", r"\/").encode()), headers=headers)
    if hit.path == "/jobs/search" and f"sid={SESSION}" in hit.headers["cookie"]:
        word = hit.body.rpartition(b"=")[2].decode("cp949")
        page = f"<li>{word} 똠</li>".encode("cp949") + b"\xff\x00\r\n"
        return Reply(page, content_type="text/html; charset=euc-kr")
    return None


@pytest.fixture
def cassette(plain_world):
    return plain_world.folder / "my recording"


@pytest.fixture
def recorded_search(plain_world, cassette):
    plain_world.setenv("JOBCRAWL_BOARD_KEY", KEY)
    plain_world.serve(searching_board)
    items = scrape_with(plain_world, "searching", SOURCE, *LOADED, record=cassette)
    plain_world.server.shutdown()
    plain_world.server.server_close()
    return items


def test_a_scrubbed_cassette_replays_byte_for_byte(plain_world, cassette, recorded_search):
    text = laid_open(cassette)
    assert '{"session": "REDACTED001", "echo": "REDACTED", "member": 99999992}' in text
    for secret in ("k3y", "s3ss10n", "pin=4711", "31415926", "c2VjcmV0"):
        assert secret not in text

    plain_world.setenv("JOBCRAWL_BOARD_KEY", "another-key")
    replayed = scrape_with(plain_world, "searching", SOURCE, *LOADED, replay=cassette)
    assert replayed == recorded_search
    exact = ("<li>영업 똠</li>".encode("cp949") + b"\xff\x00\r\n").hex()
    assert {"영업 똠", "서버 똠", exact} < {item["title"] for item in replayed}


def test_posts_are_told_apart_by_their_bytes(plain_world, cassette, recorded_search):
    second_only = scrape_with(plain_world, "searching", {"slug": "b"}, *LOADED, replay=cassette)
    assert second_only[-1]["title"] == "서버 똠"


def test_retries_and_redirects_replay_in_order_and_unpaced(plain_world, cassette):
    elsewhere = {"Location": "/api/positions?jobCategory=1&page=1&size=9"}
    detours = [Reply(status=302, headers=elsewhere), Reply(status=503)]
    plain_world.serve(JumpitSite({"1": [Job(1, "QA")]}))
    plain_world.serve(lambda hit: detours.pop() if detours and "api" in hit.path else None)
    plain_world.setenv("JOBCRAWL_DELAY_SCALE", "0.1")
    recorded = scrape_with(plain_world, "jumpit", JUMPIT, record=cassette)
    hits = list(plain_world.server.hits)
    assert (len(recorded), len(hits)) == (1, 5)
    assert smallest_gap(hits) >= 0.1

    plain_world.setenv("JOBCRAWL_DELAY_SCALE", "1000")
    assert scrape_with(plain_world, "jumpit", JUMPIT, replay=cassette) == recorded
    assert plain_world.server.hits == hits


def test_a_recording_keeps_the_size_cap(plain_world, cassette):
    plain_world.serve(JumpitSite({"1": [Job(1, "QA" * 5000)]}))
    cap = ("-s", "DOWNLOAD_MAXSIZE=2000")
    log = crawl_with(plain_world, "jumpit", JUMPIT, *cap, record=cassette, status=1).err
    assert "was refused" in log
    assert "QAQA" not in laid_open(cassette)


@pytest.mark.parametrize("lost", ["/api/positions", "/api/position/502"])
def test_an_unrecorded_request_fails_the_crawl(plain_world, cassette, lost):
    data = json.loads((COMMITTED / "jumpit.json").read_text())
    kept = [each for each in data["http_interactions"] if lost not in each["request"]["uri"]]
    cassette.write_text(json.dumps({"http_interactions": kept}))
    log = crawl_with(plain_world, "jumpit", JUMPIT, replay=cassette, status=1).err
    assert f"the cassette has no reply to GET https://{JumpitSite.host}{lost}" in log
    assert plain_world.server.hits == []


@pytest.mark.parametrize(
    ("source", "mode", "name", "message"),
    [
        (JUMPIT, "replay", "absent.json", "there is no cassette"),
        (JUMPIT, "replay", "notes.json", "is not a cassette"),
        (JUMPIT, "record", "notes.json", "is not a cassette"),
        (JUMPIT, "record", "absent/new.json", "cannot write"),
        ({}, "replay", COMMITTED / "jumpit.json", "must not be stored"),
    ],
)
def test_a_mistake_is_refused_before_any_request(plain_world, source, mode, name, message):
    notes = plain_world.folder / "notes.json"
    notes.write_text('{"mine": 1}')
    path = {mode: plain_world.folder / name}
    log = crawl_with(plain_world, "jumpit", source, status=2, **path).err
    assert message in log
    assert "Traceback" not in log
    assert (plain_world.server.hits, notes.read_text()) == ([], '{"mine": 1}')


def test_the_committed_greenhouse_cassette(plain_world):
    items = scrape_with(plain_world, "greenhouse", SOURCE, replay=COMMITTED / "greenhouse.json")
    keys = ("source_job_id", "title", "company", "location", "deadline_text", "tags", "body")
    assert [tuple(item[key] for key in keys) for item in items] == [
        (
            *("501", "백엔드 개발자", "한빛소프트랩", "서울 강남구", "2026-04-30T09:59:59-05:00"),
            *(["Java"], "<p>결제 서버를 만듭니다.</p>"),
        ),
        ("502", "데이터 엔지니어", "한빛소프트랩", "부산 해운대구", None, [], "<p>ETL 운영</p>"),
    ]


def test_the_committed_jumpit_cassette(plain_world):
    items = scrape_with(plain_world, "jumpit", JUMPIT, replay=COMMITTED / "jumpit.json")
    keys = ("url", "company", "career_min", "deadline_state", "body")
    site = "https://jumpit.saramin.co.kr/position"
    assert [tuple(item[key] for key in keys) for item in items] == [
        (f"{site}/501", "한빛소프트랩", 3, "dated", "주요업무\n결제 서버를 만듭니다."),
        (f"{site}/502", "한빛소프트랩", 3, "open_ended", "주요업무\nETL 운영"),
    ]
