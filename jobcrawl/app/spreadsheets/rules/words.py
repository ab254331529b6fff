"""What a spreadsheet's headings and stage words mean. The lists are in words/spreadsheets.ini."""

import re
import unicodedata

from jobcrawl.app.applications.rules.marks import Stage
from jobcrawl.domain.facts import deadline_parser
from jobcrawl.domain.facts.word_lists import read_word_lists

_WORDS = read_word_lists("spreadsheets")
_LONGEST_HEADING = 40
_LONGEST_STAGE = 60


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def key(text: str) -> str:
    return re.sub(r"[\W_]", "", _plain(text))


def _any_of(*lists: list[str]) -> str:
    return "|".join(sorted({key(word) for each in lists for word in each}, key=len, reverse=True))


_MEANINGS = {key(word): name for name, words in _WORDS["headings"].items() for word in words}
_STEPS = _WORDS["steps"]
_STEP = re.compile(rf"(?=.*(?:{_any_of(_STEPS['names'])}))(?:{_any_of(*_STEPS.values())})++")
_DATE_AT_THE_END = re.compile(rf" ?(?:{_any_of(_STEPS['date'])})$", re.IGNORECASE)
_OUTCOME = re.compile(_any_of(_STEPS["outcome"]))
_PASSED = _WORDS["cells"]["passed"][0]
_A_PASS = re.compile(_any_of(_WORDS["cells"]["passed"]), re.IGNORECASE)
_UNCLEAR = _WORDS["cells"]["unclear"]
_BETWEEN_CLAUSES = re.compile(r"[,;()/→]| - ")
_RESULT = "|".join(
    word.replace(" ", " ?")
    for words in (
        *(_WORDS["cells"][kind] for kind in ("passed", "failed")),
        *(_WORDS["stages"][stage] for stage in (Stage.REJECTED, Stage.WITHDRAWN, Stage.OFFER)),
    )
    for word in words
)
_DATED_RESULTS = (
    re.compile(rf"(?P<when>.+?)[ ,:(-]*(?P<result>{_RESULT})\)?", re.IGNORECASE),
    re.compile(rf"(?P<result>{_RESULT})[ ,:(-]*(?P<when>\d.*?)\)?", re.IGNORECASE),
)


def meaning_of(heading: str) -> str | None:
    """A name under [headings], or `step`. Of 회사명/Company, the first half that is known."""
    if len(heading) > _LONGEST_HEADING:
        return None
    if heading == "#":
        return "idle"
    bare = re.sub(r"\(.*?\)", "", _plain(heading))
    for words in map(key, (bare, *re.split(r"[/\n]", bare))):
        if words in _MEANINGS:
            return _MEANINGS[words]
        if _STEP.fullmatch(words):
            return "step"
    return None


def step_name(heading: str) -> str:
    """1차 면접, of 1차 면접일."""
    return _DATE_AT_THE_END.sub("", heading)


def says(cell: str, kind: str) -> bool:
    """Whether the whole cell is a word of that list under [cells]."""
    return _plain(cell).rstrip("\ufe0f") in map(_plain, _WORDS["cells"][kind])


def _has(text: str, words: list[str]) -> bool:
    """English as whole words, and Korean however it is spaced."""
    spaced = f" {' '.join(re.findall('[a-z]+', _plain(text)))} "
    return any(f" {w} " in spaced if w.isascii() else key(w) in key(text) for w in words)


def stage_in(text: str) -> Stage | None:
    if len(text) > _LONGEST_STAGE:
        return None
    stage = _named_stage(text)
    if stage == Stage.INTERVIEW and _has(text, _WORDS["cells"]["awaited"]):
        before = _named_stage(_A_PASS.sub("", text))
        if before == Stage.APPLIED and not _has(text, _WORDS["stages"][Stage.OFFER]):
            stage = before  # The first pass is still awaited.
    if stage is None:
        return None
    naming = [it for it in _BETWEEN_CLAUSES.split(text) if _has(it, _WORDS["stages"][stage])]
    return None if all(map(_is_unclear, naming or [text])) else stage


def _is_unclear(clause: str) -> bool:
    phrases = [it for those in _WORDS["stages"].values() for it in those if _has(clause, [it])]
    unclear = [word for word in _UNCLEAR if _has(clause, [word])]
    return any(not any(_has(phrase, [word]) for phrase in phrases) for word in unclear)


def _named_stage(text: str) -> Stage | None:
    last_word = "".join(re.findall(r"\w+", text)[-1:])
    found = [Stage(name) for name, words in _WORDS["stages"].items() if _has(text, words)]
    if says(last_word, "failed"):
        return Stage.REJECTED
    if Stage.SAVED in found and Stage.INTERVIEW in found:  # 면접 준비 중
        found.remove(Stage.SAVED)
    if found[:1] == [Stage.OFFER] and _has(text, _WORDS["cells"]["awaited"]):
        return Stage.INTERVIEW
    if says(last_word, "passed") and found in ([], [Stage.APPLIED]):
        return Stage.INTERVIEW if found else Stage.OFFER
    return next(iter(found), None)


def is_name_of(stage: Stage, text: str) -> bool:
    """Whether the text says no more than the stage does."""
    return key(text) in (stage, key(_WORDS["stages"][stage][0]))


def date_beside_result(cell: str) -> tuple[str, str]:
    """Of `2/15 합격` or `합격(2/15)`. Any other cell has no date, and is all result."""
    for pattern in _DATED_RESULTS if len(cell) <= _LONGEST_STAGE else ():
        found = pattern.fullmatch(cell)
        if found and any(each.search(found["when"].lower()) for each in deadline_parser.DATES):
            return found["when"], found["result"]
    return "", cell


def stage_after(step: str, result: str) -> Stage | None:
    """What 합격 or 탈락 means under a heading such as 서류 결과."""
    result = re.sub(r"\(.*?\)", "", result).strip()
    stage = stage_in(result)
    is_a_pass = stage == Stage.OFFER and not _has(result, _WORDS["stages"][Stage.OFFER])
    if is_a_pass or (says(result, "yes") and _PASSED in step):
        stage = stage_in(f"{_OUTCOME.sub('', step_name(step))} {_PASSED}")
        return Stage.INTERVIEW if stage == Stage.OFFER and not _has(step, _STEPS["last"]) else stage
    return stage if stage in (Stage.REJECTED, Stage.WITHDRAWN, Stage.OFFER) else None


def stage_at(step: str, cell: str) -> Stage | None:
    """How far a cell that gives no result, such as a tick, shows that they have come."""
    if says(cell, "yes"):
        return Stage.INTERVIEW if stage_in(step) == Stage.INTERVIEW else Stage.APPLIED
    return Stage.SAVED if says(cell, "no") else stage_in(cell)
