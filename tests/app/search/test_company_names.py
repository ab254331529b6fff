"""Which companies a typed name means."""

import pytest

from jobcrawl import employers
from jobcrawl.app.search.rules.names import Companies


@pytest.mark.parametrize(
    ("typed", "meant", "others"),
    [
        (
            "라온",
            ["라온", "(주)라온", "주식회사라온", "라온테크", "한국라온"],
            ["오로라온라인", "신라온"],
        ),
        ("토스", ["토스뱅크", "(주)비바리퍼블리카"], ["LX판토스", "비스토스"]),
        ("라인", ["라인플러스", "라인게임즈"], ["오로라온라인"]),
        ("네이버", ["네이버웹툰", "NAVER"], ["굿네이버스"]),
        ("이마트", ["이마트24", "신세계이마트"], ["롯데하이마트"]),
        ("매직", ["SK매직", "에스케이매직", "누리 매직"], ["구매직판"]),
        ("은행", ["국민은행", "누리저축은행중앙회"], []),
        ("소프트", ["한빛소프트랩"], []),
        ("엘지", ["LG전자", "엘지유플러스", "(주)LG CNS"], ["Belgium Foods"]),
        ("LG", ["LG전자", "(주)엘지화학"], ["Belgium Foods", "LGBT센터"]),
        ("Ark", ["Ark Labs"], ["Clark"]),
    ],
)
def test_a_name_is_not_found_inside_another_word(typed, meant, others):
    known = employers.shipped()
    assert Companies([*meant, *others], known.aliases, [], known).called(typed) == meant
