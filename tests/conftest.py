import os
from itertools import count

import psycopg
import pytest

from jobcrawl.demo.server import RehearsalServer
from jobcrawl.store import database
from jobcrawl.store.local import LocalServer
from tests.boards import Boards
from tests.running import Started
from tests.world import World

pytest.register_assert_rewrite("tests.scene", "tests.promises.life", "tests.promises.housemate")

_numbers = count()


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, tmp_path):
    """No test sees the developer's own settings or home."""
    for name in [name for name in os.environ if name.startswith("JOBCRAWL_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("JOBCRAWL_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("JOBCRAWL_STAND_INS", "off")  # Or a broken source would bring a second.


@pytest.fixture(scope="session")
def _template_url(tmp_path_factory):
    """One real server for the session, whose migrated database each test copies."""
    server = LocalServer(tmp_path_factory.mktemp("postgres"))
    try:
        url = server.start()
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("JOBCRAWL_DATABASE_URL", url)
            database.connect().close()
            database.close_idle()  # A database that is in use cannot be copied.
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute("ALTER SYSTEM SET fsync = off")
            admin.execute("SELECT pg_reload_conf()")
        yield url
    finally:
        server.destroy()


@pytest.fixture
def new_database(_template_url, monkeypatch):
    """Each call makes an empty database, puts it to use and returns its URL."""

    def create():
        names.append(name := f"test_{next(_numbers)}")
        admin.execute(f"CREATE DATABASE {name} TEMPLATE jobcrawl")
        url = _template_url.replace("/jobcrawl?", f"/{name}?")
        monkeypatch.setenv("JOBCRAWL_DATABASE_URL", url)
        return url

    names = []
    with psycopg.connect(_template_url, dbname="postgres", autocommit=True) as admin:
        yield create
        for name in names:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def database_url(new_database):
    return new_database()


@pytest.fixture
def plain_world(monkeypatch, tmp_path):
    """A rehearsal with pacing off and no database, for plain crawls."""
    with RehearsalServer() as server:
        monkeypatch.setenv("JOBCRAWL_UPSTREAM", server.origin)
        monkeypatch.setenv("JOBCRAWL_DELAY_SCALE", "0")
        yield World(server, monkeypatch, tmp_path)


@pytest.fixture
def world(database_url, plain_world):
    yield plain_world
    with psycopg.connect(database_url) as db:
        if db.execute("SELECT to_regclass('changed_postings')").fetchone()[0]:
            assert not db.execute("SELECT FROM changed_postings").fetchall(), (
                "a list is out of date"
            )


@pytest.fixture
def boards(world):
    return Boards(world)


@pytest.fixture
def start(plain_world):
    """Starts a command in the background. What still runs at the end of the test is killed."""
    started = []

    def start_one(*command):
        started.append(Started(plain_world.folder / f"started-{len(started)}.log", *command))
        return started[-1]

    yield start_one
    for each in started:
        each.kill()
