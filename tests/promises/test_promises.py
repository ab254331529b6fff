"""The promises hold in seeded lives. For a longer search: LIVES=100 SEED=7 pytest tests/promises"""

import os

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from jobcrawl.app.digest.service import composing
from jobcrawl.app.search.queries import watches
from jobcrawl.app.search.rules.criteria import Watch
from jobcrawl.domain.postings import posting
from tests.promises.housemate import SharedLife
from tests.promises.life import STEPS, Life
from tests.serving import served

pytestmark = pytest.mark.long


@pytest.fixture
def new_life(world, new_database, monkeypatch):
    def recorded(*arguments):
        edition = for_channel(*arguments)
        composed.append(edition.digest)
        return edition

    for_channel, composed = composing.for_channel, []
    monkeypatch.setattr(composing, "for_channel", recorded)
    with served() as pages:
        yield lambda kind=Life: kind(world.without_crawls(), new_database, pages, composed)


def play(new_life, lives=6):
    run_state_machine_as_test(
        seed(int(os.environ.get("SEED", "1")))(new_life),
        settings=settings(
            max_examples=int(os.environ.get("LIVES", lives)),
            stateful_step_count=len(STEPS) + 2,
            phases=[Phase.generate],  # Shrinking would replay weeks of crawls many times over.
            report_multiple_bugs=False,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )


def test_the_promises_hold(new_life):
    play(new_life)


def test_they_hold_for_two_members(new_life):
    play(lambda: new_life(SharedLife), lives=3)


@pytest.mark.parametrize(
    ("undoing", "broken"),
    [
        ((posting, "_UNANSWERED_ASKINGS", 0), "a live job is gone"),
        ((posting, "_UNCONFIRMED_RUN_DAYS", 0), "a live job is gone"),
        ((watches, "Watch", lambda *fields: Watch(*fields[:-1])), "a new job is untold"),
    ],
    ids=["one 503", "asleep over an extension", "a watch on a removed source"],
)
def test_they_break_when_a_fix_is_undone(new_life, monkeypatch, undoing, broken):
    monkeypatch.setattr(*undoing)
    with pytest.raises(AssertionError, match=broken):
        play(new_life)
