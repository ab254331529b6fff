"""`db restore`: the home's own files, a failure half-way, and other processes at work."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from threading import Event

import pytest

from jobcrawl import config
from jobcrawl.app.digest.service import address
from jobcrawl.app.operating.service import backups, schedule
from jobcrawl.store import database
from jobcrawl.store.backups.clients import Client
from tests.running import eventually, sql
from tests.serving import served
from tests.store.backups.homes import add_watch, kept, watches

FILES = {
    "employers.csv": "이름,url\r\n가람게임즈,https://jobs.lever.co/garam\r\n".encode("cp949"),
    "employers.tsv": b"",
    "employers.xlsx": bytes(range(256)) * 50,
}


def own_files():
    return {path.name: path.read_bytes() for path in config.home().glob("*.*")}


def put(files):
    for name, content in files.items():
        (config.folder("") / name).write_bytes(content)


@pytest.mark.parametrize("made_at", ["0001", "0016"])
def test_the_employers_files_come_back_byte_for_byte(world, old_home, move, file, made_at):
    old_home(made_at)
    put(FILES | {"other.txt": b"not ours"})
    world.cli("db", "backup", file)
    with database.connect_as_it_is() as db:
        pg_restore = Client(db, "pg_restore").program
    assert b"Format: CUSTOM" in subprocess.check_output([pg_restore, "--list", file])
    move()
    world.cli("db", "restore", file)
    assert own_files() == FILES
    assert (config.home() / "employers.csv").stat().st_mode & 0o777 == 0o600

    (config.home() / "employers.xlsx").unlink()
    put({"employers.tsv": b"name\n"})
    changed = own_files()
    world.cli("db", "backup", file)
    move()
    world.cli("db", "restore", file)
    assert own_files() == changed


def test_the_public_address_comes_back(world, move, file):
    address.choose("jobs.example.com")
    world.cli("db", "backup", file)
    move()
    assert config.public_url() is None
    world.cli("db", "restore", file)
    assert config.public_url() == "https://jobs.example.com"


def test_a_different_employers_file_is_kept_and_the_backups_is_put_beside_it(world, move, file):
    put(FILES)
    world.cli("db", "backup", file)
    move()
    mine = FILES | {"employers.csv": b"name\nmine\n", "employers-restored-1.csv": b"name\nold\n"}
    put(mine)
    _, said = world.cli("db", "restore", file).out.splitlines()
    assert own_files() == mine | {"employers-restored-2.csv": FILES["employers.csv"]}
    assert "employers.csv differs" in said
    assert said.endswith("employers-restored-2.csv")


def test_a_restore_that_fails_half_way_leaves_an_empty_home_that_works(world, move, file):
    add_watch(world)
    put(FILES)
    sql("CREATE TABLE zz_in_the_way ()")
    world.cli("db", "backup", file)
    move()
    sql("CREATE TABLE zz_in_the_way ()")
    assert "nothing was restored" in world.cli("db", "restore", file, status=1).err
    assert (watches(world), own_files()) == ([], {})
    sql("DROP TABLE zz_in_the_way")
    world.cli("db", "restore", file)
    assert (watches(world), own_files()) == (["개발"], FILES)


def test_an_old_home_with_data_is_refused_and_not_migrated(world, old_home, file):
    world.cli("db", "backup", file)
    old_home()
    assert "already holds data" in world.cli("db", "restore", file, status=2).err
    assert kept() == []


def test_rows_that_nobody_would_miss_do_not_stand_in_the_way(world, move, file):
    add_watch(world)
    world.cli("db", "backup", file)
    move()
    database.connect().close()
    sql("INSERT INTO bookkeeping VALUES ('last_linked_id', '7')")
    world.cli("db", "restore", file)
    assert watches(world) == ["개발"]


def test_a_command_that_never_lets_go_is_named(world, file, monkeypatch):
    world.cli("db", "backup", file)
    monkeypatch.setattr("jobcrawl.app.operating.service.backups._PATIENCE_SECONDS", 0.1)
    with database.reading():
        assert "another jobcrawl command" in world.cli("db", "restore", file, status=1).err


@pytest.mark.parametrize("made_at", ["0001", "0016"])
def test_a_restore_goes_through_while_pages_are_polled_and_rounds_are_played(
    world, old_home, move, file, made_at
):
    old_home(made_at)
    world.cli("db", "backup", file)
    move()
    done, statuses = Event(), []

    def poll():
        for path in cycle(["/", "/sources", "/api/watches", "/feeds/deadlines.ics", "/healthz"]):
            statuses.append(client.get(path, follow_redirects=True).status_code)
            if done.is_set():
                return

    def play_rounds():
        while not done.wait(0.2):
            schedule.platforms_to_crawl()
            with database.connect():  # As a delivery does, which opens a second.
                backups.keep_daily(config.now())

    with served() as client, ThreadPoolExecutor() as threads:
        others = [threads.submit(each) for each in (poll, poll, poll, poll, play_rounds)]
        try:
            eventually(lambda: len(statuses) > 20)
            world.process("jobcrawl", "db", "restore", file)
        finally:
            done.set()
        for each in others:
            each.result()
        assert set(statuses) == {200}
        assert "백엔드 개발자" in client.get("/api/postings").text
    assert len(watches(world)) == 2
