"""The last day to apply, where only the description states it."""

import re
from collections.abc import Iterator
from datetime import datetime

from jobcrawl.domain.facts.deadline import Deadline, DeadlineRules, DeadlineState
from jobcrawl.domain.facts.deadline_parser import parse_deadline
from jobcrawl.domain.facts.description import Description
from jobcrawl.domain.facts.word_lists import Quoted

CUES = (
    *("마감", "접수", "기간", "기한", "까지", "일정"),
    *("deadline", "apply b", "clos", "until", "applications", "expire", "end date"),
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b"
_DATE = re.compile(rf"\d\s?[-./월]\s?\d|{_MONTH}\.? \d|\d(?:st|nd|rd|th)? {_MONTH}")
# Dates, times and what joins them, up to the first word that is none of these.
_WHEN = (
    rf"(?:\d|~|\b{_MONTH})"
    r"(?:[\d \t.,:/~∼〜–—'-]|\n(?=~)|(?<=~)\n"
    r"|[월화수목금토일]요일|[년월일시분](?!정|시|작|반)|\([ 월화수목금토일요a-z.]{1,9}\)"
    rf"|오[전후]|자정|정오|밤|낮|부터|{_MONTH}|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{{0,6}}\b"
    r"|(?:st|nd|rd|th|[ap]\.?m|at|to|kst|utc|[ep][sd]?t)\b){2,90}+"
)
_APPLYING = r"(?:접수|지원|모집|공고|응모|신청|제출|원서|서류|게시)"
_LABEL_FIRST = re.compile(
    rf"(?P<label>{_APPLYING}서?\s?(?:기간|기한|마감|일정)|(?:서류|원서|지원서)\s?접수|접수(?=\s?:)"
    r"|마감(?=\s?(?:일|기한|:))|채용\s?마감"
    r"|\bdeadline|\bapply (?:by|before)|\bclos(?:ing|e) date|\bposting (?:end date|expires)"
    r"|\b(?:applications?|posting|position|role|job)\b[a-z ]{0,40}?"
    r" (?:clos(?:es?|ing)|until|through|due|(?:received|submitted) by|by(?= [a-z]+ \d)))"
    rf"(?P<gap>[^\d~\n]{{0,25}}?\s{{0,4}}[^\d~\n]{{0,12}}?)(?P<when>{_WHEN})"
)
_DATE_FIRST = re.compile(
    rf"(?P<when>{_WHEN})\)?\s?(?:까지\s?(?:[가-힣]{{1,6}}\s){{0,2}}?{_APPLYING}|(?:에\s)?(?:{_APPLYING}\s?)?마감)"
)
_ANOTHER_EVENT = re.compile(
    r"면접|인터뷰|발표|합격|입사|근무|계약|시작|개시|과제|테스트|검사|교육|졸업"
    r"|취득|결산|정산|이후|[가-힣] 후|상시|수시|채용\s?시"
    r"|interview|\bstart|\bopen(?:s|ed|ing)\b|contract|\b(?:runs?|lasts?|term)\b"
    r"|project|assignment|rolling|none|graduat|at least"
)
_YEAR_LAST = re.compile(r"\b(\d\d?)[./](\d\d?)[./](\d{4})\b")
_HAS_AN_END = re.compile(r"[~∼〜–—]|\s-\s|부터|까지|마감")
_ONLY_A_START = re.compile(r"\s?(?:시작|개시|오픈)")


def read_body_deadline(
    body: Description, read_at: datetime, zone: str = "Asia/Seoul"
) -> Quoted[Deadline] | None:
    """A date without a year is resolved against `read_at`: the day the text was first seen."""
    for found in _statements(body):
        when = _YEAR_LAST.sub(lambda date: _the_day_ahead(date, read_at), found["when"])
        deadline = parse_deadline(when.strip(" ,.-"), read_at, DeadlineRules(zone))
        if deadline.state is DeadlineState.DATED:
            return Quoted(deadline, body.quote(*found.span()))
    return None


def _the_day_ahead(date: re.Match[str], read_at: datetime) -> str:
    """10/03/2026 is October or March: the one that is still to come, if only one is."""
    one, other, year = map(int, date.groups())
    days = {(year, one, other), (year, other, one)}
    ahead = [day for day in days if day[1] <= 12 and day >= read_at.timetuple()[:3]]
    return "{}-{}-{}".format(*ahead[0]) if len(ahead) == 1 else date[0]


def _statements(body: Description) -> Iterator[re.Match[str]]:
    text = body.lowered
    for start, end in dict.fromkeys(map(body.line_around, body.places_of(CUES))):
        # A table's label and its cell may be on two lines.
        reach = end + 100 if end - start < 25 else end
        if not _DATE.search(text, start, reach):
            continue
        for found in _LABEL_FIRST.finditer(text, start, reach):
            before = text[max(found.start() - 8, start) : found.start()]
            is_unended = "기간" in found["label"] and not _HAS_AN_END.search(
                text, found.start("gap"), found.end() + 3
            )
            if not is_unended and _is_for_applying(found, before + found["label"] + found["gap"]):
                yield found
        for found in _DATE_FIRST.finditer(text, start, end):
            if _is_for_applying(found, text[max(found.start() - 15, start) : found.end()]):
                yield found


def _is_for_applying(found: re.Match[str], context: str) -> bool:
    return bool(
        _DATE.search(found["when"])
        and not _ANOTHER_EVENT.search(context)
        and not _ONLY_A_START.match(found.string, found.end())
    )
