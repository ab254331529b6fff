"""Does any time grow faster than its input? Exits with 1 when one does.

Each parser is timed, and then `watch`, `kept` and `renewal`, which print their ratios.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from random import Random
from time import perf_counter, process_time

from pytest import MonkeyPatch  # noqa: PT013

from benchmarks.stage import rehearse, scratch_home, settle_database
from jobcrawl.app.applications.rules.kept import changed_passages
from jobcrawl.demo.server import RehearsalServer
from jobcrawl.demo.sites import GreenhouseSite, Job
from tests.parsers import PARSERS, Parser, forget_results, repeated
from tests.world import FIRST_MORNING, World

_SHORT, _LONG = 4_000, 32_000
_LEEWAY = 2.5
_MOST_GROWTH = _LEEWAY * _LONG / _SHORT
_NOISE_SECONDS = 0.03


def _seconds(parser: Parser, text: str) -> float:
    forget_results()
    start = process_time()
    parser.read(text)
    return process_time() - start


def _growth(parser: Parser, motif: str) -> float:
    short, long = (
        min(_seconds(parser, repeated(motif, length)) for _ in range(2))
        for length in (_SHORT, _LONG)
    )
    return long / short


def _parser(name: str, more_motifs: int) -> bool:
    parser = PARSERS[name]
    parser.read("warm up")
    motifs = [*parser.pieces, *parser.motifs(more_motifs)]
    times = {motif: _seconds(parser, repeated(motif, _LONG)) for motif in motifs}
    slowest = sorted(times, key=times.__getitem__, reverse=True)[:5]
    slow = [motif for motif in slowest if times[motif] > _NOISE_SECONDS]
    steep = [motif for motif in slow if _growth(parser, motif) > _MOST_GROWTH]
    verdict = f"  GROWS TOO FAST on {steep}" if steep else ""
    print(f"{name:24}{times[slowest[0]] * 1000:7.0f} ms on {slowest[0]!r}{verdict}", flush=True)
    return bool(steep)


def _is_steep(name: str, size: int, seconds_at: Callable[[int], float]) -> bool:
    times = {each: seconds_at(each) for each in (size, 2 * size, 4 * size)}
    ratio = times[4 * size] / times[size]
    is_steep = ratio > 4 * _LEEWAY and times[4 * size] > _NOISE_SECONDS
    figures = "".join(f"{each:8}: {seconds * 1000:6.0f} ms" for each, seconds in times.items())
    print(f"{name:32}{figures}  x{ratio:.1f}{'  GROWS TOO FAST' * is_steep}", flush=True)
    return is_steep


def _timed(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


@contextmanager
def _world(boards: dict[str, list[Job]]) -> Iterator[World]:
    with scratch_home() as home, RehearsalServer() as server, MonkeyPatch.context() as patch:
        rehearse(server.origin, FIRST_MORNING)
        world = World(server, patch, home)
        world.serve(GreenhouseSite(boards))
        for slug in boards:
            world.add("greenhouse", "--slug", slug)
        world.collect()
        settle_database()
        yield world


def _watch() -> Iterator[bool]:
    """Saving a watch of so many words, among 1,000 postings."""
    chance = Random(0)
    korean = ["".join(chr(0xAC00 + chance.randrange(399) * 28) for _ in "abc") for _ in range(900)]
    latin = ["".join(chance.choices("abcdefghiklmnoprstu", k=7)) for _ in range(900)]
    words = [word for pair in zip(korean, latin, strict=True) for word in pair]
    bodies = (
        " ".join(chance.choices(words[40:], k=300)) + f" {words[n % 400]}" for n in range(1000)
    )
    jobs = [Job(n, f"개발자 {n}", body=body) for n, body in enumerate(bodies, 1)]
    with _world({"hanbit": jobs}) as world:

        def seconds(option: str, size: int) -> float:
            typed = (option, ",".join(words[:size]), "--as-typed")
            taken = _timed(world.cli, "watch", "add", "timed", *typed)
            world.cli("watch", "remove", "timed")
            return taken

        seconds("--include", 1)
        for option in ("--include", "--require", "--exclude", "--company", "--exclude-company"):
            yield _is_steep(f"watch {option}", 10, partial(seconds, option))


def _kept() -> Iterator[bool]:
    """Comparing a text of so many lines, or words, with one in which every other has changed."""

    def seconds(kinds: int, between: str, size: int) -> float:
        old = [f"line{n % kinds}" for n in range(size)]
        new = [line + "!" * (n % 2) for n, line in enumerate(old)]
        return _timed(lambda: list(changed_passages(between.join(old), between.join(new))))

    yield _is_steep("kept, different lines", 2_000, partial(seconds, 10**9, "\n"))
    yield _is_steep("kept, repeated lines", 2_000, partial(seconds, 150, "\n"))
    yield _is_steep("kept, one line", 50_000, partial(seconds, 150, " "))


def _renewal() -> Iterator[bool]:
    """Integrating a board whose postings share one body, and all have new ids."""

    def seconds(title: str, slugs: tuple[str, ...], size: int) -> float:
        jobs = [Job(n, title.format(n)) for n in range(1, size + 1)]
        boards = dict.fromkeys(slugs, jobs)
        with _world(boards) as world:
            boards[slugs[0]] = [replace(job, id=job.id + size) for job in jobs]
            world.wait(days=1)
            world.crawl("greenhouse")
            return _timed(world.integrate)

    for name, title in (("different", "개발자 {}"), ("equal", "개발자")):
        yield _is_steep(f"renewal, {name} titles", 500, partial(seconds, title, ("a",)))
        yield _is_steep("  with copies on another board", 500, partial(seconds, title, ("a", "b")))


_OTHERS = {"watch": _watch, "kept": _kept, "renewal": _renewal}


def main() -> int:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--motifs", type=int, default=200, help="beside each single piece")
    arguments.add_argument("names", nargs="*", help="what to time; all by default")
    options = arguments.parse_args()
    steep: list[bool] = []
    for name in options.names or (*PARSERS, *_OTHERS):
        steep += _OTHERS[name]() if name in _OTHERS else [_parser(name, options.motifs)]
    return int(any(steep))


if __name__ == "__main__":
    sys.exit(main())
