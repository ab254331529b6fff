"""A schema of views that stand in for the shared tables, as one account sees them.

Each view has its table's name and columns, so the search path alone decides which a query reads.
They are made again after migrations, so a change here needs a migration.
"""

from typing import NamedTuple

from sqlalchemy import Connection, text

_SCHEMA = "jobcrawl_own"
_ACCOUNT = "current_setting('jobcrawl.account')::bigint"
_IS_OPERATOR = "current_setting('jobcrawl.operator')::boolean"
_FOLLOWED = f"{_SCHEMA}.followed"

_FOLLOWS = f"""
    SELECT source_id, label, paused_at, last_posting_id, stands_in_for FROM follows
    WHERE account_id = {_ACCOUNT} AND NOT {_IS_OPERATOR}
    UNION ALL
    SELECT id, NULL, NULL, NULL, stands_in_for FROM sources
    WHERE {_IS_OPERATOR} AND (source_type <> 'manual' OR slug = '')
"""


def _ids(setting: str) -> str:
    """As a subquery it is parsed once, and an index can be searched for it."""
    return f"(SELECT current_setting('jobcrawl.{setting}')::bigint[])::bigint[]"


def _is_followed(source_id: str) -> str:
    return f"{source_id} = ANY({_ids('followed')})"


def _is_frozen(source_id: str) -> str:
    """The account has paused it, and it is collected for others."""
    return f"{source_id} = ANY({_ids('frozen')})"


def _is_seen(posting: str) -> str:
    """What a frozen source lists waits for the account to resume it.

    Written as a test for NULL, the planner rightly expects nearly every row to pass.
    """
    last_id = f"({_ids('last_ids')})[array_position({_ids('frozen')}, {posting}.source_id)]"
    is_early = f"nullif(coalesce({posting}.id <= {last_id}, true), false) IS NOT NULL"
    return f"{_is_followed(f'{posting}.source_id')} AND {is_early}"


def _own_deadline(posting_id: str) -> dict[str, str]:
    """Where the job's deadline is that of a copy which the account does not see."""
    own = {"due_at": "coalesce(deadline_at, body_deadline_at)", "deadline_state": "deadline_state"}
    return {
        name: f"""CASE WHEN t.due_source_id IS NULL OR {_is_followed("t.due_source_id")}
            THEN t.{name} ELSE (
                SELECT {value} FROM postings p JOIN posting_facts f ON f.posting_id = p.id
                WHERE p.id = {posting_id}
            ) END"""
        for name, value in own.items()
    }


_BEST_SEEN_COPY = f"""
    CASE WHEN t.representative_id IS NOT NULL OR {_is_frozen("t.source_id")} THEN (
        SELECT nullif(p.id, t.id) FROM postings p WHERE p.job_id = t.job_id AND {_is_seen("p")}
        ORDER BY {_is_frozen("p.source_id")}, p.rank_in_job LIMIT 1
    ) END
"""
_IS_KEPT = {
    "kept_in_view": f"""(t.id IN (
        SELECT posting_id FROM left_on_boards WHERE account_id = {_ACCOUNT}
    )) IS TRUE"""
}
_IS_PURSUED = f"""t.id IN (
    SELECT job_id FROM marks
    WHERE account_id = {_ACCOUNT} AND stage IN ('saved', 'applied', 'interview', 'offer')
)"""


class _View(NamedTuple):
    rows: str
    """What follows `FROM the_table t`."""
    columns: dict[str, str] = {}
    """Those that differ from the table's."""


_VIEWS = {
    "sources": _View(
        f"JOIN {_FOLLOWED} f ON f.source_id = t.id",
        {
            "label": "coalesce(f.label, t.label)",
            "disabled_at": "coalesce(f.paused_at, t.disabled_at)",
            "unwatched_since": "least(f.paused_at, t.unwatched_since)",
            "offline_since": "CASE WHEN f.paused_at IS NULL THEN t.offline_since END",
            "stands_in_for": "f.stands_in_for",
        },
    ),
    "source_log": _View(
        f"WHERE {_is_followed('t.source_id')} AND coalesce(account_id = {_ACCOUNT}, true)"
    ),
    "runs": _View(f"WHERE {_is_followed('t.source_id')}"),
    "events": _View(f"WHERE {_is_followed('t.source_id')}"),
    "postings": _View(f"WHERE {_is_seen('t')}", {"representative_id": _BEST_SEEN_COPY, **_IS_KEPT}),
    "open_postings": _View(f"WHERE {_is_seen('t')}", _own_deadline("t.id") | _IS_KEPT),
    "job_dates": _View("", _own_deadline("t.posting_id")),
    "jobs": _View("", {"is_followed": f"t.is_followed AND {_IS_PURSUED}"}),
}

_COLUMNS = text("""
    SELECT attname FROM pg_attribute
    WHERE attrelid = to_regclass(:table) AND attnum > 0 AND NOT attisdropped ORDER BY attnum
""")
_BECOME = text("""
    WITH before AS MATERIALIZED (
        SELECT current_setting('search_path') AS path,
            current_setting('jobcrawl.account', true) AS account,
            current_setting('jobcrawl.operator', true) AS operator
    )
    SELECT *, set_config('search_path', coalesce(:path, :schema || ', ' || path), true),
        set_config('jobcrawl.account', :account, true),
        set_config('jobcrawl.operator', :operator, true)
    FROM before
""")
# The ids are gathered once here, which spares the planner a join wherever a view is named.
_GATHER = text(f"""
    SELECT set_config('jobcrawl.followed', coalesce(followed, '{{}}')::text, true),
        set_config('jobcrawl.frozen', coalesce(frozen, '{{}}')::text, true),
        set_config('jobcrawl.last_ids', coalesce(last_ids, '{{}}')::text, true)
    FROM (
        SELECT array_agg(source_id) AS followed,
            array_agg(source_id) FILTER (WHERE last_posting_id IS NOT NULL) AS frozen,
            array_agg(last_posting_id) FILTER (WHERE last_posting_id IS NOT NULL) AS last_ids
        FROM {_FOLLOWED}
    ) gathered
""")


class Settings(NamedTuple):
    path: str | None
    account: str | None
    operator: str | None


def create(db: Connection) -> None:
    db.exec_driver_sql(f"CREATE SCHEMA {_SCHEMA}; CREATE VIEW {_FOLLOWED} AS {_FOLLOWS}")
    for table, (rows, differing) in _VIEWS.items():
        names = db.scalars(_COLUMNS, {"table": table})
        columns = ", ".join(f"{differing.get(each, f't.{each}')} AS {each}" for each in names)
        db.exec_driver_sql(
            f"CREATE VIEW {_SCHEMA}.{table} AS SELECT {columns} FROM {table} t {rows}"
        )


def drop(db: Connection) -> None:
    db.exec_driver_sql(f"DROP SCHEMA IF EXISTS {_SCHEMA} CASCADE")


def enter(db: Connection, account_id: int, is_operator: bool) -> Settings:
    """Until the transaction ends. Returns what `leave` goes back to."""
    return _become(db, Settings(None, str(account_id), str(is_operator)))


def leave(db: Connection, before: Settings) -> None:
    _become(db, before)


def _become(db: Connection, settings: Settings) -> Settings:
    before = Settings(*db.execute(_BECOME, {"schema": _SCHEMA, **settings._asdict()}).one()[:3])
    if settings.account:
        db.execute(_GATHER)
    return before
