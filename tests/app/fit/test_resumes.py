"""What is read from résumés of many forms. All are invented."""

from datetime import date

import pytest

from jobcrawl.app.fit.rules.resume import read_resume

TODAY = date(2026, 12, 15)

JOB_BOARD_FORM = """이력서
김하나 (여, 1994년생) 010-0000-0000
주소: 경기도 성남시 분당구 정자동
[학력사항]
2013.03 ~ 2018.02 한빛대학교 경영학과 졸업
2010.03 ~ 2013.02 다온고등학교 졸업
[경력사항] 총 6년 2개월
2022.01 ~ 재직중 (주)다온물산 재무팀 대리
- 월 결산, 부가세 신고, 더존 사용
2019.01 ~ 2020.02 가온상사 회계팀 사원
- 전표 입력, 엑셀 보고서
[희망 근무조건]
희망 직무: 회계, 세무
희망 근무지: 서울 강남구, 성남
"""
TABLE_FORM = """희망직무
간호사
희망근무지
부산
경력
근무기간
2021년 3월 ~ 2024년 2월
한빛병원
내과 병동 간호사
학력
한빛전문대학 간호과 졸업
"""
ENGLISH = """Jane Park | Busan
Summary
Former teacher, now looking for a data analyst role at a retail company.
Experience
Data Analyst, Daon Retail
Jan 2025 – Present
Built Tableau dashboards in SQL and Python for the marketing team.
High School Teacher, Hanbit School
Mar 2017 – Dec 2024
Taught mathematics.
Education
M.S. in Statistics, Hanbit University, 2015 - 2017
"""


def read(text, *wanted):
    return read_resume(text, TODAY, wanted)


def test_a_job_board_s_form():
    found = read(JOB_BOARD_FORM)
    assert (found.roles, found.career, found.education) == (["finance"], 6.2, "bachelor")
    assert (found.skills, found.places) == (["Douzone", "Excel"], ["강남", "성남"])
    assert found.words == ["회계", "세무"]


def test_a_table_whose_cells_have_a_line_each():
    found = read(TABLE_FORM)
    assert (found.roles, found.career, found.education) == (["medical"], 3, "college")
    assert (found.places, found.words) == (["부산"], ["간호사"])


def test_only_the_years_in_the_wanted_role_count():
    found = read(ENGLISH)
    assert (found.roles, found.career, found.education) == (["data-science"], 2, "master")
    assert (found.skills, found.places) == (["Tableau", "SQL", "Python"], ["부산"])
    assert read(ENGLISH, "education").career == 7.8
    assert read(ENGLISH, "backend").career == 2


SALES = "B2B 영업 담당자\n경력\n2018.01 ~ 2023.12 다온물산 영업팀 대리\n거래처 관리\n소개\n"


@pytest.mark.parametrize(
    ("wish", "role", "years"),
    [
        ("", "sales", 6),
        ("영업에서 백엔드 개발자로 전환하려고 합니다.", "backend", 0),
        ("영업 경험을 살려 서비스 기획자가 되고 싶습니다.", "product", 0),
        ("마케팅으로 직무를 전환하고자 합니다.", "marketing", 0),
        ("인사 담당자로 일하고 싶습니다. 영업 직무로는 돌아가지 않으려고 합니다.", "hr", 0),
        ("영업은 더 하고 싶지 않고, 데이터 분석가로 일하고 싶습니다.", "data-science", 0),
        ("지원 분야: 프론트엔드", "frontend", 0),
        ("■ 희망 직종\n- UX 디자이너", "design", 0),
        ("I am moving from sales to product management.", "product", 0),
        ("고객의 문제를 푸는 좋은 서비스를 만들고 싶습니다.", "sales", 6),
        ("개발자와 함께 성장하는 영업 전문가가 되겠습니다.", "sales", 6),
    ],
)
def test_a_stated_wish_beats_the_history(wish, role, years):
    found = read(SALES + wish)
    assert (found.roles, found.career) == ([role], years)


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("React, Next.js, Redux로 화면을 만들었습니다. 디자이너와 협업했습니다.", "frontend"),
        ("Kotlin, Jetpack Compose로 Android 앱을 출시했습니다.", "mobile"),
        ("피플팀에서 노무와 평가 보상을 맡았고, 백엔드 개발자를 채용했습니다.", "hr"),
        ("Recruiter\nHired backend engineers and product designers.", "hr"),
        ("경력\n2024.01~현재 생산관리\n2020.01~2023.12 품질관리", "manufacturing"),
        ("경력\n2020.01~2023.12 생산관리\n2024.01~현재 품질관리", "quality"),
        ("마케팅 대행사 백엔드 개발자\n광고 정산 서버를 만들었습니다.", "backend"),
    ],
)
def test_without_a_wish_the_work_gives_the_role(text, role):
    assert read(text).roles == [role]


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("3년차", 3),
        ("경력 2년 6개월", 2.5),
        ("seven years of experience", 7),
        ("8+ years of backend experience", 8),
        ("경력\n다온 (3년)\n한빛 (2년)", 5),
        ("경력\n다온 (8개월)", 0.7),
        ("2023.01 ~ 2024.12", 2),
        ("2023-01-02 ~ 2024-12-31", 2),
        ("2023/1 - 2024/12", 2),
        ("23.01 ~ 24.12", 2),
        ("01/2023 – 12/2024", 2),
        ("January 2023 to December 2024", 2),
        ("２０２３．０１ ～ ２０２４．１２", 2),
        ("2023년 1월부터 2024년 12월까지", 2),
        ("2025.01 ~", 2),
        ("2025.01 ~ 2030.12", 2),
        ("2023.01 ~ 2024.12 다온\n2024.01 ~ 2024.12 한빛", 2),
        ("경력\n2023.01 ~ 2024.12 다온\n프로젝트\n2019.01 ~ 2022.12 게시판", 2),
        ("경력\n2026.01 ~ 2026.06 다온 인턴", 0),
        ("학력\n2019.03 ~ 2026.02 한빛대학교", 0),
        ("학력\n2010.03 ~ 2014.02 한빛대학교\n경력 총 7년 2개월\n2020.01 ~ 2021.12 다온", 7.2),
        ("학력 및 자격\n2010.03 ~ 2014.02 한빛\n경력 및 활동\n2020.01 ~ 2021.12 다온", 2),
        (
            "경력\n2022.01~2024.12\n주요 프로젝트\n- 결제 (2010.01~2022.06)\n2020.01~2021.12",
            5,
        ),
        ("Experience\nA, 2022 - 2025\nProjects:\nPay\nB, 2020 - 2022\nProjects:\nShop", 5.1),
        ("경력\n2022.01~2024.12 다온\n자격 및 권한 개편\n- 기타\n2020.01~2021.12 한빛", 5),
        ("2021.01 ~ 2025.12 다온 백엔드 개발자 (인턴 후 정규직 전환)", 5),
        ("신입입니다. 입사 3년 차에는 팀을 이끌겠습니다.", 0),
        ("3년간 개발 동아리에서 활동했습니다.", 0),
        ("신입", 0),
        ("1994년생", None),
        ("서버를 만듭니다.", None),
    ],
)
def test_years(text, years):
    assert read(f"백엔드 개발자\n{text}").career == years


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("학력\n한빛고등학교 졸업\n다온대학교 중퇴", "high_school"),
        ("학력\n한빛대학교(2년제) 졸업", "college"),
        ("학력\n한빛대학교 졸업 예정", "bachelor"),
        ("학력\n한빛대학교 대학원 박사\n한빛대학교 학사", "doctor"),
        ("동아대 간호학과 학사", "bachelor"),
        ("경력\n한빛대학교 행정실", None),
    ],
)
def test_education(text, level):
    assert read(text).education == level


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("주소: 경기도 성남시 분당구 정자로 1", ["경기"]),
        ("주소: 대전\n수도권의 회사에서 일하고 싶습니다.", ["수도권"]),
        ("경력\n2020.01 ~ 2021.01 부산 공장\n서울이나 판교에서 일하고 싶습니다.", ["서울", "판교"]),
        ("희망 근무지: 서울 (경기, 인천 제외)", ["서울"]),
        ("학력\n부산대학교 졸업", []),
    ],
)
def test_places(text, places):
    assert read(text).places == places


@pytest.mark.parametrize("piece", ["a", "가, ", "2020.", "1 ", "개발자와 ", "2020.01 ~ ", "싶 "])
def test_a_long_run_of_one_thing_is_read_to_its_end(piece):
    assert read(piece * (29_000 // len(piece)) + "\n희망 직무: 간호사").roles == ["medical"]
