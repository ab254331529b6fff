"""The promises hold in seeded lives. For a longer search: LIVES=100 SEED=7 pytest tests/promises"""

import os

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test
from sqlalchemy import false

from jobcrawl.alerts import digest
from jobcrawl.domain.postings import posting
from jobcrawl.store import watches
from tests.promises.life import Life
from tests.promises.market import BOARD, ROLES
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


def one_503(life):
    life.omit(1, then=(1, 1))
    life.outage("addresses_fail", during=(1,), then=())


def asleep_over_an_extension(life):
    life.add_or_remove(BOARD, then=())
    life.edit(0, "deadline", then=())
    life.offline(during=(8,), then=(1,))


def a_watch_on_a_removed_source(life):
    life.add_or_remove_watch(BOARD, then=())
    life.add_or_remove(BOARD, then=())
    life.publish(ROLES[0], None, then=(1,))


@pytest.mark.parametrize(
    ("story", "undoing", "broken"),
    [
        (one_503, (posting, "_UNANSWERED_ASKINGS", 0), "a live job is gone"),
        (asleep_over_an_extension, (posting, "_UNCONFIRMED_RUN_DAYS", 0), "a live job is gone"),
        (a_watch_on_a_removed_source, (watches, "is_idle", false()), "a new job is untold"),
    ],
)
def test_the_checks_object_when_a_fix_is_undone(new_life, monkeypatch, story, undoing, broken):
    def play():
        life = new_life()
        life.begin(deadlines=(5, None))
        try:
            story(life)
        finally:
            life.teardown()

    play()
    monkeypatch.setattr(*undoing)
    with pytest.raises(AssertionError, match=broken):
        play()
