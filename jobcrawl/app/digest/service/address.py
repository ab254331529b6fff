"""The owner's choice of the public address. It is a file, which every process reads each time."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from jobcrawl import config
from jobcrawl.app import acting
from jobcrawl.domain.errors import Cause, InputError, SetupError
from jobcrawl.files import private

_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*|\[[0-9a-f:]+\]")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def is_from_environment() -> bool:
    return config.setting("PUBLIC_URL") is not None


def choose(typed: str) -> None:
    """An empty one forgets the address."""
    acting.require_owner()
    if is_from_environment():
        raise InputError(Cause("address_is_fixed"), field="address")
    origin = typed.strip() and _origin(typed.strip())
    path = config.folder("") / config.PUBLIC_URL_FILE
    try:
        with private.replacing(path) as draft:
            draft.write_text(origin, "utf-8")
    except OSError as error:
        raise SetupError(f"cannot write to {path}: {error.strerror}") from error


def _origin(typed: str) -> str:
    """As a browser writes it in `Origin`, whichever page's address was pasted."""
    with suppress(ValueError):
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        host = (parts.hostname or "").encode("idna").decode()
        host = f"[{host}]" if ":" in host else host
        if parts.scheme in _DEFAULT_PORTS and _HOST.fullmatch(host) and "@" not in parts.netloc:
            port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{host}{port}"
    raise InputError(Cause("not_an_origin"), field="address")
