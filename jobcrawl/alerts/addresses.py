"""A channel's Apprise URL, from what its user knows."""

import re
from urllib.parse import quote, urlencode

from jobcrawl.domain.errors import InputError

_IMPLICIT_TLS_PORT = "465"
# Apprise knows the servers of Gmail, Outlook and the like, but not these.
_MAIL_SERVERS = {
    "naver.com": "smtp.naver.com:587",
    "daum.net": "smtp.daum.net:465",
    "hanmail.net": "smtp.daum.net:465",
    "kakao.com": "smtp.kakao.com:465",
}
_ADDRESS = re.compile(r"([^\s@]+)@([\w-]+(?:\.[\w-]+)+)")
_SERVER = re.compile(r"([\w.-]*)(?::(\d{1,5}))?")
_BOT_TOKEN = re.compile(r"(?:bot)?(\d+:[\w-]+)", re.ASCII)
_CHAT = re.compile(r"-?\d+|@\w+", re.ASCII)


def email(address: str, password: str, server: str = "") -> str:
    """Mail from that address to itself, always over TLS. `server` is HOST or HOST:PORT."""
    if not (mailbox := _ADDRESS.fullmatch(address.strip())):
        raise InputError("that is not an e-mail address", code="not_an_email")
    user, domain = mailbox[1], mailbox[2].lower()
    if not (named := _SERVER.fullmatch(server.strip() or _MAIL_SERVERS.get(domain, ""))):
        raise InputError("a server is HOST or HOST:PORT", code="not_a_server")
    host, port = named.groups("")
    options = {
        "from": mailbox[0],
        "to": mailbox[0],
        "smtp": host,
        "mode": "ssl" if port == _IMPLICIT_TLS_PORT else "",
    }
    query = urlencode({name: value for name, value in options.items() if value}, quote_via=quote)
    login = ":".join(
        quote(each, safe="") for each in (mailbox[0] if server.strip() else user, password)
    )
    return f"mailtos://{login}@{domain}{port and ':'}{port}?{query}"


def telegram(token: str, chat: str) -> str:
    if not (bot := _BOT_TOKEN.fullmatch(token.strip())):
        raise InputError("that is not a bot's token", code="not_a_bot_token")
    if not _CHAT.fullmatch(chat.strip()):
        raise InputError("that is not a chat's id", code="not_a_chat")
    return f"tgram://{bot[1]}/{chat.strip()}"
