"""Does jobcrawl report only what happened? Exits with 1 on an error or a missed target."""

import argparse
import logging
import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from statistics import median

from benchmarks import stage
from benchmarks.simulation import oracle, reader, rules, tables, trackers
from benchmarks.simulation.scenario import Scenario, Told
from benchmarks.simulation.verdict import Right, Verdict


@dataclass(frozen=True)
class _Part:
    track: Callable[[Scenario, trackers.Rounds], Told]
    days: int


_PARTS = {
    "rules": _Part(rules.track, 365),
    "year": _Part(trackers.jobcrawl_in_process, 365),
    "month": _Part(trackers.jobcrawl_run, 30),
    "peer": _Part(trackers.peer, 30),
}
_YEARS = ("rules", "year")
_MOST_FALSE_CLOSURES = 0.02
_MOST_MEDIAN_DAYS_TO_CLOSE = 1


def judge(scenario: Scenario, told: Told) -> tuple[Verdict, dict[str, Verdict]]:
    """The verdict on all boards, and on each group of them."""
    whole, groups = Verdict(), defaultdict(Verdict)
    for name, board in scenario.boards.items():
        oracle.judge(name, scenario.visits(board, told), groups[board.group])
    for verdict in groups.values():
        whole.take_in(verdict)
    if scenario.digests:
        lists = {
            name: {today: day.jobs for today, day in board.days.items()}
            for name, board in scenario.boards.items()
        }
        reader.judge(lists, scenario.digests, whole)
    return whole, groups


def _measure(name: str, options: argparse.Namespace) -> dict[str, Verdict]:
    part = _PARTS[name]
    scenario = Scenario(options.seed, options.sources, options.days or part.days, options.turmoil)
    with nullcontext() if name == "rules" else stage.scratch_home(durable=False):
        told = part.track(scenario, _with_progress(name, scenario))
    days = [day for board in scenario.boards.values() for day in board.days.values()]
    print(f"{name}: {len(days)} board-days, {sum(bool(day.faults) for day in days)} with a fault")
    for what, count in scenario.requests.items():
        print(f"{name}: {count} requests for {what}")
    whole, groups = judge(scenario, told)
    shown = groups if name in _YEARS else ["greenhouse"]
    verdicts = {} if name == "peer" else {name: whole}
    return verdicts | {f"{name}, {group}": groups[group] for group in shown}


def _missed_targets(year: Verdict) -> list[str]:
    missed = []
    if year.false_closures() > _MOST_FALSE_CLOSURES * year.closures_told():
        missed.append(f"false closures are over {_MOST_FALSE_CLOSURES:.0%} of those told")
    if median(year.delays[Right.CLOSURE]) > _MOST_MEDIAN_DAYS_TO_CLOSE:
        missed.append(f"the median closure is over {_MOST_MEDIAN_DAYS_TO_CLOSE} day late")
    return missed


def _with_progress(name: str, scenario: Scenario) -> trackers.Rounds:
    for now in scenario.play():
        day = scenario.days.index(now.date()) + 1
        print(f"{name}: day {day} of {len(scenario.days)}", end="\r", file=sys.stderr)
        yield now
    print(file=sys.stderr)


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.truth", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=_PARTS, default=list(_PARTS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sources", type=stage.positive, default=50)
    parser.add_argument("--days", type=stage.positive, help="instead of each part's 365 or 30")
    parser.add_argument("--turmoil", type=float, default=1, help="multiplies each fault's chance")
    parser.add_argument("--cases", action="store_true", help="list every case, not only errors")
    return parser.parse_args()


def main() -> None:
    options = _parse_options()
    logging.disable(logging.ERROR)  # Sources fail here all the time, on purpose.
    os.environ["TZ"] = "America/Los_Angeles"  # Where it is still yesterday at each round.
    time.tzset()
    verdicts: dict[str, Verdict] = {}
    for name in dict.fromkeys(options.parts):
        verdicts |= _measure(name, options)
    print(*tables.lines(verdicts), sep="\n")
    ours = {name: verdict for name, verdict in verdicts.items() if name in (*_YEARS, "month")}
    for name, verdict in ours.items():
        for kind, case in verdict.cases if options.cases else verdict.errors():
            print(f"{name}: {kind.value}: {case}")
    is_as_specified = not options.days and options.turmoil == 1
    years = [name for name in _YEARS if name in ours and is_as_specified]
    missed = [f"{name}: {target}" for name in years for target in _missed_targets(ours[name])]
    for target in missed:
        print(f"Target missed: {target}")
    sys.exit(bool(missed) or any(verdict.errors() for verdict in ours.values()))


if __name__ == "__main__":
    main()
