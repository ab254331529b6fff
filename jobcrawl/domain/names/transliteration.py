"""Korean companies write one name in two scripts: 카카오 and Kakao, 에스케이 and SK."""

import re
import unicodedata

_LETTER_NAMES = {
    "에이": "a", "비": "b", "씨": "c", "디": "d", "이": "e", "에프": "f", "지": "g",
    "에이치": "h", "아이": "i", "제이": "j", "케이": "k", "엘": "l", "엠": "m", "엔": "n",
    "오": "o", "피": "p", "큐": "q", "알": "r", "에스": "s", "티": "t", "유": "u",
    "브이": "v", "더블유": "w", "엑스": "x", "와이": "y", "제트": "z",
}  # fmt: skip
_LETTER_NAME = re.compile("|".join(sorted(_LETTER_NAMES, key=len, reverse=True)))
_INITIALS = re.compile(f"(?:[a-z]|{_LETTER_NAME.pattern}){{2,}}")
_SPELLED_OUT = str.maketrans({letter: name for name, letter in _LETTER_NAMES.items()})

# Shorter Latin words (PM, QA, Web) would sound like too many names.
_LATIN_WORD = re.compile("[a-z]{4,}")
_HANGUL_WORD = re.compile("[가-힣]{2,}")
_LATIN_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        (r"^[aeiouwy]", "_"), (r"^l", "r"),
        (r"r(?![aeiouy])", ""), (r"ch", "C"), (r"c(?=[eiy])|sh", "s"),
        (r"ph|f", "p"), (r"[cq]", "k"), (r"x", "ks"), (r"v", "b"), (r"z", "j"),
        (r"n(?=k)|ng", "N"), (r"(.)\1", r"\1"), (r"[aeiouwy]", ""),
    ]
]  # fmt: skip
# Unicode's 19 leading consonants in order, then the 7 that end a syllable in a loanword.
_JAMO_SOUNDS = dict(zip(map(chr, range(0x1100, 0x1113)), "gkndtrmbpss_jjCktph", strict=True))
_JAMO_SOUNDS |= dict(zip("\u11a8\u11ab\u11af\u11b7\u11b8\u11ba\u11bc", "knlmptN", strict=True))


def with_latin_initials(letters: str) -> str:
    """A name with the letter names at its start turned into letters: 엘지전자 is lg전자."""
    initials = _INITIALS.match(letters)
    if initials is None:
        return letters
    latin = _LETTER_NAME.sub(lambda name: _LETTER_NAMES[name[0]], initials[0])
    return latin + letters[initials.end() :]


def sounds_alike(one: str, other: str) -> bool:
    """Whether two names differ in one part only, Latin here and Hangul there, read the same.

    Both are lower-case letters, and may have been through `with_latin_initials`.
    """
    return any(
        _transliterates(latin, spelling)
        for latin, hangul in ((one, other), (other, one))
        for spelling in {hangul, hangul if hangul.isascii() else hangul.translate(_SPELLED_OUT)}
    )


def _transliterates(latin: str, hangul: str) -> bool:
    start = _shared_start(latin, hangul)
    end = _shared_start(latin[::-1], hangul[::-1])
    latin, hangul = latin[start : len(latin) - end], hangul[start : len(hangul) - end]
    if not (_LATIN_WORD.fullmatch(latin) and _HANGUL_WORD.fullmatch(hangul)):
        return False
    consonants = _latin_consonants(latin)
    return len(consonants.lstrip("_")) >= 2 and consonants == _hangul_consonants(hangul)


def _shared_start(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    return next((index for index in range(shorter) if one[index] != other[index]), shorter)


def _latin_consonants(word: str) -> str:
    """Vowels carry over too loosely to compare; "_" stands for one that opens the word."""
    for spelling, sound in _LATIN_SOUNDS:
        word = spelling.sub(sound, word)
    return word


def _hangul_consonants(word: str) -> str:
    sounds = "".join(_JAMO_SOUNDS.get(jamo, "") for jamo in unicodedata.normalize("NFD", word))
    return (sounds[0] + sounds[1:].replace("_", "")).replace("lr", "l")
