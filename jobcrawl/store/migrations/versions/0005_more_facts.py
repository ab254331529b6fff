"""Roles, level, skills, and the pay and deadline of a description, each with its evidence."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from jobcrawl.store.migrations.columns import add_content_column

revision = "0005"
down_revision = "0004"

_TEXTS, _MOMENT = sa.ARRAY(sa.Text()), sa.DateTime(timezone=True)
_COLUMNS: dict[str, sa.types.TypeEngine[Any]] = {
    "roles": _TEXTS,
    "level": sa.Text(),
    "skills": _TEXTS,
    "search_text": sa.Text(),
    "body_deadline_at": _MOMENT,
    "body_deadline_day_only": sa.Boolean(),
    "body_read_at": _MOMENT,
    "body_pay_min": sa.Double(),
    "body_pay_max": sa.Double(),
    "body_pay_currency": sa.Text(),
    "body_pay_period": sa.Text(),
    "role_evidence": _TEXTS,
    "level_evidence": sa.Text(),
    "skill_evidence": _TEXTS,
    "career_evidence": sa.Text(),
    "employment_evidence": sa.Text(),
    "body_deadline_evidence": sa.Text(),
    "body_pay_evidence": sa.Text(),
}


def upgrade() -> None:
    for name, kind in _COLUMNS.items():
        add_content_column(name, kind)
    op.create_index(
        "postings_body_deadline_at_idx",
        "postings",
        ["body_deadline_at"],
        postgresql_where=sa.text("status = 'open' AND body_deadline_at IS NOT NULL"),
    )
