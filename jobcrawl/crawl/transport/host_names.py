"""Reaching a host with an underscore in its name, as browsers do. Some hosted boards have one."""

from twisted.internet import _idna, _sslverify, endpoints


def allow_underscores() -> None:
    """Twisted puts even an ASCII name through IDNA, which refuses them, and offers no way round.

    The certificate is still checked against the name as it is written.
    """
    vars(endpoints)["_idnaText"] = _as_text
    vars(_sslverify)["_idnaBytes"] = _as_bytes


def _as_text(host: bytes) -> str:
    return host.decode("ascii") if b"_" in host else _idna._idnaText(host)


def _as_bytes(host: str) -> bytes:
    return host.encode("ascii") if "_" in host else _idna._idnaBytes(host)
