from dataclasses import replace

from jobcrawl.domain.postings.content import PostingContent, merge

BY_API = PostingContent(
    title="백엔드 개발자",
    location="서울 강남구; 서울 서초구",
    tags_hash="all nine",
    signature_kind="updated_at",
    signature_value="1772400000",
    route="api",
    row_digest="api row",
)
BY_PAGE = replace(
    BY_API,
    location="서울 강남구 외",
    tags_hash="first five",
    signature_kind="field_hash",
    route=None,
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


def test_an_edit_is_told_on_the_day_that_the_stamp_comes_or_goes():
    unstamped = replace(BY_API, signature_kind="field_hash", location="부산 중구")
    assert merge(BY_API, unstamped) == (unstamped, ["location"])
    assert merge(unstamped, BY_API) == (BY_API, ["location"])


def test_a_new_recipe_hides_no_edit_of_a_field_that_is_kept_in_words():
    stored = replace(BY_API, career="3년 이상", employment_type="정규직")
    reading = replace(stored, signature_recipe=99, career="5년 이상", employment_type="계약직")
    assert merge(stored, reading)[1] == ["career", "employment_type"]
