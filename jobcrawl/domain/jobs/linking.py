"""Sorting postings into jobs. A false merge hides a job, so in doubt they stay apart."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from jobcrawl.domain.jobs.copies import Copy, Job, LinkReason

# A title that one company uses more often than this names no job in particular.
_MOST_NAMESAKES = 200

_Pair = tuple[Copy, Copy]
_Namesakes = dict[Hashable, list[Copy]]


class _Evidence(NamedTuple):
    is_enough: Callable[[Copy, Copy], bool]
    is_rival: Callable[[Copy, Copy], bool]
    """Which lookalikes count as a posting's other choices."""


# Strongest first, so that an id or a deadline picks one out of several namesakes.
_EVIDENCE = (
    _Evidence(Copy.has_requisition_of, Copy.has_requisition_of),
    _Evidence(Copy.has_title_of, Copy.has_title_of),
    _Evidence(Copy.has_facts_of, Copy.has_facts_of),
    _Evidence(Copy.has_wording_of, lambda one, other: True),
)


class Verdict(NamedTuple):
    """The user's word on two postings."""

    one_id: int
    other_id: int
    same_job: bool


def link(copies: Sequence[Copy], verdicts: Sequence[Verdict]) -> list[Job]:
    """Sort the copies into jobs, and give each its rank, representative and reason.

    `copies` holds all that any of them is or could be linked to. `verdicts` are newest first.
    """
    copies = sorted(copies, key=Copy.rank)
    jobs = _Jobs(copies, verdicts)
    for one, other in _pairs(copies, lambda copy: copy.board_id):
        if jobs.of(one) is not jobs.of(other) and jobs.may_be_one(jobs.of(one), jobs.of(other)):
            jobs.join(one, other)

    namesakes = _namesakes(copies, lambda copy: copy.key)
    successors = {copy: later for copy in copies if (later := _successors(copy, namesakes))}
    # A link that was made on a first list alone does not last: the details may speak against it.
    proven = (copy for copy in copies if not copy.source.listed_first)
    linked = sorted(
        _pairs(proven, lambda copy: copy.posting.job_id),
        key=lambda pair: not pair[0].has_title_of(pair[1]),
    )
    yielding = _yielding(linked, successors)
    _keep_links(jobs, (pair for pair in linked if yielding.isdisjoint(pair)))
    replaced = _still_replaced(jobs, namesakes)
    current = [copy for copy in copies if copy not in successors and copy not in replaced]
    lookalikes = list(_lookalikes(current, namesakes, _namesakes(copies, lambda copy: copy.stem)))
    # What one person adds by hand must neither join nor part what the sites list for everyone.
    for pairs in ([pair for pair in lookalikes if not any(map(_is_by_hand, pair))], lookalikes):
        while any(_link_by(evidence, jobs, pairs) for evidence in _EVIDENCE):
            pass
    _keep_links(jobs, (pair for pair in linked if not yielding.isdisjoint(pair)))
    replaced |= {
        copy for copy, mate in _both_ways(linked) if any(map(copy.is_followed_by, jobs.of(mate)))
    }
    return [_elect(job, jobs, replaced) for job in jobs.all()]


class _Jobs:
    """The postings as they are grouped so far, beginning with what the user has linked."""

    def __init__(self, copies: Sequence[Copy], verdicts: Sequence[Verdict]) -> None:
        self._job_of: dict[int, Job] = {copy.id: (copy,) for copy in copies}
        self._verdicts = {frozenset(each[:2]): each.same_job for each in verdicts}
        by_id = {copy.id: copy for copy in copies}
        for verdict in verdicts:
            one, other = by_id[verdict.one_id], by_id[verdict.other_id]
            if self.of(one) is not self.of(other) and not self._parted(*map(self.of, (one, other))):
                self.join(one, other)

    def all(self) -> Iterator[Job]:
        return (job for posting_id, job in self._job_of.items() if job[0].id == posting_id)

    def of(self, copy: Copy) -> Job:
        return self._job_of[copy.id]

    def verdict_on(self, one: Copy, other: Copy) -> bool | None:
        return self._verdicts.get(frozenset((one.id, other.id)))

    def may_be_one(self, job: Job, other: Job) -> bool:
        shares_source = any(a.list_id == b.list_id for a, b in product(job, other))
        return not shares_source and not self._parted(job, other)

    def fit(self, job: Job, other: Job) -> bool:
        """Every copy is held against every other, so no third copy can bridge a conflict."""
        return self.may_be_one(job, other) and not any(
            a.is_elsewhere_than(b) for a, b in product(job, other)
        )

    def join(self, one: Copy, other: Copy) -> None:
        joined = self.of(one) + self.of(other)
        self._job_of.update((copy.id, joined) for copy in joined)

    def join_if_fit(self, one: Copy, other: Copy) -> bool:
        if fits := self.fit(self.of(one), self.of(other)):
            self.join(one, other)
        return fits

    def _parted(self, job: Job, other: Job) -> bool:
        return any(self.verdict_on(a, b) is False for a, b in product(job, other))


def _successors(copy: Copy, namesakes: _Namesakes) -> list[Copy]:
    return [other for other in namesakes.get(copy.key, ()) if copy.is_succeeded_by(other)]


def _yielding(linked: Sequence[_Pair], successors: dict[Copy, list[Copy]]) -> set[Copy]:
    """Copies that have left a job which is still open, and which their board now lists again.

    Each gives up its place, and has it back only if the newer posting does not take it.
    """
    return {
        copy
        for copy, mate in _both_ways(linked)
        for later in successors.get(copy, ())
        if mate.likeness_to(later)
        and mate.was_open_with(later)
        and not mate.posting.has_counted_miss()
    }


def _keep_links(jobs: _Jobs, linked: Iterable[_Pair]) -> None:
    """A link outlasts closing, a new title and a new namesake, but no fact that speaks against it.

    Such a fact may come late, with a detail that could not be read when they were linked.
    """
    for one, other in linked:
        pairs = product(jobs.of(one), jobs.of(other))
        if one.has_company_of(other) and not any(a.has_other_facts_than(b) for a, b in pairs):
            jobs.join_if_fit(one, other)


def _still_replaced(jobs: _Jobs, namesakes: _Namesakes) -> set[Copy]:
    """Those that lost their place to a newer posting, and have not been listed since."""
    return {
        copy
        for job in jobs.all()
        if any(each.posting.link_reason == LinkReason.REPLACED for each in job)
        for copy in job
        if any(map(copy.is_followed_by, namesakes.get(copy.key, ())))
    }


def _both_ways(pairs: Iterable[_Pair]) -> Iterator[_Pair]:
    for one, other in pairs:
        yield from ((one, other), (other, one))


def _lookalikes(copies: Sequence[Copy], by_key: _Namesakes, by_stem: _Namesakes) -> Iterator[_Pair]:
    eligible = set(copies)
    for copy in copies:
        groups = (*map(by_key.get, sorted(copy.keys)), *map(by_stem.get, sorted(copy.stems)))
        for other in dict.fromkeys(each for group in groups for each in group or ()):
            is_candidate = other in eligible and other.source.id != copy.source.id
            if is_candidate and copy.was_open_with(other) and copy.may_pass_for(other):
                yield copy, other


def _link_by(evidence: _Evidence, jobs: _Jobs, lookalikes: Iterable[_Pair]) -> bool:
    """Join the jobs of which neither has a rival for the other. True when any were joined."""
    candidates: dict[Job, dict[Job, None]] = defaultdict(dict)
    shown = set()
    for copy, other in lookalikes:
        job, match = jobs.of(copy), jobs.of(other)
        is_bridge = any(map(_is_by_hand, (copy, other))) and _are_both_listed(job, match)
        if not is_bridge and jobs.fit(job, match) and evidence.is_rival(copy, other):
            candidates[job][match] = candidates[match][job] = None
            if evidence.is_enough(copy, other) and not _contradict(job, match):
                shown.add((job, match))
    unrivalled = {job: _unrivalled(jobs, list(matches)) for job, matches in candidates.items()}
    joined = [
        jobs.join_if_fit(job[0], match[0])
        for job, matches in unrivalled.items()
        for match in matches
        if job in unrivalled[match] and (job, match) in shown
        if _are_both_listed(job, match) or not _are_both_listed(jobs.of(job[0]), jobs.of(match[0]))
    ]
    return any(joined)


def _is_by_hand(copy: Copy) -> bool:
    return copy.posting.is_by_hand()


def _are_both_listed(job: Job, other: Job) -> bool:
    return not (all(map(_is_by_hand, job)) or all(map(_is_by_hand, other)))


def _contradict(job: Job, other: Job) -> bool:
    """A bare title passes for "개발자 (결제)" and for "개발자 (검색)", and must not bridge them."""
    return any(a.stem == b.stem and not a.may_pass_for(b) for a, b in product(job, other) if a.stem)


def _unrivalled(jobs: _Jobs, matches: list[Job]) -> list[Job]:
    """Two matches that cannot be one job, such as two of one source, rule each other out."""
    per_source = Counter(source for job in matches for source in {copy.source.id for copy in job})
    return [
        job
        for job in matches
        if all(per_source[copy.source.id] == 1 for copy in job)
        and all(other is job or jobs.fit(job, other) for other in matches)
    ]


def _elect(job: Job, jobs: _Jobs, replaced: set[Copy]) -> Job:
    """Link a job's copies to the best of them."""
    ranked = sorted(job, key=Copy.rank)
    for rank, copy in enumerate(ranked):
        posting = copy.posting
        posting.rank_in_job = rank
        if copy is ranked[0]:
            posting.mark_representative()
            posting.link_reason = LinkReason.REPLACED if replaced.issuperset(job) else None
        else:
            posting.link_to(ranked[0].posting, _reason(copy, ranked, jobs))
    return job


def _reason(copy: Copy, ranked: Sequence[Copy], jobs: _Jobs) -> LinkReason:
    """What ties it to the representative, or else to the best copy that it has a tie with."""
    ties = (
        LinkReason.MANUAL if jobs.verdict_on(copy, other) else copy.likeness_to(other)
        for other in ranked
        if other is not copy
    )
    return next(filter(None, ties), LinkReason.RETITLED)


def _namesakes(copies: Iterable[Copy], by: Callable[[Copy], Hashable]) -> _Namesakes:
    groups = _grouped(copies, by)
    return {key: group for key, group in groups.items() if len(group) <= _MOST_NAMESAKES}


def _grouped(copies: Iterable[Copy], by: Callable[[Copy], Hashable]) -> _Namesakes:
    groups = defaultdict(list)
    for copy in copies:
        if (value := by(copy)) is not None:
            groups[value].append(copy)
    return groups


def _pairs(copies: Iterable[Copy], by: Callable[[Copy], Hashable]) -> Iterator[_Pair]:
    for group in _grouped(copies, by).values():
        yield from combinations(group, 2)
