"""What it means for a text to mention a word: one rule for keyword sources, watches and search."""

import re
import unicodedata
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

_INVISIBLE = dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
# NFKC would glue these to the word beside them: ™ as letters, the Korean middle dot as a vowel.
_WORD_BREAKS = dict.fromkeys("™℠\u318d\u119e", " ")
_HIDDEN = _INVISIBLE | _WORD_BREAKS
INVISIBLE = f"[{''.join(_INVISIBLE)}]"
NEEDS_FOLDING = (
    f"[{''.join(_INVISIBLE)}\u1100-\u11ff\ufb00-\ufb06\uff10-\uff5a\U0001d400-\U0001d7ff]"
)
"""What hides a word until it is folded: loose Hangul letters, ligatures, wide and styled Latin."""
_LETTER = "a-zß-öø-ɏ"
_LATIN = re.compile(f"[{_LETTER}0-9]")
_TWO_SYLLABLES = re.compile("[가-힣]{2}")
_SPACE = "[ \t\n\xa0\u3000]"
_JOINERS = dict.fromkeys(" \n.-", "")

# Korean has no word boundary to test, so the few look-alikes that matter are listed.
_LOOK_ALIKES = {
    "자바": re.compile("자바 ?스크립트"),
    "러스트": re.compile("[일트]러스트"),
    "뷰": re.compile("인터뷰|리뷰|뷰티"),
}


def fold(text: str) -> str:
    """Remove differences of width, letter case and amount of white space."""
    return " ".join(_plain(text).split())


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", _replaced(text, _HIDDEN)).casefold()


def _joined(plain: str) -> str:
    return "".join(_replaced(plain, _JOINERS).split())


def _replaced(text: str, table: dict[str, str]) -> str:
    """On a long Korean text this is several times quicker than a pattern or `str.translate`."""
    for old, new in table.items():
        if old in text:
            text = text.replace(old, new)
    return text


def normalise_tag(tag: str) -> str:
    """The form in which tags are compared: "#Spring Boot" equals "springboot"; C# stays c#."""
    return fold(tag).replace(" ", "").lstrip("#")


def contains_term(text: str, term: str) -> bool:
    """Whether the text mentions the term. For many terms on one text, use `SearchText`."""
    return SearchText(text).contains(term)


def pattern_of(term: str) -> str:
    """A regular expression, in the dialect that Python and PostgreSQL share, for folded text."""
    folded, is_start = _without_star(term)
    joined = _joined(folded)
    if _TWO_SYLLABLES.fullmatch(joined):
        # So short a word turns up by chance across two others: 자바 in "개발자 바로 지원".
        return f"{joined}|(?:^|[^가-힣]){joined[0]} {joined[1]}"
    return _left_edge(folded) + _spelling(folded) + ("" if is_start else _right_edge(folded))


def like_pattern_of(term: str) -> str:
    """For SQL's LIKE. Every folded text that mentions the term fits it, and some others."""
    pieces = re.findall(r"[a-z0-9]+|[^\W_]", _without_star(term)[0])
    return f"%{'%'.join(pieces)}%"


def plain_mention_of(term: str) -> str:
    """A folded text that holds this, with any spaces round it, certainly mentions the term."""
    folded, is_start = _without_star(term)
    if " " in folded and _TWO_SYLLABLES.fullmatch(_joined(folded)):
        return _joined(folded)
    before, after = _left_edge(folded), not is_start and _right_edge(folded)
    return " " * bool(before) + folded + " " * bool(after)


class SearchText:
    """A text prepared once, to be searched for many terms.

    Case and width never matter. Korean ignores spacing, and Latin words match only whole,
    unless they end with a star: `engin*`.
    """

    def __init__(self, text: str) -> None:
        self._plain = _plain(text)
        self._joined = _joined(self._plain)

    @cached_property
    def _folded(self) -> str:
        return " ".join(self._plain.split())

    def contains(self, term: str) -> bool:
        """Whether the text mentions the term. A blank term is mentioned nowhere."""
        wanted = _compile(term)
        # Most terms are absent, and a substring test says so far sooner than the pattern.
        if wanted is None or wanted.joined not in self._joined:
            return False
        look_alike = _LOOK_ALIKES.get(wanted.joined)
        text = look_alike.sub("|", self._folded) if look_alike else self._folded
        return wanted.pattern.search(text) is not None


class _Term(NamedTuple):
    joined: str
    pattern: re.Pattern[str]


@lru_cache(maxsize=4096)
def _compile(term: str) -> _Term | None:
    folded, _ = _without_star(term)
    return _Term(_joined(folded), re.compile(pattern_of(term))) if folded else None


def _without_star(term: str) -> tuple[str, bool]:
    folded = fold(term)
    start = folded.rstrip("* ")
    return (start, start != folded) if start else (folded, False)


def _spelling(term: str) -> str:
    """The term with free spacing around Korean, and Node.js also as NodeJS or Node JS."""
    parts = [re.escape(term[0])]
    for index, (before, char) in enumerate(pairwise(term), start=1):
        after = term[index + 1 : index + 2]
        if char == " " or (char in ".-" and before.isalpha() and after.isalpha()):
            parts.append(f"(?:{_SPACE}*|-)" if char == " " else rf"[ \-{re.escape(char)}]?")
        elif _is_unspaced(before) or _is_unspaced(char):
            parts.append(f"{_SPACE}*{re.escape(char)}")
        else:
            parts.append(re.escape(char))
    return "".join(parts)


def _is_unspaced(char: str) -> bool:
    """Hangul, Han and kana, in which a space does not decide where a word ends."""
    return unicodedata.east_asian_width(char) == "W"


def _left_edge(term: str) -> str:
    """Edges take a character rather than look at it, which PostgreSQL does far more slowly."""
    if not _LATIN.match(term[0]):
        return ""
    if term[0].isdigit():
        return f"(?:^|[^{_LETTER}0-9])"
    # A lone letter is part of another word in R&D and Objective-C.
    compound = f"(?<![{_LETTER}][&-])" if len(term) == 1 else ""
    return f"(?:^|[^{_LETTER}0-9]){compound}"


def _right_edge(term: str) -> str:
    if not _LATIN.match(term[-1]):
        return ""
    if len(term) >= 3 and term[-3:].isalpha():
        return f"(?:$|[^{_LETTER}])"  # a version may follow, as in Java17
    lone_letter = not _LATIN.match(term[-2:-1])
    compound = rf"(?!\+\+|#|[&-][{_LETTER}])" if lone_letter else ""
    return f"{compound}(?:$|[^{_LETTER}0-9])"
