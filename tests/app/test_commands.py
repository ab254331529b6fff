"""The command line as a user meets it."""

import socket
import subprocess
import sys
import zipfile
from datetime import datetime
from pathlib import Path

import pytest

from jobcrawl.app.cli import COMMANDS
from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite
from tests.world import ROOT

BOARD = "https://job-boards.greenhouse.io/hanbit"
KEYS = {
    ("source", "list"): "id platform label status health last_coverage last_error",
    ("postings",): "id source_id platform source_job_id company title url location status "
    "closed_reason deadline_at deadline_state stale representative_id",
    ("events",): "id type run_date source_id posting_id source_job_id baseline fields",
    ("runs",): "source_id run_date state coverage attempts error",
    ("platform", "list"): "name source_type evidence notice permit",
    ("platform", "categories", "jumpit"): "code label",
}


@pytest.fixture
def sites(world):
    world.serve(GreenhouseSite({"hanbit": [Job(1, "[bold]백엔드[/bold] :smile: 개발자")]}))
    world.serve(JumpitSite({"1": [Job(2, "서버 개발자", company="나루모빌리티")]}))


def test_a_day_from_start_to_end(world, sites):
    world.cli("source", "add", "Jumpit", "--category", "서버/백엔드 개발자")
    world.cli("source", "add", "greenhouse", "--slug", "nobody")
    assert world.server.hits == []

    done = world.process("jobcrawl", "run", BOARD, status=1)
    lines = {line.split()[0]: line.split() for line in done.out.splitlines()}
    assert lines["3"] == ["3", "greenhouse", "한빛소프트랩", "complete", "1", "1", "0", "0", "0"]
    assert lines["2"][-1] == "failed"
    assert "is the slug right?" in done.out
    assert "scrapy.core" not in done.out + done.err
    assert "scrapy.core" in (world.folder / "home/logs/2026-03-02-greenhouse.log").read_text()

    for listing, keys in KEYS.items():
        assert set(keys.split()) <= set(world.json(*listing)[0]), listing
        assert len(world.cli(*listing).out.splitlines()) > 2
    assert "[bold]백엔드[/bold] :smile: 개발자" in world.cli("postings").out
    posting = world.postings()["1"]
    assert "함께 서비스를" in world.cli("posting", "show", posting["id"]).out
    assert datetime.fromisoformat(posting["first_seen_at"]) == world.now
    assert (posting["company"], posting["deadline_state"]) == ("한빛소프트랩", "not_provided")
    assert [each["source_job_id"] for each in world.json("postings", "--source", 1)] == ["2"]

    requests = len(world.server.hits)
    world.cli("source", "disable", 2)
    world.cli("run")
    assert len(world.server.hits) == requests


def test_adding_twice_is_harmless(world):
    for spelling in (BOARD, "BOARDS.greenhouse.io/Hanbit/jobs/7?gh_src=x", f" {BOARD}/ "):
        world.cli("source", "add", spelling, "--company", "한빛")
    assert [(each["slug"], each["company"]) for each in world.json("source", "list")] == [
        ("hanbit", "한빛")
    ]
    assert [run["state"] for run in world.json("runs")] == ["queued"]


def test_a_disabled_source_rests_until_it_is_enabled(world, sites):
    world.add(BOARD)
    world.cli("source", "disable", 1)
    assert world.collect() == world.next_day() == []
    assert (world.source()["status"], world.hits) == ("disabled", [])
    world.cli("source", "enable", 1)
    assert len(world.collect()) == 1
    assert [entry["action"] for entry in world.source()["log"]] == ["added", "disabled", "enabled"]


def test_scrapy_crawl_takes_one_source_or_the_whole_queue(world, sites):
    world.add("greenhouse", "--slug", "nobody")
    world.add(BOARD)
    assert (
        "'coverage/complete': 1"
        in world.process("scrapy", "crawl", "greenhouse", "-a", "source=2").err
    )
    assert [run["state"] for run in world.json("runs")] == ["queued", "staged"]
    assert world.postings() == {}
    world.crawl("greenhouse", status=1)
    assert "1 runs integrated" in world.process("jobcrawl-integrate").out
    assert list(world.postings()) == ["1"]


def test_a_plain_crawl_needs_no_database(plain_world):
    plain_world.serve(GreenhouseSite({"hanbit": [Job(1, " 백엔드\u00a0 개발자 ")]}))
    [item] = plain_world.scrape("greenhouse", slug="hanbit")
    assert (item["title"], item["places"], item["signature_kind"]) == (
        "백엔드 개발자",
        ["서울"],
        "updated_at",
    )
    assert not (plain_world.folder / "home").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("source", "add", "monster"), "greenhouse"),
        (("source", "add", "jumpit", "--category", "프론트"), "2 (프론트엔드 개발자)"),
        (("source", "add", "jumpit"), "--category"),
        (("source", "add", "greenhouse"), "needs a slug"),
        (("source", "add", "greenhouse", "--slug", "a/../b"), "not a greenhouse slug"),
        (("source", "add", "greenhouse", "--slug", "a", "--keyword", "b"), "not a category"),
        (("source", "add", "https://job-boards.greenhouse.io.example.test/a"), "no known platform"),
        (("run", BOARD, "https://example.test/jobs"), "no known platform"),
        (("source", "show", 9), "no source 9"),
        (("posting", "show", 10**30), "no posting"),
        (("postings", "--source", 9, "--json"), "no source 9"),
        (("platform", "permit", "greenhouse", "--reason", " "), "--reason"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(world, arguments, cause):
    outcome = world.cli(*arguments, status=2)
    assert (outcome.out, len(outcome.err.splitlines())) == ("", 1)
    assert cause in outcome.err
    assert world.json("source", "list") == []


@pytest.mark.parametrize(
    "arguments", [("monster",), ("jumpit", "-a", "category=99"), ("jumpit", "-a", "catgory=1")]
)
def test_a_bad_crawl_gets_no_traceback(plain_world, arguments):
    outcome = plain_world.crawl(*arguments, status=2)
    assert "error: unknown" in outcome.err
    assert "Traceback" not in outcome.err


def test_an_unreachable_database_is_named_without_its_password(plain_world):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        plain_world.setenv(
            "JOBCRAWL_DATABASE_URL", f"postgresql://me:s3cret@127.0.0.1:{deaf.getsockname()[1]}/db"
        )
        outcomes = [
            plain_world.cli("run", status=2),
            plain_world.process("jobcrawl-integrate", status=2),
            plain_world.crawl("greenhouse", status=2),
        ]
    assert [len(outcome.err.splitlines()) for outcome in outcomes[:2]] == [1, 1]
    for outcome in outcomes:
        assert "cannot reach the database" in outcome.err
        assert "s3cret" not in outcome.err
        assert "Traceback" not in outcome.err


def test_db_url_leaves_the_password_out(world, database_url):
    world.setenv("JOBCRAWL_DATABASE_URL", f"{database_url}&password=s3cret")
    shown = world.cli("db", "url").out.strip()
    assert "s3cret" not in shown
    world.setenv("JOBCRAWL_DATABASE_URL", shown)
    assert world.cli("db", "upgrade").out.split()[-1] >= "0001"


@pytest.mark.parametrize("command", ["run", "postings"])
def test_an_unwritable_home_gets_one_line(plain_world, command):
    (plain_world.folder / "file").touch()
    plain_world.setenv("JOBCRAWL_HOME", str(plain_world.folder / "file" / "home"))
    [line] = plain_world.cli(command, status=2).err.splitlines()
    assert "file/home" in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("UPSTREAM", "http://example.test:8000"),
        ("UPSTREAM", ""),
        ("NOW", "2026-03-02T07:00:00"),
        ("DELAY_SCALE", "-1"),
        ("TIMEZONE", "Seoul"),
        ("CONTACT", "a\r\nX-Header: b"),
    ],
)
def test_a_bad_setting_is_named(plain_world, name, value):
    plain_world.setenv(f"JOBCRAWL_{name}", value)
    assert f"JOBCRAWL_{name}" in plain_world.cli("postings", status=2).err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(plain_world, command):
    assert f"Usage: jobcrawl {command}" in plain_world.cli(command, "--help").out


def test_the_wheel_holds_every_tracked_file_of_both_packages(tmp_path):
    uv = Path(sys.executable).parent / "uv"
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path], cwd=ROOT, check=True)
    shipped = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    found = (path for name in ("jobcrawl", "integrate") for path in (ROOT / name).rglob("*"))
    files = filter(Path.is_file, found)
    assert {str(path.relative_to(ROOT)) for path in files if path.suffix != ".pyc"} <= shipped
