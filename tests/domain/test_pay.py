import pytest

from jobcrawl.domain.facts.pay import Pay, parse_won


@pytest.mark.parametrize(
    ("text", "least", "most", "period"),
    [
        ("2,400~2,600만원", 24_000_000, 26_000_000, "year"),
        ("연봉 4,000 만원 이상", 40_000_000, None, "year"),
        ("3,000만원 ~ 4,000만원", 30_000_000, 40_000_000, "year"),
        ("9,000~1억원", 90_000_000, 100_000_000, "year"),
        ("1억 2,000만원↑", 120_000_000, None, "year"),
        ("1,400만원 이하", None, 14_000_000, "year"),
        ("300~350만원 (월)", 3_000_000, 3_500_000, "month"),
        ("월급 250만원 (주 40시간)", 2_500_000, 2_500_000, "month"),
        ("최소 연봉 3,000만원", 30_000_000, None, "year"),
        ("시급 10,030원", 10_030, 10_030, "hour"),
        ("300만원", 3_000_000, 3_000_000, None),
    ],
)
def test_amounts_are_read_in_won(text, least, most, period):
    assert parse_won(text) == Pay(least, most, "KRW", period)


@pytest.mark.parametrize(
    "text", ["면접 후 결정", "사원급", "강원 원주시", "경력3년↑", "", None, 99]
)
def test_no_amount_is_no_pay(text):
    assert parse_won(text) is None
