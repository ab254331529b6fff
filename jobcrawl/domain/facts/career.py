"""The years of experience that a posting asks for, in one form for every platform."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

# Sites write 99 or 100 for "no upper limit".
_LIFETIME = 50
_LONGEST_TEXT = 300

_NUMBER = r"(?<![\d.])(\d{1,3})(?:\.\d)?"
_UNIT = r"(?:년\s*차?|years?|yrs?)"
_MONTHS = re.compile(r"(?:(?<!\d)(\d{1,2})\s*년\s*)?(?<!\d)(\d{1,3})\s*(?:개월|months?)")
_SPAN = re.compile(
    rf"{_NUMBER}\s*{_UNIT}?\s*(?:이상\s*)?(?:[~∼〜–-]|to)\s*{_NUMBER}\s*\+?\s*{_UNIT}"
)
_BOUND = re.compile(
    r"(?P<before>최대|up to|max(?:imum)?|less than|under|~)?\s*"
    rf"{_NUMBER}\s*\+?\s*{_UNIT}\s*(?P<after>↓|이하|이내|까지|미만|or less)?"
)
_EXCLUSIVE = ("미만", "less than", "under")
_ANY = re.compile(
    r"(?:경력\s*|^|[·,/(]\s*)(?:무관|관계\s*없음|상관\s*없음)"
    r"|not matter|irrelevant|\bany\b|no experience|all levels|junior|주니어"
)
_NEWCOMER = re.compile(
    r"신입|인턴|\bnew(?: ?comer| grad|$| career)|entry|beginner|graduate|\bintern(?:ship)?\b"
)
_EXPERIENCED = re.compile(
    r"경력|시니어|미들|리드|experienced|^(?:new )?career$|senior|\bmid(?:dle)?\b"
    r"|\b(?:lead|top|director|executive)\b"
)


@dataclass(frozen=True, slots=True)
class CareerRange:
    """Whole years, both ends included. None is an end that the posting does not state."""

    minimum: int | None
    maximum: int | None


def parse_career(text: str | None) -> CareerRange:
    return _parse((text or "")[:_LONGEST_TEXT])


def career_text(minimum: int | None, maximum: int | None) -> str:
    """Words for a range that a site gives as numbers; empty when it gives neither."""
    years = _without_placeholders(minimum, maximum)
    match years.minimum, years.maximum:
        case None, None:
            return ""
        case _, 0:
            return "신입"
        case 0, None:
            return "경력무관"
        case 0, most:
            return f"신입·경력 {most}년 이하"
        case None, most:
            return f"경력 {most}년 이하"
        case least, None:
            return f"경력 {least}년 이상"
    return f"경력 {years.minimum}~{years.maximum}년"


@lru_cache(maxsize=4096)
def _parse(text: str) -> CareerRange:
    text = " ".join(unicodedata.normalize("NFKC", text).lower().replace("_", " ").split())
    minimum, maximum = _read_years(_MONTHS.sub(_as_whole_years, text))
    has_years = (minimum, maximum) != (None, None)
    if _ANY.search(text) and not (has_years and re.search("junior|주니어", text)):
        return CareerRange(0, None)
    if _NEWCOMER.search(text):
        return CareerRange(0, maximum if has_years or _EXPERIENCED.search(text) else 0)
    if not has_years and _EXPERIENCED.search(text):
        return CareerRange(1, None)
    return _without_placeholders(minimum, maximum)


def _as_whole_years(months: re.Match[str]) -> str:
    return f"{int(months[1] or 0) + int(months[2]) // 12}년"


def _read_years(text: str) -> tuple[int | None, int | None]:
    if span := _SPAN.search(text):
        return int(span[1]), None if "+" in span[0] else int(span[2])
    minimum = maximum = None
    for bound in _BOUND.finditer(text):
        years = int(bound[2])
        if limit := bound["after"] or bound["before"]:
            maximum = max(years - 1, 0) if limit in _EXCLUSIVE else years
        elif minimum is None:
            minimum = years
    return minimum, maximum


def _without_placeholders(minimum: int | None, maximum: int | None) -> CareerRange:
    """Sites write an open end as -1, as 100, or as a maximum of 0 below the minimum."""
    if minimum is not None and not 0 <= minimum < _LIFETIME:
        minimum = None
    if maximum is not None and not (minimum or 0) <= maximum < _LIFETIME:
        maximum = None
    return CareerRange(minimum, maximum)
