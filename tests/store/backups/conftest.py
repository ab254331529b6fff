from itertools import count

import psycopg
import pytest

from jobcrawl import config
from tests.release.released import Release


@pytest.fixture
def move(world, database_url):
    """Moves the test to a new home, which has an empty database of its own."""
    numbers = count()
    names = []

    def to_a_new_home():
        names.append(name := f"{admin.info.dbname}_{next(numbers)}")
        admin.execute(f"CREATE DATABASE {name}")
        world.setenv("JOBCRAWL_DATABASE_URL", f"{database_url}&dbname={name}")
        world.setenv("JOBCRAWL_HOME", str(world.folder / name))
        config.folder("")

    with psycopg.connect(database_url, autocommit=True) as admin:
        yield to_a_new_home
        for name in names:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def old_home(world):
    """Lays a release's data in the database of the moment."""
    return lambda revision="0001": Release(world, config.setting("DATABASE_URL"), revision)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "백업 1.dump"
