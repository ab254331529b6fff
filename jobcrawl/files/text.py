"""The text of whatever a user has saved, as a file or on standard input."""

import io
import math
import sys

from charset_normalizer import from_bytes

from jobcrawl.domain.errors import InputError

_LARGEST_INPUT = 1024 * 1024


def decode(data: bytes, what: str = "the file") -> str:
    """UTF-8, Excel's "Unicode text", or the CP949 of Korean Windows."""
    # Bytes that are valid UTF-8 are UTF-8. Left to judge how natural the text looks, the library
    # takes a short "기술." for CP949, so it is given one byte to judge by, and no limit.
    found = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp949"],
        preemptive_behaviour=False,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
    ).best()
    if found is None:
        raise InputError(f"{what} is not text in UTF-8, UTF-16 or CP949; save it as UTF-8")
    return str(found)


def decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise InputError(f"--encoding {encoding} is not a known text encoding") from None
    except UnicodeError:
        raise InputError(f"the file is not {encoding} text; try it without --encoding") from None


def read_input() -> str:
    if not isinstance(sys.stdin, io.TextIOWrapper):  # A calling program has given text.
        return sys.stdin.read() if sys.stdin else ""
    data = sys.stdin.buffer.read(_LARGEST_INPUT + 1)
    if len(data) > _LARGEST_INPUT:
        raise InputError(f"the input is longer than {_LARGEST_INPUT >> 20} MB")
    return decode(data, "the input")
