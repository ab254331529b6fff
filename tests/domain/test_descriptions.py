from datetime import datetime

import pytest

from jobcrawl.domain.facts import description
from jobcrawl.domain.facts.body_deadline import read_body_deadline
from jobcrawl.domain.facts.career import CareerRange
from jobcrawl.domain.facts.description import Description
from jobcrawl.domain.facts.pay import Pay, read_body_pay
from jobcrawl.domain.facts.requirements import read_employment, read_years
from jobcrawl.domain.facts.skills import read_skills
from jobcrawl.domain.facts.word_lists import Quoted

NOTHING = Description(None)
READ_AT = datetime.fromisoformat("2027-03-10T09:00+09:00")


@pytest.mark.parametrize(
    ("title", "years"),
    [
        ("개발자 (7년 이상)", (7, None)),
        ("개발자(3~5년)", (3, 5)),
        ("개발자 3년 이상 7년 이하", (3, 7)),
        ("Engineer (3+ Years)", (3, None)),
        ("Engineer (5Y+)", (5, None)),
        ("디자이너 (5년 이하)", (0, 5)),
        ("디자이너 (신입~3년)", (0, 3)),
        ("마케터 (1년 계약직, 경력 4년↑)", (4, None)),
        ("10년차 이상 PM", (10, None)),
        ("신입 개발자", (0, 0)),
        ("신입/경력 개발자", (0, None)),
        ("Staff Engineer", None),
        ("27년 상반기 채용", None),
        ("2027년 사무직 (계약직 1~2년)", None),
    ],
)
def test_years_in_a_title(title, years):
    read = read_years(None, title, NOTHING)
    assert (read and read.value) == (years and CareerRange(*years))


@pytest.mark.parametrize(
    ("text", "least"),
    [
        ("[자격요건]\n- 4년제 졸업\n- 서버 개발 경력 3년 이상 (금융권 우대)", 3),
        ("■ 지원 자격 : 경력 2년 이상", 2),
        ("이런 분을 찾고 있어요\n5년 이상의 실무 경험", 5),
        ("What you’ll need\nAt least four years of experience, ideally in retail", 4),
        ("Basic Qualifications:\n6+ years building services\nPreferred\n9+ years", 6),
        ("자격요건\n3년 이상 제품 기획 경험", 3),
        ("자격요건\n경력 무관", 0),
        ("자격요건\n성실한 분\n우대사항\n경력 5년 이상", None),
        ("자격요건\n경력 5년 이상 우대", None),
        ("자격요건\n1년 이상 근무 가능하신 분\n최근 2년 이내 어학 성적", None),
        ("회사 소개\n10년 이상의 경험을 가진 회사\n복리후생\n3년 이상 근무 시 휴가", None),
        ("Requirements\nYou are at least 18 years old", None),
    ],
)
def test_years_in_the_requirements(text, least):
    read = read_years(None, "개발자", Description(text))
    assert (read and read.value.minimum) == least


def test_the_field_outranks_the_title_and_the_title_the_text():
    body = Description("자격요건\n- 경력 9년 이상\n고용형태: 인턴")
    title = "개발자 (5년 이상, 계약직)"
    assert read_years("2년 이상", title, body) == Quoted(CareerRange(2, None), "2년 이상")
    assert read_years("경력", title, body) == Quoted(CareerRange(5, None), "5년 이상")
    assert read_years("경력", "개발자", body) == Quoted(CareerRange(9, None), "경력 9년 이상")
    assert read_years("경력", "개발자", NOTHING) == Quoted(CareerRange(1, None), "경력")
    assert read_employment("정규직", title, body) == Quoted(("full_time",), "정규직")
    assert read_employment(None, title, body) == Quoted(("contract",), "계약직")
    assert read_employment(None, "개발자", body) == Quoted(("intern",), "고용형태: 인턴")


@pytest.mark.parametrize(
    ("title", "text", "kinds"),
    [
        ("Designer (Contract)", "", "contract"),
        ("정규직 전환형 인턴", "", "intern"),
        ("사무직 (정규직/계약직)", "", "contract full_time"),
        ("Contract Manager", "", ""),
        ("계약 관리 담당자", "", ""),
        ("개발자", "고용형태\n계약직(1년, 정규직 전환 가능)", "contract"),
        ("개발자", "근무조건\n- 정규직 (수습 3개월)", "full_time"),
        ("Engineer", "This is a part-time role.", "part_time"),
        ("개발자", "정규직 채용의 경우 수습이 있고, 계약직은 없어요", ""),
        ("개발자", "자격요건\n인턴 경험이 있는 분", ""),
        ("개발자", "평가에 따라 고용형태가 계약직으로 바뀔 수 있습니다", ""),
    ],
)
def test_employment(title, text, kinds):
    read = read_employment(None, title, Description(text))
    assert (read.value if read else ()) == tuple(kinds.split())


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("스프링, k8s, Golang", "Spring, Kubernetes, Go"),
        ("Spring Boot와 Java17을 씁니다", "Spring Boot, Spring, Java"),
        ("JavaScript 또는 자바 스크립트", "JavaScript"),
        ("C/C++, C#, Objective-C, .NET", "C, C++, C#, Objective-C, .NET"),
        ("Python, R 활용", "Python, R"),
        ("Services written in Go.", "Go"),
        ("React Native, NodeJS, vue.js", "React Native, Node.js, Vue.js"),
        ("엑셀과 포토샵, GA4", "Excel, Photoshop, Google Analytics"),
        ("We go far. Go beyond! Our go-to-market and R&D teams excel at Series C speed", ""),
        ("Starts in Spring 2027. You react with swift action", ""),
        ("일러스트 작업, 개발자 바로 지원, 스프링클러 점검", ""),
        ("자동차용 스프링 생산 라인을 관리합니다", ""),
        ("스프링을 설계하고 스프링 개발 경험이 있는 분. 엑셀, CATIA 활용", "Excel, CATIA"),
        ("플라스크 세척, 셀레니움 원료 시험, 앵귤러 볼 베어링, 루비 감정", ""),
        ("자바칩 음료 제조, 파이썬 가죽 검수", ""),
        ("Python으로 코일 스프링 해석", "Python"),
        ("스프링 기반 백엔드", "Spring"),
        ("자바, 스프링 경험", "Java, Spring"),
        ("스프링 프레임워크", "Spring"),
        ("스프링 경험. Spring 활용", "Spring"),
        ("스프링 부트", "Spring Boot, Spring"),
        ("이력서는 노션 링크로 제출해 주세요", ""),
    ],
)
def test_skills(text, skills):
    assert ", ".join(skill.value for skill in read_skills("", (), Description(text))) == skills


def test_skills_come_from_the_title_the_tags_and_the_text():
    assert read_skills("Engineer (Go)", ["#rust", "코틀린"], Description("Kotlin, K8s")) == (
        *(Quoted("Go", "Go"), Quoted("Rust", "rust")),
        *(Quoted("Kotlin", "코틀린"), Quoted("Kubernetes", "K8s")),
    )


@pytest.mark.parametrize(
    ("text", "pay"),
    [
        ("연봉 4,000~5,500만원", (40e6, 55e6, "KRW", "year")),
        ("연봉: 8천만 원 ~ 1억 2천만 원", (80e6, 120e6, "KRW", "year")),
        ("연봉 4천~5천만원", (40e6, 50e6, "KRW", "year")),
        ("연봉 4천5백만원", (45e6, 45e6, "KRW", "year")),
        ("연봉 3,000만원(세전) 이상", (30e6, None, "KRW", "year")),
        ("Salary starts at $90,000", (90e3, None, "USD", "year")),
        ("연봉 최대 1.2억", (None, 120e6, "KRW", "year")),
        ("급여\n월 2,500,000원 (식대 포함)", (2.5e6, 2.5e6, "KRW", "month")),
        ("급여(식대 포함): 300만원", (3e6, 3e6, "KRW", "month")),
        ("시급 12,000원", (12e3, 12e3, "KRW", "hour")),
        ("Salary: $120-150k plus bonus", (120e3, 150e3, "USD", "year")),
        ("Pay range\nZone 1\n$98,000—$110,500 USD", (98e3, 110.5e3, "USD", "year")),
        ("The pay is $22.50 - $30 per hour", (22.5, 30, "USD", "hour")),
        ("Salary of 48.000 euros a year", (48e3, 48e3, "EUR", "year")),
        ("You get €48.000 a year as base salary", None),
        ("Salary: USD 90,000", (90e3, 90e3, "USD", "year")),
        ("Compensation: CA$90K to CA$110K", (90e3, 110e3, "CAD", "year")),
        ("업계 최고 연봉, 누적 투자 300억 원, 매출 5억", None),
        ("연봉 외 복지포인트 연 1,200만원", None),
        ("급여: 협의\n입사 축하금 100만원", None),
        ("급여 외 100만원 상당의 장비", None),
        ("Great pay. We raised $1.5M and offer a $10,000 referral bonus", None),
        ("Competitive salary and a $15,000 signing bonus", None),
        ("Family planning (up to $12,000 per year)", None),
    ],
)
def test_pay(text, pay):
    read = read_body_pay(Description(text))
    assert (read and read.value) == (pay and Pay(*pay))


@pytest.mark.parametrize(
    ("text", "deadline"),
    [
        ("접수기간 : 2027.03.02(화) ~ 2027.03.21(일) 18:00", "03-21 18:00"),
        ("모집 기간\n2027.03.02 10:00\n~\n2027.03.21 17:00", "03-21 17:00"),
        ("서류 접수: 3/2 ~ 3/21, 면접: 3/28", "03-21 23:59"),
        ("서류전형(~3/21 마감) > 면접(3/28)", "03-21 23:59"),
        ("3월 21일 일요일 오후 6시까지 지원해 주세요", "03-21 18:00"),
        ("지원 마감: 3월 21일(일) 24:00 / 입사일: 4월 5일", "03-21 23:59"),
        ("접수기간: 공고일로부터 2027. 3. 21.(일)까지", "03-21 23:59"),
        ("Apply by March 21st, 2027.", "03-21 23:59"),
        ("Application deadline: 21 March 2027", "03-21 23:59"),
        ("Applications close on Friday, April 2", "04-02 23:59"),
        ("Applications are accepted until 04/02/2027", "04-02 23:59"),
        ("Applications are accepted until 04/05/2027", None),
        ("접수기간: 2027.03.02 ~ 채용 시 마감", None),
        ("접수기간: 2027. 3. 2.(화) ~ 16.(화)", "03-16 23:59"),
        ("접수기간: 2027. 3. 2.(화) 09:00 ~ 16.(화) 18:00", "03-16 18:00"),
        ("접수기간: 3월 2일부터 16일 오후 5시까지", "03-16 17:00"),
        ("모집기간 3/2(화)~16(화)", "03-16 23:59"),
        ("모집기간: 3.2~16", "03-16 23:59"),
        ("접수기간: 3월 28일 ~ 5일", "04-05 23:59"),
        ("접수기간: 2027. 3. 2. ~ 3. 16.(15일간)", "03-16 23:59"),
        ("접수기간: 2027. 3. 2. 09:00 ~ 18:00", "03-02 18:00"),
        ("접수기간: 3월 2일부터 10일간", None),
        ("접수기간: 3월 2일 ~ 2주간", None),
        ("접 수 기 간 : 2027. 3. 2. ~ 2027. 3. 10.", "03-10 23:59"),
        ("모  집  기  간 : 3. 2. ~ 3. 10.", "03-10 23:59"),
        ("마 감 일 : 3월 10일", "03-10 23:59"),
        ("원 서 접 수\n2027. 3. 2. ~ 10.", "03-10 23:59"),
        ("접 수 기 간 : 2027. 3. 2.", None),
        ("근 무 기 간 : 2027. 3. 2. ~ 2027. 9. 1.", None),
        ("과 제 제 출 기 한 : 3월 25일", None),
        ("접수 마감: 3월 8일 → 3월 22일로 연장", "03-22 23:59"),
        ("접수 마감: 3/8(월) -> 3/22(월) 18:00", "03-22 18:00"),
        ("접수 마감: 3월 8일에서 22일로 연장합니다", "03-22 23:59"),
        ("접수 마감: 3월 8일 → 3월 15일 → 3월 22일로 연장", "03-22 23:59"),
        ("접수 마감: 3월 22일 → 3월 8일로 변경", "03-08 23:59"),
        ("접수기간: 3/2 ~ 3/8 (3/22까지 연장)", "03-22 23:59"),
        ("접수기간: (당초) 3.2 ~ 3.8 (변경) 3.2 ~ 3.22", "03-22 23:59"),
        ("접수 마감: 변경 전 3월 8일\n변경 후 3월 22일", "03-22 23:59"),
        ("접수 마감: 3월 8일\n※ 3월 22일까지 접수 기간을 연장합니다", "03-22 23:59"),
        ("Deadline: March 8, extended to March 22", "03-22 23:59"),
        ("접수 마감: 3월 22일 (기존 3월 8일에서 연장)", "03-22 23:59"),
        ("접수 마감: 3월 22일 (3월 8일에서 변경)", "03-22 23:59"),
        ("접수 마감: 3월 8일 (3월 22일까지 연장될 수 있음)", "03-08 23:59"),
        ("접수 마감: 3월 8일 → 3월 22일 면접", "03-08 23:59"),
        ("접수 마감: 3월 8일\n면접일은 3월 22일로 변경", "03-08 23:59"),
        ("접수 마감: 3월 8일\n계약은 12월 31일까지 연장", "03-08 23:59"),
        ("접수 마감: 3월 8일\n연장근로 수당 1.5배", "03-08 23:59"),
        ("접수 마감: 3월 8일\n사옥 주소 변경: 3월 22일", "03-08 23:59"),
        ("접수기간: 2027.03.02", None),
        ("계약기간: 2027.04.01 ~ 2027.12.31", None),
        ("2027년 12월 31일까지 근무", None),
        ("과제 제출 기한: 3월 25일", None),
        ("서류 마감 후 3월 28일 면접", None),
        ("월 마감 및 결산 업무 1.5년", None),
        ("This role is a contract until December 31, 2027", None),
        ("This position runs through August 20, 2027", None),
        ("You meet every deadline. Start date: April 5, 2027", None),
    ],
)
def test_a_deadline(text, deadline):
    read = read_body_deadline(Description(text), READ_AT)
    assert (read and f"{read.value.at:%Y-%m-%d %H:%M}") == (deadline and f"2027-{deadline}")


def test_pay_and_a_deadline_keep_their_words():
    body = Description("소개\n- 연봉 5,000만원 이상\n- 마감일: 3월 21일\n끝")
    assert read_body_pay(body).words == "연봉 5,000만원"
    sentence = "In Oakland annual salary for this position is estimated to be $60,000"
    assert read_body_pay(Description(sentence)).words == sentence.removeprefix("In Oakland ")
    assert read_body_deadline(body, READ_AT).words == "마감일: 3월 21일"


@pytest.mark.parametrize(
    "piece", ["1", "1,", "$1 ", "go ", "연봉 1억", "마감 1.1", "\n자격요건\n1년", "("]
)
def test_an_endless_text_gives_few_and_short_facts(piece):
    text = piece * 200_000
    body = Description(text)
    facts = [
        *read_skills(text, [text], body),
        *(read_years(None, text, body), read_employment(None, text, body)),
        *(read_body_pay(body), read_body_deadline(body, READ_AT)),
    ]
    assert all(len(fact.words) <= 200 for fact in facts if fact)


def test_a_line_reads_alike_wherever_it_has_been_seen_before(monkeypatch):
    def read(text):
        body = Description(text)
        asked = [body.text[start:end] for start, end in body.sections("requirements")]
        return [skill.words for skill in read_skills("", (), body)], asked

    for remembered in (1_000_000, 0):
        monkeypatch.setattr(description, "_LETTERS_REMEMBERED", remembered)
        assert read("자격요건\n- KOTLIN 3년\n우대사항\n- Redis") == (
            ["KOTLIN", "Redis"],
            ["\n- KOTLIN 3년"],
        )
        assert read("- redis\n\n소개\n자격요건: Java\n- redis\n- Kotlin 3년") == (
            ["redis", "Java", "Kotlin"],
            [": Java\n- redis\n- Kotlin 3년"],
        )


def test_skills_in_full_width_letters_are_read():
    named = read_skills("", (), Description("ＮｏｄｅＪＳ와 Ｃ＋＋를 씁니다"))
    assert [skill.value for skill in named] == ["Node.js", "C++"]
