"""Years of experience and kind of employment: the site's field, else the title, else the text."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from jobcrawl.domain.facts.career import CareerRange, parse_career
from jobcrawl.domain.facts.description import (
    OF_COLLEAGUES,
    WISHED,
    Description,
    without_wished_asides,
    without_wishes,
)
from jobcrawl.domain.facts.employment import EmploymentType, parse_employment
from jobcrawl.domain.facts.roles import plain_title
from jobcrawl.domain.facts.word_lists import Phrases, Quoted, lower, read_word_lists

Employment = tuple[EmploymentType, ...]

_UNSTATED = CareerRange(None, None)
_SOME_EXPERIENCE = CareerRange(1, None)
# More is a company's age or a short form of a year: "25년 하반기".
_MOST_YEARS = 20
_LONGEST_CELL = 30

_COUNT = r"(?<![\d.,'])\d{1,2}(?:\.\d)?"
_UNIT = r"(?:년\s?차?|years?|yrs?\b|y\b|yoe\b)"
_TO = r"\s?(?:[~∼〜–-]|to\b)\s?"
_YEARS = re.compile(
    rf"(?P<before>신입{_TO}|(?:경력|최소|최대|minimum(?: of)?|at least|up to"
    r"|less than|over)[\s:]*|~\s?)?"
    rf"(?P<first>{_COUNT}\s?{_UNIT}?\s?(?:이상\s?)?{_TO}|{_COUNT}\s?{_UNIT}\s?이상,?\s?)?"
    rf"(?P<count>{_COUNT})\s?(?P<plus>\+|or more )?\s?(?P<unit>{_UNIT})"
    r"(?P<after>\s?(?:이상|이하|이내|미만|내외|전후|[↑↓+~]|경력|or more|or less|of\b|exp))?"
)
_ODD_UNIT = re.compile(r"or more years?|y(?:oe)?\b")
_TIME_BEFORE = re.compile(
    r"(?:계약직?|기간|최근|설립|창립|창업|업력|졸업|근속|대체|past|last|within)[\s:(]*(?:후\s)?$"
)
_TIME_AFTER = re.compile(
    r"(?<=년)[제간도생째]|\s?(?:연속|만에|[상하]반기|\d+\s?월|계약(?!\s?(?:검토|관리))"
    r"|근무\s?가능|근속|장기|거주|기간제"
    r"|(?:후|old|of age|ago|contract|fixed|term|degree|college|warranty)\b)"
)
_OPEN_TO_ALL = re.compile(
    r"신입(?!생|\s?(?:지원\s?)?(?:불가|제외)|\s?(?:사원|직원)?\s?(?:교육|온보딩|채용)\s?담당)"
    r"(?:\W{1,3}경력)?|경력\s?무관|경력\W{1,3}신입|(?<![가-힣])무경력|초보(?!자?\s?(?:불가|제외|사절))"
    r"|\bnew grad(?:uate)?s?\b|\bentry.level\b",
    re.IGNORECASE,
)
_OPEN_TO_ALL_CELL = re.compile(
    rf"{_OPEN_TO_ALL.pattern}"
    r"|경력(?:사항|여부|(?:\s?[,/·ㆍ및]\s?[가-힣]{2})+)?[\s:]*(?:무관|불문|제한\s?없)"
    r"|인턴(?!십? ?경[험력])|졸업\s?\(?예정"
)
_EXPERIENCED = re.compile(
    r"경력\s?(?:사원|직원|직|자|공채|채용|모집)(?!.{0,6}(?:우대|환영))"
    r"|(?:^|[\s(\[/_])경력\s?(?:$|[)\]/])"
)
_ONE_WAY_IN = re.compile(
    r"^\W*(?:[학석박]사|(?:초대|고|대)졸|주니어|시니어|[초중고]급|사원|대리|과장|or\b|또는|junior|senior"
    r"|master|bachelor|ph\.?d)|경우|취득\s?후",
    re.IGNORECASE,
)
_OPEN_TO_ALL_LINE = re.compile(
    r"경력[\s:]*무관|신입\s?(?:[/·,]|및|또는)\s?경력|신입\s?(?:지원\s?)?가능"
)
_YEARS_CUES = ("년", "경력", "신입", "year", "yr")
_MAY_STATE_YEARS = re.compile("년|경력|신입|인턴|졸업|초보|[gG]rad|[eE]ntry|[yY](?:ear|r|EAR)")
_OF_WORK = re.compile(
    r"경력|경험|실무|업무|개발|연차|년\s?차|근무|하신"
    r"|experience|\byears? (?:of|in|as|\w+ing)\b|\+"
)
_CLAUSE_END = re.compile(r"[,;•]|\. ")
_NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_SPELT_OUT = re.compile(rf"\b({'|'.join(_NUMBER_WORDS)})(?: \(\d+\+?\))?(?=\+? (?:or more )?year)")

EMPLOYMENT_LISTS = read_word_lists("employment")
_KINDS = Phrases(
    (phrase, (None if section == "no kind" else EmploymentType(section), name == "alone"))
    for section, lists in EMPLOYMENT_LISTS.items()
    for name in ("names", "words", "alone", "look-alikes")
    for phrase in lists.get(name, ())
)
_APART_BEFORE = re.compile(r"(?:^|[(\[,/|_–-]|개월|년)\s?$")
_APART_AFTER = re.compile(r"\s?(?:$|[)\],/|_]|[-–] |\d|role|position)")
_LABEL_CUES = ("형태", "고용", "채용 구분", "채용구분", " type")
_LABEL = re.compile(
    r"(?:(?:고용|근무|채용|계약|근로)\s?(?:형태|구분|유형)"
    r"|(?:employment|job|position|contract) type)"
    r"(?:\s?[:\]|)-]\s*|\s+)(?P<value>[^\n]{1,60})"
)
_SAID_CUES = ("this is a", "포지션은", "공고는", "채용은")
_SAID = re.compile(
    r"this is an? (?P<value>[^\n.]{1,40}?) (?:position|role)"
    r"|(?:포지션은|공고는|채용은) (?P<korean>[^\n.]{1,30}?)(?:입니다|이에요|이며|으?로 |포지션)"
)


def read_years(career: str | None, title: str, body: Description) -> Quoted[CareerRange] | None:
    """A field that says only "experienced" gives way to a title or a text with a number."""
    field = Quoted(parse_career(career), career or "")
    is_vague = field.value == _SOME_EXPERIENCE and not any(map(str.isdigit, field.words))
    if field.value != _UNSTATED and not is_vague:
        return field
    found = years_in_title(title) or _open_to_all(title) or _strictest(_years_required(body))
    return found or (field if is_vague else _experienced(plain_title(title)))


def years_in_cells(lines: Iterable[str]) -> Quoted[CareerRange] | None:
    """What one position asks for. In its cells, a bare 신입 or 경력 says it."""
    asked = {line: without_wishes(lower(line)) for line in lines if _MAY_STATE_YEARS.search(line)}
    short = (line for line in asked if len(line) <= _LONGEST_CELL)
    years = _strictest(_years_in_lines(asked)) or _strictest(
        filter(None, map(years_in_title, short))
    )
    experienced = next(filter(None, map(_experienced, asked.values())), None)
    for line, words in asked.items():
        if found := _OPEN_TO_ALL_CELL.search(words):
            is_only_for_newcomers = "신입" in found[0] and not any("경력" in each for each in asked)
            most = years.value.maximum if years else 0 if is_only_for_newcomers else None
            if not (years and found[0].startswith("졸업")):
                return Quoted(CareerRange(0, most), _quoted(line))
    return years or experienced


@lru_cache(maxsize=4096)
def years_in_title(title: str) -> Quoted[CareerRange] | None:
    title = plain_title(title)
    for years, found in _years(lower(title)):
        return Quoted(years, title[found.start() : found.end()].strip())
    return None


def read_employment(field: str | None, title: str, body: Description) -> Quoted[Employment] | None:
    if field and (kinds := parse_employment(field)):
        return Quoted(kinds, field)
    return _employment_in(plain_title(title)) or next(_employment_stated(body), None)


def _open_to_all(title: str) -> Quoted[CareerRange] | None:
    found = _OPEN_TO_ALL.search(title := plain_title(title))
    if found is None:
        return None
    is_only_for_newcomers = "신입" in found[0] and "경력" not in title
    return Quoted(CareerRange(0, 0 if is_only_for_newcomers else None), found[0])


def _years(
    text: str, *, is_requirement: bool = False
) -> Iterator[tuple[CareerRange, re.Match[str]]]:
    for found in _YEARS.finditer(text):
        is_marked = any(found.group("before", "first", "plus", "after")) or "차" in found["unit"]
        if (
            (is_marked or is_requirement)
            and not _TIME_BEFORE.search(text, max(found.start() - 12, 0), found.start())
            and not _TIME_AFTER.match(text, found.end())
            and not _TIME_AFTER.match(text, found.end("unit"))
        ):
            years = parse_career(_ODD_UNIT.sub(" years", found[0]))
            least = years.minimum or 0
            if years != _UNSTATED and least <= _MOST_YEARS:
                yield CareerRange(least, years.maximum), found


def _years_required(body: Description) -> Iterator[Quoted[CareerRange]]:
    if not body.mentioned(_YEARS_CUES):
        return
    for start, end in body.sections("requirements", "terms"):
        yield from _years_in_lines(body.text[start:end].split("\n"))


def _years_in_lines(lines: Iterable[str]) -> Iterator[Quoted[CareerRange]]:
    for line in lines:
        if _MAY_STATE_YEARS.search(line) and (years := _years_in_line(lower(line))):
            yield Quoted(years, _quoted(line))


def _quoted(line: str) -> str:
    return " ".join(line.split()).strip("-•·*ㆍ: ")[:200]


def _strictest(asked: Iterable[Quoted[CareerRange]]) -> Quoted[CareerRange] | None:
    """An applicant must meet every line, unless the lines are ways in for different people."""
    every = list(asked)
    lines = [each for each in every if not OF_COLLEAGUES.search(each.words)] or every[:1]
    is_a_choice = any(not each.value.minimum or _ONE_WAY_IN.search(each.words) for each in lines)
    choose = min if is_a_choice else max
    return choose(lines, key=lambda each: each.value.minimum or 0, default=None)


def _experienced(text: str) -> Quoted[CareerRange] | None:
    found = _EXPERIENCED.search(text)
    return found and Quoted(_SOME_EXPERIENCE, found[0].strip(" ()[]/_"))


def _years_in_line(line: str) -> CareerRange | None:
    line = without_wished_asides(line)
    line = _SPELT_OUT.sub(lambda word: str(_NUMBER_WORDS.index(word[1]) + 1), line)
    is_open = _OPEN_TO_ALL_LINE.search(line)
    for years, found in _years(line, is_requirement=True) if _OF_WORK.search(line) else ():
        before = _CLAUSE_END.split(line[max(found.start() - 40, 0) : found.start()])[-1]
        after = _CLAUSE_END.split(line[found.end() : found.end() + 120])[0]
        if not WISHED.search(before + re.split("preferably|ideally", after)[0]):
            return CareerRange(0, years.maximum) if is_open else years
    return CareerRange(0, None) if is_open else None


@lru_cache(maxsize=4096)
def _employment_in(text: str) -> Quoted[Employment] | None:
    lowered = lower(text)
    named: dict[EmploymentType, str] = {}
    for found in _KINDS.find(lowered):
        kind, only_apart = found.value
        is_apart = _APART_BEFORE.search(lowered, 0, found.start) and _APART_AFTER.match(
            lowered, found.end
        )
        if kind and (is_apart or not only_apart):
            named.setdefault(kind, text[found.start : found.end])
    return Quoted(tuple(sorted(named)), ", ".join(named.values())) if named else None


def _employment_stated(body: Description) -> Iterator[Quoted[Employment]]:
    """Only where the text says it of this job: boilerplate names every kind."""
    for cues, pattern in ((_LABEL_CUES, _LABEL), (_SAID_CUES, _SAID)):
        for at in body.places_of(cues):
            if found := pattern.search(body.lowered, max(at - 12, 0), at + 80):
                value = found[found.lastgroup or 0].split("(")[0]
                if "경우" not in value and (stated := _employment_in(value)):
                    yield Quoted(stated.value, body.quote(*found.span()))
    for start, end in body.sections("requirements", "terms"):
        for line in body.text[start:end].split("\n"):
            # A line of its own, such as "- 계약직 (12개월)".
            words = line.split("(")[0].strip("-•·*: ")
            if len(words) < 20 and (meant := _KINDS.named(words)) and meant[0]:
                yield Quoted((meant[0],), words)
