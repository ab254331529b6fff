"""No other account can read what jobcrawl writes, and a failed write destroys nothing."""

import os
import resource
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from jobcrawl import config
from jobcrawl.demo.sites import GreenhouseSite, Job

JOBCRAWL = Path(sys.executable).with_name("jobcrawl")
WRITERS = {
    "applications.csv": ("job", "list", "--csv"),
    **{f"jobs.{form}": ("export", "-o") for form in ("csv", "jsonl", "ics", "parquet")},
}


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture
def folder(world):
    """An empty one, for a user who has applied for a job."""
    world.cli("posting", "add", "--title", "서버 개발자", "--deadline", "2026-03-31")
    world.cli("job", "apply", 1)
    (made := world.folder / "out").mkdir()
    return made


def test_an_export_is_private_whether_it_is_new_or_replaces_a_wider_file(world, folder):
    for name, command in WRITERS.items():
        path = folder / name
        world.cli(*command, path)
        written = path.read_bytes()
        assert (mode(path), "서버 개발자".encode() in written) == (0o600, True), name
        path.write_text("older and longer " * 5000)
        path.chmod(0o666)
        world.cli(*command, path)
        assert (mode(path), path.read_bytes()) == (0o600, written), name
    assert {each.name for each in folder.iterdir()} == set(WRITERS)


@pytest.mark.parametrize("name", ["applications.csv", "jobs.parquet"])
def test_an_export_that_runs_out_of_room_keeps_the_old_file(folder, name):
    (path := folder / name).write_text("kept")
    done = subprocess.run(
        [JOBCRAWL, *WRITERS[name], path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (2, f"error: cannot write to {path}: File too large\n")
    assert (path.read_text(), list(folder.iterdir())) == ("kept", [path])


def test_a_link_a_pipe_and_standard_output_are_written_through(world, folder):
    expected = world.cli("export").out.encode()
    (link := folder / "link.csv").symlink_to(target := folder / "target.csv")
    world.cli("export", "-o", link)
    assert (link.is_symlink(), target.read_bytes(), mode(target)) == (True, expected, 0o600)

    os.mkfifo(pipe := folder / "pipe")
    with ThreadPoolExecutor() as pool:
        read = pool.submit(pipe.read_bytes)
        world.cli("export", "-o", pipe)
    assert (pipe.is_fifo(), read.result()) == (True, expected)

    command = [JOBCRAWL, "export", "-o", "/dev/stdout"]
    piped = subprocess.check_output([*command, "--format", "parquet"])
    assert piped[:4] == piped[-4:] == b"PAR1"
    with target.open("ab") as appended:
        subprocess.run(command, stdout=appended, check=True)
    assert target.read_bytes() == expected * 2


def test_a_cassette_is_private_even_when_scrapy_records_it(plain_world):
    plain_world.serve(GreenhouseSite({"hanbit": [Job(1, "서버 개발자")]}))
    (path := plain_world.folder / "cassette.json").touch(0o644)
    plain_world.crawl("greenhouse", "-a", "slug=hanbit", "-s", f"JOBCRAWL_RECORD={path}", status=0)
    assert (mode(path), "hanbit" in path.read_text()) == (0o600, True)


@pytest.mark.parametrize("was_there", [False, True])
def test_the_home_and_its_logs_are_private(world, was_there):
    if was_there:
        config.home().mkdir(0o755)
    world.serve(GreenhouseSite({"hanbit": [Job(1, "서버 개발자")]}))
    world.cli("run", "https://job-boards.greenhouse.io/hanbit")
    assert mode(config.home()) == 0o700
    assert [mode(each) for each in config.home().rglob("*.log")] == [0o600, 0o600]


def test_a_shared_folder_that_is_named_as_the_home_stays_open_to_the_others(world):
    (like_srv := world.folder / "srv").joinpath("www").mkdir(parents=True)
    (like_tmp := world.folder / "tmp").mkdir()
    like_tmp.chmod(0o1777)
    for home in (like_srv, like_tmp):
        world.setenv("JOBCRAWL_HOME", str(home))
        world.cli("postings")
    assert (mode(like_srv), mode(like_tmp)) == (0o755, 0o1777)
