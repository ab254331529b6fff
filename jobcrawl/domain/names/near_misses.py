"""Whether an unknown name is a slip for a known one: 네이바 for 네이버, Seuol for Seoul."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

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
        spelled = ((_letters(spelling), name) for spelling, name in names)
        self._names = [each for each in spelled if len(each[0]) >= _SHORTEST]

    def near(self, typed: str) -> list[str]:
        """Those that are a slip off, or two in a long name. Korean is compared by its jamo.

        A slip is a wrong, missing or extra letter, or two in the wrong order.
        """
        letters = _letters(typed)
        most = (len(letters) >= _SHORTEST) + (len(letters) >= _LONG_ENOUGH_FOR_TWO_SLIPS)
        off = [
            (OSA.distance(letters, known, score_cutoff=most), name) for known, name in self._names
        ]
        for slips in range(1, most + 1):
            if found := [name for distance, name in off if distance <= slips]:
                return list(dict.fromkeys(found))[:MOST_SUGGESTIONS]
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
