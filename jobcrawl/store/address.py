"""Where the database is."""

from urllib.parse import quote, urlencode

from psycopg.conninfo import conninfo_to_dict

from jobcrawl import config
from jobcrawl.store.local import LocalServer


def database_url() -> str:
    """A libpq URL. With no JOBCRAWL_DATABASE_URL this starts the local server."""
    url = config.setting("DATABASE_URL") or LocalServer(config.home()).start()
    return url.replace("postgresql+psycopg://", "postgresql://", 1)


def url_without_password() -> str:
    url = database_url()
    parts = conninfo_to_dict(url)
    if parts.pop("password", None) is None:
        return url
    return "postgresql://?" + urlencode(parts, quote_via=quote, safe="/")
