from jobcrawl.markup import html_to_text


def test_words_after_a_pasted_document_are_kept():
    assert html_to_text("<html><body><p>소개</p></body></HTML ><p>자격요건</p>") == "소개\n자격요건"
