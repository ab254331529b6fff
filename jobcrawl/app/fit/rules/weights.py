"""What counts towards a job's fit, in points. Only the order of the sums means anything."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from jobcrawl.app.applications.rules.marks import Stage
from jobcrawl.app.fit.rules.profile import FIT_LISTS, Profile, related_roles
from jobcrawl.app.fit.rules.specialities import is_industry, specialities
from jobcrawl.domain.facts.place_names import PROVINCES_NAMED
from jobcrawl.domain.facts.places import parse_places
from jobcrawl.domain.facts.roles import OFFICE_ROLES, TECHNICAL_ROLES, Role
from jobcrawl.domain.facts.skills import implied_by
from jobcrawl.domain.facts.word_lists import spelling_key

PROMISING = 100.0
"""More than all the rest can come to, so that such jobs are first whatever the others have."""
APPLIED_FOR = -PROMISING
WANTED_ROLE, CLOSE_ROLE, ANY_ROLE, NEIGHBOURING_ROLE, OTHER_ROLE = 6.0, 4.6, 3.2, 2.5, -2.0
UNKNOWN_ROLE = 2.0
"""Of a title that names none. ANY_ROLE is of one that may hold the user's, as a 공채 does."""
A_YEAR_SHORT, A_YEAR_OVER, A_YEAR_TO_SPARE, NO_YEARS, WORST_YEARS = -1.1, -0.8, -0.1, -0.6, -4.5
OUT_OF_REACH = -3.0
"""Of the points for years: about three years short, or four over."""
YEARS_OF_LEVEL = {"senior": 5, "lead": 7}
"""Where a title names the level, and no years are stated."""
NEVER_WORKED = -0.5
"""The first year is the hardest to do without."""
MOST_YEARS_OF_A_JUNIOR = 3
INTERNSHIP = -0.4
ALL_SKILLS, OTHER_STACK = 4.0, -0.8
_A_SPECIALITY, _AN_INDUSTRY = 1.2, 0.4
DEGREE_LACKING = -1.5
NEAR_PLACE, FAR_PLACE = -0.2, -1.2
NOT_FOR_EVERYONE = -5.0

COMMON_SKILLS = frozenset(FIT_LISTS["skills"]["common"])
STACKS = FIT_LISTS["skills"]["stacks"]
_A_STACK, _A_SKILL, _A_COMMON_SKILL = 1.5, 1.0, 0.3

MOST_MARKS = 200
_LIKING = {Stage.SAVED: 1, Stage.WITHDRAWN: 0, Stage.HIDDEN: -1}
_APPLIED = 2
# The most that marks can move a job by each of these.
_DOWN_BY_ROLE, _BY_OWN_ROLE, _BY_SKILL, _BY_WORD, _BY_COMPANY = 3.0, 0.5, 0.6, 1.2, 0.6
_MOST_LEARNED = 10


class Marked(NamedTuple):
    """A job that the user has saved, applied for or hidden."""

    stage: str
    title: str
    company: str | None
    roles: list[str] | None
    skills: list[str] | None


@dataclass(frozen=True)
class Weights:
    """The points that one user gives to each role, skill, word and company."""

    profile: Profile
    marked: Sequence[Marked] = ()

    @cached_property
    def stated_roles(self) -> dict[str, float]:
        """A role that is missing here has OTHER_ROLE."""
        wanted = self.profile.roles
        points = dict.fromkeys(map(str, () if wanted else Role), ANY_ROLE)
        points |= dict.fromkeys(related_roles(wanted, "neighbouring roles"), NEIGHBOURING_ROLE)
        if not TECHNICAL_ROLES.isdisjoint(wanted):
            points[Role.IT] = ANY_ROLE  # As "Software Engineer" has.
        points |= dict.fromkeys(sorted(related_roles(wanted, "close roles")), CLOSE_ROLE)
        return points | dict.fromkeys(wanted, WANTED_ROLE)

    @cached_property
    def roles(self) -> dict[str, float]:
        """With the marks. One who wants a role hides many of its jobs, and wants it still."""
        points = dict(self.stated_roles)
        for role, liking in self._liking(lambda job: job.roles or ()).items():
            stated = points.get(role, OTHER_ROLE)
            room = WANTED_ROLE - stated if liking > 0 else _DOWN_BY_ROLE
            points[role] = stated + liking * (_BY_OWN_ROLE if role in self.profile.roles else room)
        return points

    @cached_property
    def related_roles(self) -> list[str]:
        return [role for role, given in self.roles.items() if given > OTHER_ROLE]

    @cached_property
    def promising_roles(self) -> list[str]:
        """It takes several marks to bring a role in, or to put one out."""
        close = [role for role, given in self.stated_roles.items() if given >= CLOSE_ROLE]
        return [
            role
            for role, given in self.roles.items()
            if given >= CLOSE_ROLE or (role in close and given > ANY_ROLE)
        ]

    @property
    def roles_worth_hearing_of(self) -> list[str]:
        """The wanted ones first, then those under which the same work is often filed."""
        ranked = by_points(self.stated_roles)
        return [role for given, roles in ranked if given >= ANY_ROLE for role in roles]

    @cached_property
    def liked_roles(self) -> set[str]:
        stated = self.stated_roles
        return {role for role, given in self.roles.items() if given > stated.get(role, OTHER_ROLE)}

    @property
    def wants_office_work(self) -> bool:
        return not OFFICE_ROLES.isdisjoint(self.profile.roles)

    @cached_property
    def own_skills(self) -> dict[str, float]:
        """How much each says about a job."""
        skills = [*self.profile.skills, *sorted(implied_by(self.profile.skills))]
        return {each: telling(each) for each in skills}

    @cached_property
    def stacks(self) -> list[str]:
        return [each for each in self.own_skills if each in STACKS]

    @cached_property
    def learned_skills(self) -> dict[str, float]:
        def of_job(job: Marked) -> Iterable[str]:
            skills = set(job.skills or ()) - COMMON_SKILLS
            if job.stage == Stage.HIDDEN:  # It was not for a skill that the user has.
                skills -= set(self.own_skills)
            return sorted(skills)

        return {each: _BY_SKILL * liking for each, liking in self._liking(of_job).items()}

    @cached_property
    def own_words(self) -> dict[str, float]:
        return {w: _AN_INDUSTRY if is_industry(w) else _A_SPECIALITY for w in self.profile.words}

    @cached_property
    def learned_words(self) -> dict[str, float]:
        liked = self._liking(lambda job: specialities([job.title], job.roles or ()))
        return {each: _BY_WORD * liking for each, liking in liked.items()}

    @cached_property
    def companies(self) -> dict[str, float]:
        liked = self._liking(lambda job: [job.company] if job.company else [])
        return {each: _BY_COMPANY * liking for each, liking in liked.items()}

    @cached_property
    def places(self) -> list[str]:
        return sorted({each for typed in self.profile.places for each in parse_places(typed)})

    @cached_property
    def near_places(self) -> list[str]:
        """The rest of a region, such as 수도권."""
        regions = (each for each in PROVINCES_NAMED.values() if set(each) & set(self.places))
        return sorted({place for region in regions for place in region} - set(self.places))

    @cached_property
    def reserved_words(self) -> list[str]:
        own = set(map(spelling_key, self.profile.words))
        return [each for each in FIT_LISTS["titles"]["reserved"] if spelling_key(each) not in own]

    def _liking(self, features: Callable[[Marked], Iterable[str]]) -> dict[str, float]:
        """The strongest, each between -1 and 1. One mark says a third of what many say."""
        sums, sizes = Counter[str](), Counter[str]()
        for job in self.marked:
            liking = _LIKING.get(Stage(job.stage), _APPLIED)
            for each in features(job):
                sums[each] += liking
                sizes[each] += abs(liking)
        liked = {each: round(total / (sizes[each] + 2), 1) for each, total in sums.items()}
        strongest = sorted(liked, key=lambda each: -abs(liked[each]))[:_MOST_LEARNED]
        return {each: liked[each] for each in strongest if liked[each]}


def telling(skill: str) -> float:
    return _A_STACK if skill in STACKS else _A_COMMON_SKILL if skill in COMMON_SKILLS else _A_SKILL


def by_points(points: dict[str, float]) -> list[tuple[float, list[str]]]:
    """The highest first."""
    groups = defaultdict(list)
    for name, given in points.items():
        groups[given].append(str(name))
    return sorted(groups.items(), reverse=True)
