"""A résumé's lines under their headings, and the jobs that its dates mark."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from textwrap import wrap
from typing import NamedTuple

from jobcrawl.domain.facts.roles import read_roles
from jobcrawl.domain.facts.word_lists import Phrases, lower, read_word_lists

RESUME_LISTS = read_word_lists("resumes")

_HEADINGS = Phrases(
    (phrase, kind) for kind, phrases in RESUME_LISTS["headings"].items() for phrase in phrases
)
_NOT_WORK = Phrases((phrase, True) for phrase in RESUME_LISTS["words"]["not work"])
_LONGEST_LINE, _LONGEST_ASIDE = 300, 30
_OF_ONE_LINE = ("wished place", "address")
_BULLET = re.compile(r"[^\w(]*(?:\d\d?[.)] )?")
_AFTER_A_HEADING = re.compile(r"\W*$|\s*(?:[(/&·|]|and\b|및)")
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

    @property
    def lowered(self) -> str:
        return lower(self.text)


class Job(NamedTuple):
    months: range
    heading: list[str]
    """The line with the dates and those beside it, where the job's title stands."""
    lines: list[str]


def read_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    section, label = "", None
    for raw in unicodedata.normalize("NFKC", text).splitlines():
        whole = raw.strip()
        if not (line := whole[_BULLET.match(whole).end() :]):  # type: ignore[union-attr]
            continue
        if found := _HEADINGS.starting(lower(line)):
            if _AFTER_A_HEADING.match(line, found.end) and len(line) < found.end + 30:
                section, label = _under(found.value, section)
                if not (line := line[found.end :]).strip(" :]】>*#=-"):
                    continue
            elif after := _AFTER_A_LABEL.match(line, found.end):
                label, line = found.value, line[after.end() :]
        for sentence in _SENTENCE_END.split(" ".join(line.split())):
            lines += (Line(label or section, each) for each in wrap(sentence, _LONGEST_LINE))
        label = None
    return lines


def _under(heading: str, section: str) -> tuple[str, str | None]:
    """The section from here on, and the label of the next line alone."""
    return (section, heading) if heading in _OF_ONE_LINE else (heading, None)


def read_jobs(lines: Sequence[Line], today: date) -> list[Job]:
    """The latest first."""
    jobs: list[Job] = []
    for section, under_it in groupby(lines, lambda line: line.section):
        if section not in ("education", "other"):
            jobs += _jobs_in([each.text for each in under_it], today)
    return sorted(jobs, key=lambda job: -job.months.stop)


def _jobs_in(texts: Sequence[str], today: date) -> Iterator[Job]:
    dated = [number for number, text in enumerate(texts) if _PERIOD.search(lower(text))]
    # Dates with no job beside them stand under its title, unless the section begins with one.
    starts = [n - (dated[0] > 0 and n - 1 not in dated and _is_bare(texts[n])) for n in dated]
    for number, start, end in zip(dated, starts, [*starts[1:], len(texts)], strict=False):
        own = list(texts[start:end])
        heading = own[:4] if _is_bare(texts[number]) else own[:1]
        if not _NOT_WORK.find(lower(" | ".join(heading[:2]))):
            yield from (Job(each, heading, own) for each in _periods(lower(texts[number]), today))


def _is_bare(dated: str) -> bool:
    rest = _PERIOD.sub("", lower(dated))
    return len(rest) < _LONGEST_ASIDE and not (read_roles(rest) or _NOT_WORK.find(rest))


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
