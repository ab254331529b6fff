"""Postings that are pictures or attachments, from the site to what is stored."""

import gzip
from base64 import b64encode
from dataclasses import replace

import pytest
from PIL import Image

from jobcrawl import platforms
from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import Job
from jobcrawl.domain.crawl.files import MAX_FILE_BYTES, MAX_FILES
from jobcrawl.domain.facts import derivation
from tests.drawing import CELLS, TABLE, hwpx, picture, require_tesseract, saved
from tests.running import sql
from tests.sites import greeting, kt, ninehire
from tests.world import told

FILES = "opening-attachments.greetinghr.com"
TITLE = "2026년 하반기 신입사원 공개채용"
TEXT = "\n".join(CELLS)


def pictured(number, *names, host=FILES):
    return Job(number, TITLE, body="".join(f'<img src="//{host}/{name}">' for name in names))


def attached(number, *names, host=FILES):
    links = (f'<a href="https://{host}/{name}">공고문.hwpx</a>' for name in names)
    return Job(number, TITLE, body="붙임을 보세요 " + " ".join(links))


def serve(world, jobs, files, host=FILES):
    def answer(hit):
        found = files.get(hit.path[1:]) if hit.host == host else None
        return Reply(found, content_type="image/png") if isinstance(found, bytes) else found

    site = greeting.site(jobs)  # Without its redirect, which only a real crawl follows.
    world.serve(lambda hit: site(replace(hit, target="/ko/home") if hit.path == "/" else hit))
    world.serve(answer)
    world.add("greeting", "--slug", "hanbit")


def asked(world, host=FILES):
    return [hit.path[1:] for hit in world.hits if hit.host == host]


def counted(world):
    stats = world.last_run()["stats"]
    return {name[6:]: count for name, count in stats.items() if name.startswith("files/")}


def test_a_picture_of_a_table_gives_each_role_and_is_read_once(world):
    require_tesseract()
    job = pictured(1, "a.png?X-Amz-Signature=1")
    job.body += '<div style="font-size:0">간호사 운전</div>'
    serve(world, [job], {"a.png": picture()})
    assert told(world.collect()) == [("discovered", "1")]

    posting = world.posting(1)
    assert (posting["is_picture"], posting["body_text"]) == (True, "")
    assert "간호사" not in posting["body"]
    assert all(row[0] in posting["machine_text"] for row in TABLE)
    for role in ("회계", "마케팅", "영업", "백엔드"):
        assert [each["title"] for each in world.json("jobs", "--role", role)] == [TITLE]
    named = {each["name"] for each in posting["positions"] if each["roles"]}
    assert named == {row[0] for row in TABLE[1:]}
    assert "Machine-read" in world.cli("posting", "show", posting["id"]).out

    job.body = job.body.replace("Signature=1", "Signature=2")
    assert world.next_day(8) == []  # Its detail is read again, in its turn.
    assert world.last_run()["stats"]["details/fetched"] == 1
    assert asked(world) == ["a.png"]
    assert world.posting(1)["machine_text"] == posting["machine_text"]


@pytest.mark.parametrize("has_details", [True, False])
def test_pictures_wait_for_tesseract_and_their_text_is_no_news(world, monkeypatch, has_details):
    tesseract = require_tesseract()
    world.without_crawls().setenv("JOBCRAWL_TESSERACT", "/nowhere")
    if has_details:
        serve(world, [pictured(1, "a.png")], {"a.png": picture()})
    else:
        inline = f'<img src="data:image/png;base64,{b64encode(picture()).decode()}">'
        world.serve(kt.site([Job(1, TITLE, body=inline)]))
        world.add("kt", "--slug", "kt")
    world.collect()
    assert world.next_day() == []
    assert (world.posting(1)["is_picture"], world.posting(1)["machine_text"]) == (True, None)
    assert (asked(world), world.last_run()["stats"]["list/unchanged"]) == ([], 1)
    assert [each["kind"] for each in world.json("status")] == ["no_tesseract"]

    observed, derive = [], derivation.derive
    monkeypatch.setattr(
        derivation,
        "derive",
        lambda text, at: observed.append(text.machine_text) or derive(text, at),
    )
    world.setenv("JOBCRAWL_TESSERACT", tesseract)
    assert world.next_day() == []
    assert "재무회계" in observed[-1] == world.posting(1)["machine_text"]
    assert world.json("status") == []
    assert world.next_day() == []
    assert world.last_run()["stats"]["list/unchanged"] == 1


def test_a_scanned_attachment_waits_for_tesseract(world):
    tesseract = require_tesseract()
    world.without_crawls().setenv("JOBCRAWL_TESSERACT", "/nowhere")
    serve(world, [attached(1, "a")], {"a": picture(size=32, form="PDF")})
    world.collect()
    assert world.next_day(8) == []
    assert [each["kind"] for each in world.json("status")] == ["no_tesseract"]
    world.setenv("JOBCRAWL_TESSERACT", tesseract)
    assert world.next_day() == []
    assert "재무회계" in world.posting(1)["machine_text"]


def test_a_bad_file_costs_only_itself_and_is_not_asked_for_again(world):
    over = bytes(MAX_FILE_BYTES + 1)
    files = {
        "robots.txt": Reply("User-agent: *\nDisallow: /private"),
        "huge": over,
        "packed": Reply(gzip.compress(over), headers={"Content-Encoding": "gzip"}),
        "broken": hwpx()[:100],
        "vast": saved(Image.new("1", (7_000, 7_000))),
        "moved": Reply(status=302, headers={"Location": "https://elsewhere.example/a"}),
        "denied": Reply("Forbidden", 403),
        "good": hwpx(),
    }
    names = [*list(files)[1:], "private", "gone"]
    serve(world, [attached(1, *names), attached(2, "a", host="elsewhere.example")], files)
    assert told(world.collect()) == [("discovered", "1"), ("discovered", "2")]

    assert world.posting(1)["machine_text"] == TEXT
    assert world.posting(1)["body_text"].startswith("붙임을 보세요")
    assert counted(world) == {"read": 1, "illegible": 2, "refused": 6, "not_allowed": 1}
    assert (world.last_run()["coverage"], world.json("status")) == ("complete", [])
    assert world.next_day(8) == []
    assert asked(world) == [name for name in names if name != "private"]
    assert asked(world, "elsewhere.example") == []


@pytest.mark.parametrize("status", [429, 503])
def test_a_file_that_did_not_arrive_is_tried_the_next_day_and_then_weekly(world, status):
    files = {"a": Reply("", status)}
    serve(world, [attached(1, "a")], files)
    world.collect()
    assert (counted(world), world.last_run()["coverage"]) == ({"failed": 1}, "complete")
    assert world.next_day() == world.next_day() == []
    assert asked(world) == ["a", "a"]

    files["a"] = hwpx()
    assert world.next_day(6) == []
    assert world.posting(1)["machine_text"] == TEXT


def test_a_pause_of_a_file_host_is_not_its_platforms():
    spider = platforms.get("ninehire")
    assignment = spider.assignment_for(spider.source_named(**ninehire.SOURCE))
    own = assignment.permissions(policy := spider.capabilities.policy)
    assignment.file_permissions(policy, own).pause("image.ninehire.com", 1, "it answered HTTP 429")
    assert list(own.pauses) == ["image.ninehire.com"]
    assert not own.whitelist.allows("https://image.ninehire.com/a.png")


def test_details_come_first_in_the_budget_and_files_catch_up(world, monkeypatch):
    spider = platforms.get("greeting")
    policy = replace(spider.capabilities.policy, detail_budget=4)
    monkeypatch.setattr(spider, "capabilities", replace(spider.capabilities, policy=policy))
    jobs = [attached(number, f"f{number}") for number in (1, 2, 3)]
    serve(world.without_crawls(), jobs, {f"f{number}": hwpx() for number in (1, 2, 3)})
    world.collect()
    assert counted(world) == {"read": 1, "put_off": 2}
    assert all(world.posting(number)["body_text"] for number in (1, 2, 3))

    assert world.next_day() == []
    assert [world.posting(number)["machine_text"] for number in (1, 2, 3)] == [TEXT] * 3
    assert sorted(asked(world)) == ["f1", "f2", "f3"]


def test_a_host_that_refuses_is_soon_left_alone(world):
    names = [f"f{number}" for number in range(MAX_FILES + 2)]
    serve(world.without_crawls(), [attached(1, *names)], dict.fromkeys(names, Reply("", 403)))
    world.collect()
    assert counted(world) == {"refused": 3, "failed": MAX_FILES - 3, "too_many": 2}
    assert (asked(world), world.json("status")) == (names[:3], [])


def test_files_are_left_unread_where_the_body_says_it_all_and_their_text_goes(world):
    job = attached(1, "a")
    serve(world.without_crawls(), [job], {"a": hwpx(), "b": hwpx()})
    world.collect()
    rows = "".join("<tr><td>" + "<td>".join(row) for row in TABLE)
    job.body = f"<h3>모집부문</h3><table>{rows}</table>{attached(1, 'b').body}"
    assert world.next_day(8) == [("changed", "1")]
    assert (world.posting(1)["machine_text"], asked(world)) == (None, ["a"])


@pytest.mark.parametrize("shown", ["<p>결산 업무</p>", '<img src="//elsewhere.example/a.png">'])
def test_the_upgrade_drops_hidden_text_and_tells_of_no_change(world, shown):
    job = Job(1, TITLE, body=f"{shown}<div>간호사 운전</div>")
    serve(world.without_crawls(), [job], {})
    world.collect()
    world.cli("job", "save", 1)
    # As the first recipe left it, to which hidden words were words.
    job.body = job.body.replace("<div>", '<div style="display:none">')
    sql("UPDATE postings SET signature_recipe = 1, row_digest = 'old', is_picture = false")

    assert world.next_day() == []
    posting = world.posting(1)
    assert "간호사" not in posting["body"] + posting["body_text"]
    assert posting["is_picture"] is ("img" in shown)
    assert world.json("job", "show", 1)["edits"] == []
