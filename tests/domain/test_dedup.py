import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobcrawl.domain.names.company_names import company_key
from jobcrawl.domain.names.dedup import alias_keys, dedup_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("(주)누리별", "누리별"),
        ("누리별㈜", "주식회사 누리별"),
        ("누리별 유한책임회사", "（유）누리별"),
        ("재단법인 누리별", "(재)누리별"),
        ("누리별(Nuribyeol Inc.)", "누리별 (별마켓, Starmarket)"),
        ("Nuri Star Co., Ltd.", "ＮＵＲＩＳＴＡＲ"),
        ("Nuristar, Inc.", "Nuristar Pte. Ltd."),
        ("제이큐물산", "JQ물산"),
        ("제이큐이노텍", "JQ 이노텍"),
        ("에이치큐엠", "HQM"),
        ("누리별(판교점)", "누리별 판교점"),
    ],
)
def test_one_company(one, other):
    assert company_key(one) == company_key(other) != ""
    assert company_key(company_key(one)) == company_key(one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("누리별", "누리별뱅크"),
        ("누리별", "누리별코리아"),
        ("누리별(판교점)", "누리별(해운대점)"),
        ("누리별(건설부문)", "누리별(패션부문)"),
        ("누리별(강남)", "누리별(판교)"),
        ("누리별(서울)", "누리별(부산)"),
        ("누리별(다온 파견)", "누리별(한빛 파견)"),
        ("JQ물산", "JK물산"),
        ("주누리", "누리"),
        ("Nurico", "Nuri"),
        ("Nuri & Co.", "Nuri Labs"),
    ],
)
def test_two_companies(one, other):
    assert dedup_key(one, "백엔드 개발자") != dedup_key(other, "백엔드 개발자")


@pytest.mark.parametrize(
    "name",
    [
        None,
        "",
        " - ",
        "(주)",
        "비공개",
        "(기업명 비공개)",
        "Confidential",
        "N/A",
        "A사",
        "○○기업",
        "○○전자",
        "OO전자",
        "유명 IT기업",
        "외국계 제약사",
        "코스닥 상장사",
        "대기업 계열사",
        "모 기업",
    ],
)
def test_no_key_without_a_company(name):
    assert company_key(name) == ""
    assert dedup_key(name, "백엔드 개발자") is None


@pytest.mark.parametrize("title", ["", "★", "[누리별]", "누리별 모집", "[누리별] 채용 공고"])
def test_no_key_without_a_title(title):
    assert dedup_key("누리별", title) is None


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("[누리별] 백엔드 개발자", "백엔드개발자"),
        ("【㈜누리별】백엔드 개발자", "누리별 - 백엔드 개발자"),
        ("백엔드 개발자 (누리별)", "(주)누리별 백엔드 개발자 채용 공고"),
        ("[누리별/결제팀] 백엔드 개발자", "[결제팀] 백엔드 개발자"),
        ("[급구] 백엔드 개발자 (~6/30)", "백엔드 개발자를 모십니다!"),
        ("[채용] 백엔드 개발자 (0명)", "백엔드 개발자 상시 채용"),
        ("백엔드 개발자 모집 (경력 5년+)", "백엔드 개발자(경력 5년 이상)"),
        ("백엔드 개발자 (Backend Developer)", "백엔드 개발자"),
        ("Product Manager (PM)", "Product Manager"),
        ("PM (Product Manager)", "Product Manager"),
        ("회계 경력사원 모집", "회계 (경력직)"),
        ("Ｃ＋＋ 개발자 (3~5년)", "C++개발자 (3-5년)"),
        ("Sr. Back-end Engineer", "Senior Backend Engineer"),
        ("개발자 (3년 ↑)", "개발자 (3년~)"),
        ("개발자 (~3년)", "개발자 (3년 이하)"),
        ("개발자 (3년~5년)", "개발자 (3~5년)"),
        ("<3년 이상> 개발자", "[3년 이상] 개발자"),
        ("영업 1·2팀", "영업 1, 2팀"),
        ("R & D 연구원", "R&D 연구원"),
        ("[결제/정산] 백엔드 개발자 (Backend Developer)", "[결제/정산] 백엔드 개발자"),
        ("채용 담당자 채용", "채용 담당자"),
        ("인사 채용 공고 작성 모집", "인사 채용 공고 작성"),
    ],
)
def test_one_job(one, other):
    assert dedup_key("누리별", one) == dedup_key("(주)누리별", other) is not None


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("C++ 개발자", "C# 개발자"),
        ("C++ 개발자", "C 개발자"),
        ("게임C#개발자", "게임C개발자"),
        (".NET 개발자", "Net 개발자"),
        ("개발자 (Java)", "개발자 (Python)"),
        ("백엔드 개발자 (Platform)", "백엔드 개발자"),
        ("백엔드 개발자 (Senior Backend Developer)", "백엔드 개발자"),
        ("JavaScript 개발자 (Java)", "JavaScript 개발자"),
        ("PostgreSQL DBA (Postgres)", "PostgreSQL DBA (MySQL)"),
        ("Engineer II", "Engineer III"),
        ("[서울] 영업", "[부산] 영업"),
        ("[누리별(서울)] 영업", "[누리별(부산)] 영업"),
        ("[결제팀] 개발자", "개발자"),
        ("[누리별뱅크] 개발자", "개발자"),
        ("누리별뱅크 개발자", "뱅크 개발자"),
        ("개발자 (인턴)", "개발자"),
        ("개발자 (계약직)", "개발자"),
        ("개발자 신입 채용", "개발자 경력 채용"),
        ("개발자 (1~3년)", "개발자 (13년)"),
        ("개발자 (3년↑)", "개발자 (3년↓)"),
        ("개발자 (5년 ↑)", "개발자 (5년 ↓)"),
        ("회계 (과장↑)", "회계 (과장↓)"),
        ("개발자 (경력 3년~)", "개발자 (경력 ~3년)"),
        ("개발자 (<3년)", "개발자 (>3년)"),
        ("개발자 (경력≥5년)", "개발자 (경력≤5년)"),
        ("개발자 (5년 +)", "개발자 (5년)"),
        ("Staff+ Engineer", "Staff Engineer"),
        ("Engineer I/II", "Engineer III"),
        ("연구원 Ⅰ·Ⅱ", "연구원 Ⅲ"),
        ("영업 1·2팀", "영업 12팀"),
        ("A&R 매니저", "AR 매니저"),
        ("의료법인 영업", "학교법인 영업"),
        ("생산직 (주)", "생산직"),
        ("Account Executive 🇯🇵", "Account Executive 🇰🇷"),
        (
            "데이터 엔지니어/데이터 분석가 (Data Engineer)",
            "데이터 엔지니어/데이터 분석가 (Data Analyst)",
        ),
        ("개발자 채용 담당자", "개발자 담당자"),
        ("채용전환형 인턴", "인턴"),
        ("인사 담당자 (채용)", "인사 담당자"),
        ("HR Manager - 채용", "HR Manager"),
        ("교육 및 채용", "교육"),
        ("인사 채용", "인사"),
        ("영업 (회원 모집)", "영업 (회원)"),
        ("2026 상반기 공채", "2026 하반기 공채"),
    ],
)
def test_two_jobs(one, other):
    assert dedup_key("누리별", one) != dedup_key("누리별", other)


@pytest.mark.parametrize(
    ("company", "prefix"),
    [
        ("루미넥스", "[Luminex]"),
        ("Luminex", "[루미넥스]"),
        ("벨로라페이", "[Velora 페이]"),
        ("벨로라페이", "VELORA페이(주)"),
        ("오비탈링크", "[Orbital Link Inc.]"),
        ("제이큐물산", "JQ 물산"),
    ],
)
def test_a_prefix_in_the_other_script_is_the_company(company, prefix):
    assert dedup_key(company, f"{prefix} 서버 개발자") == dedup_key(company, "서버 개발자")


@pytest.mark.parametrize(
    ("company", "prefix"),
    [
        ("루미넥스", "[Luminex Labs]"),
        ("루미넥스", "[라마낙스]"),
        ("한빛솔루션", "Cloud 솔루션"),
        ("콜라", "[Core]"),
        ("피움", "[PM]"),
        ("도토", "Data"),
    ],
)
def test_a_prefix_that_only_resembles_the_company_stays(company, prefix):
    assert dedup_key(company, f"{prefix} 서버 개발자") != dedup_key(company, "서버 개발자")


def test_a_name_of_many_legal_forms_is_answered():
    assert company_key("Nuri" + " Co Ltd" * 60 + " Star").endswith("star")


def test_long_keys_stay_short_and_distinct():
    keys = {dedup_key("누리" * 100, "개발 " * 500 + end) for end in ("서울", "부산")}
    assert len(keys) == 2
    assert all(len(key) <= 400 for key in keys)


@settings(derandomize=True, deadline=None)
@given(st.text(), st.text())
def test_a_key_splits_into_two_parts(company, title):
    key = dedup_key(f"누리|{company}", f"개발|{title}")
    assert key is not None
    assert key.count("|") == 1
    assert all(key.split("|"))


def test_aliases_find_each_other_with_or_without_a_prefix():
    names = ["누리별", "별마켓"]
    keys = {
        dedup_key(company, f"{prefix} 서버 개발자")
        for company in names
        for prefix in ("", "[누리별]", "[별마켓]")
    }
    for key in keys:
        found = alias_keys(key, map(company_key, names))
        assert keys <= found
        assert dedup_key("누리별", "[별마켓페이] 서버 개발자") not in found
        assert dedup_key("다른별", "서버 개발자") not in found


def test_without_aliases_a_key_stands_alone():
    key = dedup_key("누리별", "서버 개발자")
    assert alias_keys(key, []) == {key}
