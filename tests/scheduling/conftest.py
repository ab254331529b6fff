import pytest

from tests.boards import Boards
from tests.running import Started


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
