"""Facts carry the version of their rules, and the site's workplace label is kept."""

import sqlalchemy as sa
from alembic import op

from jobcrawl.store.migrations.columns import add_content_column

revision = "0002"
down_revision = "0001"

_SPACE = r"[\s\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"
# Until now the label survived only as an arrangement's evidence, which is otherwise the location or
# a clause of the body. A body often repeats a label, so a few words count as one all the same.
_RECOVER_LABELS = f"""
    UPDATE {{table}} p SET workplace = arrangement_evidence
    WHERE {{crawled}} AND arrangement_evidence IS NOT NULL
        AND arrangement_evidence IS DISTINCT FROM location
        AND (
            cardinality(string_to_array(arrangement_evidence, ' ')) <= 3
            OR strpos(
                regexp_replace(coalesce({{body}}, ''), '{_SPACE}', '', 'g'),
                replace(arrangement_evidence, ' ', '')
            ) = 0
        )
"""
# A fingerprint is now of the site's words alone. One that was out of date stays so.
_RETAKE_FINGERPRINTS = """
    UPDATE watch_checks SET fingerprint = md5(CAST(
        (company, title, location, career, employment_type, workplace, tags_hash, body_hash) AS text
    ))
    FROM postings WHERE id = posting_id AND fingerprint = md5(CAST(
        (title, company, location, places, career_min, career_max, arrangement, tags_hash,
            body_hash) AS text
    ))
"""


def upgrade() -> None:
    add_content_column("workplace", sa.Text())
    add_content_column("facts_version", sa.Integer(), nullable=False, server_default="0")
    stored_body = "(SELECT body_text FROM posting_bodies WHERE posting_id = p.id)"
    op.execute(_RECOVER_LABELS.format(table="postings", body=stored_body, crawled="NOT manual"))
    op.execute(_RECOVER_LABELS.format(table="staged_postings", body="body_text", crawled="true"))
    op.execute(_RETAKE_FINGERPRINTS)
    op.create_index(op.f("postings_facts_version_idx"), "postings", ["facts_version"])
    op.create_table(
        "rule_matches",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("posting_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["posting_id"],
            ["postings.id"],
            name=op.f("rule_matches_posting_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("rule_matches_pkey")),
    )
    op.create_index(op.f("rule_matches_posting_id_idx"), "rule_matches", ["posting_id"])
