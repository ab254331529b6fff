"""Pay, and reading it as Korean job boards word it."""

import re
from dataclasses import dataclass

_LONGEST_TEXT = 100
_MAN, _EOK = 10**4, 10**8
_LEAST_YEARLY = 1_000 * _MAN

_AMOUNT = r"(?<![\d.])(?=\d)(?:(\d+(?:\.\d+)?)억)?(\d+(?:\.\d+)?)?(만)?"
_RANGE = re.compile(rf"(?:{_AMOUNT}원?[~∼-])?{_AMOUNT}원(이하|미만|↓)?")
_PERIODS = {
    "year": re.compile(r"연봉|\([연년]\)"),
    "month": re.compile(r"월급|\(월\)|^월\d"),
    "week": re.compile(r"주급|\(주\)"),
    "day": re.compile(r"일급|\(일\)"),
    "hour": re.compile(r"시급|\(시간?\)"),
}


@dataclass(frozen=True, slots=True)
class Pay:
    """Whole units of `currency` (ISO 4217) for each `period`: hour, day, week, month or year."""

    minimum: float | None = None
    maximum: float | None = None
    currency: str | None = None
    period: str | None = None


def parse_won(text: object) -> Pay | None:
    """Read "2,400~2,600만원" or "월급 300만원 이상"; None where no amount is named."""
    if not isinstance(text, str):
        return None
    text = re.sub(r"[\s,]", "", text[:_LONGEST_TEXT])
    if not (found := _RANGE.search(text)):
        return None
    unit = _MAN if found[4] or found[6] else 1
    last = _won(found[4], found[5], unit)
    # In "2400~2600만원" the first number borrows the unit of the second.
    first = _won(found[1], found[2], _MAN if found[3] else unit)
    period = next((name for name, words in _PERIODS.items() if words.search(text)), None)
    period = period or ("year" if (first or last) >= _LEAST_YEARLY else None)
    if not (first or last) or first > last > 0:
        return None
    if first or found[7]:
        return Pay(first or None, last or None, "KRW", period)
    return Pay(last, None, "KRW", period)


def _won(eok: str | None, rest: str | None, unit: int) -> float:
    return float(eok or 0) * _EOK + float(rest or 0) * unit
