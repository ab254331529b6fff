"""How large a message each service takes, where that is not what Apprise declares."""

import json
from collections.abc import Callable
from typing import NamedTuple


class Limit(NamedTuple):
    most: int
    measure: Callable[[str], int]


def _utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _utf8_bytes(text: str) -> int:
    return len(text.encode())


def _ntfy_bytes(text: str) -> int:
    """Apprise sends a file instead once the JSON, with its \\u escapes, passes 8,000 bytes."""
    return max(_utf8_bytes(text), len(json.dumps(text)) // 2)


_LIMITS = {
    # The server takes 4,096 bytes. The rest of Apprise's JSON needs some room too.
    "ntfy": Limit(3_900, _ntfy_bytes),
    # A block holds 3,000 characters, and an attachment is reported to be cut near 8,000 bytes.
    "Slack": Limit(3_000, _utf8_bytes),
}


def limit_of(service: str, declared: int) -> Limit:
    """Telegram's 4,096 and Discord's 2,000 are as declared, in the units that JavaScript counts."""
    known = _LIMITS.get(service, Limit(declared, _utf16_units))
    return known._replace(most=min(known.most, declared))
