"""The skills and tools that a posting names, each under one name."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from jobcrawl.domain.facts.description import ByLine, Description
from jobcrawl.domain.facts.roles import plain_title
from jobcrawl.domain.facts.word_lists import (
    Found,
    Phrases,
    Quoted,
    lower,
    read_word_lists,
    spelling_key,
)


class _Spelling(NamedTuple):
    skill: str | None
    is_everyday_word: bool = False


_LISTS = read_word_lists("skills")
_PART_OF = _LISTS.pop("part of")
_CAUTION = _LISTS.pop("caution")
_EVERYDAY = frozenset(map(spelling_key, _CAUTION["everyday words"]))
SKILL_SPELLINGS = {
    skill: (skill, *others) for skills in _LISTS.values() for skill, others in skills.items()
}
_OTHER_THINGS = frozenset(map(spelling_key, _CAUTION["other things"]))
_SOFTWARE_WORDS = Phrases((phrase, True) for phrase in _CAUTION["software words"])
_SOFTWARE = frozenset(
    skill for section in _CAUTION["software sections"] for skill in _LISTS[section]
)
_SPELLINGS = Phrases(
    [
        *((phrase, _Spelling(None)) for phrase in _CAUTION["look-alikes"]),
        *(
            (phrase, _Spelling(skill, spelling_key(phrase) in _EVERYDAY))
            for skill, phrases in SKILL_SPELLINGS.items()
            for phrase in phrases
        ),
    ]
)
_IN_BODIES = ByLine(_SPELLINGS.find)

_APPLYING_CUES = ("제출해", "제출 시", "첨부해", "your resume")
_ASIDE = re.compile(r"[(\[]\w{2,}[)\]]")
_LISTED_WITH = re.compile(
    r"[\d.]*\s?(?:[,/·&+|()]|,? ?(?:and|or|and/or)|또는|혹은|및|[와과나]|이나)\s?"
)
_USED_BEFORE = re.compile(
    r"(?:\b(?:in|with|using|like|as|including)|(?:언어|스택|기술|툴|stack)\s?:) $"
)
_USED_AFTER = re.compile(
    r"\s?(?:언어|개발|기반|활용|사용|경험|능숙|능력|프로그래|프레임|서버|백엔드|펌웨어|임베디드|엔지니어|실무|숙련|등|[을를에로와과]|으로)"
    r"| (?:develop|engineer|program|lang|framework|experience|back-?end|skills|proficien)"
)
_SOMETHING_ELSE_AFTER = re.compile(r"-(?!based)[a-z]| (?:of )?20\d\d|'|\.[a-z]\b")


def read_skills(title: str, tags: Sequence[str], body: Description) -> tuple[Quoted[str], ...]:
    """Each skill once, by its canonical name, with the spelling in which it first appears."""
    title = plain_title(title)
    mentions = [
        *_named_in(title),
        *(named for tag in tags for named in _named_by_tag(tag)),
        *_among(_IN_BODIES.find(body), body.text, body.lowered, _about_applying(body)),
    ]
    sure = [each for each in mentions if not _may_be_another_thing(each[1])]
    if sure != mentions and not _is_about_software(
        sure, lower(" | ".join((title, *tags, body.text)))
    ):
        mentions = sure
    skills: dict[str, str] = {}
    for skill, words in mentions:
        if skill not in skills:
            skills[skill] = words
            for whole in _PART_OF.get(skill, ()):
                skills.setdefault(whole, words)
    return tuple(Quoted(skill, words) for skill, words in skills.items())


def implied_by(skills: Sequence[str]) -> set[str]:
    """Whoever has Spring Boot has Spring."""
    return {whole for skill in skills for whole in _PART_OF.get(skill, ())}


def _may_be_another_thing(words: str) -> bool:
    """A factory's 스프링 is a coil of wire."""
    return spelling_key(words) in _OTHER_THINGS


def _is_about_software(mentions: Sequence[tuple[str, str]], lowered: str) -> bool:
    return any(skill in _SOFTWARE for skill, _ in mentions) or bool(_SOFTWARE_WORDS.find(lowered))


def _about_applying(body: Description) -> list[tuple[int, int]]:
    """The lines that say how to send a résumé: "as a Notion link" asks for no skill."""
    return [body.line_around(at) for at in body.places_of(_APPLYING_CUES)]


@lru_cache(maxsize=8192)
def _named_by_tag(tag: str) -> tuple[tuple[str, str], ...]:
    tag = plain_title(tag).lstrip("#")
    whole = _SPELLINGS.named(tag)
    return ((whole.skill, tag),) if whole and whole.skill else _named_in(tag)


@lru_cache(maxsize=4096)
def _named_in(text: str) -> tuple[tuple[str, str], ...]:
    lowered = lower(text)
    return tuple(_among(_SPELLINGS.find(lowered), text, lowered))


def _among(
    phrases: list[Found[_Spelling]], text: str, lowered: str, unread: Sequence[tuple[int, int]] = ()
) -> Iterator[tuple[str, str]]:
    seen = set()
    mentions = [found for found in phrases if found.value.skill]
    for index, found in enumerate(mentions):
        skill, is_everyday_word = found.value
        if skill in seen or any(start <= found.start < end for start, end in unread):
            continue
        words = text[found.start : found.end]
        # 러스트 is in 일러스트, but a Latin name may follow Korean directly.
        if not words[0].isascii() and "가" <= text[found.start - 1 : found.start] <= "힣":
            continue
        neighbours = mentions[max(index - 1, 0) : index + 2]
        if skill and (not is_everyday_word or _is_meant(found, neighbours, text, lowered)):
            if not _may_be_another_thing(words):
                seen.add(skill)
            yield skill, words


def _is_meant(
    found: Found[_Spelling], neighbours: list[Found[_Spelling]], text: str, lowered: str
) -> bool:
    """Whether a word such as "go" is the skill: listed with another, or capitalised and used."""
    if _SOMETHING_ELSE_AFTER.match(lowered, found.end):
        return False
    is_capitalised = not text[found.start].islower()
    for other in neighbours:
        gap = (other.end, found.start) if other.start < found.start else (found.end, other.start)
        is_listed = other is not found and _LISTED_WITH.fullmatch(lowered, *gap)
        if is_listed and (is_capitalised or text[other.start].islower()):
            return True
    if after := _USED_AFTER.match(lowered, found.end):
        return is_capitalised or not after[0].isascii()
    if not is_capitalised:
        return False
    start = max(found.start - 12, 0)
    is_an_aside = _ASIDE.fullmatch(lowered, max(found.start - 1, 0), found.end + 1)
    return bool(is_an_aside or _USED_BEFORE.search(lowered, start, found.start))
