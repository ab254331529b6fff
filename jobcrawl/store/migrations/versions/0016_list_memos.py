"""What each source's last list was read as."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "list_memos",
        sa.Column("source_id", sa.BigInteger(), sa.ForeignKey("sources.id"), primary_key=True),
        sa.Column("attempt_id", sa.BigInteger(), nullable=False),
        sa.Column("recipe", sa.Text(), nullable=False),
        sa.Column("read_in_full_on", sa.Date(), nullable=False),
        sa.Column(
            "rows",
            sa.Text(),
            nullable=False,
            comment="A line each: hash, id and digest, tab-separated",
        ),
        sa.Column("validator", ARRAY(sa.Text())),
    )
