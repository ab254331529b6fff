"""Whether an unknown name is a slip for a known one: 네이바 for 네이버, Seuol for Seoul."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from jobcrawl.domain.errors import InputError

# Among shorter names, such as KTL and KTO, every letter leads to another.
_SHORTEST = 4
_LONG_ENOUGH_FOR_TWO_SLIPS = 12
MOST_SUGGESTIONS = 3


def _key_of(final: str) -> str:
    """ㄴ is one key, whether it begins a syllable or ends one."""
    try:
        return unicodedata.lookup(unicodedata.name(final).replace("JONGSEONG", "CHOSEONG"))
    except KeyError:
        return final


_FINALS = {code: _key_of(chr(code)) for code in range(0x11A8, 0x11C3)}


class Spellings:
    """Each known spelling, with the name to suggest for it. The first given are suggested first."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        self._by_length = defaultdict(list)
        for rank, (spelling, name) in enumerate(names):
            letters = _letters(spelling)
            self._by_length[len(letters)].append((rank, letters, set(letters), name))

    def near(self, typed: str) -> list[str]:
        """Those that are a letter off, or two in a long name. Korean is compared by its jamo."""
        letters = _letters(typed)
        size, used = len(letters), set(letters)
        most = (size >= _SHORTEST) + (size >= _LONG_ENOUGH_FOR_TWO_SLIPS)
        for slips in range(1, most + 1):
            if found := sorted(
                (rank, name)
                for length in range(max(size - slips, _SHORTEST), size + slips + 1)
                for rank, known, its_letters, name in self._by_length.get(length, ())
                if len(used - its_letters) <= slips and _is_within(slips, letters, known)
            ):
                return list(dict.fromkeys(name for _, name in found))[:MOST_SUGGESTIONS]
        return []


@dataclass(frozen=True)
class NearMiss:
    field: str
    typed: str
    suggestions: Sequence[str]
    among: Sequence[str]
    """All the values of that field."""

    def corrected(self, suggestion: str) -> list[str]:
        return [suggestion if each == self.typed else each for each in self.among]


class NearMissError(InputError):
    def __init__(self, misses: Sequence[NearMiss]) -> None:
        doubts = (
            f"{each.typed!r} is not a known name. Did you mean {' or '.join(each.suggestions)}?"
            for each in misses
        )
        super().__init__(
            f"{' '.join(doubts)} To keep it, give --as-typed (as_typed in the API)",
            code="near_miss",
            typed=misses[0].typed,
            names=", ".join(misses[0].suggestions),
        )
        self.misses = misses


def _letters(name: str) -> str:
    return unicodedata.normalize("NFKD", name.casefold()).translate(_FINALS)


def _is_within(slips: int, one: str, other: str) -> bool:
    """A slip is a wrong, missing or extra letter, or two in the wrong order."""
    pairs = enumerate(zip(one, other, strict=False))
    start = next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
    one, other = one[start:], other[start:]
    if not (slips and one and other):
        return max(len(one), len(other)) <= slips
    rests = [(one[1:], other[1:]), (one[1:], other), (one, other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_is_within(slips - 1, *rest) for rest in rests)
