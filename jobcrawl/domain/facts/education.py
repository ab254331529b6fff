"""The least schooling that a posting asks for."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache

from jobcrawl.domain.facts.description import OF_COLLEAGUES, Description, without_wishes
from jobcrawl.domain.facts.word_lists import Phrases, Quoted, lower, read_word_lists


class Education(StrEnum):
    """The lowest first."""

    NONE = "none"
    HIGH_SCHOOL = "high_school"
    COLLEGE = "college"
    BACHELOR = "bachelor"
    MASTER = "master"
    DOCTOR = "doctor"


EDUCATION_LISTS = read_word_lists("education")
_CUES = (
    "졸",
    "학력",
    "학사",
    "석사",
    "박사",
    "년제",
    "degree",
    "bachelor",
    "master",
    "phd",
    "diploma",
)
_WORDS = Phrases(
    (phrase, None if section == "no level" else Education(section))
    for section, lists in EDUCATION_LISTS.items()
    for name in ("shown", "names", "words", "look-alikes")
    for phrase in lists.get(name, ())
)
_TYPED = Phrases(
    (phrase, Education(section))
    for section, lists in EDUCATION_LISTS.items()
    for phrase in lists.get("typed", ())
)
_ANY = re.compile(r"학력[^\n\d]{0,14}?(?:무관|불문|제한\s?(?:이|은|을)?\s?(?:없|두지))")
_COURSE = re.compile(r"[학졸상]교?(?:졸업)?\s?\(\s?(?:(?P<college>[23])|4)[\d\s,~/·]*년")
_IN_A_TITLE = re.compile(
    r"(?:[고대전]졸|[학석박]사)(?!\s?(?:과정|후|우대|[가-힣]*(?:행정|지원|관리)))"
)
# A degree may set the pay or stand in for years, or be the colleagues', without being asked for.
_NO_DEMAND = re.compile(
    r"경우|인정|대체|초임|초봉|연봉|만\s?원|수당|학비|학자금|지원금|증명서|취득 지원|제도"
    r"|[기수]준\)|소지자는|소지\s?시|[석박]사.*(?:혹은|또는|거나).*\d년"
    r"|equivalent (?:\w+ ){0,2}experience|in lieu|tuition|not required|no degree"
)
_DEMAND = re.compile(r"이상|학력|학위|졸업|소지|↑|필수|예정|^.{2,16}$|degree|diploma|\b(?:in|or) ")


def up_to(own: str) -> list[Education]:
    levels = list(Education)
    return levels[: levels.index(Education(own)) + 1]


def lowest(levels: Iterable[Quoted[Education] | None]) -> Quoted[Education] | None:
    return min(filter(None, levels), key=lambda each: len(up_to(each.value)), default=None)


def read_education(field: str | None, title: str, body: Description) -> Quoted[Education] | None:
    """From the site's field, else the lowest that the title or the text asks for."""
    if field and (
        level := _TYPED.named(field.rstrip("↑ ")) or _lowest_in(without_wishes(lower(field)))
    ):
        return Quoted(level, field)
    in_title = _lowest_in(without_wishes(lower(title))) if _IN_A_TITLE.search(title) else None
    return lowest([Quoted(in_title, title) if in_title else None, asked_in(_lines(body))])


def asked_in(lines: Iterable[str]) -> Quoted[Education] | None:
    return lowest(
        Quoted(level, " ".join(line.split()).strip("-•·*ㆍ: ")[:200])
        for line in lines
        if (level := _asked(line))
    )


def _lines(body: Description) -> Iterator[str]:
    """Prose that names a higher degree seldom asks for it, so that needs a heading or a label."""
    unasked, asked = (
        list(body.sections("wishes", "perks")),
        list(body.sections("requirements", "terms")),
    )
    for start, end in dict.fromkeys(map(body.line_around, body.places_of(_CUES))):
        line = body.text[start:end]
        is_prose = "학력" not in line and not any(
            first < end and start < last for first, last in asked
        )
        is_higher = _asked(line) in (Education.MASTER, Education.DOCTOR)
        if not (any(first <= start < last for first, last in unasked) or (is_prose and is_higher)):
            # A table's label and its cell may be on two lines.
            is_a_label = line.strip(" -:[]").endswith("학력")
            yield body.text[start : body.line_around(end + 1)[1]] if is_a_label else line


@lru_cache(maxsize=8192)
def _asked(line: str) -> Education | None:
    line = without_wishes(lower(line).replace("\n", " "))
    level = _lowest_in(line)
    is_asked = level is Education.NONE or (
        _DEMAND.search(line) and not (_NO_DEMAND.search(line) or OF_COLLEAGUES.search(line))
    )
    return level if is_asked else None


def levels_named(lowered: str) -> set[Education]:
    named = {found.value for found in _WORDS.find(lowered) if found.value}
    if course := _COURSE.search(lowered):
        named.add(Education.COLLEGE if course["college"] else Education.BACHELOR)
    return named


def _lowest_in(lowered: str) -> Education | None:
    if _ANY.search(lowered):
        return Education.NONE
    named = levels_named(lowered)
    return next((level for level in Education if level in named), None)
