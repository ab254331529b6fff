import pytest


@pytest.fixture
def world(world):
    return world.without_crawls()
