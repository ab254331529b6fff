"""Each account's profile: see rules/profile.py."""

from sqlalchemy import Column, Double, Table, Text

from jobcrawl.app.accounts.tables import account_column
from jobcrawl.store.tables.base import Texts, metadata

profiles = Table(
    "profiles",
    metadata,
    account_column(key=True),
    Column("roles", Texts, nullable=False),
    Column("career", Double),
    Column("skills", Texts, nullable=False),
    Column("education", Text),
    Column("places", Texts, nullable=False),
    Column("words", Texts, nullable=False),
)
