"""A few bytes that rule out many words that a text does not mention, without reading it.

A sketch has a bit set for each Korean syllable in the text, and for the beginning of each Latin
word. A search reads only the descriptions that have all the bits of its word. Sketches are stored,
so a change here must raise `facts.derivation.VERSION`.
"""

import re
import unicodedata
from functools import lru_cache, reduce
from operator import or_
from zlib import crc32

from jobcrawl.domain import terms

_BYTES = 128
NEEDS_FOLDING = 0
"""The bit of a text in which a word may show only once it is folded."""

_LATIN_WORD = re.compile("[a-z0-9]+")
_BEGINNINGS = (2, 3, 5)
_HIDES_WORDS, _INVISIBLE = re.compile(terms.NEEDS_FOLDING), re.compile(terms.INVISIBLE)


def sketch_of(text: str) -> bytes:
    """Its bits are numbered as PostgreSQL's `get_bit` numbers them."""
    return reduce(or_, map(_of_word, set(text.split())), 0).to_bytes(_BYTES, "little")


def bits_of(term: str) -> set[int]:
    """Those that a text has if it mentions the term.

    Of its Latin words only the first is sure to begin one: Node.js is found in NodeJS.
    """
    folded = terms.fold(term)
    first = _LATIN_WORD.match(folded)
    return _bits(folded, [first[0]] if first else [])


@lru_cache(maxsize=32768)
def _of_word(word: str) -> int:
    """As it stands and folded, since any other word may have the whole text folded."""
    bits = {NEEDS_FOLDING} if _HIDES_WORDS.search(word) else set()
    folded = unicodedata.normalize("NFKC", _INVISIBLE.sub("", word))
    for form in {word.lower(), folded.lower()}:
        bits |= _bits(form, _LATIN_WORD.findall(form))
    return sum(1 << bit for bit in bits)


def _bits(text: str, latin_words: list[str]) -> set[int]:
    pieces = [char for char in text if "가" <= char <= "힣"]
    pieces += (word[:size] for word in latin_words for size in _BEGINNINGS if len(word) >= size)
    return {1 + crc32(piece.encode()) % (_BYTES * 8 - 1) for piece in pieces}
