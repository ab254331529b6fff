"""Positions, levels and schooling, read from invented postings."""

from datetime import UTC, datetime

import pytest

from jobcrawl.domain.facts.derivation import derive
from jobcrawl.domain.facts.description import Observed
from jobcrawl.domain.facts.pay import parse_wish

GENERAL = "2027년 상반기 신입사원 공개채용"
MIXED = "각 부문 신입/경력 채용"


def facts(title, body=None, **fields):
    return derive(Observed(title, body_text=body, **fields), datetime(2027, 3, 2, tzinfo=UTC))


def summary(found):
    return [(each.name, *each.roles, each.career_min) for each in found.positions]


BOOKS_AND_SERVERS = [("재무", "finance", 0), ("백엔드 개발", "backend", 5)]
LAYOUTS = {
    "a list with counts": "모집부문\n재무(신입) 0명\n백엔드 개발(경력 5년 이상) 0명\n"
    "전형절차\n인사 면접",
    "a numbered list": "■ 모집분야\n1. 재무 (신입)\n- 자금 운영\n"
    "2. 백엔드 개발 (경력 5년↑)\n- 인프라 운영",
    "one line": "채용분야 : 재무(신입), 백엔드 개발(경력 5년 이상)",
    "a cell a line": "모집부문\n담당업무\n경력\n인원\n재무\n영업 채권 결산\n신입\n0명\n"
    "백엔드 개발\n마케팅 도구 개발\n5년 이상\n0명",
    "a row a line": "모집부문 담당업무 경력 인원\n재무 결산과 세무 신고 신입 0명\n"
    "백엔드 개발 | 주문 서버 운영 | 경력 5년 이상 | 0명",
    "years first": "구분\n모집부문\n담당업무\n인원\n신입\n재무\n결산\n1명\n"
    "경력 5년 이상\n백엔드 개발\n주문 처리\n1명",
    "sections": "포지션 및 자격요건\n재무\n( 0명 )\n담당업무\nㆍ결산\n자격요건\nㆍ경력 : 신입\n"
    "백엔드 개발\n담당업무\nㆍ주문\n자격요건\nㆍ직무경력 5년 이상\n우대사항\nㆍ인턴 경험",
    "groups": "부문\n직무\n경력\n인원\n영업\n재무\n신입\n1명\n"
    "생산\n백엔드 개발\n경력 5년 이상\n1명",
    "a site's own parts": "모집 직무\n재무\n자격 요건\n신입 지원 가능\n\n"
    "모집 직무\n백엔드 개발\n자격 요건\n경력 5년 이상",
}


@pytest.mark.parametrize("body", LAYOUTS.values(), ids=LAYOUTS)
def test_each_layout_gives_the_same_positions(body):
    found = facts(MIXED, body)
    read = [(name.split("(")[0].strip(), *rest) for name, *rest in summary(found)]
    assert read == BOOKS_AND_SERVERS
    assert (found.roles, found.career_min, found.roles_not_stated) == (
        ["finance", "backend"],
        0,
        False,
    )


def cells(*rows):
    return "\n".join(rows).replace("|", "\n")


STAGES = {
    "headings": "모집부문|[신입]|- 홍보|- 재무|<경력>|- 법무|- 구매",
    "numbered headings": "1. 모집분야|가. 신입사원|- 홍보|- 재무|나. 경력사원|- 법무|- 구매",
    "a line each": "모집분야|- 신입 : 홍보, 재무|- 경력 : 법무, 구매",
    "a table each": "■ 신입|직무|인원|홍보|1명|재무|1명|■ 경력|직무|인원|법무|1명|구매|1명",
    "tall cells": "구분|직무|인원|신입|홍보|1명|재무|1명|경력 (2명)|법무|1명|구매|1명",
}


@pytest.mark.parametrize("body", STAGES.values(), ids=STAGES)
def test_a_stage_holds_for_the_positions_under_it(body):
    read = [(each.name, each.career_min) for each in facts(MIXED, cells(body)).positions]
    assert read == [("홍보", 0), ("재무", 0), ("법무", 1), ("구매", 1)]


HR_AND_BUYING = {
    "groups": "부문|직무|담당업무|경력|인원|경영지원|인사|평가|신입|1명|구매|발주|4년 이상|1명",
    "teams": "부서|직무|경력|인원|영업본부|인사|신입|1명|생산본부|구매|4년 이상|1명",
    "grades": "직군|직급|분야|경력|인원|사무직|6급|인사|신입|1명|구매|4년 이상|1명",
    "one heading over two columns": "모집부문|담당업무|인원|경영지원|인사|- 평가|- 신입|1명|"
    "구매|- 발주|- 경력 4년 이상|1명",
    "majors": "직무|경력|전공|인원|인사|신입|경영|회계|1명|구매|4년 이상|기계/전기|1명",
    "years last": "구분|직무|인원|자격요건|경력|인사|1명|경력 무관|구매|1명|경력 4년 이상",
    "wrapped duties": "직무|담당업무|자격요건|인사|- 임직원 대상의|교육 운영|- 신입 가능|"
    "구매|- 협력사|품질 관리|- 경력 4년 이상",
    "captions": "모집부문|연구소|직무|경력|인원|인사|신입|1명|"
    "생산본부|직무|경력|인원|구매|4년 이상|1명",
    "bare sections": "■ 인사|- 급여 정산|- 신입 가능|■ 구매|- 원가 분석|- 경력 4년 이상",
    "a group's line": "모집분야|- 경영지원 : 인사(신입), 구매(4년 이상)",
    "slashes": "모집분야 : 인사(신입) / 구매(4년 이상)",
    "perks below": "직무|경력|인원|인사|신입|1명|구매|4년 이상|1명|한빛의 복리후생|식당 운영",
}


@pytest.mark.parametrize("body", HR_AND_BUYING.values(), ids=HR_AND_BUYING)
def test_what_stands_around_a_name_is_no_position(body):
    read = [each[1:] for each in summary(facts("각 부문 모집 안내", cells(body)))]
    assert read == [("hr", 0), ("operations", 4)]


def test_a_place_before_the_names_holds_until_the_next():
    body = cells("근무지|직무|인원", "대전|재무|1명", "홍보|1명", "구미|생산기술|2명")
    assert [each.location for each in facts(MIXED, body).positions] == ["대전", "대전", "구미"]


def test_open_positions_in_english():
    body = "Open positions|Recruiter (2+ years)|Accountant (4+ years)|Benefits|Security training"
    read = summary(facts("Join us", cells(body)))
    assert read == [("Recruiter", "hr", 2), ("Accountant", "finance", 4)]


def test_a_position_has_from_its_posting_what_it_does_not_state():
    body = (
        "모집 직무\n재무\n근무지\n서울\n모집 직무\n생산기술\n근무지\n울산\n학력\n석사 이상\n"
        "모집 직무\n인사\n\n지원 자격\n학사 학위 이상 소지자"
    )
    found = facts(GENERAL, body, location="서울 중구; 울산 북구")
    assert [(p.name, p.location, p.education_min, p.levels) for p in found.positions] == [
        ("재무", "서울 중구", "bachelor", ["entry"]),
        ("생산기술", "울산 북구", "master", ["entry"]),
        ("인사", "서울 중구; 울산 북구", "bachelor", ["entry"]),
    ]
    assert found.education_min == "bachelor"


def test_a_title_has_positions_only_where_they_ask_for_different_things():
    found = facts("백엔드(경력 5년 이상) / 회계(신입) 모집")
    assert [each[1:] for each in summary(found)] == [("backend", 5), ("finance", 0)]
    assert (found.career_min, found.career_max) == (0, None)
    for title in ("백엔드/프론트엔드 개발자 (3년 이상)", "회계 담당 신입/경력", "UX/UI 디자이너"):
        assert not facts(title).positions


def test_one_job_that_mentions_other_roles_has_no_positions():
    body = (
        "포지션 및 자격요건\n백엔드 개발\n담당업무\n데이터 분석\n마케팅 자동화\n"
        "자격요건\n경력 3년 이상\n"
        "우대사항\n회계\n복리후생\n영업 지원비"
    )
    found = facts("백엔드 개발자", body)
    assert (found.positions, found.roles) == ([], ["backend"])


@pytest.mark.parametrize(
    ("title", "is_general"),
    [
        (GENERAL, True),
        ("2027년 한빛전자 신입사원 채용", True),
        ("영업 외 각 부문 채용", True),
        ("2027 Graduate Program", True),
        ("재무팀 신입사원 채용", False),
        ("안전부문 관리자 모집", False),
        ("Technical Program Manager", False),
    ],
)
def test_a_general_recruitment_that_cannot_be_read_says_so(title, is_general):
    assert (
        facts(title, "자세한 내용은 홈페이지를 보세요.", tags=["연구/개발"]).roles_not_stated
        is is_general
    )


def test_what_a_machine_read_adds_positions_and_takes_nothing_away():
    found = facts(GENERAL, machine_text="모집부문 경력 인원\n재무 신입 0명\n구매 경력 3년 이상 0명")
    assert [(p.roles, p.roles_not_stated, p.is_machine_read) for p in found.positions] == [
        ([], True, False),
        (["finance"], False, True),
        (["operations"], False, True),
    ]
    assert (found.roles, found.career_min) == (["finance", "operations"], 0)


@pytest.mark.parametrize(
    ("title", "career", "levels"),
    [
        ("회계 담당", "신입", ["entry"]),
        ("회계 담당", "경력무관", ["entry"]),
        ("회계 담당 (신입/경력)", None, ["entry"]),
        ("회계 담당", "경력 3년 이하", ["entry"]),
        ("Software Engineer, New Graduates", None, ["entry"]),
        ("[신입/인턴] 마케터", None, ["intern", "entry"]),
        ("Jr. Backend Engineer (3~6년)", None, []),
        ("회계 경력사원 채용", None, []),
        ("회계 담당", None, []),
        ("생산직 (경력자, 초보자 모두 환영)", None, ["entry"]),
        ("Senior Accountant", None, ["senior"]),
        ("Senior Accountant", "경력무관", ["senior"]),
        ("인턴십 프로그램 운영 담당자", None, []),
        ("신입사원 교육 담당자", None, []),
        ("Internship Program Manager", None, []),
        ("리드프레임 공정 엔지니어", None, []),
        ("헤드폰 설계 엔지니어", None, []),
        ("화약류운반책임자", None, []),
        ("백엔드 리드개발자", None, ["lead"]),
    ],
)
def test_entry_means_that_no_experience_is_needed(title, career, levels):
    assert facts(title, career=career).levels == levels


@pytest.mark.parametrize(
    ("lines", "least"),
    [
        (("팀 리딩 경험 2년 이상", "회계 경력 7년 이상"), 7),
        (("학사 취득 후 경력 5년 이상", "석사 취득 후 경력 3년 이상"), 3),
        (("개발 경력 3년 이상", "경력 10년 이상의 시니어와 함께 일하고 싶은 분"), 3),
        (("경력 3년 이상", "신입 지원 가능"), 0),
    ],
)
def test_the_order_of_requirements_does_not_matter(lines, least):
    for ordered in (lines, lines[::-1]):
        assert facts("회계 담당", "\n".join(("자격요건", *ordered))).career_min == least


@pytest.mark.parametrize(
    ("field", "body", "least"),
    [
        ("대졸↑", "학력: 고졸 이상", "bachelor"),
        ("대학졸업(2,3년)이상", None, "college"),
        ("학력무관", None, "none"),
        ("대학교(4년)↑", None, "bachelor"),
        ("대학(2,3년)↑", None, "college"),
        ("석사 우대", None, None),
        (None, "저희 팀은 석사 이상 연구원 20명이 있습니다", None),
        (None, "About us\nThe CEO has a PhD in physics", None),
        (None, "자격요건\n박사 학위 소지자", "doctor"),
        (None, "자격요건\n학사 이상, 석사 우대", "bachelor"),
        (None, "자격요건\n전문학사 이상\n우대사항\n박사 학위 소지자", "college"),
        (None, "학력\n무관", "none"),
        (None, "Requirements\nBachelor's or Master's degree in Physics", "bachelor"),
        (None, "자격요건\n석사 이상 또는 경력 3년 이상", None),
        (None, "석사 학위 소지자는 경력 2년으로 인정합니다. 학사 관리 업무를 맡습니다.", None),
        (None, "우대사항\n석사 학위 소지자", None),
    ],
)
def test_schooling_is_the_least_that_is_asked_for(field, body, least):
    assert facts("연구원", body, education=field).education_min == least


def test_pay_is_typed_in_many_ways():
    for typed in (
        "3600",
        "3천6백",
        "3,600",
        "3600만원",
        "연봉 3천6백만원 이상",
        "36,000,000원",
        "월 300",
        "월급 300만원",
    ):
        assert parse_wish(typed) == 3600, typed
    assert (parse_wish("1억"), parse_wish("시급 10000"), parse_wish("많이")) == (10_000, 2508, None)


def test_a_title_asks_for_no_more_than_it_says():
    assert facts("회계 담당 (경력자 환영)").career_min is None
    for title in ("석사 과정 입학처 행정직원", "박사후연구원 행정 지원 사무원"):
        assert facts(title).education_min is None
    assert facts("데이터 분석가 (석사/박사)").education_min == "master"


def test_a_wish_of_one_position_is_no_requirement():
    part = "모집 직무\n{}\n상세 내용\n업무\n필수 사항\n{}\n우대 사항\n석사 이상\n"
    found = facts(MIXED, part.format("인사", "경력 3년 이상") + part.format("회계", "신입"))
    assert [(p.career_min, p.education_min) for p in found.positions] == [(3, None), (0, None)]


@pytest.mark.parametrize(
    "body",
    [
        "모집직종(2개 분야): 청년인턴_간호사 / 운영지원직_경비원",
        "청년인턴_간호사, 운영지원직_경비원",
        "병원 - 진료 (간호사, 약사), 지원 - 공통 (경비원, 보안요원)",
    ],
)
def test_names_after_their_grade_or_group(body):
    assert {"medical", "protective"} <= set(facts(GENERAL, body).roles)


def test_a_department_after_a_name_does_not_replace_it():
    assert facts(GENERAL, "모집분야\n- 마케팅_디자인사업부\n- 인사_생산본부").roles == [
        "marketing",
        "hr",
    ]


def test_a_list_of_duties_is_no_list_of_positions():
    assert facts("총무 담당자", "회계 전표, 인사 서류").roles == ["admin"]


@pytest.mark.parametrize(
    "body", ["재무, 영업 등 각 부문", "모집분야 : 재무, 영업\n" + "주문을 돕는 회사입니다. " * 80]
)
def test_positions_from_a_bare_list_or_a_run_on_text_may_not_be_all(body):
    found = facts(GENERAL, body)
    assert (found.roles, found.roles_not_stated) == (["finance", "sales"], True)


@pytest.mark.parametrize(
    ("title", "body", "is_a_track"),
    [
        ("신입사원 채용", "모집분야\n- 사무 10명\n- 전기 20명", True),
        ("행정직 공개채용", None, True),
        ("행정직 공개채용 (경력 5년)", None, False),
        ("경영지원 팀장 공개채용", None, False),
        ("상반기 사무직 신입사원 채용", None, False),
    ],
)
def test_office_tracks(title, body, is_a_track):
    assert facts(title, body).is_office_track is is_a_track
