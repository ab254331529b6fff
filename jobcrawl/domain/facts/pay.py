"""Pay, as job boards word it and as a description states it."""

import re
from dataclasses import dataclass
from unicodedata import normalize

from jobcrawl.domain.facts.description import Description
from jobcrawl.domain.facts.word_lists import Quoted

_LONGEST_TEXT = 100
_MAN, _EOK = 10**4, 10**8
_LEAST_YEARLY = 1_000 * _MAN

_AMOUNT = r"(?<![\d.])(?=\d)(?:(\d+(?:\.\d+)?)억)?(\d+(?:\.\d+)?)?(만)?"
_RANGE = re.compile(rf"(?:{_AMOUNT}원?[~∼-])?{_AMOUNT}원(이하|미만|↓)?")
_AND_MORE = re.compile(
    r"\s?(?:\([^()]*\)|/\s?\w+)?\s?(?:이상|부터|초과|[↑+~∼〜]|or (?:more|higher)|and (?:up|above))"
)
_AT_LEAST = re.compile(r"(?:최소|최저|from|at least|start(?:s|ing)? at|minimum)[^\d.]{0,12}$")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,.'’\s])(?:\d{2,3}(?P=mark)){0,4}\d{3})"
    r"(?:(?!(?P=mark))[.,](?P<cents>\d+))?"
)
_UNGROUPED = re.compile(r"(?P<whole>\d{1,15})(?:[.,](?P<cents>\d+))?")
_PERIODS = {
    "year": re.compile(r"연봉|\([연년]\)"),
    "month": re.compile(r"월급|\(월\)|^월\d"),
    "week": re.compile(r"주급|\(주\)"),
    "day": re.compile(r"일급|\(일\)"),
    "hour": re.compile(r"시급|\(시간?\)"),
}

_CURRENCIES = {
    **{"$": "USD", "us$": "USD", "usd": "USD", "달러": "USD", "dollars": "USD"},
    **{"€": "EUR", "eur": "EUR", "euro": "EUR", "euros": "EUR", "유로": "EUR"},
    **{"£": "GBP", "gbp": "GBP", "₩": "KRW", "krw": "KRW", "원": "KRW", "won": "KRW"},
    **{"ca$": "CAD", "c$": "CAD", "cad": "CAD", "a$": "AUD", "au$": "AUD", "aud": "AUD"},
    **{"s$": "SGD", "sgd": "SGD", "nt$": "TWD", "twd": "TWD", "hk$": "HKD", "hkd": "HKD"},
}
_MULTIPLIERS = {"억": 1e8, "천만": 1e7, "백만": 1e6, "만": 1e4, "천": 1e3, "k": 1e3, "m": 1e6}
# Roughly how many of each make a dollar: enough to tell a wage from a gift or a funding round.
_TO_THE_DOLLAR = {"KRW": 1300, "TWD": 30, "HKD": 8}
_LIKELY_DOLLARS = {
    "year": (9_000, 2_000_000),
    "month": (300, 40_000),
    "week": (100, 10_000),
    "day": (30, 2_000),
    "hour": (5, 500),
}

CUES = (
    *("연봉", "급", "보수", "임금", "처우", "초봉"),
    *("salary", "pay", "compensation", "wage", "$", "€", "£", "euro"),
)
_REACH = 250
_SIGN = "|".join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True)))
_NUMBER = r"\d{1,3}(?:[,.]\d{3}(?!\d)){1,3}(?:[.,]\d\d?)?|\d{1,10}(?:\.\d\d?)?"
_PART = re.compile(rf"({_NUMBER})\s?(억|천\s?만|백\s?만|만|천|백|[km]\b)?")
_STATED_AMOUNT = (
    rf"(?:(?:{_NUMBER})\s?(?:억|천|백)\s?(?=\d)){{0,2}}"
    rf"(?:{_NUMBER})(?!\d)(?:\s?(?:억|[천백]?\s?만|천|[km]\b))?"
)
_MONEY = re.compile(
    rf"(?<![\d.,a-z])(?:(?P<sign>{_SIGN})\s?)?(?P<first>{_STATED_AMOUNT})(?:\s?(?P<between>{_SIGN}))?"
    rf"(?:(?:\s?/\s?[a-z]{{2,5}}| 이상)?\s{{0,3}}(?:[~∼〜–—-]|to|and|에서)\s{{0,3}}"
    rf"(?:최대 )?(?:(?:{_SIGN})\s?)?(?P<last>{_STATED_AMOUNT}))?"
    rf"(?:\s?(?P<unit>{_SIGN})(?![a-z]))?"
)
_UNIT_AFTER_A_DIGIT = re.compile(
    rf"[0-9](?:\s?(?:[만억천백k]|{_SIGN})|(?<=[a-z]{{3}} .)[\d,.]{{4}})"
)
_DIGITS = re.compile(r"[0-9][0-9,.]*")
_PAY_WORD = re.compile(
    r"연봉|급여|월급|시급|일급|주급|기본급|보수|임금|초봉|초임|처우"
    r"|salary|\bpay\b|compensation|\bwages?\b|\brate\b|\bote\b|earnings"
)
_OTHER_MONEY = re.compile(
    r"투자|매출|거래액|자본금|유치|포인트|복지|지원금|지원비|축하|보상금|추천|포상|상여|보너스|인센티브|성과급|수당|식대|식비|[가-힣]{2}비\b"
    r"|대출|상품권|스톡|예산|인상|funding|raised|revenue|valuation|\barr\b|bonus|referr|stipend|budget"
    r"|allowance|reimburs|credit|401|match|quota|\bdeals?\b|insurance"
)
_OTHER_MONEY_AFTER = re.compile(
    rf"\+?\s?(?:상당|한도|규모|지원|(?:의|in|of|for)?\s?(?:(?!plus|and|with)[a-z-]+ ){{0,2}}?"
    rf"(?:{_OTHER_MONEY.pattern}))"
)
_LARGER = re.compile(r"\s?(?:[mb]illion|bn?\b)")
_WORD = re.compile("[a-z가-힣]")
_PERIOD_BEFORE = re.compile(
    r"(?P<year>연봉|초봉|연\s?$|annual|yearly)|(?P<month>월급|월\s?(?:급여|보수|평균|$)|monthly)"
    r"|(?P<week>주급|weekly)|(?P<day>일급|일당|daily)|(?P<hour>시급|시간당|hourly)"
)
_PERIOD_AFTER = re.compile(
    r"(?:\s?gross)?\s?(?:/|per|an?|\()?\s?(?:(?P<year>year|yr|annu|p\.a|[연년](?![가-힣]))"
    r"|(?P<month>month|mo\b|월(?![가-힣~-]))"
    r"|(?P<week>week)|(?P<day>day)|(?P<hour>hour|hr|시간))"
)
_ASIDE = re.compile(r"\([^()]*\)")
_AT_MOST = re.compile(r"(?:최대|up to|~)\s?$")

# A full-time month counts as 209 hours in Korea, with its paid weekly rest.
PERIODS_A_YEAR = {"year": 1, "month": 12, "week": 52, "day": 313, "hour": 209 * 12}
_WISHED_PERIODS = {"월": "month", "월급": "month", "month": "month", "일급": "day", "시급": "hour"}
_LEAST_WON = {"year": 1_000_000, "month": 100_000, "day": 1_000, "hour": 1_000}
_WISH = re.compile(
    rf"(?P<before>연봉|연|월급|월|일급|시급)?(?P<amount>{_STATED_AMOUNT})(?:/(?P<after>[연년월]|year|month))?"
)


@dataclass(frozen=True, slots=True)
class Pay:
    """Whole units of `currency` (ISO 4217) for each `period`: hour, day, week, month or year.

    A fixed amount is both ends. An end that is None is open, as in "3,000만원 이상".
    """

    minimum: float | None = None
    maximum: float | None = None
    currency: str | None = None
    period: str | None = None


def parse_amount(text: str) -> float | None:
    """A number in any country's notation: 39,500.50, 39.500,50 or 39 500."""
    found = _GROUPED.fullmatch(text.strip()) or _UNGROUPED.fullmatch(text.strip())
    return float(re.sub(r"\D", "", found["whole"]) + f".{found['cents'] or 0}") if found else None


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
    return Pay(last, None if _is_a_floor(found) else last, "KRW", period)


def _is_a_floor(amount: re.Match[str]) -> bool:
    text, start = amount.string, amount.start()
    return bool(_AND_MORE.match(text, amount.end()) or _AT_LEAST.search(text[:start][-20:]))


def parse_wish(typed: str) -> int | None:
    """Pay as a job seeker types it, in 만원 a year: 4000, "4천만원", "월 300" or "시급 12000원"."""
    text = re.sub(r"\s|원?이상$|원|₩", "", normalize("NFKC", typed).lower())
    text = re.sub("(?<=[천백])$", "만", text)
    found = _WISH.fullmatch(text)
    if found is None:
        return None
    period = _WISHED_PERIODS.get(found["before"] or found["after"], "year")
    amount = _value(found["amount"])
    is_in_won = re.search("[만억km]", found["amount"]) or amount >= _LEAST_WON[period]
    return round(amount * PERIODS_A_YEAR[period] / (_MAN if is_in_won else 1))


def _won(eok: str | None, rest: str | None, unit: int) -> float:
    return float(eok or 0) * _EOK + float(rest or 0) * unit


def read_body_pay(body: Description) -> Quoted[Pay] | None:
    """The first amount that the text calls pay, and that is likely for its period."""
    text, read_to = body.lowered, 0
    cues = body.places_of(CUES)
    for cue in cues if cues and _mentions_money(text) else ():
        for digits in _DIGITS.finditer(text, max(cue - 12, read_to), cue + _REACH):
            if digits.start() < read_to:
                continue
            money = _MONEY.search(text, max(digits.start() - 4, read_to), digits.start() + 80)
            read_to = money.end() if money else digits.end()
            if money and (pay := _as_pay(money)):
                start, _ = body.line_around(money.start())
                start = text.rfind(" ", start, max(money.start() - 50, start)) + 1 or start
                return Quoted(pay, body.quote(start, money.end()))
    return None


def _mentions_money(text: str) -> bool:
    """Most descriptions name no amount at all, which is quick to see."""
    return any(sign in text for sign in "$€£₩") or _UNIT_AFTER_A_DIGIT.search(text) is not None


def _as_pay(money: re.Match[str]) -> Pay | None:
    sign = money["unit"] or money["sign"] or money["between"]
    currency = _CURRENCIES[sign] if sign else "KRW" if money[0].endswith(("만", "억")) else None
    if currency is None:
        return None
    text = money.string
    before = text[max(money.start() - _REACH, 0) : money.start()]
    named = [*_PAY_WORD.finditer(before)]
    since_named = before[named[-1].end() :] if named else before
    period_after = _PERIOD_AFTER.match(text, money.end())
    is_range = money["last"] is not None and currency != "KRW"
    # A range abroad often stands under its heading, alone; any other amount follows its name.
    is_named = named and (is_range or len(since_named) < 40)
    if (
        not (is_named or (period_after and is_range))
        or _OTHER_MONEY.search(_ASIDE.sub("", since_named).rpartition("\n")[2][-50:])
        or _LARGER.match(text, money.end())
        # Straight after "salary:" it is the salary, whatever comes next.
        or (
            _WORD.search(since_named)
            and _OTHER_MONEY_AFTER.match(text, (period_after or money).end())
        )
    ):
        return None

    least, most = _amounts(money["first"], money["last"])
    said = period_after or [None, *_PERIOD_BEFORE.finditer(before[-40:])][-1]
    dollars = least / _TO_THE_DOLLAR.get(currency, 1)
    periods = [said.lastgroup or ""] if said else []
    periods += [] if period_after else ["year", "month" if currency == "KRW" else "hour"]
    period = next(
        (p for p in periods if _LIKELY_DOLLARS[p][0] <= dollars <= _LIKELY_DOLLARS[p][1]), None
    )
    if period is None:
        return None
    if most is None and (
        _AT_MOST.search(before[-8:]) or text.startswith((" 이하", "이하"), money.end())
    ):
        return Pay(None, least, currency, period)
    if money["last"] is None and not _is_a_floor(money):
        most = least
    return Pay(least, most, currency, period)


def _amounts(first: str, last: str | None) -> tuple[float, float | None]:
    least = _value(first)
    if last is None:
        return least, None
    most = _value(last)
    # In "$120-150k" and "4,000~5,000만원" the first number borrows the unit of the second.
    if least * 100 < most:
        borrowed = (least * unit for unit in sorted(_MULTIPLIERS.values(), reverse=True))
        least = next((amount for amount in borrowed if amount <= most), least)
    return least, most if most >= least else None


def _value(amount: str) -> float:
    total = below_man = 0.0
    for digits, unit in _PART.findall(amount):
        # A mark before three digits groups thousands, whichever mark it is: 48.000 is 48,000.
        number = float(re.sub(r"[,.](?=\d{3})", "", digits).replace(",", "."))
        unit = unit.replace(" ", "")
        if unit in ("천", "백"):
            below_man += number * (1000 if unit == "천" else 100)
        else:
            total += number * _MULTIPLIERS.get(unit, 1) + below_man * (10**4 if "만" in unit else 1)
            below_man = 0
    # "1억 2천" leaves the 만 unsaid.
    return total + below_man * (10**4 if "억" in amount else 1)
