"""No text makes a parser raise, or work more than in proportion to its length.

Work is counted in lines of Python, which is the same on every machine. What happens inside one
regular expression cannot be counted so: `benchmarks.growth` times that.
"""

import random
import sys

import pytest

from jobcrawl.domain.facts.deadline import DeadlineState
from tests.parsers import PARSERS, forget_results, repeated

each_parser = pytest.mark.parametrize("parser", PARSERS.values(), ids=PARSERS)


def lines_run(read, text):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    forget_results()
    before = sys.gettrace()
    sys.settrace(trace)
    try:
        read(text)
    finally:
        sys.settrace(before)
    return count


def grows_in_proportion(read, motif):
    short, long = (lines_run(read, repeated(motif, length)) for length in (100, 400))
    return long <= 6 * short


def texts(parser, count):
    chance = random.Random(0)
    for _ in range(count):
        pieces = chance.choices(parser.pieces, k=chance.randint(0, 14))
        pieces.insert(
            chance.randint(0, len(pieces)), chr(chance.randrange(0xD800)) * chance.randint(0, 1)
        )
        yield chance.choice(["", " "]).join(pieces)


@each_parser
def test_any_text_gives_a_result_and_always_the_same(parser):
    inputs = list(texts(parser, 100))
    results = list(map(parser.read, inputs))
    forget_results()
    assert list(map(parser.read, inputs[::-4])) == results[::-4]


@each_parser
def test_four_times_the_text_is_about_four_times_the_work(parser):
    parser.read("warm up")
    motifs = [" ".join(parser.pieces[:3]) + ", ", *parser.motifs(3)]
    assert [motif for motif in motifs if not grows_in_proportion(parser.read, motif)] == []


def test_the_measure_tells_a_quadratic_parser():
    assert not grows_in_proportion(lambda text: [a == b for a in text for b in text[::9]], "a")


def test_a_deadline_has_a_time_exactly_when_it_is_dated():
    found = [PARSERS["deadline"].read(text) for text in texts(PARSERS["deadline"], 2_000)]
    assert {(each.state is DeadlineState.DATED, bool(each.at)) for each in found} == {
        (True, True),
        (False, False),
    }


def test_a_range_of_pay_never_runs_backwards():
    found = filter(None, map(PARSERS["pay"].read, texts(PARSERS["pay"], 2_000)))
    ranges = [(each.minimum or 0, each.maximum or each.minimum) for each in found]
    assert ranges
    assert all(0 <= low <= high for low, high in ranges)
