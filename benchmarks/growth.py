"""Does any parser's time grow faster than its input? Exits with 1 when one does."""

import argparse
import sys
from time import process_time

from tests.parsers import PARSERS, Parser, forget_results, repeated

_SHORT, _LONG = 4_000, 32_000
_MOST_GROWTH = 2.5 * _LONG / _SHORT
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


def main() -> int:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--motifs", type=int, default=200, help="beside each single piece")
    arguments.add_argument("names", nargs="*", help="parsers; all by default")
    options = arguments.parse_args()
    failed = False
    for name in options.names or PARSERS:
        parser = PARSERS[name]
        parser.read("warm up")
        motifs = [*parser.pieces, *parser.motifs(options.motifs)]
        times = {motif: _seconds(parser, repeated(motif, _LONG)) for motif in motifs}
        slowest = sorted(times, key=times.__getitem__, reverse=True)[:5]
        slow = [motif for motif in slowest if times[motif] > _NOISE_SECONDS]
        steep = [motif for motif in slow if _growth(parser, motif) > _MOST_GROWTH]
        verdict = f"  GROWS TOO FAST on {steep}" if steep else ""
        print(f"{name:24}{times[slowest[0]] * 1000:7.0f} ms on {slowest[0]!r}{verdict}", flush=True)
        failed |= bool(steep)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
