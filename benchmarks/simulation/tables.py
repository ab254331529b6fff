"""Verdicts side by side, as a Markdown table."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from statistics import median

from benchmarks.simulation.verdict import (
    Delivered,
    FalseClosure,
    Kind,
    Right,
    Untrue,
    Verdict,
    Wrong,
)

_Rows = dict[str, Callable[[Verdict], object]]
_LATE = (Right.CLOSURE, Right.NEW, Right.CHANGE, Delivered.GONE, Delivered.NEW)


def lines(verdicts: dict[str, Verdict]) -> Iterator[str]:
    sections: dict[str, _Rows] = {
        "Told against true": {
            "closures told": Verdict.closures_told,
            "false closures": Verdict.false_closures,
            "share of closures that were false": _false_share,
        },
        "Days late: median / 95% / most": {
            f"days late: {kind.value}": partial(_lateness, kind) for kind in _LATE
        },
        "False closures by cause": _counts(FalseClosure),
        "True news": _counts(Right),
        "Other untrue or untold news": _counts(Untrue),
        "Errors against what was shown": _counts(Wrong),
        "The digest as delivered, by job": _counts(Delivered),
    }
    yield _line("", verdicts)
    yield _line("---", ["---:"] * len(verdicts))
    for heading, rows in sections.items():
        yield _line(f"**{heading}**", [""] * len(verdicts))
        for label, cell in rows.items():
            yield _line(label, map(cell, verdicts.values()))


def _line(label: str, cells: Iterable[object]) -> str:
    return " ".join([f"| {label:<58} |", *(f"{cell!s:>17} |" for cell in cells)])


def _counts(kinds: Iterable[Kind]) -> _Rows:
    return {kind.value: partial(_count, kind) for kind in kinds}


def _count(kind: Kind, verdict: Verdict) -> int | str:
    has_no_digest = isinstance(kind, Delivered) and not any(map(verdict.counts.get, Delivered))
    return "" if has_no_digest else verdict.counts[kind]


def _false_share(verdict: Verdict) -> str:
    return f"{verdict.false_closures() / (verdict.closures_told() or 1):.2%}"


def _lateness(kind: Kind, verdict: Verdict) -> str:
    days = sorted(verdict.delays[kind])
    return f"{median(days):g} / {days[len(days) * 95 // 100]} / {days[-1]}" if days else ""
