"""The term of a deadline that moves with the calendar. Pay that may be 100 times off goes."""

import re

import sqlalchemy as sa
from alembic import op

from jobcrawl.store.migrations.columns import add_content_column

revision = "0013"
down_revision = "0012"

_FORGET_PAY = """
    UPDATE {table} SET pay_min = NULL, pay_max = NULL, pay_currency = NULL, pay_period = NULL
    WHERE upper(pay_currency) IN ('KRW', 'JPY', 'VND', 'CLP', 'ISK') AND {key} IN (
        SELECT p.id FROM {postings} p JOIN sources s ON s.id = p.source_id
        WHERE s.platform = 'greenhouse'
    )
"""


def upgrade() -> None:
    add_content_column("rolling_term", sa.Integer())
    archived = sa.inspect(op.get_bind()).get_table_names(schema="archive")
    years = [f"archive.{name}" for name in archived if re.fullmatch(r"postings_\d+", name)]
    revisions = [f"archive.{name}" for name in archived if re.fullmatch(r"revisions_\d+", name)]
    for postings in ("postings", *years):
        op.execute(_FORGET_PAY.format(table=postings, key="id", postings=postings))
        for table in ("revisions", "marks", *revisions):
            op.execute(_FORGET_PAY.format(table=table, key="posting_id", postings=postings))
