"""Does jobcrawl report only what happened? Exits with 1 when the oracle objects."""

import argparse
import logging
import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

from benchmarks import stage
from benchmarks.simulation import oracle, trackers
from benchmarks.simulation.scenario import Scenario, Told
from benchmarks.simulation.verdict import Excused, Right, Verdict, Wrong


@dataclass(frozen=True)
class _Part:
    track: Callable[[Scenario, trackers.Rounds], Told]
    days: int


_PARTS = {
    "year": _Part(trackers.jobcrawl_in_process, 365),
    "month": _Part(trackers.jobcrawl_run, 30),
    "peer": _Part(trackers.peer, 30),
}
_HEADINGS = {Right: "True news", Wrong: "Errors", Excused: "Could not be told apart"}


def judge(scenario: Scenario, told: Told, platform: str | None = None) -> Verdict:
    verdict = Verdict()
    for name, board in scenario.boards.items():
        if platform in (None, board.platform):
            oracle.judge(name, scenario.visits(board, told), verdict)
    return verdict


def _measure(name: str, options: argparse.Namespace) -> dict[str, Verdict]:
    part = _PARTS[name]
    scenario = Scenario(options.seed, options.sources, options.days or part.days, options.turmoil)
    with stage.scratch_home(durable=False):
        told = part.track(scenario, _with_progress(name, scenario))
    days = [day for board in scenario.boards.values() for day in board.days.values()]
    print(f"{name}: {len(days)} board-days, {sum(bool(day.faults) for day in days)} with a fault")
    verdicts = {} if name == "peer" else {name: judge(scenario, told)}
    if name != "year":
        verdicts[f"{name}, Greenhouse"] = judge(scenario, told, "greenhouse")
    return verdicts


def _with_progress(name: str, scenario: Scenario) -> trackers.Rounds:
    for now in scenario.play():
        day = scenario.days.index(now.date()) + 1
        print(f"{name}: day {day} of {len(scenario.days)}", end="\r", file=sys.stderr)
        yield now
    print(file=sys.stderr)


def _print_table(verdicts: dict[str, Verdict]) -> None:
    def line(label: str, cells: list[object]) -> None:
        print(f"| {label:<58} |", *(f"{cell:>17} |" for cell in cells))

    line("", list(verdicts))
    line("---", ["---:"] * len(verdicts))
    for kinds, heading in _HEADINGS.items():
        line(f"**{heading}**", [""] * len(verdicts))
        for kind in kinds:
            line(kind.value, [verdict.counts[kind] for verdict in verdicts.values()])
    delays = [verdict.closure_delays or [0] for verdict in verdicts.values()]
    line(
        "**Days to report a closure**, median / most", [f"{median(d):g} / {max(d)}" for d in delays]
    )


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
    _print_table(verdicts)
    ours = {name: verdict for name, verdict in verdicts.items() if name in ("year", "month")}
    for name, verdict in (verdicts if options.cases else ours).items():
        for kind, case in verdict.cases:
            if options.cases or isinstance(kind, Wrong):
                print(f"{name}: {kind.value}: {case}")
    sys.exit(any(verdict.wrongs() for verdict in ours.values()))


if __name__ == "__main__":
    main()
