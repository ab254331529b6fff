"""Reading optional fields, so that one odd value costs that field and not the row."""

from collections.abc import Iterable
from typing import Any


def dig(value: Any, *path: str | int) -> Any:
    """`value[a][b]...`, or None where the path breaks off."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def texts(items: Any, *path: str | int) -> list[str] | None:
    """The text at `path` in each item; None when `items` is no list of things that have one."""
    if not isinstance(items, list):
        return None
    found = [text for item in items if isinstance(text := dig(item, *path), str)]
    return found if found or not items else None


def joined(parts: Iterable[Any] | None, separator: str = "; ") -> str | None:
    """The distinct parts that are text and not blank, joined; None when there are none."""
    kept = (part.strip() for part in parts or () if isinstance(part, str))
    return separator.join(dict.fromkeys(filter(None, kept))) or None
