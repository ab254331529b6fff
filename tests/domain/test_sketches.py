import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobcrawl.domain import terms
from jobcrawl.domain.sketches import NEEDS_FOLDING, bits_of, sketch_of


def has(text, bits):
    sketch = sketch_of(text)
    return all(sketch[bit // 8] >> bit % 8 & 1 for bit in bits)


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("대규모 트 래\n픽", "트래픽"),
        ("NodeJS 경험", "node.js"),
        ("Spring-Boot를 씁니다", "spring boot"),
        ("Engineering", "engin*"),
        ("ＫＯＴＬＩＮ", "kotlin"),
        ("Ku\u00adbernetes", "kubernetes"),
        (unicodedata.normalize("NFD", "야간 당직"), "야간당직"),
        ("①Java17", "java"),
        ("AI개발, C++", "ai 개발"),
    ],
)
def test_a_text_has_the_bits_of_every_word_that_a_search_finds_in_it(text, term):
    assert bits_of(term)
    assert has(text, bits_of(term))


def test_it_lacks_those_of_other_words():
    text = "대규모 트래픽을 처리하는 Kotlin 서버를 만듭니다."
    assert not any(has(text, bits_of(term)) for term in ("당직", "트럭", "kotest", "java", "qa"))
    assert not has(text, [NEEDS_FOLDING])
    assert has(f"{text} ＡＷＳ", [NEEDS_FOLDING])


_PIECES = st.sampled_from([*"abAB1 .-\n가나①ＡＢé™\u00ad", "ab", "\u1100\u1161"])


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(_PIECES, max_size=10).map("".join), st.data())
def test_no_text_that_a_pattern_matches_is_ruled_out(text, data):
    start = data.draw(st.integers(0, len(text)))
    term = text[start : start + data.draw(st.integers(1, 6))]
    folded = unicodedata.normalize("NFKC", re.sub(terms.INVISIBLE, "", text))
    if terms.fold(term) and re.search(terms.pattern_of(term), f"{text}|{folded}", re.IGNORECASE):
        assert has(text, bits_of(term))
