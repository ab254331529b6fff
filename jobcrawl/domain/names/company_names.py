"""The form in which two spellings of a company's name compare equal, in either script."""

import re
import unicodedata
from functools import lru_cache

from jobcrawl.domain.facts.place_names import DISTRICT_NAMED, PROVINCES_NAMED
from jobcrawl.domain.terms import fold

_KOREAN_LEGAL_FORM = re.compile(
    r"\( ?(?:주|유|유한|사|재|합|합자|의|학|복|株) ?\)|(?<![^ \[])주\)"
    r"|(?:주식|유한책임|유한|합자|합명|농업) ?회사(?: ?법인)?"
    r"|(?:사단|재단|의료|학교|사회복지) ?법인|株式会社"
)
_ENGLISH_LEGAL_FORM = re.compile(
    r"(?:(?:[ ,.]+|(?<=[가-힣]))(?:co|company limited|corp|corporation|inc"
    r"|incorporated|ltd|limited|llc|l\.l\.c|llp|plc|gmbh|pte|pty))+[ .]*$"
)
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# A bracket with a branch, a place or a client tells employers apart; any other is a second name.
_BRANCH = re.compile(
    r"(?:점|지사|공장|센터|부문|본부|사업부|사업장|연구소|캠퍼스|법인|파견|도급|근무"
    r"|(?:협력|계열|관계|고객|파트너)(?:사|업체|회사)|자회사) ?$"
)
_MASKED = re.compile(r"[○◯△□]{2}")
_PUNCTUATION = re.compile(r"[\W_]+")
_NOT_SPELLED = re.compile(r"[^\w&+]+|_")
_PLACEHOLDER = re.compile(
    r"(?:회사|기업|업체)?명?(?:비공개|미공개|미정|미상|없음|익명)(?:회사|기업|업체)?"
    r"|(?:국내|유명|외국계|글로벌)*(?:대기업|중견기업|중소기업|기업|스타트업|상장사)|외국계"
    r"|(?:국내|유명|외국계|코스닥|코스피|대기업)\w{0,8}(?:기업|업체|스타트업|사)|모(?:기업|회사)"
    r"|헤드헌팅사?|헤드헌터|[a-z]사|(?:o{2,}|0{2,}|x{2,})[가-힣]*"
    r"|(?:confidential|undisclosed|anonymous|unknown)(?:company)?|companyconfidential"
    r"|stealth(?:mode)?(?:startup)?|na|none|null|tbd"
)

# Far past any real name; it keeps the patterns quick on a page pasted in by mistake.
_LONGEST_NAME = 500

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


@lru_cache(maxsize=16384)
def company_key(name: str | None) -> str:
    """The name without legal form, bracketed second name, spacing or punctuation.

    Empty when there is no name, or only a placeholder such as 비공개. A key is for comparing,
    not for showing, and is its own key.
    """
    if not name or len(name) > _LONGEST_NAME or _MASKED.match(name):
        return ""
    text = without_korean_legal_form(fold(name))
    letters = _letters(_BRACKETED.sub(_keep_branch, text)) or _letters(text)
    return "" if _PLACEHOLDER.fullmatch(letters) else with_latin_initials(letters)


@lru_cache(maxsize=16384)
def spelling_key(name: str | None) -> str:
    """As `company_key`, but it keeps all that the name spells out: L&F is not LF."""
    text = without_korean_legal_form(fold((name or "")[:_LONGEST_NAME]))
    return _NOT_SPELLED.sub("", _ENGLISH_LEGAL_FORM.sub("", text.strip()))


def second_names(name: str) -> set[str]:
    """The keys of what the name has in brackets, branches aside: 별마켓 of 누리별(별마켓)."""
    brackets = _BRACKETED.finditer(without_korean_legal_form(fold(name[:_LONGEST_NAME])))
    names = (each[1].split(",") for each in brackets if _keep_branch(each) == " ")
    return {company_key(each) for listed in names for each in listed} - {""}


def has_korean_legal_form(name: str | None) -> bool:
    return bool(_KOREAN_LEGAL_FORM.search(fold((name or "")[:_LONGEST_NAME])))


def without_korean_legal_form(folded: str) -> str:
    """Folded text without (주), 주식회사 and their kind."""
    return _KOREAN_LEGAL_FORM.sub(" ", folded)


def _keep_branch(bracket: re.Match[str]) -> str:
    inside = bracket[1].strip()
    is_place = inside in PROVINCES_NAMED or inside in DISTRICT_NAMED
    return inside if is_place or _BRANCH.search(inside) else " "


def _letters(text: str) -> str:
    return _PUNCTUATION.sub("", _ENGLISH_LEGAL_FORM.sub("", text.strip()))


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
