"""How long does a day take, beside the floor and the peer? Exits with 1 when a target is missed."""

import argparse
import sys
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from benchmarks import stage
from benchmarks.load.boards import CHURN
from benchmarks.load.days import FIRST, ORDINARY, check, race
from benchmarks.load.mornings import Morning, a_users_mornings, twelve_clusters
from benchmarks.load.paced import run_five
from benchmarks.load.stopwatch import Timing, timed
from benchmarks.load.unmodified import quiet_day

_PARTS = (
    "floor",
    "peer",
    "jobcrawl",
    "scale",
    "unmodified",
    "paced",
    "clusters",
    "morning",
    "help",
)
_DAYS = {"first day": FIRST, "ordinary day": ORDINARY}
_HELP_RUNS = 9


class _Target(NamedTuple):
    name: str
    measured: float
    bound: float
    is_minimum: bool = False

    def is_met(self) -> bool:
        return self.measured >= self.bound if self.is_minimum else self.measured <= self.bound


def _day_targets(options: argparse.Namespace) -> Iterator[_Target]:
    wanted = {*options.parts, "jobcrawl"} if "scale" in options.parts else set(options.parts)
    names = [name for name in ("floor", "peer", "jobcrawl") if name in wanted]
    timings = race(names, options.boards, options.postings) if names else {}
    if not (ours := timings.get("jobcrawl")):
        return
    if peer := timings.get("peer"):
        for (label, day), bound in zip(_DAYS.items(), (1, 5), strict=True):
            ratio = peer[day].seconds / ours[day].seconds
            yield _Target(f"{label}: times as fast as the peer", ratio, bound, is_minimum=True)
    yield _Target("largest process, MB", _peak(ours), 400)
    if "scale" in options.parts:
        # The floor comes along to show whether the machine has kept its pace.
        names = [name for name in names if name != "peer"]
        large = race(names, options.boards * 10, options.postings)["jobcrawl"]
        for label, day in _DAYS.items():
            ratio = large[day].seconds / ours[day].seconds
            yield _Target(f"tenfold, {label}: times the time", ratio, 12)
        yield _Target("tenfold: times the memory", _peak(large) / _peak(ours), 1.2)
        yield _Target("tenfold: largest process, MB", _peak(large), 400)


def _peak(timings: list[Timing]) -> float:
    return max(megabytes for timing in timings for megabytes in timing.peaks.values())


def _unmodified_targets(options: argparse.Namespace) -> Iterator[_Target]:
    asked = quiet_day(options.boards, options.postings, gives_etags=True)
    whole = quiet_day(options.boards, options.postings, gives_etags=False)
    check("the day with no ETags", whole.lists_sent, options.boards)
    yield _Target("a day of 304s: lists downloaded", asked.lists_sent, 0)
    differing = (asked.events - whole.events) + (whole.events - asked.events)
    yield _Target("a day of 304s: events that differ", differing.total(), 0)


def _paced_target(postings: int) -> _Target:
    start_up = run_five(1, paced=False).seconds
    run = run_five(postings, paced=True)
    check("pacing", run.seconds >= run.least_seconds, True)
    ratio = (run.seconds - start_up) / run.least_seconds
    return _Target("paced run, less its start-up: times its slowest platform", ratio, 1.1)


def _cluster_targets(options: argparse.Namespace) -> Iterator[_Target]:
    morning = twelve_clusters(options.morning_postings)
    yield _Target("twelve clusters: hosts at once", morning.hosts_at_once, 4, is_minimum=True)
    yield _gap_target("twelve clusters", morning)


def _morning_targets(options: argparse.Namespace) -> Iterator[_Target]:
    mornings = a_users_mornings(options.morning_postings, options.employers)
    share = mornings[0].listed_after / mornings[0].seconds
    yield _Target("first morning: share of it until every source is listed", share, 0.25)
    for label, morning in zip(("first morning", "ordinary morning"), mornings, strict=True):
        ratio = morning.seconds / morning.slowest.least_seconds
        yield _Target(f"{label}: times its slowest host", ratio, 1.2)
        yield _gap_target(label, morning)


def _gap_target(label: str, morning: Morning) -> _Target:
    return _Target(f"{label}: smallest gap, in delays", morning.smallest_gap, 1, is_minimum=True)


def _help_target() -> _Target:
    timings = [timed([stage.JOBCRAWL, "--help"]) for _ in range(_HELP_RUNS)]
    check("--help", all("Usage" in timing.output for timing in timings), True)
    return _Target("jobcrawl --help, s", median(timing.seconds for timing in timings), 0.3)


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--runs", type=stage.positive, default=3, help="to take the median of")
    parser.add_argument("--boards", type=stage.positive, default=100)
    parser.add_argument("--postings", type=stage.positive, default=1_000, help="on each board")
    parser.add_argument("--paced-postings", type=stage.positive, default=60, help="a platform")
    parser.add_argument("--morning-postings", type=stage.positive, default=10, help="a source")
    parser.add_argument("--employers", type=stage.positive, default=100, help="in a user's morning")
    options = parser.parse_args()
    if options.postings < CHURN:
        parser.error(f"--postings must be at least {CHURN}, or no day would change any")
    return options


def _one_run(options: argparse.Namespace) -> list[_Target]:
    targets = list(_day_targets(options))
    if "unmodified" in options.parts:
        targets += _unmodified_targets(options)
    if "paced" in options.parts:
        targets.append(_paced_target(options.paced_postings))
    if "clusters" in options.parts:
        targets += _cluster_targets(options)
    if "morning" in options.parts:
        targets += _morning_targets(options)
    if "help" in options.parts:
        targets.append(_help_target())
    return targets


def main() -> None:
    options = _parse_options()
    runs = [_one_run(options) for _ in range(options.runs)]
    targets = [
        alike[0]._replace(measured=median(each.measured for each in alike))
        for alike in zip(*runs, strict=True)
    ]
    print("\n| Target | Wanted | Measured | Met |\n| --- | --- | ---: | --- |")
    for each in targets:
        wanted = f"{'at least' if each.is_minimum else 'at most'} {each.bound:.3g}"
        print(
            f"| {each.name} | {wanted} | {each.measured:.2f} | {'yes' if each.is_met() else 'NO'} |"
        )
    sys.exit(not all(each.is_met() for each in targets))


if __name__ == "__main__":
    main()
