"""Taking keys and cookies out of a recording, in such a way that it still replays."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from scrapy import Request
from scrapy.http import Headers, Response

from jobcrawl.crawl.redaction import MASK, redact, spellings

_Message = TypeVar("_Message", Request, Response)

# A shorter value, such as "ko" or "1", is masked only in its header: it occurs in any text.
_SHORTEST_TOKEN = 8
_COOKIE = re.compile(r'(?:^|;)[^=;]*=\s*"?([^;"]*)')
_CREDENTIALS = (b"Authorization", b"Proxy-Authorization")


class Exchange(NamedTuple):
    request: Request
    response: Response


def without_keys(message: _Message) -> _Message:
    return _rewritten(message, redact)


def scrubbed(exchanges: Sequence[Exchange]) -> list[Exchange]:
    """A token has one stand-in throughout, so a request that quotes a reply still matches."""
    exchanges = [Exchange(without_keys(asked), without_keys(reply)) for asked, reply in exchanges]
    stand_ins = {
        form: _stand_in(token, number)
        for number, token in enumerate(_tokens(exchanges), 1)
        for form in spellings(token)
    }
    longest_first = "|".join(map(re.escape, sorted(stand_ins, key=len, reverse=True)))

    def mask(text: str) -> str:
        return re.sub(longest_first, lambda found: stand_ins[found[0]], text) if stand_ins else text

    clean = [
        Exchange(_rewritten(asked, mask), _rewritten(reply, mask)) for asked, reply in exchanges
    ]
    for request, response in clean:
        _mask_headers(request.headers, response.headers)
    return clean


def _tokens(exchanges: Sequence[Exchange]) -> Iterator[str]:
    """The cookie values to mask everywhere.

    Not one that the crawl said first, such as a slug: a replay will say it again.
    """
    values = (value for exchange in exchanges for value in _cookie_values(exchange))
    for value in dict.fromkeys(values):
        if len(value) >= _SHORTEST_TOKEN and not _is_ours(value, exchanges):
            yield value


def _cookie_values(exchange: Exchange) -> Iterator[str]:
    for line in exchange.request.headers.getlist(b"Cookie"):
        yield from map(str.strip, _COOKIE.findall(line.decode("latin-1")))
    for line in exchange.response.headers.getlist(b"Set-Cookie"):
        yield from map(str.strip, _COOKIE.findall(line.decode("latin-1"))[:1])


def _is_ours(value: str, exchanges: Sequence[Exchange]) -> bool:
    forms = [form.encode("latin-1", "replace") for form in spellings(value)]
    for request, response in exchanges:
        if any(form in request.url.encode() or form in request.body for form in forms):
            return True
        if any(form in response.headers.to_string() or form in response.body for form in forms):
            break
    return False


def _stand_in(token: str, number: int) -> str:
    # A number may stand unquoted in JSON.
    return f"{number:9>{len(token)}}" if token.isdecimal() else f"{MASK}{number:03}"


def _mask_headers(sent: Headers, received: Headers) -> None:
    def masked(cookie: re.Match[str]) -> str:
        is_stand_in = re.fullmatch(rf"{MASK}\d+|9{{5,}}\d+|", cookie[1].strip())
        return cookie[0] if is_stand_in else cookie[0].removesuffix(cookie[1]) + MASK

    # What follows the first pair of a Set-Cookie is its attributes.
    for headers, name, pairs in ((sent, b"Cookie", 0), (received, b"Set-Cookie", 1)):
        lines = (line.decode("latin-1") for line in headers.getlist(name))
        headers[name] = [_COOKIE.sub(masked, line, pairs).encode("latin-1") for line in lines]
    for name in _CREDENTIALS:
        if name in sent:
            sent[name] = MASK


def _rewritten(message: _Message, change: Callable[[str], str]) -> _Message:
    def in_bytes(value: bytes) -> bytes:
        # Latin-1 maps each byte to itself, whatever the real encoding.
        return change(value.decode("latin-1")).encode("latin-1")

    headers = {name: list(map(in_bytes, message.headers.getlist(name))) for name in message.headers}
    return message.replace(url=change(message.url), headers=headers, body=in_bytes(message.body))
