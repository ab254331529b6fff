"""The word lists in `words/`, and finding any of a list's phrases in a text in one pass."""

import re
from collections.abc import Iterable, Iterator
from configparser import ConfigParser
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from itertools import product
from typing import Generic, TypeVar

T = TypeVar("T")

_JOINERS = re.compile(r"(?<=.)[\s._/·-]+")
_LETTERS = re.compile("[a-z]+")
_ONLY_LETTERS = bytes(byte if 97 <= byte <= 122 else 32 for byte in range(256))
_GAP = "[ ._/·-]?"


@dataclass(frozen=True, slots=True)
class Quoted(Generic[T]):
    """A fact about a job, and the posting's own words that it came from."""

    value: T
    words: str


@dataclass(slots=True)
class Found(Generic[T]):
    value: T
    start: int
    end: int


def read_word_lists(name: str) -> dict[str, dict[str, list[str]]]:
    """The file `words/NAME.ini`: in each section, lists of phrases parted by commas."""
    parser = ConfigParser(delimiters="=", interpolation=None, allow_no_value=True)
    parser.optionxform = str  # type: ignore[assignment,method-assign]
    parser.read_string((files(__package__) / "words" / f"{name}.ini").read_text("utf-8-sig"))
    return {
        section: {
            key: [phrase.strip() for phrase in re.split("[,\n]", text or "") if phrase.strip()]
            for key, text in parser[section].items()
        }
        for section in parser.sections()
    }


def lower(text: str) -> str:
    """Lower case in which every letter keeps its position."""
    return text.replace("İ", "I").lower()  # the one letter whose lower case is longer


def spelling_key(phrase: str) -> str:
    """What "Back-end", "back end" and "backend" have in common."""
    return _JOINERS.sub("", phrase.strip().lower())


def positions(cue: str, text: str) -> Iterator[int]:
    at = -1
    while (at := text.find(cue, at + 1)) >= 0:
        yield at


class Phrases(Generic[T]):
    """Phrases with a meaning each. Latin words match whole, and Korean ignores spacing.

    Of two phrases that overlap the earlier wins, then the longer. So a look-alike is ruled out
    by listing it too: 인사이트 hides 인사.
    """

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._entries = [(phrase.lower(), value) for phrase, value in entries]
        self._values = {spelling_key(phrase): value for phrase, value in self._entries}
        self._patterns: dict[str, re.Pattern[str]] = {}

    def named(self, text: str) -> T | None:
        """The meaning of a text that is one phrase and nothing more."""
        return self._values.get(spelling_key(text))

    def starting(self, lowered: str) -> Found[T] | None:
        match = self._match(lowered, 0) if lowered else None
        return self._found(match) if match else None

    def find(self, lowered: str) -> list[Found[T]]:
        starts = self._starts(lowered)
        if not lowered.isascii():
            starts += map(re.Match.start, self._korean_starts.finditer(lowered))
        found: list[Found[T]] = []
        read_to = 0
        for at in sorted(starts):
            if at >= read_to and (match := self._match(lowered, at)):
                found.append(self._found(match))
                read_to = match.end()
        return found

    def _match(self, lowered: str, at: int) -> re.Match[str] | None:
        """To compile all of a long list takes a second, so each first letter waits for its use."""
        if (first := lowered[at]) not in self._by_first_letter:
            return None
        if first not in self._patterns:
            edge = "(?<![a-z0-9])" if first.isascii() else ""
            self._patterns[first] = re.compile(edge + _any_of(self._by_first_letter[first]))
        return self._patterns[first].match(lowered, at)

    def _found(self, match: re.Match[str]) -> Found[T]:
        value = self._values.get(match[0]) or self._values[spelling_key(match[0])]
        return Found(value, *match.span())

    def _starts(self, lowered: str) -> list[int]:
        """Where a Latin phrase may start. Far quicker than trying the pattern at every word."""
        letters = b" %b " % lowered.encode("ascii", "replace").translate(_ONLY_LETTERS)
        words = set(letters.split())
        starts = []
        for word in words.intersection(self._first_words):
            offsets = {at for at, rest in self._first_words[word] if rest <= words}
            spaced, at = b" %b " % word, -1
            while offsets and (at := letters.find(spaced, at + 1)) >= 0:
                for offset in offsets:
                    starts.append(at - offset)
        return starts

    @cached_property
    def _first_words(self) -> dict[bytes, set[tuple[int, frozenset[bytes]]]]:
        """By a phrase's first word: how far in it starts (.NET), and the other words needed."""
        words: dict[bytes, set[tuple[int, frozenset[bytes]]]] = {}
        for phrase, _ in self._entries:
            first, *others = _JOINERS.split(phrase)
            for gaps in product(("", " "), repeat=len(others)) if _is_latin(phrase) else ():
                spelling = first + "".join(map(str.__add__, gaps, others))
                word, *rest = _LETTERS.finditer(spelling)
                needed = frozenset(each[0].encode() for each in rest)
                words.setdefault(word[0].encode(), set()).add((word.start(), needed))
        return words

    @cached_property
    def _by_first_letter(self) -> dict[str, list[str]]:
        phrases: dict[str, list[str]] = {}
        for phrase, _ in self._entries:
            phrases.setdefault(phrase[0], []).append(phrase)
        return phrases

    @cached_property
    def _korean_starts(self) -> re.Pattern[str]:
        """The first three letters of some phrase. A class of first letters lets a search skip."""
        keys = {spelling_key(phrase)[:3] for phrase, _ in self._entries if not _is_latin(phrase)}
        firsts, seconds = ("".join({re.escape(key[at : at + 1]) for key in keys}) for at in (0, 1))
        goes_on = "" if any(len(key) == 1 for key in keys) else f"(?={_GAP}[{seconds}])"
        whole = "|".join(_GAP.join(map(re.escape, key)) for key in keys)
        return re.compile(f"[{firsts}]{goes_on}(?<=(?={whole}).)" if keys else "(?!)")


def _is_latin(phrase: str) -> bool:
    return phrase[0].isascii() and _LETTERS.search(phrase) is not None


@dataclass
class _Node:
    """Phrases in the shape of a tree, so that a pattern tries common beginnings once."""

    may_follow_a_gap: bool = False
    next: dict[str, "_Node"] = field(default_factory=dict)
    ending: str | None = None

    def pattern(self) -> str:
        choices = [
            _GAP * node.may_follow_a_gap + re.escape(char) + node.pattern()
            for char, node in self.next.items()
        ]
        # Going on comes before ending, so the longest phrase wins.
        choices += [] if self.ending is None else [self.ending]
        return choices[0] if len(choices) == 1 else f"(?:{'|'.join(choices) or '(?!)'})"


def _any_of(phrases: Iterable[str]) -> str:
    root = _Node()
    for phrase in phrases:
        node, before = root, ""
        for word in _JOINERS.split(phrase):
            for index, char in enumerate(word):
                node = node.next.setdefault(char, _Node())
                node.may_follow_a_gap |= bool(before) and not (index and (before + char).isascii())
                before = char
        node.ending = _ending(phrase)
    return root.pattern()


def _ending(phrase: str) -> str:
    is_short = len(phrase) <= 2
    # So short a word turns up by chance across two others: 자바 in "개발자 바로".
    unbroken = f"(?<={re.escape(phrase)})" if is_short else ""
    if re.search("[가-힣]{2}$", phrase) and not is_short:
        # Nor may a word's last syllable start the next word: 설계사 in "설계 사원".
        return r"(?:(?<=\w\w)|\b)"
    if not (phrase[-1].isascii() and phrase[-1].isalnum()):
        return unbroken
    # A version may follow a longer word (Java17), but R&D, C++ and S30 are other words.
    return unbroken + ("(?![a-z0-9+#]|&[a-z](?![a-z]))" if is_short else "(?![a-z])")
