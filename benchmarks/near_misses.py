"""How many slips the near-miss rule catches, and how many real names it refuses.

python -m benchmarks.near_misses
"""

import random
import string
import unicodedata
from collections import Counter

from jobcrawl import employers
from jobcrawl.domain.names.directory import Directory

_FOLDS = 20
_ALPHABETS = [
    string.ascii_lowercase,
    *("".join(map(chr, range(*ends))) for ends in ((0x1100, 0x1113), (0x1161, 0x1176))),
    "".join(map(chr, range(0x11A8, 0x11C3))),
]


def slip(name, chance):
    """One jamo or letter is wrong, missing or doubled, or has changed places with the next."""
    letters = list(unicodedata.normalize("NFD", name.lower()))
    places = [at for at, each in enumerate(letters) if each in "".join(_ALPHABETS)]
    at = chance.choice(places)
    alphabet = next(each for each in _ALPHABETS if letters[at] in each)
    wrong = chance.choice(alphabet.replace(letters[at], ""))
    here, after = letters[at], letters[at + 1 : at + 2]
    edits = [[wrong, *after], after, [here, here, *after], [*after, here]]
    letters[at : at + 2] = chance.choice(edits)
    return unicodedata.normalize("NFC", "".join(letters))


def slips(known, names):
    chance, outcomes = random.Random(0), Counter()
    for employer, name in names * 5:
        typed = slip(name, chance)
        if found := known.find(typed):
            outcome = "found all the same" if employer in found else "another employer's name"
        elif near := known.nearest(typed):
            is_right = any(employer in known.named(each) for each in near)
            outcome = "refused, rightly suggested" if is_right else "refused, wrongly suggested"
        else:
            outcome = "accepted"
        outcomes[outcome] += 1
    return outcomes


def held_out(known):
    """The employers whose name would be refused, if the directory lacked it."""
    for fold in range(_FOLDS):
        rest = Directory(e for at, e in enumerate(known.employers) if at % _FOLDS != fold)
        for each in known.employers[fold::_FOLDS]:
            if not rest.find(each.name) and (near := rest.nearest(each.name)):
                yield f"{each.name} ({near[0]})"


def main():
    known = employers.shipped()
    for title, names in (
        ("names", [(each, each.name) for each in known.employers]),
        ("English names", [(each, each.english) for each in known.employers if each.english]),
    ):
        outcomes = slips(known, names)
        print(f"{outcomes.total():,} slips in {len(names):,} {title}")
        for outcome, count in outcomes.most_common():
            print(f"  {count:6,} {count / outcomes.total():6.1%}  {outcome}")
    refused = list(held_out(known))
    share = len(refused) / len(known.employers)
    print(f"{len(refused)} of {len(known.employers):,} held-out names are refused ({share:.1%}):")
    print(", ".join(refused))


if __name__ == "__main__":
    main()
