from dataclasses import replace

from jobcrawl.domain.postings.content import PostingContent, merge

BY_API = PostingContent(
    title="백엔드 개발자",
    location="서울 강남구; 서울 서초구",
    tags_hash="all nine",
    signature_kind="updated_at",
    signature_value="1772400000",
    row_digest="api row",
)
BY_PAGE = replace(
    BY_API,
    location="서울 강남구 외",
    tags_hash="first five",
    signature_kind="field_hash",
    row_digest="page row",
)


def test_another_routes_wording_is_taken_and_is_no_change():
    assert merge(BY_API, BY_PAGE) == (BY_PAGE, [])
    assert merge(BY_PAGE, BY_API) == (BY_API, [])


def test_a_partial_reading_by_another_route_keeps_the_stored_wording():
    assert merge(BY_API, replace(BY_PAGE, row_digest=None)) == (BY_API, [])


def test_a_new_title_is_a_change_by_any_route():
    assert merge(BY_API, replace(BY_PAGE, title="서버 개발자"))[1] == ["title"]


def test_on_one_route_the_same_difference_is_a_change():
    assert merge(BY_PAGE, replace(BY_PAGE, location="부산 중구"))[1] == ["location"]
