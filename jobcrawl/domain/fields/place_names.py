"""The places of `words/korea.ini` and `words/countries.ini`, by each spelling in lower case."""

from collections.abc import Iterable

from jobcrawl.domain.fields.word_lists import read_word_lists

KOREA = "대한민국"


def _by_spelling(entries: Iterable[str]) -> dict[str, str]:
    places = ([name.strip() for name in entry.split("=")] for entry in entries)
    return {name.lower(): names[0] for names in places for name in names}


_PROVINCES = read_word_lists("korea")
PROVINCES_NAMED = {name: tuple(provinces) for name, provinces in _PROVINCES.pop("regions").items()}
UNPLACED = frozenset(_PROVINCES.pop("unplaced")["names"])
DISTRICT_AROUND = {
    quarter: district
    for district, quarters in _PROVINCES.pop("quarters").items()
    for quarter in quarters
}
DISTRICT_NAMED: dict[str, str] = {}
COUNTRY_NAMED: dict[str, str] = {}
CITY_NAMED: dict[str, str] = {}
STATES_NAMED: dict[str, list[str]] = {}
PROVINCE_OF: dict[str, str] = {}
COUNTRY_OF: dict[str, str] = {}
COUNTRY_OF_STATE: dict[str, str] = {}
STATE_OF: dict[str, str] = {}

for _province, _lists in _PROVINCES.items():
    PROVINCES_NAMED |= dict.fromkeys(map(str.lower, (_province, *_lists["names"])), (_province,))
    COUNTRY_OF[_province] = KOREA
    _districts = _by_spelling(_lists["districts"])
    DISTRICT_NAMED |= _districts
    PROVINCE_OF |= dict.fromkeys(_districts.values(), _province)

for _country, _lists in read_word_lists("countries").items():
    COUNTRY_NAMED |= dict.fromkeys(map(str.lower, (_country, *_lists.get("names", ()))), _country)
    _cities = _by_spelling(_lists.get("cities", ()))
    CITY_NAMED |= _cities
    COUNTRY_OF |= dict.fromkeys(_cities.values(), _country)
    for _spelling, _state in _by_spelling(_lists.get("states", ())).items():
        STATES_NAMED.setdefault(_spelling, []).append(_state)
        COUNTRY_OF_STATE[_state] = _country
        # A list under a state's own name holds its cities.
        _cities = _by_spelling(_lists.get(_state, ()))
        CITY_NAMED |= _cities
        COUNTRY_OF |= dict.fromkeys(_cities.values(), _country)
        STATE_OF |= dict.fromkeys(_cities.values(), _state)

COUNTRIES = frozenset(COUNTRY_NAMED.values())
