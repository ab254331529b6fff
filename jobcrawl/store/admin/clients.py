"""Starting PostgreSQL's own programs. The password goes in their environment alone."""

import os
from pathlib import Path

from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import text

from jobcrawl import config
from jobcrawl.store import database
from jobcrawl.store.local import LocalServer, find_program


def program(name: str) -> Path:
    with database.reading() as db:
        major = int(db.execute(text("SHOW server_version_num")).scalar_one()) // 10_000
    if config.setting("DATABASE_URL"):
        return find_program(name, at_least=major)
    return LocalServer(config.home()).program(name)


def connection_flag() -> str:
    return f"--dbname={database.url_without_password()}"


def environment() -> dict[str, str]:
    password = conninfo_to_dict(database.database_url()).get("password")
    return os.environ | ({"PGPASSWORD": str(password)} if password else {})
