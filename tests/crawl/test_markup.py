import html

from hypothesis import given, settings
from hypothesis import strategies as st

from jobcrawl.crawl.markup import html_to_text, unescape_html


def test_words_after_a_pasted_document_are_kept():
    assert html_to_text("<html><body><p>소개</p></body></HTML ><p>자격요건</p>") == "소개\n자격요건"


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["&", "&amp;", "&lt;", "&gt;", "&quot;", "amp", "lt", "#6", ";"])))
def test_the_quick_unescaping_is_the_standard_one(pieces):
    escaped = "".join(pieces)
    assert unescape_html(escaped) == html.unescape(escaped)
