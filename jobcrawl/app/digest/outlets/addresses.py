"""From what a user types or pastes to a URL of Apprise."""

import re
from urllib.parse import SplitResult, parse_qsl, quote, urlencode, urlsplit

from apprise.plugins import url_to_dict
from apprise.plugins.email.templates import EMAIL_TEMPLATES

from jobcrawl.app.digest.outlets.services import MAIL_SERVERS
from jobcrawl.domain.errors import InputError

IMPLICIT_TLS_PORT = 465
_ADDRESS = re.compile(r"([^\s@]+)@([\w-]+(?:\.[\w-]+)+)")
_SERVER = re.compile(r"([\w.-]*)(?::(\d{1,5}))?")
_BOT_TOKEN = re.compile(r"(?:bot)?(\d+:[\w-]+)", re.ASCII)
_CHAT = re.compile(r"-?\d+|@\w+", re.ASCII)
_TOPIC = re.compile(r"[\w-]{1,64}", re.ASCII)
_WITHOUT_SCHEME = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?/")
_DISCORD = re.compile(r"^https?://(?:\w+\.)?(discord(?:app)?\.com)/api(?:/v\d+)?/", re.IGNORECASE)
# An address of theirs that Apprise does not know is cut short, or is no webhook.
_CHAT_SERVICES = re.compile(r"(.+\.)?(discord\.com|discordapp\.com|slack\.com|telegram\.org|t\.me)")


def channel_url(typed: str) -> str:
    """A web address is that of a service which Apprise knows, of ntfy, or of a plain webhook."""
    url = _with_scheme(typed)
    if _DISCORD.match(url):
        url = _DISCORD.sub(r"https://\1/api/", url).replace("thread_id=", "thread=")
    if (parts := _web_address(url)) is None or url_to_dict(url):  # type: ignore[no-untyped-call]
        return url
    if _CHAT_SERVICES.fullmatch(host := parts.hostname or ""):
        raise InputError("that is not the whole address of a webhook", code="not_a_webhook")
    if host.startswith("ntfy."):
        return ntfy_url(url)
    own = [(f"-{name}", value) for name, value in parse_qsl(parts.query, keep_blank_values=True)]
    return _as("json", parts, urlencode(own, quote_via=quote))


def ntfy_url(typed: str) -> str:
    """A topic's address, or the name of one on ntfy.sh."""
    typed = typed.strip()
    parts = _web_address(f"https://ntfy.sh/{typed}" if _TOPIC.fullmatch(typed) else typed)
    if parts is None or not _TOPIC.fullmatch(parts.path.strip("/")):
        raise InputError("that is not the address of an ntfy topic", code="not_a_topic")
    return _as("ntfy", parts, "&".join(filter(None, ("mode=private", parts.query))))


def _with_scheme(typed: str) -> str:
    return f"https://{typed}" if _WITHOUT_SCHEME.match(typed) else typed


def _web_address(typed: str) -> SplitResult | None:
    try:
        parts = urlsplit(_with_scheme(typed))
    except ValueError:
        return None
    is_one = parts.hostname and not re.search(r"\s", typed)
    return parts if parts.scheme in ("http", "https") and is_one else None


def _as(scheme: str, parts: SplitResult, query: str) -> str:
    secure = parts.scheme.removeprefix("http")
    return f"{scheme}{secure}://{parts.netloc}{parts.path}{query and '?'}{query}"


def email_url(address: str, password: str, server: str = "") -> str:
    """Mail from that address to itself, always over TLS. `server` is HOST or HOST:PORT."""
    if not (mailbox := _ADDRESS.fullmatch(address.strip())):
        raise InputError("that is not an e-mail address", code="not_an_email")
    if not (named := _SERVER.fullmatch(server.strip().lower())):
        raise InputError("a server is HOST or HOST:PORT", code="not_a_server")
    domain, (host, port) = mailbox[2].lower(), named.groups("")
    if known := MAIL_SERVERS.get(host or domain):
        host, port = known[0], port or str(known[1])
    elif not (host or _is_known_to_apprise(mailbox[0])):
        # A guess would hand the password to whoever answers at that name.
        raise InputError("name the outgoing mail server", code="no_mail_server", field="server")
    options = {
        "from": mailbox[0],
        "to": mailbox[0],
        "smtp": host,
        "mode": "ssl" if port == str(IMPLICIT_TLS_PORT) else "",
    }
    query = urlencode({name: value for name, value in options.items() if value}, quote_via=quote)
    is_its_own_server = not host or (known and known == MAIL_SERVERS.get(domain))
    user = mailbox[1] if is_its_own_server else mailbox[0]
    login = ":".join(quote(each, safe="") for each in (user, password))
    return f"mailtos://{login}@{domain}{port and ':'}{port}?{query}"


def _is_known_to_apprise(address: str) -> bool:
    return any(form.match(address) and it.get("smtp_host") for _, form, it in EMAIL_TEMPLATES)


def telegram_url(token: str, chat: str) -> str:
    if not (bot := _BOT_TOKEN.fullmatch(token.strip())):
        raise InputError("that is not a bot's token", code="not_a_bot_token")
    if not _CHAT.fullmatch(chat.strip()):
        raise InputError("that is not a chat's id", code="not_a_chat")
    return f"tgram://{bot[1]}/{chat.strip()}"
