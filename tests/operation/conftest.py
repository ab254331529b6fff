import pytest

from tests.operation.boards import Boards


@pytest.fixture
def boards(world):
    return Boards(world)
