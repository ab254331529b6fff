"""The form in which two spellings of a company's name compare equal."""

import re
from functools import lru_cache

from jobcrawl.domain.fields.place_names import DISTRICT_NAMED, PROVINCES_NAMED
from jobcrawl.domain.names.transliteration import with_latin_initials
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
