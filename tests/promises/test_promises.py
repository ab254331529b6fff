"""The promises hold in seeded lives. For a longer search: LIVES=100 SEED=7 pytest tests/promises"""

import os

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from jobcrawl.alerts import digest
from tests.promises.life import Life
from tests.web.conftest import served

pytestmark = pytest.mark.long


@pytest.fixture
def new_life(world, new_database, monkeypatch):
    def recorded(*arguments):
        edition = for_channel(*arguments)
        composed.append(edition.digest)
        return edition

    for_channel, composed = digest.for_channel, []
    monkeypatch.setattr(digest, "for_channel", recorded)
    with served() as pages:
        yield lambda: Life(world, new_database, pages, composed)


def test_the_promises_hold(new_life):
    run_state_machine_as_test(
        seed(int(os.environ.get("SEED", "1")))(new_life),
        settings=settings(
            max_examples=int(os.environ.get("LIVES", "5")),
            stateful_step_count=15,
            phases=[Phase.generate],  # Shrinking would replay weeks of crawls many times over.
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
