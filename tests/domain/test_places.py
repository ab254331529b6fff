import pytest

from jobcrawl.domain.facts.places import is_in_place, is_known_place, parse_places, places_conflict

LOCATIONS = {
    "서울": [
        *("SEOUL", "Seoul, South Korea", "서울시", "강남구", "서울 서초구 외", "GURO_GASAN"),
        *("대한민국 서울특별시 중구 세종대로 110", "Seoul (Hybrid)", "서울 > 서울전체"),
        *("12, Teheran-ro, Gangnam-gu, Seoul, Korea", "110 Sejong-daero, Jung-gu, Seoul"),
        "서울 강남구 강남대로94길 86, 11층 (역삼동, 동탄 빌딩)",
    ],
    "경기": ["판교", "Pangyo", "성남시 분당구", "경기 > 광주시", "Gwangju-si, Gyeonggi-do"],
    "부산": ["부산 강서구", "Gangseo-gu, Busan", "해운대구"],
    "대구": ["대구 북구", "대구광역시", "대구시"],
    "인천": ["연수구 컨벤시아대로 165, 포스코타워 31층"],
    "충북": ["충청북도 청주시", "Chungcheongbuk-do"],
    "전북": ["전북특별자치도"],
    "광주;전남": ["전남광주"],
    "경기;서울": ["서울, 판교", "서울·경기", "Seoul or Pangyo", "서울 > 강남구,경기 > 경기전체"],
    "대한민국": ["전국", "South Korea", "Korea, Republic of", "Remote - Korea"],
    "Tokyo": ["Tokyo, Japan", "아시아·중동 일본 도쿄", "Tokyo; Japan"],
    "Tokyo;서울": ["Seoul | Tokyo", "서울, 도쿄"],
    "New York": ["New York, NY (HQ)", "New York, New York, United States", "NYC"],
    "New York;San Francisco": ["San Francisco, CA | New York City, NY"],
    "Seattle": ["Seattle, Washington, United States"],
    "Washington DC": ["Washington, D.C.", "Washington, District of Columbia, United States"],
    "Buffalo": ["Buffalo, New York"],
    "Beaverton": ["US, OR, Beaverton"],
    "San Jose": ["US, CA, San Jose, Rio Robles"],
    "Bengaluru": ["India, Bangalore, Nova"],
    "Sao Paulo": ["São Paulo, State of São Paulo, Brazil"],
    "Singapore": ["Singapore, Singapore"],
    "United States": ["Remote (US)", "US-Remote", "United States of America", "California"],
    "": [None, "", "Remote", "Hybrid", "재택", "100% 원격근무", "2 Locations", "본사", "Europe"],
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, key) for key, texts in LOCATIONS.items() for text in texts]
)
def test_canonical_places(text, expected):
    places = parse_places(text)
    assert ";".join(places) == expected
    assert parse_places(";".join(places)) == places


@pytest.mark.parametrize(
    ("one", "other", "conflict"),
    [
        ("서울", "부산", True),
        ("서울", "Japan", True),
        ("전국", "Tokyo", True),
        ("전국", "Ireland, Limerick", True),
        ("Visalia, CA", "Fresno, CA", True),
        ("Japan", "Taiwan", True),
        ("서울 강남구", "Seoul", False),
        ("서울, 부산", "Busan", False),
        ("전국", "부산", False),
        ("Japan", "Osaka", False),
        ("Ireland", "Ireland, Limerick", False),
        ("Remote", "서울", False),
    ],
)
def test_conflicts(one, other, conflict):
    assert places_conflict(parse_places(one), parse_places(other)) is conflict
    assert places_conflict(parse_places(other), parse_places(one)) is conflict


@pytest.mark.parametrize(
    ("wanted", "location", "expected"),
    [
        ("Seoul", "서울 마포구", True),
        ("서울시", "Seoul, South Korea", True),
        ("서울", "전국", True),
        ("서울, 부산", "부산 중구", True),
        ("Korea", "판교", True),
        ("수도권", "인천", True),
        ("강남", "Gangnam-gu, Seoul", True),
        ("서울 강남구", "역삼동", True),
        ("판교", "경기 성남시 분당구", True),
        ("성남", "Pangyo", True),
        ("테헤란로", "서울 강남구 테헤란로44길 8", True),
        ("도쿄", "Tokyo, Japan", True),
        ("Ireland", "Ireland, Limerick", True),
        ("limerick", "Ireland, Limerick", True),
        ("Austin, TX", "Austin, Texas", True),
        ("California", "Emeryville, California", True),
        ("California", "Austin, Texas", False),
        ("Japan", "Ireland, Limerick", False),
        ("서울", "경기 성남시", False),
        ("세종", "서울 중구 세종대로 110", False),
        ("광주", "경기 광주시", False),
        ("강남", "서울 서초구 강남대로 1", False),
        ("강남", "서울", False),
        ("판교", "경기 수원시", False),
        ("판교", "경기 성남시 중원구", False),
        ("부산 중구", "서울 중구", False),
        ("United States", "Hawthorne, CA", True),
        ("미국", "Hawthorne CA 90250", True),
        ("US", "US-TX-Plano", True),
        ("California", "Hawthorne, CA", True),
        ("California", "San Francisco", True),
        ("Texas", "Hawthorne, CA", False),
        ("Canada", "Hawthorne, CA", False),
        ("Canada", "Halifax, NS", True),
        ("Nova Scotia", "Halifax, NS, CA", True),
        ("United States", "Halifax, NS, CA", False),
        ("United States", "Toronto, CA", False),
        ("United States", "Berlin, DE", False),
        ("United States", "Kochi, KL, IN", False),
        ("United States", "Perth, WA", False),
        ("United States", "Tbilisi, Georgia", False),
        ("United States", "Savannah, Georgia", True),
        ("Georgia", "Tbilisi, Georgia", True),
        ("United States", "Paris, TX", True),
        ("France", "Paris, TX", False),
        ("Paris", "Paris, TX", True),
        ("Washington", "Seattle, WA", True),
        ("Canada", "Seoul, SK", False),
        ("Romania", "12, Teheran-ro, Gangnam-gu", False),
        *((wanted, "Austin, TX, US", True) for wanted in ("Austin", "Texas", "미국")),
        *((wanted, "Germany- Berlin", True) for wanted in ("Berlin", "독일")),
        *((wanted, "Kyoto Japan", True) for wanted in ("교토", "Japan")),
        *((wanted, "경기성남시", True) for wanted in ("성남", "Gyeonggi")),
        ("강남", "서울특별시강남구", True),
        ("Oregon", "Portland, OR OR Austin, TX", True),
        *(
            (wanted, f"Busan{mark}Osaka", True)
            for mark in (";", " | ", "/", " or ", " OR ", " Or ")
            for wanted in ("부산", "Osaka")
        ),
        ("강남, 서초", "서울 서초구", True),
        ("서울", None, False),
        ("", "서울", False),
    ],
)
def test_a_users_filter(wanted, location, expected):
    assert is_in_place(wanted, parse_places(location), location) is expected


def test_a_typed_place_is_known_or_not():
    assert all(map(is_known_place, ["Seoul", "강남구", "수도권", "미국", "Hawthorne, CA"]))
    assert not any(map(is_known_place, ["Seuol", "서을", "서울; Tokio", ""]))
