"""The profile that a résumé gives. A stated wish beats the history.

Only words from jobcrawl's own lists are taken, so no name, address or employer is ever stored.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import pairwise

from jobcrawl.app.fit.rules.profile import (
    MOST_VALUES,
    MOST_YEARS,
    Profile,
    related_roles,
)
from jobcrawl.app.fit.rules.resume_parts import (
    RESUME_LISTS,
    Job,
    Line,
    is_work,
    read_jobs,
    read_lines,
)
from jobcrawl.app.fit.rules.specialities import specialities
from jobcrawl.domain.facts.description import Description
from jobcrawl.domain.facts.education import Education, levels_named
from jobcrawl.domain.facts.places import parse_places, place_named
from jobcrawl.domain.facts.roles import TECHNICAL_ROLES, Role, read_roles
from jobcrawl.domain.facts.roles.words import CLEAR, Kind, find_words
from jobcrawl.domain.facts.skills import read_skills
from jobcrawl.domain.facts.word_lists import Phrases, lower

_HEADER_LINES, _LONGEST_TITLE = 6, 60
_A_TITLE = 8
"""How many mentions of a role the title at the top, or that of the latest job, is worth."""

_WISH = re.compile(
    r"싶|희망|로 (?:\S+ )?전[환향]|지원(?:합니다|하게|하고자|하려|했습니다|드립니다)|찾고 있"
    r"|구하고|고자 합|려고 합|목표(?:입니다|로 합)|되겠|원합니다"
)
_REFUSED = re.compile(r"^.*(?:않|싫|생각[은이] 없)|(?:\b(?:not|no longer)|n't)\b[^,;]*")
_WANTED_AS = re.compile(
    r"\b(?:[^\s,]++ ){0,2}[^\s,]*?(?:개발자?|엔지니어|디자이너|마케터|기획자|분석가|사이언티스트"
    r"|연구원|매니저|담당자?|전문가|직무|직군|분야|포지션|업무|자리|직|[가-힣]사)"
    r"(?=으?로|[을를이가]|에(?!서)| 취업| 희망| 지원| 전환)"
    r"|\b(?:[^\s,]++ )?[^\s,]+?(?=으?로 (?:직무를 |커리어를 |진로를 )?(?:전환|전향|이직|옮기))"
)
_LEFT_BEHIND = re.compile(
    r"^.*(?:에서|지만|[했하]다가|[한던] [뒤후]|떠나"
    r"|그만두고|접고|아니라|아닌|보다|살려|바탕으로),? "
)
_SOUGHT = re.compile(
    r"\b(?:looking for|seeking|(?:mov|transition|switch|pivot)\w* (?:from .{1,60}? )?(?:in)?to"
    r"|to become|to work (?:as|in)|open to|aspiring|applying for)\b((?: \S+){1,7}?)"
    r"(?= (?:at|with|where|that|in|on|after)\b|[.,;]|$)"
)
_OF_OTHERS = re.compile(
    r"(?<!\S)(?:[^\s,]++, ){0,6}(?:[^\s,]++ )?\S++(?<=[와과]) (?:\S++ ){0,3}"
    r"(?:협업|협의|소통|함께|협력|논의|조율|합의)"
    r"|\b(?:with|alongside|for|hired|hiring)\b[^.;]*"
    r"|(?:^|(?<=고, ))(?:(?!고, ).)*[을를] (?:\S+ )?(?=채용[했하])"
)
_YEARS = r"(?<![\d.])(\d\d?(?:\.\d)?)\+? ?(?:년|years?\b|yrs?\b)(?: ?(\d\d?) ?(?:개월|months?))?"
_TOTALS = [
    re.compile(rf"(?:총|전체|total)(?: ?(?:경력|experience))?\W{{0,3}}{_YEARS}"),
    re.compile(rf"{_YEARS} ?(?:차|째)|경력[은이]?\W{{0,3}}{_YEARS}"),
    re.compile(rf"{_YEARS}'?(?:의| of)? ?(?:\S+ ){{0,3}}?(?:경력|experience)"),
]
_SPENT = re.compile(rf"{_YEARS} ?(?:간|동안|을|넘게|여|as\b|in\b|\)|근무|재직|$)")
_IN_WORDS = {word: str(number) for number, word in enumerate(RESUME_LISTS["words"]["numbers"], 1)}
_A_PLAN = re.compile(r"년 ?(?:차에는|차가 되|[후뒤]|안에|이내)|\b(?:in|within) \S+ years,")
_MONTHS_ALONE = re.compile(r"\((\d\d?) ?(?:개월|months?)\)")
_YEARS_IN_WORDS = re.compile(rf"\b({'|'.join(_IN_WORDS)})(?= years?\b)")
_IS_NEW = re.compile(
    r"신입(?! ?(?:사원|직원)? ?(?:교육|채용|온보딩|연수|공채|으?로 입사))|경력[은이]? 없"
    r"|\bnew grad|entry.level"
)
_UNFINISHED = re.compile(r"중퇴|자퇴|dropped out")
_STUDIED = re.compile("졸업|학위|전공|[학석박]사|[고대]졸|degree|graduat")
_SCHOOLS = Phrases(
    (phrase, level) for level in Education for phrase in RESUME_LISTS["words"].get(level, ())
)
_PLACE_WISH = re.compile(
    r"(?:근무|일하|출퇴근|자리|회사|팀|에서).*(?:희망|싶|원합|선호|가능|찾|좋겠)|based in|relocat"
)
_RULED_OUT = re.compile(r"\([^()]*제외\)|[가-힣]+ ?(?:제외|빼고|불가)|\b(?:except|but not)\b.*")
_PLACE_WORD = re.compile(r"([가-힣]{2,}?)(?:에서|이나|[에나와과을를의])?(?![가-힣])|[A-Z][a-z]+")


def read_resume(text: str, today: date, wanted: Sequence[str] = ()) -> Profile:
    """`wanted` are roles that the user has named apart from it."""
    lines = read_lines(text)
    jobs = read_jobs(lines, today)
    skills = _skills(lines)
    roles = list(wanted) or _wished(lines) or _held(lines, jobs, skills)
    own = (_own(each.text) for each in lines if each.section != "education")
    return Profile(
        roles=roles,
        career=_career(lines, jobs, roles),
        skills=skills[:MOST_VALUES],
        education=_education(lines),
        places=_places(lines),
        words=specialities(own, roles),
    )


def _skills(lines: Iterable[Line]) -> list[str]:
    lines = list(lines)
    listed = (re.split(r"[,/·|:()]", each.text) for each in lines if each.section == "skills")
    body = Description("\n".join(each.text for each in lines))
    return [each.value for each in read_skills("", [tag for tags in listed for tag in tags], body)]


def _roles_of(titles: Iterable[str]) -> list[str]:
    """`it` is only what is left when no narrower software role is named."""
    roles = dict.fromkeys(str(role.value) for title in titles for role in read_roles(title))
    is_narrowed = not TECHNICAL_ROLES.isdisjoint(roles)
    return [each for each in roles if not (each == Role.IT and is_narrowed)]


def _wished(lines: Sequence[Line]) -> list[str]:
    def in_prose(line: Line) -> Iterator[str]:
        text = _REFUSED.sub("", line.lowered)
        yield from _SOUGHT.findall(text)
        if wishes := list(_WISH.finditer(text)):
            yield from _WANTED_AS.findall(_LEFT_BEHIND.sub("", text[: wishes[-1].end()]))

    def as_labelled(line: Line) -> list[str]:
        is_a_list = len(line.text) <= _LONGEST_TITLE and not _REFUSED.search(line.lowered)
        names = re.split(r"[,|]| 또는 | or ", line.text) if is_a_list else []
        return list(in_prose(line)) or names

    labelled = [each for each in lines if each.section == "wish"]
    for titles in (map(as_labelled, labelled[:2]), map(in_prose, lines)):
        if (roles := _roles_of(title for each in titles for title in each)) not in ([], [Role.IT]):
            return roles
    return []


def _held(lines: Sequence[Line], jobs: Sequence[Job], skills: Sequence[str]) -> list[str]:
    votes = _votes([each.text for each in lines if each.section != "education"], skills)
    at_the_top = [each.text for each in lines[:_HEADER_LINES] if each.section in ("", "summary")]
    for titles in (at_the_top, jobs[0].heading if jobs else []):
        named = _roles_of(_own(each) for each in titles if len(each) <= _LONGEST_TITLE)
        votes.update({role: _A_TITLE for role in named if role != Role.IT})
    return [role for role, _count in votes.most_common(1)]


def _own(text: str) -> str:
    """Without the people whom the writer worked with or hired."""
    return _OF_OTHERS.sub(" ", lower(text))


def _votes(texts: Iterable[str], skills: Sequence[str]) -> Counter[str]:
    votes = Counter[str]()
    for text in texts:
        words = (each.value for each in find_words(_own(text)))
        named = {str(w.role) for w in words if w.role and w.kind in (Kind.JOBS, *CLEAR)}
        votes.update(sorted(named))
    for role, typical in RESUME_LISTS["skills of"].items():
        votes[role] += sum(each in typical for each in skills)
    return +votes


def _career(lines: Sequence[Line], jobs: Sequence[Job], roles: Sequence[str]) -> float | None:
    """Only the years in the wanted roles, or next to them."""
    near = {*roles, *related_roles(roles, "close roles")}
    if not TECHNICAL_ROLES.isdisjoint(roles):
        near |= {*TECHNICAL_ROLES, Role.IT}

    def counts(titles: Sequence[str], texts: Sequence[str]) -> bool:
        skills = _skills(Line("", each) for each in texts)
        held = _roles_of(_own(each) for each in titles if len(each) <= _LONGEST_TITLE)
        votes = _votes(texts, skills).most_common(1)
        if any(role in near for role, _count in votes) or not near.isdisjoint(held):
            return True
        # One word of another trade, in several lines of duties, does not make it another job.
        return not (roles and (held or any(count > 1 or len(texts) == 1 for _, count in votes)))

    own = [job for job in jobs if counts(job.heading, job.lines)]
    dated = len({month for job in own for month in job.months}) / 12
    if len(own) < len(jobs):
        return round(dated, 1)
    told = [each for each in lines if each.section not in ("education", "other")]
    about_role = [each.lowered for each in told if counts([each.text], [each.text])]
    facts = [each for each in about_role if not _A_PLAN.search(each)]
    stated = (years for pattern in _TOTALS for years in _years_in(facts, pattern))
    years = next(stated, dated or sum(_years_in(filter(is_work, facts), _SPENT)))
    if years:
        return round(min(years, MOST_YEARS), 1)
    has_worked = any(each.section == "experience" for each in lines)
    is_new = any(_IS_NEW.search(each.lowered) for each in told) or len(about_role) < len(told)
    has_studied = any(e.section in ("education", "other") or not is_work(e.text) for e in lines)
    return 0 if is_new or (has_studied and not has_worked) or _has_only_trained(lines) else None


def _has_only_trained(lines: Iterable[Line]) -> bool:
    """Its experience has dates, though none of a job: an internship, say."""
    return any(each.section == "experience" and re.search(r"20\d\d", each.text) for each in lines)


def _years_in(texts: Iterable[str], pattern: re.Pattern[str]) -> Iterator[float]:
    def plain(text: str) -> str:
        text = _YEARS_IN_WORDS.sub(lambda word: _IN_WORDS[word[0]], text)
        return _MONTHS_ALONE.sub(r"(0년 \1개월)", text)

    for found in filter(None, map(pattern.search, map(plain, texts))):
        years, months = [*filter(None, found.groups()), "0"][:2]
        yield float(years) + int(months) / 12


def _education(lines: Sequence[Line]) -> str | None:
    """The highest. One that is under way counts, since jobs take those about to graduate."""
    headed = [each.lowered for each in lines if each.section == "education"]
    said = [each.lowered for each in lines if _STUDIED.search(each.lowered)]
    levels = set()
    for text in headed or said:
        if not _UNFINISHED.search(text):
            schools = {each.value for each in _SCHOOLS.find(text)}
            named = levels_named(text.replace("학과 ", ", "))  # Or 간호학과 학사 holds 과학사.
            levels |= named or ({Education.COLLEGE} & schools) or schools
    return next((str(each) for each in reversed(Education) if each in levels), None)


def _places(lines: Sequence[Line]) -> list[str]:
    """Where the writer wants to work, or else the province in which they live."""
    wishes = [
        each.text
        for each in lines
        if each.section in ("wished place", "wish") or _PLACE_WISH.search(each.lowered)
    ]
    if wished := _named_in(wishes):
        return wished
    homes = [each.text for each in lines if each.section == "address"]
    homes += (each.text for each in lines[:_HEADER_LINES] if not each.section)
    return [place for each in _named_in(homes)[:1] for place in parse_places(each)[:1]]


def _named_in(texts: Iterable[str]) -> list[str]:
    wanted = (_RULED_OUT.sub("", text) for text in texts)
    words = (found[1] or found[0] for text in wanted for found in _PLACE_WORD.finditer(text))
    places = (place_named(word) for word in words if len(word) > 2 or not word.isascii())
    named = list(dict.fromkeys(filter(None, places)))[:MOST_VALUES]
    # "서울 강남구" is one place.
    return [one for one, after in pairwise([*named, ""]) if parse_places(after) != (one,)]
