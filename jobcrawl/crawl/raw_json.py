"""Splitting a JSON reply into its rows without parsing them."""

import json
from collections.abc import Sequence
from typing import Any

import msgspec
from xxhash import xxh3_128_hexdigest

_LIST = msgspec.json.Decoder(list[msgspec.Raw])
_OBJECT = msgspec.json.Decoder(dict[str, msgspec.Raw])


class RawRow:
    """A row's bytes. A path that leads into it parses it."""

    __slots__ = ("_raw", "_value", "hash")

    def __init__(self, raw: msgspec.Raw) -> None:
        self.hash = xxh3_128_hexdigest(raw)
        self._raw = raw
        self._value: Any = None

    def parsed(self) -> Any:
        if self._value is None:
            self._value = _parsed(self._raw)
        return self._value

    def __getitem__(self, key: str) -> Any:
        return self.parsed()[key]

    def get(self, key: str) -> Any:
        return self.parsed().get(key)


def with_raw_rows(body: bytes, keys: Sequence[str]) -> Any:
    """The reply, with RawRows in the list that `keys` lead to.

    None where there is no such list, or the JSON is not strict: it has a lone surrogate, say.
    """
    try:
        return _split(body, keys)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def _split(raw: bytes | msgspec.Raw, keys: Sequence[str]) -> Any:
    if not keys:
        return list(map(RawRow, _LIST.decode(raw)))
    return {
        key: _split(value, keys[1:]) if key == keys[0] else _parsed(value)
        for key, value in _OBJECT.decode(raw).items()
    }


def _parsed(raw: msgspec.Raw) -> Any:
    return json.loads(str(raw, "utf-8", "replace"))
