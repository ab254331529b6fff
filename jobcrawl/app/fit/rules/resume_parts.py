"""A résumé's lines under their headings, and the jobs that its dates mark."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby, pairwise
from textwrap import wrap
from typing import NamedTuple

from jobcrawl.domain.facts.roles import read_roles
from jobcrawl.domain.facts.word_lists import Phrases, lower, read_word_lists

RESUME_LISTS = read_word_lists("resumes")

_HEADINGS = Phrases(
    (phrase, kind) for kind, phrases in RESUME_LISTS["headings"].items() for phrase in phrases
)
_NOT_WORK = Phrases(
    (phrase, kind)
    for kind in ("not work", "work after all")
    for phrase in RESUME_LISTS["words"][kind]
)
_LONGEST_LINE, _LONGEST_ASIDE = 300, 30
_OF_ONE_LINE = ("wished place", "address")
_BULLET = re.compile(r"^[^\w(]*(?:\d\d?[.)] )?")
_OF_A_LIST = re.compile(r"[-–·•ㆍᆞ]|\* ")
_AND = re.compile(r"(?:[/&·]|and\b|및) ?")
_A_TOTAL = re.compile(r"\W*(?:총|total)? ?\d\d? ?(?:년|개월|years?)", re.IGNORECASE)
_AFTER_A_LABEL = re.compile(r"\s*(?:[:\]|\t】]|[-–—] )\s*")
_SENTENCE_END = re.compile(r"(?<=[다요a-z)]\.) +(?=[^a-z\d])|(?<=[!?]) +")

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
_DATE = (
    rf"(?:(?:{_MONTHS.replace(' ', '|')})[a-z]*\.?,? ?{_YEAR}|(?<![\d.])\d\d?[/.]{_YEAR}"
    rf"|{_YEAR}(?: ?[년./-] ?\d\d?(?!\d)월?(?: ?[./-]? ?\d\d?(?!\d)일?)?|년)?\.?"
    r"|(?<![\d.])[012]\d\.(?:0\d|1[012])(?![\d%]))"
)
_PERIOD = re.compile(
    rf"({_DATE}) ?(?:[~∼〜–—-]|to\b|부터|에 입사[가-힣]*) ?"
    rf"(?:({_DATE})|현재|지금|재직|근무 ?중|present|current|now|today|(?=[)|]|$))"
    rf"|since ({_DATE})"
)


class Line(NamedTuple):
    """A line or, in prose, a sentence."""

    section: str
    """The kind of its heading or label in resumes.ini. Empty above the first heading."""
    text: str
    is_item: bool = False
    """It has a list's bullet."""

    @property
    def lowered(self) -> str:
        return lower(self.text)


class Job(NamedTuple):
    months: range
    heading: list[str]
    """The line with the dates and those beside it, where the job's title stands."""
    lines: list[str]


def read_lines(text: str) -> list[Line]:
    written = [_written(each) for each in unicodedata.normalize("NFKC", text).splitlines()]
    written = [each for each in written if each.text]
    times = Counter(each.text for each in written)
    lines: list[Line] = []
    section, label = "", None
    for (_, line, is_item), after in pairwise([*written, Line("", "")]):
        kind, rest = _heading(line)
        # A job's own "주요 프로젝트" or "- 교육" does not end the list of jobs.
        is_of_a_job = kind == "other" and (is_item or after.is_item or times[line] > 1)
        if kind and not (section == "experience" and is_of_a_job):
            section, label = _under(kind, section)
            if not (line := rest):
                continue
        elif (found := _HEADINGS.starting(lower(line))) and (
            colon := _AFTER_A_LABEL.match(line, found.end)
        ):
            label, line = found.value, line[colon.end() :]
        for sentence in _SENTENCE_END.split(" ".join(line.split())):
            pieces = wrap(sentence, _LONGEST_LINE)
            lines += (Line(label or section, each, is_item) for each in pieces)
        label = None
    return lines


def _written(raw: str) -> Line:
    whole = raw.strip()
    return Line("", _BULLET.sub("", whole, count=1), bool(_OF_A_LIST.match(whole)))


def _heading(line: str) -> tuple[str | None, str]:
    """Its kind, if the line is one, and what else the line says."""
    if not (found := _HEADINGS.starting(lower(line))) or len(line) > found.end + _LONGEST_ASIDE:
        return None, line
    rest = line[found.end :].strip(" :]】>*#=-")
    if joined := _AND.match(rest):  # "학력 및 자격", but not "교육 및 평가 운영"
        return (found.value if _HEADINGS.starting(lower(rest[joined.end() :])) else None), ""
    if found.value == "experience" and _A_TOTAL.match(rest):
        return found.value, line
    return (found.value if not rest or rest[0] in "(|" else None), rest


def _under(heading: str, section: str) -> tuple[str, str | None]:
    """The section from here on, and the label of the next line alone."""
    return (section, heading) if heading in _OF_ONE_LINE else (heading, None)


def read_jobs(lines: Sequence[Line], today: date) -> list[Job]:
    """The latest first."""
    jobs: list[Job] = []
    for section, under_it in groupby(lines, lambda line: line.section):
        if section not in ("education", "other"):
            jobs += _jobs_in(list(under_it), today)
    return sorted(jobs, key=lambda job: -job.months.stop)


def _jobs_in(lines: Sequence[Line], today: date) -> Iterator[Job]:
    texts = [each.text for each in lines]
    dated = [number for number, line in enumerate(lines) if _PERIOD.search(line.lowered)]
    dated = [number for number in dated if not lines[number].is_item] or dated  # Or its projects.
    # Dates with no job beside them stand under its title, unless the section begins with one.
    starts = [n - (dated[0] > 0 and n - 1 not in dated and _is_bare(texts[n])) for n in dated]
    for number, start, end in zip(dated, starts, [*starts[1:], len(texts)], strict=False):
        own = list(texts[start:end])
        heading = own[:4] if _is_bare(texts[number]) else own[:1]
        if is_work(" | ".join(heading[:2])):
            yield from (Job(each, heading, own) for each in _periods(lower(texts[number]), today))


def is_work(text: str) -> bool:
    kinds = {each.value for each in _NOT_WORK.find(lower(text))}
    return "work after all" in kinds or not kinds


def _is_bare(dated: str) -> bool:
    rest = _PERIOD.sub("", lower(dated))
    return len(rest) < _LONGEST_ASIDE and not read_roles(rest) and is_work(rest)


def _periods(lowered: str, today: date) -> Iterator[range]:
    now = today.year * 12 + today.month
    for start, end, since in _PERIOD.findall(lowered):
        first, last = _month(start or since), _month(end) if end else now
        if months := range(first, min(last, now) + 1):
            yield months


def _month(text: str) -> int:
    """Counted from the year 0. A year alone is taken at its middle."""
    numbers = [int(each) for each in re.findall(r"\d+", text)]
    year = next((each for each in numbers if each > 1900), None)
    if year is None:
        return (2000 + numbers[0]) * 12 + numbers[1]
    numbers.remove(year)
    named = (n for n, name in enumerate(_MONTHS.split(), 1) if text.startswith(name))
    month = next(named, numbers[0] if numbers else 6)
    return year * 12 + (month if 1 <= month <= 12 else 6)
