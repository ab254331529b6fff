"""The words for a part of a role or for an industry, which a résumé and a title may share."""

from collections import Counter
from collections.abc import Iterable, Sequence

from jobcrawl.app.fit.rules.profile import FIT_LISTS
from jobcrawl.domain.facts.roles.words import Kind, find_words
from jobcrawl.domain.facts.vocabulary import look_up, other_spellings
from jobcrawl.domain.facts.word_lists import Phrases, lower, spelling_key

_MOST_OF_A_KIND = 5
_OF_ROLE = {
    section.removeprefix("specialities of "): groups
    for section, groups in FIT_LISTS.items()
    if section.startswith("specialities of ")
}
_INDUSTRIES = FIT_LISTS["industries"]
_SAME = {
    spelling_key(word): (name, *others)
    for groups in (_INDUSTRIES, *_OF_ROLE.values())
    for name, others in groups.items()
    for word in (name, *others)
}
_WORDS = Phrases((word, words[0]) for words in _SAME.values() for word in words)
_RESERVED = Phrases((word, word) for word in FIT_LISTS["titles"]["reserved"])


def specialities(texts: Iterable[str], roles: Sequence[str]) -> list[str]:
    """The commonest of those roles, then industries."""
    own, industries = Counter[str](), Counter[str]()
    for text in map(lower, texts):
        listed = [each.value for each in _WORDS.find(text)]
        own.update(each for each in listed if any(each in _OF_ROLE.get(role, ()) for role in roles))
        industries.update(each for each in listed if each in _INDUSTRIES)
        own.update(each.value for each in _RESERVED.find(text) if "희망" in text)
        for found in find_words(text):
            job = text[found.start : found.end]
            is_a_job = found.value.kind is Kind.JOBS or other_spellings(job)
            if is_a_job and found.value.role in roles and not (look_up(job) or _WORDS.named(job)):
                own[job] += 1
    return [word for kind in (own, industries) for word, _ in kind.most_common(_MOST_OF_A_KIND)]


def spellings(word: str) -> Sequence[str]:
    """In both languages."""
    return _SAME.get(spelling_key(word)) or other_spellings(word) or [word]


def is_industry(word: str) -> bool:
    return spellings(word)[0] in _INDUSTRIES
