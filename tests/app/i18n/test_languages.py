"""Every text has its Korean, and each reader gets their own language."""

import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from pathlib import Path

import pytest

from jobcrawl.app import i18n
from jobcrawl.app.i18n import catalogues, phrases
from jobcrawl.domain.errors import Cause, wordings
from jobcrawl.domain.facts.deadline import Deadline, DeadlineState
from jobcrawl.domain.postings.content import PostingContent, difference
from jobcrawl.domain.postings.held_values import HeldValue

TODAY = date(2026, 3, 2)


def test_every_text_is_translated():
    faults = catalogues.faults(i18n.APP, "ko")
    assert list(faults) == [], "run: python -m jobcrawl.app.i18n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", 'from jobcrawl.app.i18n import _\n_("Save %(job)s", job=1)'),
        ("a.py", "from jobcrawl.app.i18n import _\nf\"[{_('Save %(job)s', job=1)}]\""),
        ("a.html", '{{ _("Save %(job)s", job=1) }}'),
        ("a.html", "{% trans job=1 %}Save\n  {{ job }}{% endtrans %}"),
    ],
)
def test_a_new_stale_or_mistranslated_text_is_found(tmp_path, name, text):
    source = tmp_path / "app"
    (source / "web").mkdir(parents=True)
    (source / "i18n").mkdir()
    shutil.copy(Path(i18n.__file__).with_name("ko.po"), source / "i18n")  # The errors' words.
    (source / "web" / name).write_text(text)

    def faults():
        return " ".join(catalogues.faults(source, "ko"))

    assert "web/ko.po is out of date" in faults()
    catalogues.refresh(source, "ko")
    assert faults() == f"{source}/web/ko.po: not translated: 'Save %(job)s'"
    path = source / "web" / "ko.po"
    blank = path.read_text().removesuffix('""\n')
    path.write_text(blank + '"%(title)s 저장"\n')
    assert "wrong placeholder" in faults()
    path.write_text(blank + '"%(job)s 저장"\n')
    assert faults() == ""
    (source / "web" / name).write_text("")
    assert "web/ko.po is out of date" in faults()


def test_readers_at_the_same_moment_keep_their_own_language():
    together = threading.Barrier(2, timeout=10)

    def read(code):
        with i18n.speaking(code):
            together.wait()
            return i18n._("closes %(when)s", when="3/2")

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(read, ["ko", "en"])) == ["3/2 마감", "closes 3/2"]


def due(text, day_only=False):
    return Deadline(DeadlineState.DATED, datetime.fromisoformat(f"{text}+09:00"), day_only), TODAY


@pytest.mark.parametrize(
    ("phrase", "values", "english", "korean"),
    [
        (phrases.countdown, (date(2026, 3, 5), TODAY), "D-3", "D-3"),
        (phrases.countdown, (TODAY, TODAY), "closes today", "오늘 마감"),
        (phrases.deadline, due("2026-03-03T18:00"), "closes tomorrow 18:00", "내일 18:00 마감"),
        (phrases.deadline, due("2026-03-05T23:59", True), "closes Thu, Mar 5", "3월 5일 (목) 마감"),
        (phrases.deadline, (Deadline(DeadlineState.OPEN_ENDED), TODAY), "always open", "상시채용"),
        (phrases.deadline, (Deadline(DeadlineState.UNPARSED), TODAY), "", ""),
        (phrases.day, (date(2027, 1, 4), TODAY), "Mon, Jan 4, 2027", "2027년 1월 4일 (월)"),
        (phrases.career, (0, 0), "entry level", "신입"),
        (phrases.career, (0, None), "any experience", "경력무관"),
        (phrases.career, (3, None), "3+ years", "경력 3년↑"),
        (phrases.career, (None, 1), "up to 1 year", "경력 1년↓"),
        (phrases.career, (3, 5), "3–5 years", "경력 3~5년"),
    ],
)
def test_phrases(phrase, values, english, korean):
    assert phrase(*values) == english
    with i18n.speaking("ko"):
        assert phrase(*values) == korean


@pytest.mark.parametrize("code", wordings())
def test_every_error_is_explained_in_korean_and_with_no_command(code):
    cause = Cause(code, text="`jobcrawl run`", **dict.fromkeys(_blanks(code), "2026-03-02"))
    with i18n.speaking("ko"):
        assert re.search("[가-힣]", words := phrases.explain(cause))
    assert not re.search("`| --|JOBCRAWL_", words + phrases.explain(cause))


def _blanks(code):
    return re.findall(r"%\((\w+)\)s", Cause(code, text="").page_words)


def test_no_two_sentences_of_a_template_run_together():
    """Jinja drops the line break after a tag, and the indent before one."""
    tags = r"(?:\{%[^%+]*%\}(?:\n(?: *(?=\{%))?)?)*"
    joined = re.compile(rf"""[.?!]"[^{{}}\n]*\) \}}\}}{tags}\{{\{{ (_|ngettext)\(""")
    alternatives = re.compile(r"\{% (else|elif|endblock)\b")
    for path in i18n.APP.glob("*/templates/*.html"):
        found = (each[0] for each in joined.finditer(path.read_text()))
        assert [each for each in found if not alternatives.search(each)] == [], path


@pytest.mark.parametrize(
    ("field", "old", "new", "said"),
    [
        (
            "pay",
            {"pay_min": 4e7, "pay_max": 5.5e7, "pay_currency": "KRW", "pay_period": "year"},
            {"pay_min": 25.5, "pay_currency": "USD", "pay_period": "hour"},
            ["연봉 4,000~5,500만원", "시급 25.5 USD"],
        ),
        ("pay", {}, {"pay_max": 3000, "pay_period": "month"}, ["없음", "월급 3,000"]),
        (
            "deadline",
            {"deadline_state": "dated", "deadline_at": due("2026-03-05T18:00")[0].at},
            {"deadline_state": "open_ended"},
            ["2026-03-05 18:00", "상시채용"],
        ),
        ("career", {"career": "3+ years"}, {"career": "5년 이상"}, ["경력 3년↑", "5년 이상"]),
        (
            "employment_type",
            {"employment_type": "FULL_TIME"},
            {"employment_type": "Contract"},
            ["정규직", "계약직"],
        ),
        ("title", {"title": "3 per year"}, {"title": "Intern"}, ["3 per year", "Intern"]),
    ],
)
def test_a_changes_values_are_korean(field, old, new, said):
    values = difference(field, *(PostingContent(**{"title": "공고"} | each) for each in (old, new)))
    with i18n.speaking("ko"):
        assert [phrases.changed_value(field, each) for each in values] == said
        assert phrases.held_value(HeldValue(1, "공고", field, *values)).endswith(" → ".join(said))
