"""Every parser of text that people or sites write, with the pieces that its rules turn on.

The property tests and `benchmarks.growth` both build their inputs from these.
"""

import random
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import _lru_cache_wrapper, cache, partial
from pathlib import Path
from sys import modules
from typing import NamedTuple

from jobcrawl import employers
from jobcrawl.app.applications.rules.typed_dates import read_date
from jobcrawl.app.following.service import lists
from jobcrawl.app.search.rules import query
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.facts import (
    career,
    deadline_parser,
    derivation,
    employment,
    pay,
    places,
    vocabulary,
)
from jobcrawl.domain.names import dedup, directory, typed_lists
from jobcrawl.employers.own_file import read_own_file

NOW = datetime(2026, 3, 2, tzinfo=UTC)

_MARKS = " |\n|\t|,|, |.|-|~|:|/|(|)|[|]|\"|'|#|*|&|;|a|가|0|1|9999|²|٣|İ|ß|ﷺ|\u0301|\u202e|😀"
_DATES = (
    "2026|02|29|31|년|월|일|시|분|D-|T|Z|+09:00|24:00|오후|pm|KST|Feb|까지|상시|채용시|(금)|오늘"
)
_PAY = "연봉|월급|급여|시급|salary|$|₩|USD|만원|억|천|원|k|5,000|1.5|이상|최대|up to|per year"
_PLACES = "서울|강남구|경기|광주|중구|판교|외|전체|Seoul|New York|CA|Korea|Remote|-gu| or |·|>"
_YEARS = "경력|신입|무관|년|3|10|이상|이하|years|+|정규직|계약직|인턴|전환|full-time"
_TITLES = "백엔드|개발자|Senior|Engineer|Java|C++|C#|Go|.NET|팀장|채용|및|리드|II"
_BODY = (
    "\n자격요건\n|\nRequirements:|\n우대사항\n|마감|접수기간|apply by|재택|근무|주 2회|hybrid|not"
)
_NAMES = "삼성|전자|현대|(주)|주식회사|Inc|co|Ltd|그룹|LG|SK|당근|비공개|지점"
_LISTS = (
    "url|company|name|keyword|platform|category|회사|jumpit|https://|a.example|a.|?|=|](|<|>"
    '|=HYPERLINK("|","|")|jobs.lever.co/hanbit|jumpit.saramin.co.kr/positions?jobCategory=1|%|@'
)


class Parser(NamedTuple):
    read: Callable[[str], object]
    words: str

    @property
    def pieces(self) -> list[str]:
        return [*self.words.split("|"), *_MARKS.split("|"), "|"]

    def motifs(self, count: int) -> list[str]:
        """Short texts to repeat: a slow rule is one that starts again at each repetition."""
        chance = random.Random(0)
        return ["".join(chance.choices(self.pieces, k=chance.randint(2, 4))) for _ in range(count)]


def _from_file(read: Callable[[Path], object], head: str, text: str) -> object:
    with tempfile.NamedTemporaryFile() as file, suppress(InputError):
        Path(file.name).write_text(head + text, encoding="utf-8")
        return read(Path(file.name))
    return None


def _facts_from(field: str, text: str) -> object:
    value = [text] if field == "tags" else text
    return derivation.derive(derivation.Observed(**{"title": "개발자", field: value}), NOW)


def _names(text: str) -> object:
    known = employers.shipped()
    return [known.find(name) for name in directory.names_in(text, known)]


def _title(text: str) -> object:
    keys = dedup.derive_link_keys("한빛", text)
    return _facts_from("title", text), keys, dedup.title_parts(text, "한빛")


def _typed_date(text: str) -> object:
    with suppress(InputError):
        return read_date(text, NOW, "Asia/Seoul")
    return None


def _place(text: str) -> object:
    found = places.parse_places(text)
    return places.is_in_place(text, found, text), places.is_known_place(text)


_import = partial(lists.read, encoding=None)
_RULES = deadline_parser.DeadlineRules()

PARSERS = {
    "import": Parser(partial(_from_file, _import, ""), f"{_LISTS}|{_NAMES}"),
    "import with a header": Parser(partial(_from_file, _import, "회사,url,keyword\n"), _LISTS),
    "own employers": Parser(partial(_from_file, read_own_file, "name,aliases,url\n"), _LISTS),
    "query": Parser(query.parse_query, f"{_TITLES}|{_PLACES}|“|−"),
    "typed words": Parser(lambda text: typed_lists.words([text]), _TITLES),
    "typed companies": Parser(lambda text: typed_lists.companies([text]), _NAMES),
    "typed places": Parser(lambda text: typed_lists.places([text]), _PLACES),
    "vocabulary": Parser(vocabulary.look_up, f"{_TITLES}|{_PLACES}"),
    "typed date": Parser(_typed_date, f"{_DATES}|내일|tomorrow|다음 주|월요일|friday"),
    "deadline": Parser(lambda text: deadline_parser.parse_deadline(text, NOW, _RULES), _DATES),
    "place": Parser(_place, _PLACES),
    "pay": Parser(pay.parse_won, _PAY),
    "career": Parser(career.parse_career, _YEARS),
    "employment": Parser(employment.parse_employment, _YEARS),
    "title": Parser(_title, f"{_TITLES}|{_YEARS}"),
    "tag": Parser(partial(_facts_from, "tags"), f"{_TITLES}|{_BODY}"),
    "description": Parser(partial(_facts_from, "body_text"), f"{_BODY}|{_YEARS}|{_TITLES}"),
    "description's pay": Parser(lambda text: _facts_from("body_text", f"연봉 {text}"), _PAY),
    "description's deadline": Parser(lambda text: _facts_from("body_text", f"마감 {text}"), _DATES),
    "company": Parser(lambda text: dedup.derive_link_keys(text, "개발자"), _NAMES),
    "employers' names": Parser(_names, _NAMES),
}


def repeated(motif: str, length: int) -> str:
    return motif * (length // len(motif))


def forget_results() -> None:
    """A remembered result would hide the work."""
    for each in _caches():
        each.cache_clear()


@cache
def _caches() -> list[_lru_cache_wrapper]:
    ours = [module for name, module in modules.items() if name.startswith("jobcrawl.domain")]
    found = [value for module in ours for value in vars(module).values()]
    return [each for each in found if isinstance(each, _lru_cache_wrapper) and each.cache_info()[2]]
