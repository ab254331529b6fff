"""The rules of linking, with no database."""

from dataclasses import astuple
from datetime import timedelta
from itertools import combinations, count, islice

from hypothesis import given, settings
from hypothesis import strategies as st

from jobcrawl.domain.jobs.copies import Copy
from jobcrawl.domain.jobs.identity import JobId, identify
from jobcrawl.domain.jobs.linking import Verdict, link
from jobcrawl.domain.postings.content import PostingContent
from jobcrawl.domain.postings.posting import JobPosting
from jobcrawl.domain.sources.source import JobSource
from tests.world import FIRST_MORNING

OWN, BOARD, OTHER_BOARD = 1, 2, 3


def day(number):
    return FIRST_MORNING + timedelta(days=number)


def copy(number, source, *places, seen=0, closed=None, under=None, title="개발자", stale=False):
    kind = "company_bound" if source == OWN else "aggregator"
    content = PostingContent(title=title, company="한빛")
    posting = JobPosting.discover(source, str(number), content, day(seen))
    posting.id, posting.representative_id, posting.stale = number, under, stale
    posting.job_id, posting.facts.places = under or number, list(places)
    if closed is not None:
        posting.status, posting.closed_at = "closed", day(closed)
        posting.last_seen_at = day(closed)
    return Copy.of(
        posting, JobSource(id=source, platform=f"p{source}", source_type=kind, label=""), {}
    )


def linked(*copies, verdicts=()):
    link(copies, verdicts)
    return {c.id: c.posting.representative_id for c in copies if c.posting.representative_id}


class Ids:
    """The jobs table of some copies."""

    def __init__(self, *copies):
        self.rows = {each.id: JobId(each.id, each.id) for each in copies}
        self.fresh = count(100)

    def link(self, *copies, verdicts=()):
        """Each copy's job id."""
        rows = identify(link(copies, verdicts), self.rows.values(), lambda n: islice(self.fresh, n))
        self.rows |= {row.id: row for row in rows}
        return [each.posting.job_id for each in copies]

    def merged(self):
        return {row.id: row.merged_into for row in self.rows.values() if row.merged_into}


def test_a_copy_with_no_place_bridges_nothing():
    assert linked(copy(1, OWN), copy(2, BOARD, "서울")) == {2: 1}
    assert linked(copy(1, OWN), copy(2, BOARD, "서울"), copy(3, OTHER_BOARD, "부산")) == {}
    already = copy(2, BOARD, "서울", under=1)
    assert linked(copy(1, OWN), already, copy(3, OTHER_BOARD, "부산")) == {2: 1}


def test_a_second_namesake_prevents_a_link_but_does_not_undo_one():
    assert linked(copy(1, OWN), copy(2, OWN), copy(3, BOARD)) == {}
    assert linked(copy(1, OWN), copy(2, OWN, seen=5), copy(3, BOARD, under=1)) == {3: 1}


def test_only_postings_that_were_open_together_link():
    assert linked(copy(1, OWN, closed=9), copy(2, BOARD, seen=10)) == {}
    assert linked(copy(1, OWN, closed=9), copy(2, OWN, seen=50), copy(3, BOARD, seen=51)) == {3: 2}
    assert linked(copy(1, BOARD, stale=True), copy(2, OWN, seen=31)) == {}


def test_the_representative_is_live_then_company_bound_then_oldest():
    assert linked(copy(1, BOARD), copy(2, OWN, seen=3)) == {1: 2}
    assert linked(copy(1, BOARD, seen=3), copy(2, OTHER_BOARD)) == {1: 2}
    assert linked(copy(1, OWN, stale=True), copy(2, BOARD, seen=3)) == {1: 2}


def test_a_copy_that_anyone_can_open_comes_before_a_restricted_one():
    copies = copy(1, OWN), copy(2, BOARD), copy(3, OTHER_BOARD, closed=5)
    copies[0].posting.content.access_restricted = True
    assert linked(*copies) == {1: 2, 3: 2}
    assert [each.posting.rank_in_job for each in copies] == [1, 0, 2]


def test_a_board_that_lists_an_open_job_again_replaces_its_earlier_copy():
    def again(seen, own_closed=None):
        old = copy(2, BOARD, closed=30, under=1)
        return linked(copy(1, OWN, closed=own_closed), old, copy(3, BOARD, seen=seen))

    assert again(seen=60) == {3: 1}
    assert again(seen=31) == {3: 1}
    assert again(seen=20) == {2: 1}
    assert again(seen=60, own_closed=40) == {2: 1}


def test_a_copy_keeps_its_place_when_two_could_take_it():
    old = copy(2, BOARD, closed=30, under=1)
    assert linked(copy(1, OWN), old, copy(3, BOARD, seen=31), copy(4, BOARD, seen=31)) == {2: 1}


def test_a_job_that_every_site_lists_afresh_is_one_new_job():
    olds = copy(1, OWN), copy(2, BOARD, under=1)
    for old in olds:
        old.posting.mark_missed(day(1).date(), day(1))
    assert linked(*olds, copy(3, OWN, seen=1), copy(4, BOARD, seen=1)) == {2: 1, 4: 3}


def test_a_new_opening_at_the_company_is_not_swallowed_by_a_lingering_copy():
    old = copy(1, OWN, closed=5, under=2)
    assert linked(old, copy(2, BOARD), copy(3, OWN, seen=60)) == {1: 2}


def test_the_users_word_comes_first():
    assert linked(copy(1, OWN, "서울"), copy(2, OWN, "부산"), verdicts=[Verdict(1, 2, True)]) == {
        2: 1
    }
    trio = copy(1, OWN), copy(2, BOARD, under=1), copy(3, OTHER_BOARD, under=1)
    assert linked(*trio, verdicts=[Verdict(1, 2, False)]) == {3: 1}


def test_the_older_id_survives_a_merge_and_a_split_gives_each_part_its_own_again():
    copies = copy(1, BOARD, title="서버"), copy(2, OWN), copy(3, OTHER_BOARD)
    ids = Ids(*copies)
    assert (ids.link(*copies), ids.merged()) == ([1, 2, 2], {3: 2})
    assert ids.link(*copies, verdicts=[Verdict(1, 2, True)]) == [1, 1, 1]
    assert ids.merged() == {2: 1, 3: 1}
    apart = [Verdict(1, 2, False), Verdict(1, 3, False)]
    assert (ids.link(*copies, verdicts=apart), ids.merged()) == ([1, 2, 2], {3: 2})


def test_every_id_stays_with_the_job_when_a_board_lists_it_again():
    for old_id, own_id in ((1, 2), (2, 1)):
        copies = copy(old_id, BOARD, closed=30), copy(own_id, OWN), copy(3, BOARD, seen=31)
        ids = Ids(*copies)
        assert ids.link(*copies[:2]) == [1, 1]
        assert ids.link(*copies) == ids.link(*copies) == [100, 1, 1]
        assert ids.merged() == {2: 1, 3: 1}
        assert ids.link(*copies, verdicts=[Verdict(own_id, 3, False)]) == [100, own_id, old_id]


def test_undoing_a_link_between_two_postings_of_one_board_gives_both_ids_back():
    copies = copy(1, BOARD, closed=5), copy(2, BOARD, seen=9)
    ids = Ids(*copies)
    assert ids.link(*copies, verdicts=[Verdict(1, 2, True)]) == [1, 1]
    assert ids.link(*copies, verdicts=[Verdict(1, 2, False)]) == [1, 2]


_POSTINGS = st.tuples(
    st.integers(1, 4),
    st.sets(st.sampled_from(["서울", "부산"])),
    st.sampled_from([0, 20, 60]),
    st.sampled_from([None, None, 5, 30]),
    st.sampled_from(["개발자", "개발자", "디자이너"]),
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(_POSTINGS, min_size=2, max_size=8), st.integers(0, 8))
def test_no_job_holds_a_conflict_and_linking_again_changes_nothing(drawn, first_round):
    copies = [
        copy(number, source, *places, seen=seen, closed=life and seen + life, title=title)
        for number, (source, places, seen, life, title) in enumerate(drawn, 1)
    ]
    ids = Ids(*copies)
    ids.link(*copies[:first_round])
    job_ids = ids.link(*copies)
    assert set(job_ids) == {row.merged_into or row.id for row in ids.rows.values()}
    for one, other in combinations(copies, 2):
        if one.posting.job_id == other.posting.job_id:
            assert one.source.id != other.source.id
            assert one.key == other.key
            assert not one.is_elsewhere_than(other)
    before = [astuple(each.posting) for each in copies], dict(ids.rows)
    ids.link(*copies)
    assert ([astuple(each.posting) for each in copies], ids.rows) == before
