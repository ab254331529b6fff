"""Finding every rule's cues in one pass gives the facts that searching for each would."""

from datetime import datetime
from random import Random

from jobcrawl.domain.facts import derivation
from jobcrawl.store import facts

READ_AT = datetime.fromisoformat("2026-03-02T07:00+09:00")
LINES = (
    *("자격요건", "우대사항", "근무조건", "Requirements", "Nice to have", "전형 절차"),
    *("Java 경력 3년 이상", "신입 지원 가능", "5+ years of experience", "2 yrs in İstanbul"),
    *(
        "파이썬, 스프링 부트, 자바·스크립트",
        "쿠버네티스와 Go",
        "포토샵/일러스트레이터",
        "C++ 😀 엑셀",
    ),
    *("연봉 5,000만원", "Salary: $120,000 a year", "시급 12,000원", "주 2회 재택", "Fully remote"),
    *("마감: 2026.04.30", "접수 기간 3/1 ~ 3/15", "Apply by April 3, 2026", "고용형태: 계약직"),
    *("This is a full-time position", "GitHub 주소를 제출해 주세요", "함께 일할 동료를 찾습니다"),
)


class Watched(dict):
    def __init__(self, places, asked):
        super().__init__(places)
        self.asked = asked

    def __contains__(self, cue):
        self.asked.add(cue)
        return super().__contains__(cue)


def descriptions():
    random = Random(1)
    for _ in range(300):
        body = random.choice(("\n", " ", "")).join(random.choices(LINES, k=random.randrange(12)))
        yield derivation.Observed("개발자", body_text=body)


def test_the_facts_are_the_same():
    assert facts.cue_finder()
    derived = [facts._derive(text, READ_AT) for text in descriptions()]
    assert derived == [derivation.derive(text, READ_AT) for text in descriptions()]
    assert all(any(getattr(each, name) for each in derived) for name in ("skills", "career_min"))


def test_no_rule_asks_for_a_cue_that_is_not_searched_for():
    asked, find_cues = set(), facts.cue_finder()
    for text in descriptions():
        derivation.derive(text, READ_AT, lambda lowered: Watched(find_cues(lowered), asked))
    assert asked
    assert asked <= set(derivation.CUES)
