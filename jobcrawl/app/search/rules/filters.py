"""Every filter of a search or a watch, each declared once.

The commands' options, the parameters and keys of the API, the fields of both forms, the SQL and the
reasons that a list gives all follow from FILTERS.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

from jobcrawl.app.i18n import N_, phrases
from jobcrawl.domain.facts import vocabulary
from jobcrawl.domain.facts.arrangement import Arrangement
from jobcrawl.domain.facts.education import Education, up_to
from jobcrawl.domain.facts.employment import EmploymentType
from jobcrawl.domain.facts.levels import Level
from jobcrawl.domain.facts.pay import parse_wish
from jobcrawl.domain.facts.places import CUT_SHORT
from jobcrawl.domain.facts.roles import OFFICE_ROLES, Role
from jobcrawl.domain.names import typed_lists
from jobcrawl.domain.names.employer_kinds import EmployerKind, kind_named


@dataclass(frozen=True, eq=False)
class Subject:
    """Something that a search can ask of a posting."""

    says: str
    """How it is told to the user, with the value."""
    column: str = ""
    """Of tables.SEARCHED. It must equal the value or, if it is a list, hold it."""
    test: Callable[[Any, str], Any] | None = None
    """Any other condition, from those columns and the value. With neither, see the matcher."""
    evidence: str = ""
    """The column that holds the posting's own words for it."""
    is_reason: bool = True
    """False for what is plain to see in the list anyway."""
    known_as: vocabulary.Kind | None = None
    """The kind of word that people type for it, in Korean or English."""
    choices: Iterable[Any] = ()
    """Its values, where they are few."""
    names: Mapping[Any, str] = field(default_factory=dict)
    """Or its values with their names, where the vocabulary has none."""
    named: Callable[[str], str | None] = lambda typed: None
    """The one of `names` that other words stand for."""
    is_of_position: bool = False
    """It may differ between a posting's positions. All such must hold for one of them."""
    is_unstated: Callable[[Any], Any] | None = None
    """Whether a job that it keeps out says nothing on the subject, rather than something else."""
    or_unstated: Callable[[str], "Subject | None"] = lambda value: None
    """What else passes for the value: hiding a job costs more than showing one too many."""
    in_doubt: Callable[[Any], Any] | None = None
    """Whether a job that passes does so only for want of a statement."""


def _doubt(says: str, test: Callable[[Any, str], Any], *, is_of_position: bool = True) -> Subject:
    """For `or_unstated`."""
    return Subject(says, test=test, is_of_position=is_of_position, in_doubt=lambda job: True)


def is_an_intake(job: Any) -> Any:
    return job.has_positions | job.roles_not_stated | job.is_office_track


class Takes(StrEnum):
    ANY = auto()
    """Several values, of which one must hold."""
    ALL = auto()
    NONE = auto()
    ONE = auto()
    NUMBER = auto()
    SWITCH = auto()


@dataclass(frozen=True)
class Filter:
    name: str
    """Its key in a watch."""
    takes: Takes
    subject: Subject | None
    """None for words, which are read one by one, and for a switch that asks nothing itself."""
    option: str
    """On the command line, with the name of its value."""
    help: str
    label: str
    """In a form. That of a switch says what its box does."""
    parameter: str = ""
    """In the address of a list."""
    example: str = ""
    facet: str = ""
    """The heading under which a list counts its values."""
    is_main: bool = False
    """A watch's form shows it without being unfolded."""
    most: int = 0
    """The largest number."""
    read: Callable[[str], int | None] | None = None
    """For a number that may be typed with words."""
    ticked: bool = True
    """The value of a switch whose box is ticked. A new watch has every switch on."""
    split: Callable[[Iterable[str]], list[str]] = typed_lists.words

    @property
    def is_list(self) -> bool:
        return self.takes in (Takes.ANY, Takes.ALL, Takes.NONE)

    @property
    def default(self) -> Any:
        return [] if self.is_list else True if self.takes is Takes.SWITCH else None


DAYS_UNTIL_DUE = {"today": 0, "3d": 3, "7d": 7, "30d": 30}

HEADING = Subject(N_("“%(value)s” in the title, place or tags"), is_of_position=True)
BODY = Subject(N_("“%(value)s” in the description"))
COMPANY = Subject(N_("company %(value)s"), evidence="company")
_NO_PLACE = _doubt(
    N_("no place stated"),
    lambda job, _: job.location.is_(None) | job.location.regexp_match(CUT_SHORT),
)
INTAKE = Subject(N_("general recruitment"), test=lambda job, _: is_an_intake(job))
UNPLACED_INTAKE = _doubt(
    N_("no place stated"),
    lambda job, _: (
        job.location.is_(None) & is_an_intake(job)
        | job.location.is_not(None) & job.location.regexp_match(CUT_SHORT)
    ),
)
PLACE = Subject(
    N_("place %(value)s"),
    evidence="location",
    known_as=vocabulary.Kind.PLACE,
    is_of_position=True,
    or_unstated=lambda _: _NO_PLACE,
)
_NO_ROLE = _doubt(N_("roles not stated"), lambda job, _: job.roles_not_stated)
_NO_OFFICE_ROLE = _doubt(
    N_("roles not stated"), lambda job, _: job.roles_not_stated | job.is_office_track
)
ROLES_UNSTATED = (_NO_ROLE, _NO_OFFICE_ROLE)
TEAM = Subject(N_("team %(value)s"), "team_roles", evidence="team_evidence", choices=Role)
ROLE = Subject(
    N_("role %(value)s"),
    "roles",
    evidence="role_evidence",
    known_as=vocabulary.Kind.ROLE,
    choices=Role,
    is_of_position=True,
    is_unstated=lambda job: job.roles[1].is_(None),
    or_unstated=lambda role: _NO_OFFICE_ROLE if role in OFFICE_ROLES else _NO_ROLE,
)
TITLED_LEVEL = Subject(
    N_("level %(value)s"), "level", evidence="level_evidence", choices=Level, is_of_position=True
)
_OPEN_RECRUITMENT = _doubt(
    N_("no experience stated"),
    lambda job, _: (
        (job.roles_not_stated | job.is_office_track)
        & job.career_min.is_(None)
        & (job.least_years == 0)
    ),
)
LEVEL = Subject(
    N_("level %(value)s"),
    "levels",
    evidence="levels_evidence",
    known_as=vocabulary.Kind.LEVEL,
    choices=Level,
    is_of_position=True,
    is_unstated=lambda job: job.levels[1].is_(None) & job.career_min.is_(None),
    or_unstated=lambda value: _OPEN_RECRUITMENT if value == Level.ENTRY else None,
)
SKILL = Subject(
    N_("skill %(value)s"), "skills", evidence="skill_evidence", known_as=vocabulary.Kind.SKILL
)
_NO_EMPLOYMENT = _doubt(
    N_("no employment type stated"),
    lambda job, _: job.employment_types[1].is_(None),
    is_of_position=False,
)
EMPLOYMENT = Subject(
    N_("employment %(value)s"),
    "employment_types",
    evidence="employment_evidence",
    known_as=vocabulary.Kind.EMPLOYMENT,
    choices=EmploymentType,
    or_unstated=lambda value: _NO_EMPLOYMENT if value == EmploymentType.FULL_TIME else None,
)
CAREER = Subject(
    N_("years of experience: %(value)s"),
    test=lambda job, years: ((job.least_years > int(years)) | (job.career_max < int(years))).is_not(
        True
    ),
    evidence="career_evidence",
    is_of_position=True,
    in_doubt=lambda job: job.career_min.is_(None) & job.career_max.is_(None),
)
_NO_EDUCATION = _doubt(N_("no education stated"), lambda job, _: job.education_min.is_(None))
EDUCATION = Subject(
    N_("open to education %(value)s"),
    "education_min",
    test=lambda job, own: job.education_min.in_(up_to(own)),
    evidence="education_evidence",
    known_as=vocabulary.Kind.EDUCATION,
    choices=Education,
    is_of_position=True,
    or_unstated=lambda _: _NO_EDUCATION,
)
_NO_PAY = _doubt(
    N_("no pay in won stated"), lambda job, _: job.yearly_pay.is_(None), is_of_position=False
)
PAY = Subject(
    N_("pay can reach %(value)s만원 a year"),
    test=lambda job, least: job.yearly_pay >= int(least),
    or_unstated=lambda _: _NO_PAY,
)
ARRANGEMENT = Subject(
    N_("way of working: %(value)s"),
    "arrangement",
    evidence="arrangement_evidence",
    names={
        Arrangement.REMOTE: N_("Remote"),
        Arrangement.HYBRID: N_("Hybrid"),
        Arrangement.ON_SITE: N_("On site"),
        Arrangement.UNKNOWN: N_("Not stated"),
    },
)
DEADLINE = Subject(
    N_("deadline: %(value)s"),
    names={
        "today": N_("today"),
        "3d": N_("within 3 days"),
        "7d": N_("within a week"),
        "30d": N_("within 30 days"),
        "open_ended": N_("always open"),
    },
)
EMPLOYER_KIND = Subject(
    N_("kind of employer: %(value)s"),
    "employer_kinds",
    names=phrases.EMPLOYER_KINDS,
    named=kind_named,
)
_NO_AGENCY = Subject(
    N_("no agencies or headhunters"),
    test=lambda job, _: job.employer_kinds.contains([EmployerKind.AGENCY]).is_not(True),
    is_reason=False,
)
AGE = Subject(N_("at most %(value)s days old"), is_reason=False)
SOURCE = Subject(N_("from source %(value)s"), is_reason=False)
_OPENING = Subject(
    N_("no talent pools or notices"), test=lambda job, _: job.non_opening.is_(None), is_reason=False
)

FILTERS = (
    Filter(
        "include",
        Takes.ANY,
        None,
        "--include WORD",
        "One of these words holds.",
        N_("Mentions one of"),
        example="해외영업, 백엔드",
        is_main=True,
    ),
    Filter(
        "require",
        Takes.ALL,
        None,
        "--require WORD",
        "All of these hold.",
        N_("Mentions all of"),
        example="엑셀, 영어",
        is_main=True,
    ),
    Filter(
        "exclude",
        Takes.NONE,
        None,
        "--exclude WORD",
        "None of these holds.",
        N_("Mentions none of"),
        example="인턴, 계약직",
        is_main=True,
    ),
    Filter(
        "roles",
        Takes.ANY,
        ROLE,
        "--role ROLE",
        "One of these, such as backend or 디자인.",
        N_("Role"),
        "role",
        facet=N_("Role"),
        is_main=True,
    ),
    Filter(
        "levels",
        Takes.ANY,
        LEVEL,
        "--level LEVEL",
        "intern, entry (open to someone with no experience), senior or lead.",
        N_("Level"),
        "level",
        facet=N_("Level"),
        is_main=True,
    ),
    Filter(
        "employment",
        Takes.ANY,
        EMPLOYMENT,
        "--employment KIND",
        "One of these, such as 정규직 or contract.",
        N_("Employment"),
        "employment",
    ),
    Filter(
        "places",
        Takes.ANY,
        PLACE,
        "--place PLACE",
        "A country, province, city or district.",
        N_("Place"),
        "place",
        example="강남, 판교",
        is_main=True,
        split=typed_lists.places,
    ),
    Filter(
        "companies",
        Takes.ANY,
        COMPANY,
        "--company NAME",
        "At one of these companies.",
        N_("Company"),
        "company",
        is_main=True,
        split=typed_lists.companies,
    ),
    Filter(
        "employer_kinds",
        Takes.ANY,
        EMPLOYER_KIND,
        "--employer-kind KIND",
        "large, public, finance, it, foreign or agency; or 대기업, 공기업, 금융권, 외국계.",
        N_("Kind of employer"),
        "employer_kind",
        is_main=True,
    ),
    Filter(
        "arrangements",
        Takes.ANY,
        ARRANGEMENT,
        "--arrangement KIND",
        "remote, hybrid, on_site or unknown.",
        N_("Way of working"),
        "arrangement",
        is_main=True,
    ),
    Filter(
        "career",
        Takes.NUMBER,
        CAREER,
        "--career YEARS",
        "Your years of experience; 0 for 신입.",
        N_("Your years of experience"),
        "career",
        example="0 = 신입",
        is_main=True,
        most=60,
    ),
    Filter(
        "education",
        Takes.ONE,
        EDUCATION,
        "--education LEVEL",
        "Your own: high_school, college, bachelor, master or doctor; or 고졸, 초대졸, 대졸.",
        N_("Your education"),
        "education",
        is_main=True,
    ),
    Filter(
        "min_pay",
        Takes.NUMBER,
        PAY,
        "--min-pay AMOUNT",
        "In 만원 a year, as 4000; or as '월 300'.",
        N_("Least pay (만원 a year)"),
        "min_pay",
        example="4000, 월 300",
        most=1_000_000,
        read=parse_wish,
    ),
    Filter(
        "source_id",
        Takes.NUMBER,
        SOURCE,
        "--source ID",
        "One source only, by its id in `jobcrawl source list`.",
        "",
        "source_id",
        most=2**53 - 1,
    ),
    Filter(
        "deadline",
        Takes.ONE,
        DEADLINE,
        "--deadline WHEN",
        "today, 3d, 7d, 30d or open_ended.",
        N_("Deadline"),
        "deadline",
    ),
    Filter(
        "max_age",
        Takes.NUMBER,
        AGE,
        "--max-age DAYS",
        "Published at most this many days ago.",
        N_("At most this many days old"),
        "max_age",
        most=3650,
    ),
    Filter(
        "skills",
        Takes.ALL,
        SKILL,
        "--skill SKILL",
        "All of these, such as Spring or k8s.",
        N_("All of these skills"),
        "skill",
        facet=N_("Skill"),
    ),
    Filter(
        "exclude_companies",
        Takes.NONE,
        COMPANY,
        "--exclude-company NAME",
        "At none of these.",
        N_("Not at company"),
        "exclude_company",
        split=typed_lists.companies,
    ),
    Filter(
        "descriptions",
        Takes.SWITCH,
        None,
        "--descriptions/--no-descriptions",
        "Look for other words in descriptions too. On in a new watch, off in a search.",
        N_("Look for words in descriptions too"),
        "descriptions",
        is_main=True,
    ),
    Filter(
        "pools",
        Takes.SWITCH,
        _OPENING,
        "--pools/--no-pools",
        "Keep talent pools, notices and test rows, which are no openings. On by default.",
        N_("Leave out talent pools and notices"),
        "pools",
        is_main=True,
        ticked=False,
    ),
    Filter(
        "agencies",
        Takes.SWITCH,
        _NO_AGENCY,
        "--agencies/--no-agencies",
        "Keep the postings of staffing agencies and headhunters. On by default.",
        N_("Leave out agencies and headhunters"),
        "agencies",
        is_main=True,
        ticked=False,
    ),
)
FILTER = {each.name: each for each in FILTERS}
FACETS = [each for each in FILTERS if each.facet]
