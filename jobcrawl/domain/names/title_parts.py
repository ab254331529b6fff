"""A title taken apart: the work that it names, and the remarks that one site may leave out."""

import re
from functools import lru_cache
from typing import NamedTuple

from jobcrawl.domain.fields.description import Description
from jobcrawl.domain.fields.levels import read_level
from jobcrawl.domain.fields.roles import read_roles
from jobcrawl.domain.fields.skills import read_skills
from jobcrawl.domain.names.job_titles import BRACKETED, COMMON_WORDS, in_korean, tidy_title

_LONGEST_TITLE = 500
_SHORTEST_FIELD = 2
_FILLER = re.compile("담당자?|전문가|개발|업무|부문|및|specialist|technical|associate")

_YEARS = r"\d{1,2}(?:-\d{1,2})? ?년 ?차?(?: ?이[상하])?"
_CAREER = (
    rf"경력 ?무관|(?:신입|경력)(?: ?(?:[/·,&]|및|또는) ?(?:신입|경력))?(?: ?{_YEARS})?|{_YEARS}"
)
_EMPLOYMENT = (
    r"정규직|계약직|파견직|프리랜서|(?:채용 ?)?(?:전환|연계|체험)형|인턴십?|병역 ?특례"
    r"|전문 ?연구 ?요원|contract|intern(?:ship)?|full[ -]?time"
)
_LEVEL = r"senior|junior|시니어|주니어"
# Whole words only: 경력개발 담당 and 신입교육 강사 are lines of work.
_TERMS = rf"(?<![^\W_])(?:{_CAREER}|{_EMPLOYMENT}|{_LEVEL})(?![^\W_])"
_TERM = re.compile(_TERMS)
# Outside brackets a term stands at either end. "Contract Manager" begins with none.
_OUTER_TERMS = re.compile(
    rf"^(?:[\W_]*(?!contract|intern){_TERMS})+|(?:{_TERMS}(?: ?대상자)?[\W_]*){{1,4}}$"
)
_PERSON = re.compile(r"(?<=..)(?:담당자?|전문가|직원|인재|인력|직무|포지션)+$")
_BETWEEN_REMARKS = re.compile(r"[,/·|]|-\s*$|^\s*-")
_LEADING_BRACKET = re.compile(r"^\W*\[[^\]]*\]")
_KOREAN_TERMS = {"senior": "시니어", "junior": "주니어", "contract": "계약직", "intern": "인턴"}


class TitleParts(NamedTuple):
    stem: str
    """The work, in one language: the same for "Data Analyst (경력)" and "데이터 분석가"."""
    terms: frozenset[str]
    """Years, level and kind of employment."""
    remarks: frozenset[str]
    """What else is in brackets: a team, a product, a place or a name."""


@lru_cache(maxsize=16384)
def title_parts(title: str, company: str | None) -> TitleParts:
    if len(title) > _LONGEST_TITLE:
        return TitleParts("", frozenset(), frozenset())
    text = tidy_title(title, company)
    brackets = [found[1] or found[2] or "" for found in BRACKETED.finditer(text)]
    outside = BRACKETED.sub(" ", text)
    terms = [_TERM.findall(each) for each in (*brackets, *_OUTER_TERMS.findall(outside))]
    remarks = (part for each in brackets for part in _BETWEEN_REMARKS.split(_TERM.sub("", each)))
    stem = _OUTER_TERMS.sub(" ", outside).replace("애널리스트", "분석가")
    return TitleParts(
        _PERSON.sub("", in_korean(stem)),
        frozenset(_KOREAN_TERMS.get(term, term) for each in terms for term in each),
        frozenset(filter(None, map(str.strip, remarks))),
    )


@lru_cache(maxsize=4096)
def names_its_field(title: str, company: str | None) -> bool:
    """Whether it says more than a role: 보험 데이터 분석가 does, and a company has one such job."""
    text = _LEADING_BRACKET.sub("", tidy_title(title[:_LONGEST_TITLE], company))
    roles = read_roles(text, ())
    usual = filter(
        None, (*roles, *read_skills(text, (), Description(None)), read_level(text, None))
    )
    rest = in_korean(_TERM.sub("", text))
    for word in (*(in_korean(each.words) for each in usual), *COMMON_WORDS):
        rest = rest.replace(word, "")
    return bool(roles) and len(_FILLER.sub("", rest)) >= _SHORTEST_FIELD
