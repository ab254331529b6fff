from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import pytest

from jobcrawl.domain.facts.deadline import Deadline, DeadlineRules, DeadlineState

OPEN = Deadline(DeadlineState.OPEN_ENDED)
ABSENT = Deadline(DeadlineState.NOT_PROVIDED)
UNPARSED = Deadline(DeadlineState.UNPARSED)


def exact(text, zone="UTC", day_only=False):
    """A time in Seoul, as a database connection in another zone returns it."""
    at = datetime.fromisoformat(f"2026-11-{text}+09:00").astimezone(ZoneInfo(zone))
    return Deadline(DeadlineState.DATED, at, day_only)


def day(number, zone="UTC"):
    return exact(f"{number} 23:59:59", zone, day_only=True)


def test_a_deadline_passes_when_its_last_second_is_over():
    deadline = day(15)
    assert not deadline.has_passed(deadline.at + timedelta(milliseconds=999))
    assert deadline.has_passed(deadline.at + timedelta(seconds=1))


@pytest.mark.parametrize("deadline", [OPEN, ABSENT, UNPARSED])
def test_no_date_never_passes(deadline):
    assert not deadline.has_passed(datetime(2999, 1, 1, tzinfo=UTC))


@pytest.mark.parametrize("zone", ["UTC", "Asia/Seoul", "America/Los_Angeles"])
@pytest.mark.parametrize("clock", ["00:00:00", "08:00:00", "18:00:00", "23:59:59"])
def test_a_day_and_a_time_in_it_are_one_deadline(zone, clock):
    precise, vague = exact(f"15 {clock}", zone), day(15, "Pacific/Auckland")
    assert precise.updated_by(vague) is precise
    assert vague.updated_by(precise) is precise
    assert not precise.moved_to(vague)
    assert not vague.moved_to(precise)


@pytest.mark.parametrize(
    ("stored", "reading", "moved"),
    [
        (day(15), day(16), True),
        (exact("14 23:59:59"), day(15), True),
        (exact("16 09:00:00"), day(15), True),
        (exact("15 18:00:00"), exact("15 18:01:00"), True),
        (OPEN, day(15), True),
        (ABSENT, day(15), True),
        (day(15), OPEN, True),
        (day(15), ABSENT, True),
        (exact("15 23:59:00"), exact("15 23:59:59"), False),
        (day(15), day(15, "Asia/Seoul"), False),
        (OPEN, ABSENT, False),
        (ABSENT, OPEN, False),
        (UNPARSED, day(15), False),
    ],
)
def test_a_reading_wins_and_is_news_only_when_it_differs(stored, reading, moved):
    assert stored.updated_by(reading) is reading
    assert stored.moved_to(reading) is moved


@pytest.mark.parametrize("stored", [day(15), OPEN, ABSENT])
def test_an_unreadable_text_changes_nothing(stored):
    assert stored.updated_by(UNPARSED) is stored
    assert not stored.moved_to(UNPARSED)


def test_a_misspelt_zone_is_refused_where_it_is_declared():
    with pytest.raises(ZoneInfoNotFoundError):
        DeadlineRules(zone="Asia/Seuol")
