import pytest

from tests.alerts.scene import Scene


@pytest.fixture
def scene(world):
    return Scene(world)
