"""Sources that follow one employer on a job board, or a group's affiliates."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_IDENTITY = ["platform", "slug", "base_url", "category_code", "keyword"]


def upgrade() -> None:
    op.add_column("sources", sa.Column("employer", sa.Text(), server_default="", nullable=False))
    op.add_column(
        "sources",
        sa.Column("names_affiliates", sa.Boolean(), server_default="false", nullable=False),
    )
    op.drop_constraint(f"sources_{'_'.join(_IDENTITY)}_key", "sources")
    op.create_unique_constraint("sources_identity_key", "sources", [*_IDENTITY, "employer"])
    op.add_column(
        "staged_listings",
        sa.Column("rows_of_others", sa.Integer(), server_default="0", nullable=False),
    )
