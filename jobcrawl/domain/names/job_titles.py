"""The form in which two spellings of a job's title compare equal.

Only what is known to say nothing about the job is dropped. Any other word stays, bracketed or
not, since it may be the team, the level or the city.
"""

import re
from functools import lru_cache
from itertools import islice

from jobcrawl.domain.names.company_names import (
    company_key,
    sounds_alike,
    with_latin_initials,
    without_korean_legal_form,
)
from jobcrawl.domain.terms import fold

_OPENING = re.compile("[【〔〈《「『<{]")
_CLOSING = re.compile("[】〕〉》」』>}]")
BRACKETED = re.compile(r"\[([^\[\]]*)\]|\(([^()]*)\)")
_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS_IN_A_NAME = 6

_NOTICE = re.compile(
    r"(?:상시|수시|긴급)(?:채용|모집)?|(?:채용|모집)(?:공고|중)|모집|급구|재공고|마감임박"
    r"|채용시(?:마감|까지)|[0-9o○]+명|d-\d+|~\d{1,2}[./]\d{1,2}(?:까지|마감)?"
    r"|urgent|(?:we'?re|now)?hiring|[mfw]/[mfw]/[dx]"
)
_LEADING_CALL = re.compile(r"\W*(?:\[채용\]|급구\b|(?:we['’]re |we are |now )?hiring ?[:!])")
# 채용 is also a line of work, so it goes only from the end, and not out of a list ("평가/채용")
# or after the name of the personnel department.
_TRAILING_CALL = re.compile(
    r"(?:^\W*채용|(?<=[\w)\]+#'’\"])(?<!및)(?<!인사)(?<!\bhr) ?(?:(?:상시|수시|긴급) ?)?채용"
    r"|(?:(?:상시|수시|긴급) ?)?(?:모집|구인|영입|급구)"
    r"|(?:[을를] )?(?:모십니다|찾습니다|구합니다|(?:채용|모집) ?합니다))"
    r"(?: ?(?:공고|안내|중))?(?=[^\w(\[)\]]*(?:[(\[][^(\[)\]]*[)\]][^\w(\[)\]]*)*$)"
)

_SPELLINGS = {
    "경력직": "경력",
    "경력사원": "경력",
    "신입사원": "신입",
    "↑": "이상",
    "↓": "이하",
    "프런트": "프론트",
    "sr": "senior",
    "jr": "junior",
}
_SPELLING = re.compile(r"경력직(?!무|원)|경력사원|신입사원|[↑↓]|프런트|\b[sj]r\b")
# Signs that would otherwise be dropped as punctuation, and what they say.
_SIGNS = [
    (re.compile(sign), meaning)
    for sign, meaning in [
        (r"(?<=\d)년? ?[~–-] ?(?=\d)", "-"),
        (r"년(?: ?\+|~)", "년이상"),
        (r"~ ?(\d+ ?년)", r"\1이하"),
        (r"\[(?= ?\d[^\]]*$)", "≤"),  # A < or > with no partner, taken for a bracket so far.
        (r"^([^\[]*)\](?= ?\d)", r"\1≥"),
        (r"(?<=\d)[ ·,/&]+(?=\d)|(?:(?<=\bi)|(?<=\bii))[ ·,/&-]+(?=i+\b)", " 및 "),
        (r"\b([a-z]) ?& ?(?=[a-z](?![a-z]))", r"\1n"),
    ]
]
# Letters, and the symbols that change a meaning: C++, C#, Staff+, .NET, 1-3년, 4.5일, a flag.
_MEANINGFUL = re.compile(
    r"[^\W_]+|\+\+|(?<=\b[a-z])#|(?<=[가-힣_][a-z])#|(?<=\d)\+|\.(?=net(?![a-z]))"
    r"|(?<=[a-z])\+(?!\w)|(?<=\d)[-.](?=\d)|[≤≥\U0001f1e6-\U0001f1ff]"
)

# Enough of a dictionary to see that a bracket only repeats the title in the other language.
_IN_KOREAN = {
    "analyst": "분석가", "android": "안드로이드", "backend": "백엔드", "business": "비즈니스",
    "cloud": "클라우드", "content": "콘텐츠", "data": "데이터", "designer": "디자이너",
    "developer": "개발자", "devops": "데브옵스", "engineer": "엔지니어", "frontend": "프론트엔드",
    "fullstack": "풀스택", "growth": "그로스", "junior": "주니어", "lead": "리드",
    "manager": "매니저", "marketer": "마케터", "marketing": "마케팅", "mobile": "모바일",
    "owner": "오너", "performance": "퍼포먼스", "platform": "플랫폼", "product": "프로덕트",
    "project": "프로젝트", "scientist": "사이언티스트", "security": "보안", "senior": "시니어",
    "server": "서버", "software": "소프트웨어", "web": "웹", "ops": "운영", "operations": "운영",
    "ba": "비즈니스분석가", "da": "데이터분석가", "pm": "프로덕트매니저", "po": "프로덕트오너",
}  # fmt: skip
COMMON_WORDS = sorted(_IN_KOREAN.values(), key=len, reverse=True)
_ENGLISH_WORD = re.compile("[a-z]+")
_ABBREVIATION_FIRST = re.compile(r"\b([a-z]{2}) ?\(([^()]+)\)")
_LIST_MARK = re.compile("[/·,&]|및")
_SHORTEST_REPEAT = 6  # in syllables: a whole role, where one word might name a team

# Far past any real title; it keeps the patterns quick on a page pasted in by mistake.
_LONGEST_TIDIED = 500


def title_key(title: str, company: str | None) -> str:
    """The title without the company's own name, hiring boilerplate, spacing or punctuation."""
    return "".join(_MEANINGFUL.findall(tidy_title(title, company)))


@lru_cache(maxsize=16384)
def tidy_title(title: str, company: str | None) -> str:
    """As `title_key`, but still in words and brackets."""
    text = fold(title)
    return _tidy(text, company_key(company)) if len(text) <= _LONGEST_TIDIED else text


def _tidy(text: str, company: str) -> str:
    text = _CLOSING.sub("]", _OPENING.sub("[", text))
    if (bare := without_korean_legal_form(text)) != text and _names(bare, company):
        text = bare  # Anywhere else a legal form is part of the job: 의료법인 영업.
    text = _SPELLING.sub(lambda word: _SPELLINGS[word[0]], text)
    text = _ABBREVIATION_FIRST.sub(_spelled_out, text)
    text = BRACKETED.sub(lambda found: " " if _says_nothing(found, company) else found[0], text)
    if call := _LEADING_CALL.match(text):
        text = text[call.end() :]
    text = _TRAILING_CALL.sub(" ", _without_leading_name(text, company), count=1)
    for sign, meaning in _SIGNS:
        text = sign.sub(meaning, text)
    return text


def _names(text: str, company: str) -> bool:
    pieces = (text, *(found[0] for found in BRACKETED.finditer(text)))
    return any(_without_leading_name(piece, company) != piece for piece in pieces) or any(
        _is_name(company_key(piece[1:-1]), company) for piece in pieces[1:]
    )


def _says_nothing(bracket: re.Match[str], company: str) -> bool:
    inside = bracket[1] or bracket[2] or ""
    if _NOTICE.fullmatch(inside.replace(" ", "")):
        return True
    # "[Acme (Seoul)]" is more than the name, though its company key is the same.
    if company and "(" not in inside and _is_name(company_key(inside), company):
        return True
    repeat, before = in_korean(inside), bracket.string[: bracket.start()]
    # After a list of roles, a bracket that repeats one of them says which this posting is.
    is_list = _LIST_MARK.search(BRACKETED.sub("", before)) and not _LIST_MARK.search(inside)
    return len(repeat) >= _SHORTEST_REPEAT and not is_list and repeat in in_korean(before)


@lru_cache(maxsize=16384)
def _is_name(letters: str, company: str) -> bool:
    return letters == company or sounds_alike(letters, company)


def _spelled_out(found: re.Match[str]) -> str:
    """Of "PM (Product Manager)" the long form stays, as it does of "Product Manager (PM)"."""
    return found[2] if in_korean(found[1]) == in_korean(found[2]) else found[0]


def in_korean(text: str) -> str:
    """Its letters, with the English words that we know put into Korean."""
    korean = _ENGLISH_WORD.sub(lambda word: _IN_KOREAN.get(word[0], f" {word[0]} "), text)
    return "".join(_MEANINGFUL.findall(korean))


def _without_leading_name(text: str, company: str) -> str:
    """Whole words only, so that 카카오 is not cut out of 카카오뱅크."""
    leading = ""
    for word in islice(_WORD.finditer(text), _MOST_WORDS_IN_A_NAME):
        leading += word[0]
        # Outside brackets, sound alone is too little: the ending must be the same as well.
        sounds_right = leading[-1] == company[-1:] and _is_name(leading, company)
        if sounds_right or with_latin_initials(leading) == company:
            return text[word.end() :]
    return text
