import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobcrawl.app.applications.rules import kept


def passages(old, new):
    return [(each.old, each.new) for each in kept.changed_passages("\n".join(old), "\n".join(new))]


def test_each_passage_that_differs_is_one_edit():
    old = ["소개", "주 2회 재택", "간식", "스톡옵션", "긴 줄을 나눔", "끝", "추신"]
    new = ["머리말", "소개", "전원 출근", "스톡옵션", "긴 줄을", "나눔", "끝"]
    assert passages(old, new) == [
        (None, "머리말"),
        ("주 2회 재택\n간식", "전원 출근"),
        ("추신", None),
    ]


@pytest.mark.parametrize("kinds", [1, 3, 150, 10**6])
def test_edits_are_found_all_through_a_long_text_of_repeated_lines(kinds):
    old = [f"줄 {n % kinds}" for n in range(9_000)]
    new = list(old)
    for at in (8_000, 4_000, 1_999, 5):
        new.insert(at, f"새 줄 {at}")
    assert passages(old, new) == [(None, f"새 줄 {n}") for n in (5, 1999, 4000, 8000)]


def test_a_passage_of_thousands_of_lines_is_one_edit():
    text, added = ([f"{word} {n}" for n in range(5_500)] for word in ("줄", "새 줄"))
    longer = text[:100] + added + text[100:]
    assert passages(text, longer) == [(None, "\n".join(added))]
    assert passages(longer, text) == [("\n".join(added), None)]


def test_the_pairs_of_lines_compared_grow_with_the_text(monkeypatch):
    compared, editops = [], kept.Indel.editops

    def counting(old, new):
        compared[-1] += len(old) * len(new)
        return editops(old, new)

    monkeypatch.setattr(kept.Indel, "editops", counting)
    for size in (10_000, 40_000):
        compared.append(0)
        old = [f"줄 {n}" for n in range(size)]
        assert len(passages(old, [it + "!" * (n % 2) for n, it in enumerate(old)])) == size / 2
    assert compared[1] < 5 * compared[0]


@given(*[st.lists(st.sampled_from("abcd"), max_size=12)] * 2)
def test_what_no_edit_names_is_in_both_texts(old, new):
    removed, added = ("".join(each[side] or "" for each in passages(old, new)) for side in (0, 1))
    for line in "abcd":
        assert old.count(line) - removed.count(line) == new.count(line) - added.count(line)
    assert bool(removed or added) == (old != new)
