"""The roles, and which words of a title point to them."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from jobcrawl.domain.facts.word_lists import (
    Found,
    Phrases,
    read_word_lists,
    spelling_key,
)

LONGEST_TITLE = 300
_HANGUL_PAIR = re.compile("[가-힣]{2}")
_MORE_OF_THE_WORD = re.compile("(?![을를님분급와과로])[가-힣]")
ROLE_LISTS = read_word_lists("roles")


class Role(StrEnum):
    BACKEND = "backend"
    FRONTEND = "frontend"
    FULLSTACK = "fullstack"
    MOBILE = "mobile"
    DATA_ENGINEERING = "data-engineering"
    DATA_SCIENCE = "data-science"
    ML = "ml"
    DEVOPS = "devops"
    SECURITY = "security"
    QA = "qa"
    EMBEDDED = "embedded"
    GAME = "game"
    PRODUCT = "product"
    DESIGN = "design"
    MARKETING = "marketing"
    SALES = "sales"
    HR = "hr"
    FINANCE = "finance"
    LEGAL = "legal"
    OPERATIONS = "operations"
    STRATEGY = "strategy"
    ADMIN = "admin"
    IT = "it"
    MANUFACTURING = "manufacturing"
    QUALITY = "quality"
    RESEARCH = "research"
    HARDWARE = "hardware"
    MECHANICAL = "mechanical"
    CONSTRUCTION = "construction"
    MAINTENANCE = "maintenance"
    SAFETY = "safety"
    TRANSPORT = "transport"
    MEDICAL = "medical"
    EDUCATION = "education"
    SOCIAL_WORK = "social-work"
    BANKING = "banking"
    MERCHANDISING = "merchandising"
    MEDIA = "media"
    SERVICE = "service"
    PROTECTIVE = "protective"


TECHNICAL_ROLES = frozenset(list(Role)[: list(Role).index(Role.GAME) + 1])
"""The software roles. `it` is not among them: it is what is left of software beside them."""
EVERYDAY_ROLES = frozenset(list(Role)[list(Role).index(Role.STRATEGY) :])
"""Those whose names are also industries and ordinary words: 건설, 교육, 서비스, IT."""
OFFICE_ROLES = frozenset(
    {Role.ADMIN, Role.STRATEGY, Role.HR, Role.FINANCE, Role.LEGAL, Role.OPERATIONS}
    | {Role.MARKETING, Role.SALES}
)
"""Those to which a graduate who is hired for 사무 or 행정 may be posted."""


class Kind(Enum):
    """The lists of `words/roles.ini`, which explains them."""

    JOBS = auto()
    FIELDS = auto()
    BESIDE = auto()
    VAGUE = auto()
    ALONE = auto()
    FIRST = auto()
    BUILT = auto()
    TOOLS = auto()
    DEVELOPERS = auto()
    ENGINEERS = auto()
    ANYONE = auto()
    LOOK_ALIKES = auto()


PERSONS = (Kind.JOBS, Kind.DEVELOPERS, Kind.ENGINEERS, Kind.ANYONE)
CLEAR = (Kind.FIELDS, Kind.BESIDE)
WHOLE = (Kind.ALONE, Kind.FIRST)
WEAK = (Kind.VAGUE, *WHOLE)
_DEVICES = {Role.HARDWARE, Role.MECHANICAL}
_PLANTS = {Role.MANUFACTURING, Role.QUALITY, Role.CONSTRUCTION, Role.MAINTENANCE, Role.SAFETY}
ROLES_OF = {
    Kind.DEVELOPERS: TECHNICAL_ROLES | _DEVICES,
    Kind.ENGINEERS: TECHNICAL_ROLES | _DEVICES | _PLANTS,
}
"""The roles that a developer or an engineer can have. Any other is only their customer."""
IMPLIED = (Role.IT, Role.RESEARCH)


class Word(NamedTuple):
    kind: Kind
    role: Role | None
    text: str = ""
    before: str = ""
    """What stands between it and the listed word or mark before it."""

    @property
    def is_broad(self) -> bool:
        """Whether the rest of the title may say more, as in "사무직 (회계)"."""
        return self.kind in WHOLE or (self.kind is Kind.VAGUE and self.role in EVERYDAY_ROLES)

    @property
    def is_business(self) -> bool:
        """Whether it names work that no engineer does."""
        is_built = self.role in ROLES_OF[Kind.ENGINEERS] or self.role in IMPLIED
        return (self.kind in CLEAR or self.is_broad) and not is_built


_WORDS = Phrases(
    (phrase, Word(kind, None if section == "no role" else Role(section)))
    for section, lists in ROLE_LISTS.items()
    for kind in Kind
    for phrase in lists.get(kind.name.lower().replace("_", "-"), ())
)
_ENDINGS = Phrases(
    (phrase, True)
    for lists in ROLE_LISTS.values()
    for name in ("endings", "anyone", "engineers", "developers")
    for phrase in lists.get(name, ())
)
_ABSORBS = {role: [*map(spelling_key, ROLE_LISTS[role].get("absorbs", ()))] for role in Role}
_SETTINGS = Phrases((each, role) for role in Role for each in ROLE_LISTS[role].get("settings", ()))
_ASIDES = Phrases((phrase, True) for phrase in ROLE_LISTS["no role"]["asides"])
_EMPLOYER = re.compile(
    rf"(?<![가-힣])(?:[가-힣]+(?:{'|'.join(ROLE_LISTS['no role']['employers'])})"
    r"|(?:한국(?!어)|국립)[가-힣]+(?= |[])])"
    r"|[가-힣]+(?=\(주\))|(?<=(?<![가-힣a-z])\(주\))[가-힣]+(?= |[])]))"
)


@lru_cache(maxsize=4096)  # Each rule asks for it.
def plain_title(title: str) -> str:
    """A title without differences of width and spacing."""
    title = re.sub("[ㆍ・•∙‧]", "·", title[:LONGEST_TITLE])
    return " ".join(unicodedata.normalize("NFKC", title).split())


def role_of_job(name: str) -> Role | None:
    """The role of a text that is one job's name and nothing more, such as 회계사."""
    word = _WORDS.named(name)
    is_a_job = word and word.kind in (Kind.JOBS, *CLEAR, *WEAK)
    return word.role if word and is_a_job else None


def is_only_technology(title: str) -> bool:
    """Whether it is like "AI" or "Java/클라우드", which as a position's name is an engineer's."""
    words = [_WORDS.named(part) for part in re.split("[/,·]", plain_title(title))]
    return all(word and word.kind in (Kind.BUILT, Kind.TOOLS) for word in words)


def find_words(lowered: str) -> Iterator[Found[Word]]:
    """A title's listed words, each with the role that it has among the others."""
    listed = list(_words_in(lowered))
    roles = [*(f.value.role for f in listed), *(f.value for f in _SETTINGS.find(lowered))]
    absorbed = {word: role for role in roles if role for word in _ABSORBS[role]}
    for found in listed:
        if role := absorbed.get(spelling_key(lowered[found.start : found.end])):
            kind = Kind.VAGUE if found.value.kind is Kind.BUILT else found.value.kind
            found.value = Word(kind, role)
        yield found


def _words_in(lowered: str) -> Iterator[Found[Word]]:
    """The listed words, but for those in an employer's name, in another word or in an aside."""
    employers = [match.span() for match in _EMPLOYER.finditer(lowered)]
    for found in (part for whole in _WORDS.find(lowered) for part in _parts(whole, lowered)):
        in_a_name = any(start <= found.start and found.end <= end for start, end in employers)
        is_aside = found.value.role and _ASIDES.starting(lowered[found.end :].lstrip())
        if not (in_a_name or is_aside or _is_part_of_more(found, lowered)):
            yield found


def _parts(found: Found[Word], lowered: str) -> list[Found[Word]]:
    """전기 설비 is one job, and "전기/설비" two."""
    text = lowered[found.start : found.end]
    left, _, right = text.partition("/")
    first, second = _WORDS.named(left), _WORDS.named(right)
    if text.isascii() or not (first and first.role and second and second.role):
        return [found]
    slash = found.start + len(left)
    return [Found(first, found.start, slash), Found(second, slash + 1, found.end)]


def _is_part_of_more(found: Found[Word], lowered: str) -> bool:
    after = lowered[found.end :]
    if found.value.kind in WHOLE:
        if lowered[found.start - 1 : found.start].isalpha() and not lowered[found.start].isascii():
            return True
        goes_on = after.lstrip()[:1].isalpha()
    else:  # 비서실, 건강사업
        is_short = _HANGUL_PAIR.fullmatch(lowered, found.start, found.end)
        goes_on = bool(
            found.value.kind is Kind.JOBS and is_short and _MORE_OF_THE_WORD.match(after)
        )
    return goes_on and not _ENDINGS.starting(after.lstrip())
