"""The companies and locations that postings carry, each once."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_FILL = """
    INSERT INTO known_names (field, digest, name)
    SELECT '{field}', md5({field}), {field} FROM postings WHERE {field} <> '' GROUP BY {field}
"""


def upgrade() -> None:
    op.create_table(
        "known_names",
        sa.Column("field", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("field", "digest", name=op.f("known_names_pkey")),
    )
    for field in ("company", "location"):
        op.execute(_FILL.format(field=field))
