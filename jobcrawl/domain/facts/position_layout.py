"""Finding the parts of a text that each describe one position.

A table has lost its rules by the time it is text, so a position's name is known by what stands
beside it: a heading, a head count, a cell for experience, or the duties that follow.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from jobcrawl.domain.facts.position_lines import Label, Line, read_lines
from jobcrawl.domain.facts.roles import read_roles
from jobcrawl.domain.facts.word_lists import spelling_key

_LONGEST_FRAGMENT = 12
_MINOR = {Label.GROUPS, Label.MAJORS, Label.COLUMNS}
_CAREER_BESIDE_A_NAME = re.compile(r"[(\[_](?:신입|경력)(?![가-힣]{2}|.*우대)")
_RULE = re.compile(r"[|\t]|\s{2}")
_DUTIES = re.compile(r"\n[\W\d]{0,6}(?:담당|주요|수행) ?업무")
_OWN_YEARS = re.compile(r"[-ㆍ·•] ?(?:경력|신입)")
_LINE_OF_YEARS = re.compile(f"\n{_OWN_YEARS.pattern}")
_GRADE = re.compile(r"\d ?급")
# As one pattern they would take three times as long: each skips ahead to its first letter.
_MAY_NAME_POSITIONS = (
    re.compile(
        r"(?:모 ?집|채 ?용|선발|임용|응시|지원) ?(?:예정 ?)?"
        r"(?:부 ?[문분]|분 ?야|직[무종군렬급위]|파트|내용|요강|인원|포지션)"
    ),
    re.compile(
        r"\n(?:[\W\d]{0,6}(?:포지션|직 ?[무종군렬]|부 ?문|분 ?야)"
        r"|(?i:open (?:positions|roles)|position\n))"
    ),
    re.compile(r"명(?:(?<=[\dOo○◯]명)|(?<=[\dOo○◯] 명))(?![가-힣])"),
)


@dataclass
class Part:
    name: str
    duties: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    """What may state its years and schooling: all but its wishes."""
    places: list[str] = field(default_factory=list)
    stage: str = ""
    """The 신입 or 경력 that stands over it and its neighbours."""


class Layout(NamedTuple):
    parts: list[Part]
    common: list[str]
    """The lines that stand outside every part."""


def read_layout(text: str) -> Layout:
    lined = f"\n{text}"
    repeats = (len(each.findall(lined)) > 1 for each in (_DUTIES, _LINE_OF_YEARS))
    if not (any(each.search(lined) for each in _MAY_NAME_POSITIONS) or any(repeats)):
        return Layout([], [])
    lines = read_lines(text)
    headers = _headers(lines)
    parts, common = _divided(lines, headers, _Finder(lines, headers).starts())
    # Among positions that are described, a bare name is that of their group.
    described = [each for each in parts if _is_described(each)]
    return Layout(described if len(described) * 3 > len(parts) * 2 else parts, common)


def _is_described(part: Part) -> bool:
    return len(part.terms) > 2 or len(" ".join(part.terms)) > len(part.name) + 5


def _divided(
    lines: Sequence[Line], headers: dict[int, set[Label]], starts: dict[int, str]
) -> Layout:
    layout, shared_from = Layout([], []), _start_of_shared_terms(lines, sorted(starts))
    by_name: dict[str, Part] = {}
    part, under, columns = None, None, set[Label]()
    spanning, stage, places = set(_spanning(lines, headers, starts)), "", list[str]()
    for index, line in enumerate(lines):
        if index in spanning and line.is_place:
            part, places = None, [line.text]
        elif index in spanning:
            part, stage = None, line.stage or line.text
        elif index in starts:
            own_stage = line.head.stage if line.members else ""
            part = Part(starts[index], places=[*places], stage=own_stage or stage)
            layout.parts.append(part)
            by_name[spelling_key(part.name)] = part
            under = Label.DUTIES if columns else None
        elif index in headers:
            part, under, columns, places = None, None, headers[index], []
        elif line.labels:
            under = line.labels[0]
            stage = "" if under is Label.END else stage
            part = None if under in (Label.COMMON, Label.END) or index == shared_from else part
        elif line.marker and under is not Label.END:
            # One list of requirements may go through the positions again, by name.
            part = by_name.get(spelling_key(line.name), part)
        if part is None:
            layout.common.append(line.whole)
        elif under is not Label.WISHES or (line.is_cell and (columns or line.is_place)):
            part.terms.append(line.whole)
            if line.text and (under is Label.PLACE or line.is_place):
                part.places.append(line.text)
                under = None if under is Label.PLACE else under
            elif line.text and under is Label.DUTIES and not (line.asks or index in starts):
                part.duties.append(line.text)
    return layout


def _spanning(
    lines: Sequence[Line], headers: dict[int, set[Label]], starts: dict[int, str]
) -> Iterator[int]:
    """The headings and first cells that hold for the positions below them: 신입, 경력, 서울."""
    first, ends_plainly = None, False
    for index, (line, following) in enumerate(pairwise(lines)):
        if line.is_heading and (index in headers or Label.NAMES in line.labels):
            first = following if following.is_cell else None
            ends_plainly = line.labels[-1] in (Label.COUNT, Label.PLACE)
        is_over_a_name = index + 1 in starts
        if line.stage and line.marker and not line.is_bullet:
            if is_over_a_name or index + 1 in headers or Label.NAMES in following.labels:
                yield index
        elif first and first.has_career and line.is_cell and line.has_career:
            # Years may as well end the row above, unless its last column is of another kind.
            is_first = is_over_a_name and (line.stage or ends_plainly)
            if is_first or (line.stage and index + 2 in starts):
                yield index
        elif first and first.is_place and line.is_place and is_over_a_name:
            yield index


def _headers(lines: Sequence[Line]) -> dict[int, set[Label]]:
    """By each line of a table's first row, the kinds of column that the table has."""
    headers: dict[int, set[Label]] = {}
    rows = groupby(enumerate(lines), lambda each: each[1].is_heading)
    for row in (dict(cells) for is_labels, cells in rows if is_labels):
        # "포지션 및 자격요건" is one heading, where the same words side by side are two columns.
        count = sum(len(line.labels) - line.whole.count("및") for line in row.values())
        kinds = {label for line in row.values() for label in line.labels}
        is_of_positions = kinds & {Label.NAMES, Label.COUNT} or (len(kinds) > 2 and kinds - _MINOR)
        if count > 1 and len(kinds - {Label.END, Label.COMMON}) > 1 and is_of_positions:
            headers |= dict.fromkeys(row, kinds)
    return headers


def _start_of_shared_terms(lines: Sequence[Line], starts: Sequence[int]) -> int | None:
    """Where the last part has more lists of requirements than any other, the rest are for all."""
    lists = [
        [at for at in range(start, end) if lines[at].labels[:1] == (Label.ASKED,)]
        for start, end in pairwise([*starts, len(lines)])
    ]
    return next(iter(lists[-1][max(map(len, lists[:-1])) :]), None) if lists[1:] else None


class _Finder:
    """Reads down the lines, and notes the first line and the name of each position."""

    def __init__(self, lines: Sequence[Line], headers: dict[int, set[Label]]) -> None:
        self._lines, self._headers = lines, headers
        self._starts: dict[int, str] = {}
        self._named_at = -1
        self._is_open = False
        """A heading has announced positions, and nothing has ended them."""
        self._columns: set[Label] = set()
        self._list_marker: str | None = None
        """In a plain list of names, how its items begin. Before the first, None."""
        self._is_list = False
        self._has_groups = False
        """Before the table's names stands a column of their groups."""
        self._lacks_majors = False
        """The latest row's cell of majors is still to come, or may go on."""
        self._has_duties = self._in_duties = False
        """Whether the duties of the latest position have begun, and may still go on."""

    def starts(self) -> dict[int, str]:
        for index, line in enumerate(self._lines):
            if line.labels and not (self._is_listed(line) and line.members):
                self._take_label(index, line)
            elif Label.NAMES in self._headers.get(index + 1, ()) and not line.is_whole_row:
                continue  # The caption of the table below.
            elif self._is_in_a_group(index, line):
                self._starts.popitem()
                self._start(index, index, line.name)
            elif self._lacks_majors and line.is_majors and not line.is_cell:
                self._lacks_majors = self._after(index).is_majors
                self._in_duties &= Label.DUTIES in self._columns
            elif line.name and self._is_plainly_a_name(index, line):
                self._start(index, *self._whole_name(index))
            elif self._is_listed(line) or self._opens_a_row(index, line):
                self._start(index, index, self._name_in_row(line))
            elif line.is_cell:
                # Cells may stand before the duties as well as after them.
                self._in_duties &= Label.DUTIES in self._columns and not self._has_duties
            else:
                self._has_duties = True
                self._lacks_majors &= not line.asks
                # Until the row's requirements, a line under a bullet is the rest of it.
                is_last = line.has_career or Label.ASKED not in self._columns
                self._in_duties &= not (line.asks or (line.is_bullet and is_last))
        return self._starts

    def _start(self, index: int, first: int, name: str) -> None:
        self._starts[first], self._named_at = name, index
        self._list_marker = self._list_marker or self._lines[index].marker
        self._has_duties, self._lacks_majors = False, Label.MAJORS in self._columns
        self._in_duties = len(self._columns) > 1 and not self._lines[index].is_whole_row

    def _take_label(self, index: int, line: Line) -> None:
        label = line.labels[0]
        self._is_list, self._list_marker = False, None
        if columns := self._headers.get(index):
            self._is_open, self._columns, self._in_duties = True, columns, False
            if Label.NAMES in line.labels:
                before = self._lines[index - 1]
                is_a_column = len(before.labels) == 1 and not before.marker and before != line
                self._has_groups = (
                    index - 1 in self._headers and is_a_column and len(line.labels) == 1
                )
        elif label is Label.NAMES or (label is Label.COUNT and not self._starts):
            self._is_open, self._is_list = True, label is Label.COUNT or not line.text
            if not line.is_cell and (line.name or read_roles(line.text)):
                self._start(index, index, self._name_in_row(line) or line.text)
                self._list_marker = None
        elif label is Label.END or (label is Label.COMMON and self._starts):
            self._is_open, self._columns = False, set()
        else:
            self._in_duties = self._has_duties = label is Label.DUTIES

    def _is_in_a_group(self, index: int, line: Line) -> bool:
        """It is the position, and the name just above was its group's: 경영지원, then 인사."""
        above = index - 1 - bool(_GRADE.fullmatch(self._lines[index - 1].text))
        # One heading may span both columns; the duties that follow then show which is the name.
        after = self._after(index)
        is_over_duties = after.is_bullet and not (after.asks or after.is_cell or after.has_career)
        if not (self._columns and above == self._named_at and (self._has_groups or is_over_duties)):
            return False
        group = self._lines[above]
        has_no_duties = self._has_groups and Label.DUTIES not in self._columns
        is_under = group.is_a_group or group.name in line.name or has_no_duties
        return (
            is_under
            and bool(self._starts)
            and line.is_bare
            and line.could_stand_alone
            and bool(line.roles)
        )

    def _is_plainly_a_name(self, index: int, line: Line) -> bool:
        """It stands where nothing but a name does."""
        if line.is_bullet or not (self._is_open or line.roles):
            return False
        following = self._after(index)
        if following.is_button and self._is_open:
            return True
        if following.labels[:1] == (Label.DUTIES,) and index + 1 not in self._headers:
            # Unless it only goes on from the name above, with the team or the place.
            return not (self._named_at == index - 1 and not line.roles and self._starts)
        if line.marker and line.roles and line.could_stand_alone and not self._columns:
            bullets = takewhile(lambda each: each.is_bullet, self._lines[index + 1 :])
            if any(_OWN_YEARS.match(each.whole) for each in bullets):
                return True
        if line.has_count:
            return bool(line.roles) or not self._in_duties
        return self._is_open and not line.asks and bool(_CAREER_BESIDE_A_NAME.search(line.text))

    def _after(self, index: int) -> Line:
        return self._lines[min(index + 1, len(self._lines) - 1)]

    def _is_listed(self, line: Line) -> bool:
        if not (self._is_list and self._list_marker in (None, line.marker)):
            return False
        # With no bullets to tell them from, the lines under the first name may be its duties.
        is_short = bool(line.marker) or line.could_stand_alone
        return is_short and not line.asks and bool(line.roles or line.members)

    def _opens_a_row(self, index: int, line: Line) -> bool:
        """A requirement may name the role again, so only another role shows a new row."""
        is_a_team = line.is_a_team and line.could_stand_alone and self._has_duties
        if not (self._columns and line.is_bare) or (self._in_duties and not is_a_team):
            return False
        before, latest = self._lines[index - 1], self._lines[self._named_at]
        is_after_a_row = index - 1 in self._headers or before.has_count or before.is_place
        is_after_a_row |= before.is_button
        if not line.roles:
            return line.could_stand_alone and line.is_a_team and not before.is_bare
        if (line.is_whole_row and line.has_count) or len(self._columns) == 1:
            return True
        if is_after_a_row:
            return not line.asks and (line.could_stand_alone or line.has_career or not self._starts)
        is_another = not self._starts or not line.roles <= latest.roles
        return is_another and (line.could_stand_alone or (line.is_whole_row and not line.asks))

    def _name_in_row(self, line: Line) -> str:
        """Where the duties follow on the same line, the name ends with its first role."""
        if line.members or line.lists_several:
            return line.members or line.text
        words = line.name.split()
        starts = (" ".join(words[:count]) for count in range(1, len(words)))
        is_run_together = Label.DUTIES in self._columns and line.is_whole_row
        is_run_together &= not _RULE.search(line.text)
        return next(filter(read_roles, starts), line.name) if is_run_together else line.name

    def _whole_name(self, index: int) -> tuple[int, str]:
        """With the short lines above it, where it names no job alone: 국내 above 영업팀."""
        first = index
        while (
            first > max(self._named_at + 1, index - 2)
            and (above := self._lines[first - 1]).is_bare
            and not above.marker
            and len(above.whole) <= _LONGEST_FRAGMENT
            and len(self._columns) != 1
        ):
            first -= 1
        above_it = [line.name for line in self._lines[first:index]]
        return first, " ".join([*above_it, self._name_in_row(self._lines[index])])
