SELECT pg_catalog.set_config('search_path', '', false);
CREATE SCHEMA archive;
CREATE TABLE archive.attempt_stats_2025 (
    attempt_id bigint,
    name text,
    value double precision
);
CREATE TABLE archive.attempts_2025 (
    id bigint,
    run_id bigint,
    number integer,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    coverage text,
    error text
);
CREATE TABLE archive.events_2025 (
    id bigint,
    type text,
    at timestamp with time zone,
    run_date date,
    source_id bigint,
    posting_id bigint,
    source_job_id text,
    baseline boolean,
    fields text[],
    revision_id bigint,
    reason text,
    episode integer
);
CREATE TABLE archive.jobs_2025 (
    id bigint,
    holder_id bigint,
    merged_into bigint
);
CREATE TABLE archive.posting_bodies_2025 (
    posting_id bigint,
    body text,
    body_format text,
    body_text text
);
CREATE TABLE archive.postings_2025 (
    id bigint,
    source_id bigint,
    source_job_id text,
    title text,
    url text,
    company text,
    location text,
    career text,
    employment_type text,
    workplace text,
    pay_min double precision,
    pay_max double precision,
    pay_currency text,
    pay_period text,
    deadline_text text,
    deadline_state text,
    deadline_at timestamp with time zone,
    deadline_day_only boolean,
    marked_closed boolean,
    access_restricted boolean,
    tags_hash text,
    body_hash text,
    signature_kind text,
    signature_recipe integer,
    signature_value text,
    route text,
    row_digest text,
    detail_read_at timestamp with time zone,
    detail_fields text[],
    requisition_id text,
    published_at timestamp with time zone,
    rolling_term integer,
    facts_version integer,
    places text[],
    career_min integer,
    career_max integer,
    employment_types text[],
    arrangement text,
    arrangement_evidence text,
    roles text[],
    level text,
    skills text[],
    search_text text,
    body_deadline_at timestamp with time zone,
    body_deadline_day_only boolean,
    body_read_at timestamp with time zone,
    body_pay_min double precision,
    body_pay_max double precision,
    body_pay_currency text,
    body_pay_period text,
    role_evidence text[],
    level_evidence text,
    skill_evidence text[],
    career_evidence text,
    employment_evidence text,
    body_deadline_evidence text,
    body_pay_evidence text,
    non_opening text,
    non_opening_evidence text,
    status text,
    closed_reason text,
    first_seen_at timestamp with time zone,
    last_seen_at timestamp with time zone,
    miss_count integer,
    first_missed_on date,
    last_missed_on date,
    deadline_unread boolean,
    closed_at timestamp with time zone,
    reopened_at timestamp with time zone,
    stale boolean,
    manual boolean,
    baseline boolean,
    dedup_key text,
    stem_key text,
    representative_id bigint,
    link_reason text,
    link_pending boolean,
    job_id bigint,
    rank_in_job integer
);
CREATE TABLE archive.revisions_2025 (
    id bigint,
    posting_id bigint,
    replaced_at timestamp with time zone,
    source_job_id text,
    status text,
    closed_reason text,
    title text,
    url text,
    company text,
    location text,
    career text,
    employment_type text,
    workplace text,
    pay_min double precision,
    pay_max double precision,
    pay_currency text,
    pay_period text,
    deadline_text text,
    deadline_state text,
    deadline_at timestamp with time zone,
    deadline_day_only boolean,
    marked_closed boolean,
    access_restricted boolean,
    tags_hash text,
    body_hash text,
    signature_kind text,
    signature_recipe integer,
    signature_value text,
    route text,
    row_digest text,
    detail_read_at timestamp with time zone,
    detail_fields text[],
    requisition_id text,
    published_at timestamp with time zone,
    rolling_term integer,
    facts_version integer,
    places text[],
    career_min integer,
    career_max integer,
    employment_types text[],
    arrangement text,
    arrangement_evidence text,
    roles text[],
    level text,
    skills text[],
    search_text text,
    body_deadline_at timestamp with time zone,
    body_deadline_day_only boolean,
    body_read_at timestamp with time zone,
    body_pay_min double precision,
    body_pay_max double precision,
    body_pay_currency text,
    body_pay_period text,
    role_evidence text[],
    level_evidence text,
    skill_evidence text[],
    career_evidence text,
    employment_evidence text,
    body_deadline_evidence text,
    body_pay_evidence text,
    non_opening text,
    non_opening_evidence text
);
CREATE TABLE archive.runs_2025 (
    id bigint,
    source_id bigint,
    run_date date,
    state text,
    priority integer,
    not_before timestamp with time zone,
    put_off_from timestamp with time zone,
    attempts integer,
    attempts_left integer,
    integrate_tries integer,
    called_off boolean,
    coverage text,
    error text,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    seen integer,
    discovered integer,
    changed integer,
    closed integer,
    reopened integer,
    reposted integer,
    missed integer,
    held integer
);
CREATE TABLE archive.watch_checks_2025 (
    posting_id bigint,
    fingerprint text,
    has_matched boolean
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.attempt_stats (
    attempt_id bigint NOT NULL,
    name text NOT NULL,
    value double precision NOT NULL
);
CREATE TABLE public.attempts (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    number integer NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    coverage text,
    error text
);
ALTER TABLE public.attempts ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.attempts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.channel_ledger (
    channel_id bigint NOT NULL,
    posting_id bigint NOT NULL,
    belief text NOT NULL,
    warned_for date
);
COMMENT ON COLUMN public.channel_ledger.warned_for IS 'The deadline that the channel was warned of';
CREATE TABLE public.channels (
    id bigint NOT NULL,
    url text NOT NULL,
    service text NOT NULL,
    masked_url text NOT NULL,
    event_id bigint NOT NULL,
    late_match_id bigint NOT NULL,
    read_at timestamp with time zone NOT NULL,
    troubles text[] DEFAULT '{}'::text[] NOT NULL,
    last_sent_at timestamp with time zone,
    daily_done_on date,
    failures integer DEFAULT 0 NOT NULL,
    retry_at timestamp with time zone,
    last_error text,
    rule_match_id bigint DEFAULT '0'::bigint NOT NULL,
    watch_id bigint DEFAULT 0 NOT NULL,
    reminded text[] DEFAULT '{}'::text[] NOT NULL
);
COMMENT ON COLUMN public.channels.event_id IS 'The last event dealt with';
ALTER TABLE public.channels ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.channels_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.company_aliases (
    id bigint NOT NULL,
    key text NOT NULL,
    name text NOT NULL,
    company bigint NOT NULL
);
COMMENT ON COLUMN public.company_aliases.company IS 'Shared by the names of one company';
ALTER TABLE public.company_aliases ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.company_aliases_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.downtimes (
    id bigint NOT NULL,
    platform text NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone NOT NULL,
    weekly boolean NOT NULL,
    reason text
);
ALTER TABLE public.downtimes ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.downtimes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.events (
    id bigint NOT NULL,
    type text NOT NULL,
    at timestamp with time zone NOT NULL,
    run_date date NOT NULL,
    source_id bigint NOT NULL,
    posting_id bigint,
    source_job_id text,
    baseline boolean DEFAULT false NOT NULL,
    fields text[] DEFAULT '{}'::text[] NOT NULL,
    revision_id bigint,
    reason text,
    episode integer
);
COMMENT ON COLUMN public.events.revision_id IS 'The posting as it was just before';
COMMENT ON COLUMN public.events.reason IS 'Why a posting closed or a source broke';
ALTER TABLE public.events ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.feed_identity (
    token text NOT NULL,
    last_plain_job_id bigint NOT NULL,
    last_plain_watch_id bigint NOT NULL
);
CREATE TABLE public.host_pauses (
    host text NOT NULL,
    until timestamp with time zone NOT NULL,
    reason text NOT NULL
);
CREATE TABLE public.jobs (
    id bigint NOT NULL,
    holder_id bigint NOT NULL,
    merged_into bigint
);
CREATE TABLE public.known_names (
    field text NOT NULL,
    digest text NOT NULL,
    name text NOT NULL
);
CREATE TABLE public.late_matches (
    id bigint NOT NULL,
    posting_id bigint NOT NULL,
    at timestamp with time zone NOT NULL
);
ALTER TABLE public.late_matches ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.late_matches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.link_progress (
    last_posting_id bigint NOT NULL
);
CREATE TABLE public.link_verdicts (
    id bigint NOT NULL,
    one_id bigint NOT NULL,
    other_id bigint NOT NULL,
    same_job boolean NOT NULL,
    CONSTRAINT link_verdicts_ordered CHECK ((one_id < other_id))
);
ALTER TABLE public.link_verdicts ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.link_verdicts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.list_memos (
    source_id bigint NOT NULL,
    attempt_id bigint NOT NULL,
    recipe text NOT NULL,
    read_in_full_on date NOT NULL,
    rows text NOT NULL,
    validator text[]
);
COMMENT ON COLUMN public.list_memos.rows IS 'A line each: hash, id and digest, tab-separated';
CREATE TABLE public.mark_changes (
    id bigint NOT NULL,
    job_id bigint NOT NULL,
    step bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    kind text NOT NULL,
    stage text,
    text text,
    next_at timestamp with time zone,
    next_day_only boolean NOT NULL
);
ALTER TABLE public.mark_changes ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.mark_changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.marks (
    job_id bigint NOT NULL,
    stage text,
    kept_at timestamp with time zone NOT NULL,
    posting_id bigint NOT NULL,
    source_id bigint NOT NULL,
    platform text NOT NULL,
    title text NOT NULL,
    company text,
    url text,
    location text,
    career text,
    employment_type text,
    pay_min double precision,
    pay_max double precision,
    pay_currency text,
    pay_period text,
    deadline_state text NOT NULL,
    deadline_at timestamp with time zone,
    deadline_day_only boolean NOT NULL,
    body text,
    body_format text,
    body_text text
);
COMMENT ON COLUMN public.marks.stage IS 'That of its latest change';
CREATE TABLE public.permits (
    platform text NOT NULL,
    reason text NOT NULL,
    granted_at timestamp with time zone NOT NULL
);
CREATE TABLE public.posting_bodies (
    posting_id bigint NOT NULL,
    body text NOT NULL,
    body_format text NOT NULL,
    body_text text NOT NULL
);
CREATE TABLE public.posting_tags (
    posting_id bigint NOT NULL,
    normalised text NOT NULL,
    raw text NOT NULL
);
CREATE TABLE public.postings (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    source_job_id text NOT NULL,
    title text NOT NULL,
    url text,
    company text,
    location text,
    places text[],
    career text,
    career_min integer,
    career_max integer,
    employment_type text,
    employment_types text[],
    arrangement text NOT NULL,
    arrangement_evidence text,
    pay_min double precision,
    pay_max double precision,
    pay_currency text,
    pay_period text,
    deadline_text text,
    deadline_state text NOT NULL,
    deadline_at timestamp with time zone,
    deadline_day_only boolean NOT NULL,
    marked_closed boolean NOT NULL,
    access_restricted boolean NOT NULL,
    tags_hash text,
    body_hash text,
    signature_kind text,
    signature_recipe integer NOT NULL,
    signature_value text,
    row_digest text,
    detail_read_at timestamp with time zone,
    detail_fields text[],
    status text NOT NULL,
    closed_reason text,
    first_seen_at timestamp with time zone NOT NULL,
    last_seen_at timestamp with time zone NOT NULL,
    miss_count integer NOT NULL,
    last_missed_on date,
    closed_at timestamp with time zone,
    reopened_at timestamp with time zone,
    stale boolean NOT NULL,
    manual boolean NOT NULL,
    dedup_key text,
    representative_id bigint,
    link_reason text,
    link_pending boolean DEFAULT false NOT NULL,
    workplace text,
    facts_version integer DEFAULT 0 NOT NULL,
    job_id bigint NOT NULL,
    rank_in_job integer DEFAULT 0 NOT NULL,
    roles text[],
    level text,
    skills text[],
    search_text text,
    body_deadline_at timestamp with time zone,
    body_deadline_day_only boolean,
    body_read_at timestamp with time zone,
    body_pay_min double precision,
    body_pay_max double precision,
    body_pay_currency text,
    body_pay_period text,
    role_evidence text[],
    level_evidence text,
    skill_evidence text[],
    career_evidence text,
    employment_evidence text,
    body_deadline_evidence text,
    body_pay_evidence text,
    requisition_id text,
    stem_key text,
    published_at timestamp with time zone,
    non_opening text,
    non_opening_evidence text,
    baseline boolean DEFAULT false NOT NULL,
    route text,
    deadline_unread boolean DEFAULT false NOT NULL,
    first_missed_on date,
    rolling_term integer
)
WITH (fillfactor='50');
ALTER TABLE public.postings ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.postings_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.preferences (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.runs (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    run_date date NOT NULL,
    state text NOT NULL,
    priority integer NOT NULL,
    not_before timestamp with time zone NOT NULL,
    put_off_from timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    attempts_left integer NOT NULL,
    integrate_tries integer DEFAULT 0 NOT NULL,
    called_off boolean DEFAULT false NOT NULL,
    coverage text,
    error text,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    seen integer,
    discovered integer,
    changed integer,
    closed integer,
    reopened integer,
    reposted integer,
    missed integer,
    held integer
);
CREATE TABLE public.sources (
    id bigint NOT NULL,
    platform text NOT NULL,
    source_type text NOT NULL,
    slug text DEFAULT ''::text NOT NULL,
    base_url text DEFAULT ''::text NOT NULL,
    category_code text DEFAULT ''::text NOT NULL,
    keyword text DEFAULT ''::text NOT NULL,
    label text NOT NULL,
    extra_hosts text[] DEFAULT '{}'::text[] NOT NULL,
    given_company text,
    site_company text,
    disabled_at timestamp with time zone,
    parked_on date,
    last_run_date date,
    last_coverage text,
    last_error text,
    last_failure text,
    last_success_at timestamp with time zone,
    open_postings integer DEFAULT 0 NOT NULL,
    watermark timestamp with time zone,
    full_sweep_on date,
    abnormal_days integer DEFAULT 0 NOT NULL,
    last_abnormal_on date,
    broken boolean DEFAULT false NOT NULL,
    failure_episode integer DEFAULT 0 NOT NULL,
    held_days integer DEFAULT 0 NOT NULL,
    held_postings integer DEFAULT 0 NOT NULL,
    hold_accepted boolean DEFAULT false NOT NULL,
    employer text DEFAULT ''::text NOT NULL,
    names_affiliates boolean DEFAULT false NOT NULL
);
CREATE VIEW public.report_daily_counts AS
 SELECT (d.day)::date AS day,
    s.id AS source_id,
    s.platform,
    s.label AS source,
    COALESCE(((r.state = 'succeeded'::text) AND ((r.held = 0) OR (r.seen > 0))), false) AS was_read,
    COALESCE(b.baseline, false) AS baseline,
    r.seen AS listed,
        CASE
            WHEN b.baseline THEN 0
            ELSE r.discovered
        END AS opened,
    r.closed,
    r.changed,
    r.reopened,
    r.reposted
   FROM ((((public.sources s
     JOIN ( SELECT runs.source_id,
            min(runs.run_date) AS min,
            max(runs.run_date) AS max
           FROM public.runs
          GROUP BY runs.source_id) span ON ((span.source_id = s.id)))
     CROSS JOIN LATERAL generate_series((span.min)::timestamp without time zone, (span.max)::timestamp without time zone, '1 day'::interval) d(day))
     LEFT JOIN public.runs r ON (((r.source_id = s.id) AND (r.run_date = (d.day)::date))))
     LEFT JOIN ( SELECT DISTINCT events.source_id,
            events.run_date,
            events.baseline
           FROM public.events
          WHERE events.baseline) b ON (((b.source_id = s.id) AND (b.run_date = r.run_date))));
CREATE TABLE public.revisions (
    id bigint NOT NULL,
    posting_id bigint NOT NULL,
    replaced_at timestamp with time zone NOT NULL,
    source_job_id text NOT NULL,
    status text NOT NULL,
    closed_reason text,
    title text NOT NULL,
    url text,
    company text,
    location text,
    places text[],
    career text,
    career_min integer,
    career_max integer,
    employment_type text,
    employment_types text[],
    arrangement text NOT NULL,
    arrangement_evidence text,
    pay_min double precision,
    pay_max double precision,
    pay_currency text,
    pay_period text,
    deadline_text text,
    deadline_state text NOT NULL,
    deadline_at timestamp with time zone,
    deadline_day_only boolean NOT NULL,
    marked_closed boolean NOT NULL,
    access_restricted boolean NOT NULL,
    tags_hash text,
    body_hash text,
    signature_kind text,
    signature_recipe integer NOT NULL,
    signature_value text,
    row_digest text,
    detail_read_at timestamp with time zone,
    detail_fields text[],
    workplace text,
    facts_version integer DEFAULT 0 NOT NULL,
    roles text[],
    level text,
    skills text[],
    search_text text,
    body_deadline_at timestamp with time zone,
    body_deadline_day_only boolean,
    body_read_at timestamp with time zone,
    body_pay_min double precision,
    body_pay_max double precision,
    body_pay_currency text,
    body_pay_period text,
    role_evidence text[],
    level_evidence text,
    skill_evidence text[],
    career_evidence text,
    employment_evidence text,
    body_deadline_evidence text,
    body_pay_evidence text,
    requisition_id text,
    published_at timestamp with time zone,
    non_opening text,
    non_opening_evidence text,
    route text,
    rolling_term integer
);
CREATE VIEW public.report_events AS
 SELECT e.id AS event_id,
    e.type,
    e.at,
    e.run_date,
    e.source_id,
    e.posting_id,
    p.job_id,
    e.baseline,
    e.fields,
        CASE
            WHEN (e.type = 'closed'::text) THEN e.reason
            ELSE NULL::text
        END AS closed_reason,
    p.company,
    p.title,
    before.title AS old_title,
    after.title AS new_title,
    before.location AS old_location,
    after.location AS new_location,
    before.career AS old_career,
    after.career AS new_career,
    before.employment_type AS old_employment_type,
    after.employment_type AS new_employment_type,
    before.pay_min AS old_pay_min,
    after.pay_min AS new_pay_min,
    before.pay_max AS old_pay_max,
    after.pay_max AS new_pay_max,
    before.deadline_at AS old_deadline_at,
    after.deadline_at AS new_deadline_at
   FROM (((public.events e
     LEFT JOIN public.postings p ON ((p.id = e.posting_id)))
     LEFT JOIN public.revisions before ON ((before.id = e.revision_id)))
     LEFT JOIN LATERAL ( SELECT revisions.id,
            revisions.title,
            revisions.location,
            revisions.career,
            revisions.employment_type,
            revisions.pay_min,
            revisions.pay_max,
            revisions.deadline_at
           FROM public.revisions
          WHERE ((revisions.posting_id = p.id) AND (revisions.id > COALESCE(e.revision_id, (0)::bigint)))
        UNION ALL
         SELECT NULL::bigint,
            p.title,
            p.location,
            p.career,
            p.employment_type,
            p.pay_min,
            p.pay_max,
            p.deadline_at
  ORDER BY 1
 LIMIT 1) after ON (((before.id IS NOT NULL) OR ((e.type = 'discovered'::text) AND (e.run_date >= ( SELECT min(runs.run_date) AS min
           FROM public.runs))))));
CREATE VIEW public.report_postings AS
 SELECT p.id AS posting_id,
    p.job_id,
    p.source_id,
    s.platform,
    p.source_job_id,
    p.requisition_id,
    p.company,
    p.title,
    p.url,
    p.location,
    p.places,
    p.roles,
    p.level,
    p.skills,
    p.career_min,
    p.career_max,
    p.employment_types,
    p.arrangement,
    p.pay_min,
    p.pay_max,
    p.pay_currency,
    p.pay_period,
    p.non_opening,
    p.deadline_at,
    p.status,
    p.closed_reason,
    p.stale,
    p.baseline,
    p.manual,
    p.published_at,
    p.first_seen_at,
    p.last_seen_at,
    p.closed_at,
    s.disabled_at AS source_disabled_at,
    ARRAY( SELECT posting_tags.raw
           FROM public.posting_tags
          WHERE (posting_tags.posting_id = p.id)
          ORDER BY posting_tags.normalised) AS tags,
    ( SELECT posting_bodies.body_text
           FROM public.posting_bodies
          WHERE (posting_bodies.posting_id = p.id)) AS body_text
   FROM (public.postings p
     JOIN public.sources s ON ((s.id = p.source_id)));
CREATE VIEW public.report_jobs AS
 SELECT j.job_id,
    p.posting_id,
    p.company,
    p.title,
    p.url,
    p.location,
    p.places,
    p.roles,
    p.level,
    p.skills,
    p.career_min,
    p.career_max,
    p.employment_types,
    p.arrangement,
    p.pay_min,
    p.pay_max,
    p.pay_currency,
    p.pay_period,
    p.non_opening,
    p.deadline_at,
        CASE
            WHEN ((p.status = 'open'::text) AND (p.stale OR (p.source_disabled_at IS NOT NULL))) THEN 'unknown'::text
            ELSE p.status
        END AS status,
    j.baseline,
    j.postings,
    j.published_at,
    j.first_seen_at,
    j.last_open_at,
        CASE
            WHEN (p.status = 'closed'::text) THEN j.closed_at
            ELSE NULL::timestamp with time zone
        END AS closed_at,
    GREATEST(((j.last_open_at)::date - (LEAST(j.published_at, j.first_seen_at))::date), 0) AS days_open
   FROM (( SELECT postings.job_id,
            count(*) AS postings,
            (array_agg(postings.id ORDER BY postings.rank_in_job))[1] AS posting_id,
            (array_agg(postings.baseline ORDER BY postings.first_seen_at, (NOT postings.baseline)))[1] AS baseline,
            min(postings.published_at) AS published_at,
            min(postings.first_seen_at) AS first_seen_at,
            max(LEAST(postings.last_seen_at, postings.closed_at)) AS last_open_at,
            max(postings.closed_at) AS closed_at
           FROM public.postings
          GROUP BY postings.job_id) j
     JOIN public.report_postings p USING (job_id, posting_id));
ALTER TABLE public.revisions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.revisions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.rule_matches (
    id bigint NOT NULL,
    posting_id bigint NOT NULL,
    at timestamp with time zone NOT NULL
);
ALTER TABLE public.rule_matches ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.rule_matches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE public.runs ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.source_log (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    action text NOT NULL,
    detail text
);
ALTER TABLE public.source_log ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.source_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE public.sources ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.sources_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.staged_listings (
    run_id bigint NOT NULL,
    seen_ids text[] NOT NULL,
    site_company text,
    rows_of_others integer DEFAULT 0 NOT NULL,
    dated_ids text[] DEFAULT '{}'::text[] NOT NULL,
    dated_at timestamp with time zone[] DEFAULT '{}'::timestamp with time zone[] NOT NULL,
    confirmed_ids text[] DEFAULT '{}'::text[] NOT NULL,
    unread_ids text[] DEFAULT '{}'::text[] NOT NULL
);
CREATE TABLE public.staged_postings (
    run_id bigint NOT NULL,
    source_job_id text NOT NULL,
    title text NOT NULL,
    url text,
    company text,
    location text,
    places text[],
    career text,
    career_min integer,
    career_max integer,
    employment_type text,
    employment_types text[],
    arrangement text NOT NULL,
    arrangement_evidence text,
    pay_min double precision,
    pay_max double precision,
    pay_currency text,
    pay_period text,
    deadline_text text,
    deadline_state text NOT NULL,
    deadline_at timestamp with time zone,
    deadline_day_only boolean NOT NULL,
    marked_closed boolean NOT NULL,
    access_restricted boolean NOT NULL,
    tags_hash text,
    body_hash text,
    signature_kind text,
    signature_recipe integer NOT NULL,
    signature_value text,
    row_digest text,
    detail_read_at timestamp with time zone,
    detail_fields text[],
    tags text[],
    normalised_tags text[],
    body text,
    body_format text,
    body_text text,
    workplace text,
    facts_version integer DEFAULT 0 NOT NULL,
    roles text[],
    level text,
    skills text[],
    search_text text,
    body_deadline_at timestamp with time zone,
    body_deadline_day_only boolean,
    body_read_at timestamp with time zone,
    body_pay_min double precision,
    body_pay_max double precision,
    body_pay_currency text,
    body_pay_period text,
    role_evidence text[],
    level_evidence text,
    skill_evidence text[],
    career_evidence text,
    employment_evidence text,
    body_deadline_evidence text,
    body_pay_evidence text,
    requisition_id text,
    published_at timestamp with time zone,
    non_opening text,
    non_opening_evidence text,
    route text,
    rolling_term integer
);
CREATE TABLE public.unsent_parts (
    id bigint NOT NULL,
    channel_id bigint NOT NULL,
    title text NOT NULL,
    body text NOT NULL,
    is_html boolean DEFAULT false NOT NULL
);
ALTER TABLE public.unsent_parts ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.unsent_parts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.watch_checks (
    posting_id bigint NOT NULL,
    fingerprint text NOT NULL,
    has_matched boolean NOT NULL
);
CREATE TABLE public.watch_matches (
    watch_id bigint NOT NULL,
    posting_id bigint NOT NULL
);
CREATE TABLE public.watch_queue (
    posting_id bigint NOT NULL
);
CREATE TABLE public.watches (
    id bigint NOT NULL,
    name text NOT NULL,
    include text[] NOT NULL,
    exclude text[] NOT NULL,
    companies text[] NOT NULL,
    places text[] NOT NULL,
    career integer,
    arrangements text[] NOT NULL,
    require text[] DEFAULT '{}'::text[] NOT NULL,
    roles text[] DEFAULT '{}'::text[] NOT NULL,
    levels text[] DEFAULT '{}'::text[] NOT NULL,
    skills text[] DEFAULT '{}'::text[] NOT NULL,
    employment text[] DEFAULT '{}'::text[] NOT NULL,
    exclude_companies text[] DEFAULT '{}'::text[] NOT NULL,
    source_id bigint,
    deadline text,
    descriptions boolean DEFAULT true NOT NULL,
    unread_up_to bigint,
    max_age integer,
    pools boolean DEFAULT true NOT NULL,
    added_at timestamp with time zone
);
ALTER TABLE public.watches ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.watches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
INSERT INTO archive.attempt_stats_2025 VALUES
	(1, 'coverage/complete', 1),
	(1, 'deadlines/not_provided', 2),
	(1, 'downloader/request_bytes', 471),
	(1, 'downloader/request_count', 2),
	(1, 'downloader/request_method_count/GET', 2),
	(1, 'downloader/response_bytes', 1298),
	(1, 'downloader/response_count', 2),
	(1, 'downloader/response_status_count/200', 1),
	(1, 'downloader/response_status_count/404', 1),
	(1, 'elapsed_time_seconds', 0.054),
	(1, 'fields/missing/tags', 1),
	(1, 'fields/read/body', 2),
	(1, 'fields/read/company', 2),
	(1, 'fields/read/location', 2),
	(1, 'fields/read/tags', 1),
	(1, 'integrate/changed', 0),
	(1, 'integrate/closed', 0),
	(1, 'integrate/discovered', 2),
	(1, 'integrate/held', 0),
	(1, 'integrate/missed', 0),
	(1, 'integrate/reopened', 0),
	(1, 'integrate/reposted', 0),
	(1, 'integrate/seen', 2),
	(1, 'item_scraped_count', 2),
	(1, 'list/pages', 1),
	(1, 'list/rows', 2),
	(1, 'log_count/INFO', 1),
	(1, 'response_received_count', 2),
	(1, 'robotstxt/response_status_count/404', 1),
	(3, 'asking/not_open', 1),
	(3, 'coverage/complete', 1),
	(3, 'downloader/request_bytes', 704),
	(3, 'downloader/request_count', 3),
	(3, 'downloader/request_method_count/GET', 3),
	(3, 'downloader/response_bytes', 997),
	(3, 'downloader/response_count', 3),
	(3, 'downloader/response_status_count/200', 1),
	(3, 'downloader/response_status_count/404', 2),
	(3, 'elapsed_time_seconds', 0.081),
	(3, 'integrate/changed', 0),
	(3, 'integrate/closed', 1),
	(3, 'integrate/discovered', 0),
	(3, 'integrate/held', 0),
	(3, 'integrate/missed', 1),
	(3, 'integrate/reopened', 0),
	(3, 'integrate/reposted', 0),
	(3, 'integrate/seen', 1),
	(3, 'list/pages', 1),
	(3, 'list/rows', 1),
	(3, 'list/same_bytes', 1),
	(3, 'list/unchanged', 1),
	(3, 'log_count/INFO', 1),
	(3, 'response_received_count', 3),
	(3, 'robotstxt/response_status_count/404', 1),
	(2, 'coverage/complete', 1),
	(2, 'downloader/request_bytes', 471),
	(2, 'downloader/request_count', 2),
	(2, 'downloader/request_method_count/GET', 2),
	(2, 'downloader/response_bytes', 830),
	(2, 'downloader/response_count', 2),
	(2, 'downloader/response_status_count/200', 1),
	(2, 'downloader/response_status_count/404', 1),
	(2, 'elapsed_time_seconds', 0.059),
	(2, 'integrate/changed', 0),
	(2, 'integrate/closed', 0),
	(2, 'integrate/discovered', 0),
	(2, 'integrate/held', 0),
	(2, 'integrate/missed', 1),
	(2, 'integrate/reopened', 0),
	(2, 'integrate/reposted', 0),
	(2, 'integrate/seen', 1),
	(2, 'list/pages', 1),
	(2, 'list/rows', 1),
	(2, 'list/same_bytes', 1),
	(2, 'list/unchanged', 1),
	(2, 'log_count/INFO', 1),
	(2, 'response_received_count', 2),
	(2, 'robotstxt/response_status_count/404', 1);
INSERT INTO archive.attempts_2025 VALUES
	(1, 1, 1, '2025-06-01 22:00:00+00', '2025-06-01 22:00:00+00', 'complete', NULL),
	(2, 2, 1, '2025-06-02 22:00:00+00', '2025-06-02 22:00:00+00', 'complete', NULL),
	(3, 3, 1, '2025-06-03 22:00:00+00', '2025-06-03 22:00:00+00', 'complete', NULL);
INSERT INTO archive.events_2025 VALUES
	(1, 'discovered', '2025-06-01 22:00:00+00', '2025-06-02', 1, 1, '1', true, '{}', NULL, NULL, NULL),
	(3, 'closed', '2025-06-03 22:00:00+00', '2025-06-04', 1, 1, '1', false, '{}', 1, 'not_found_twice', NULL);
INSERT INTO archive.jobs_2025 VALUES
	(1, 1, NULL);
INSERT INTO archive.posting_bodies_2025 VALUES
	(1, '<p>함께 서비스를 만들어 갈 동료를 찾습니다.</p>', 'html', '함께 서비스를 만들어 갈 동료를 찾습니다.');
INSERT INTO archive.postings_2025 VALUES
	(1, 1, '1', '사내 변호사', 'https://job-boards.greenhouse.io/hanbit/jobs/1', '한빛소프트랩', '서울 강남구', NULL, '정규직', NULL, NULL, NULL, NULL, NULL, NULL, 'not_provided', NULL, false, false, false, 'e3b0c44298fc1c149afbf4c8996fb924', 'dd0285c55733bf24298ddf4448307a28', 'updated_at', 1, '2026-01-05T09:00:00-05:00', NULL, 'd8625755e3017d431cbf0918001cd356', NULL, NULL, NULL, NULL, NULL, 5, '{서울}', NULL, NULL, '{full_time}', 'unknown', NULL, '{legal}', NULL, '{}', '사내 변호사 | 서울 강남구', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{변호사}', NULL, '{}', NULL, '정규직', NULL, NULL, NULL, NULL, 'closed', 'not_found_twice', '2025-06-01 22:00:00+00', '2025-06-01 22:00:00+00', 2, '2025-06-03', '2025-06-04', false, '2025-06-03 22:00:00+00', NULL, false, false, true, '한빛소프트랩|사내변호사', '한빛소프트랩|사내변호사', NULL, NULL, false, 1, 0);
INSERT INTO archive.revisions_2025 VALUES
	(1, 1, '2025-06-03 22:00:00+00', '1', 'open', NULL, '사내 변호사', 'https://job-boards.greenhouse.io/hanbit/jobs/1', '한빛소프트랩', '서울 강남구', NULL, '정규직', NULL, NULL, NULL, NULL, NULL, NULL, 'not_provided', NULL, false, false, false, 'e3b0c44298fc1c149afbf4c8996fb924', 'dd0285c55733bf24298ddf4448307a28', 'updated_at', 1, '2026-01-05T09:00:00-05:00', NULL, 'd8625755e3017d431cbf0918001cd356', NULL, NULL, NULL, NULL, NULL, 5, '{서울}', NULL, NULL, '{full_time}', 'unknown', NULL, '{legal}', NULL, '{}', '사내 변호사 | 서울 강남구', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{변호사}', NULL, '{}', NULL, '정규직', NULL, NULL, NULL, NULL);
INSERT INTO archive.runs_2025 VALUES
	(1, 1, '2025-06-02', 'succeeded', 1, '2025-06-01 22:00:00+00', NULL, 1, 2, 1, false, 'complete', NULL, '2025-06-01 22:00:00+00', '2025-06-01 22:00:00+00', 2, 2, 0, 0, 0, 0, 0, 0),
	(2, 1, '2025-06-03', 'succeeded', 3, '2025-06-02 22:00:00+00', NULL, 1, 2, 1, false, 'complete', NULL, '2025-06-02 22:00:00+00', '2025-06-02 22:00:00+00', 1, 0, 0, 0, 0, 0, 1, 0),
	(3, 1, '2025-06-04', 'succeeded', 3, '2025-06-03 22:00:00+00', NULL, 1, 2, 1, false, 'complete', NULL, '2025-06-03 22:00:00+00', '2025-06-03 22:00:00+00', 1, 0, 0, 1, 0, 0, 1, 0);
INSERT INTO archive.watch_checks_2025 VALUES
	(1, '5d3efdb3ca4511554b99892da019ef70', false);
INSERT INTO public.alembic_version VALUES
	('0016');
INSERT INTO public.attempt_stats VALUES
	(5, 'downloader/request_count', 1),
	(5, 'downloader/request_method_count/GET', 1),
	(5, 'downloader/request_bytes', 266),
	(5, 'downloader/response_count', 1),
	(5, 'downloader/response_status_count/200', 1),
	(5, 'downloader/response_bytes', 2472),
	(5, 'response_received_count', 1),
	(5, 'list/pages', 1),
	(5, 'list/rows', 5),
	(5, 'list/unchanged', 1),
	(5, 'fields/read/company', 4),
	(5, 'fields/read/location', 4),
	(5, 'fields/missing/tags', 4),
	(5, 'fields/read/body', 4),
	(5, 'deadlines/dated', 2),
	(5, 'deadlines/not_provided', 2),
	(5, 'item_scraped_count', 4),
	(5, 'coverage/complete', 1),
	(5, 'log_count/INFO', 1),
	(5, 'elapsed_time_seconds', 0.039),
	(6, 'downloader/request_count', 4),
	(6, 'downloader/request_method_count/GET', 4),
	(6, 'downloader/request_bytes', 846),
	(6, 'downloader/response_count', 4),
	(6, 'downloader/response_status_count/404', 1),
	(6, 'downloader/response_bytes', 1613),
	(6, 'response_received_count', 4),
	(6, 'robotstxt/response_status_count/404', 1),
	(6, 'downloader/response_status_count/200', 3),
	(6, 'list/pages', 1),
	(6, 'list/rows', 2),
	(6, 'details/fetched', 2),
	(6, 'fields/read/company', 2),
	(6, 'fields/read/location', 2),
	(6, 'fields/read/career', 2),
	(6, 'fields/read/tags', 2),
	(6, 'fields/read/body', 2),
	(6, 'deadlines/open_ended', 2),
	(6, 'item_scraped_count', 2),
	(6, 'coverage/complete', 1),
	(6, 'log_count/INFO', 1),
	(6, 'elapsed_time_seconds', 0.11),
	(6, 'integrate/seen', 2),
	(6, 'integrate/discovered', 2),
	(6, 'integrate/changed', 0),
	(6, 'integrate/closed', 0),
	(6, 'integrate/reopened', 0),
	(6, 'integrate/reposted', 0),
	(6, 'integrate/missed', 0),
	(6, 'integrate/held', 0),
	(5, 'integrate/seen', 5),
	(5, 'integrate/discovered', 4),
	(5, 'integrate/changed', 0),
	(5, 'integrate/closed', 0),
	(5, 'integrate/reopened', 0),
	(5, 'integrate/reposted', 0),
	(5, 'integrate/missed', 0),
	(5, 'integrate/held', 0),
	(7, 'downloader/request_count', 2),
	(7, 'downloader/request_method_count/GET', 2),
	(7, 'downloader/request_bytes', 471),
	(7, 'downloader/response_count', 2),
	(7, 'downloader/response_status_count/404', 1),
	(7, 'downloader/response_bytes', 2632),
	(7, 'response_received_count', 2),
	(7, 'robotstxt/response_status_count/404', 1),
	(7, 'downloader/response_status_count/200', 1),
	(7, 'list/pages', 1),
	(7, 'list/rows', 5),
	(7, 'list/unchanged', 3),
	(7, 'list/same_bytes', 3),
	(7, 'fields/read/company', 2),
	(7, 'fields/read/location', 2),
	(7, 'fields/read/tags', 1),
	(7, 'fields/read/body', 2),
	(7, 'fields/missing/tags', 1),
	(7, 'deadlines/not_provided', 1),
	(7, 'deadlines/dated', 1),
	(7, 'item_scraped_count', 2),
	(7, 'coverage/complete', 1),
	(7, 'log_count/INFO', 1),
	(7, 'elapsed_time_seconds', 0.064),
	(9, 'downloader/request_count', 3),
	(9, 'downloader/request_method_count/GET', 3),
	(9, 'downloader/request_bytes', 651),
	(9, 'downloader/response_count', 3),
	(9, 'downloader/response_status_count/404', 1),
	(9, 'downloader/response_bytes', 1294),
	(9, 'response_received_count', 3),
	(9, 'robotstxt/response_status_count/404', 1),
	(9, 'downloader/response_status_count/200', 2),
	(9, 'list/pages', 1),
	(9, 'list/rows', 2),
	(9, 'list/unchanged', 1),
	(9, 'list/same_bytes', 1),
	(9, 'details/fetched', 1),
	(9, 'fields/read/company', 1),
	(9, 'fields/read/location', 1),
	(9, 'fields/read/career', 1),
	(9, 'fields/read/tags', 1),
	(9, 'fields/read/body', 1),
	(9, 'deadlines/open_ended', 1),
	(9, 'item_scraped_count', 1),
	(9, 'coverage/complete', 1),
	(9, 'log_count/INFO', 1),
	(9, 'elapsed_time_seconds', 0.109),
	(7, 'integrate/seen', 5),
	(7, 'integrate/discovered', 0),
	(7, 'integrate/changed', 1),
	(7, 'integrate/closed', 0),
	(7, 'integrate/reopened', 0),
	(7, 'integrate/reposted', 0),
	(7, 'integrate/missed', 0),
	(7, 'integrate/held', 0),
	(9, 'integrate/seen', 2),
	(9, 'integrate/discovered', 0),
	(9, 'integrate/changed', 0),
	(9, 'integrate/closed', 0),
	(9, 'integrate/reopened', 0),
	(9, 'integrate/reposted', 0),
	(9, 'integrate/missed', 0),
	(9, 'integrate/held', 0),
	(10, 'downloader/request_count', 2),
	(10, 'downloader/request_method_count/GET', 2),
	(10, 'downloader/request_bytes', 471),
	(10, 'downloader/response_count', 2),
	(10, 'downloader/response_status_count/404', 1),
	(10, 'downloader/response_bytes', 2632),
	(10, 'response_received_count', 2),
	(10, 'robotstxt/response_status_count/404', 1),
	(10, 'downloader/response_status_count/200', 1),
	(10, 'list/pages', 1),
	(10, 'list/rows', 5),
	(10, 'list/unchanged', 4),
	(10, 'list/same_bytes', 4),
	(10, 'fields/read/company', 1),
	(10, 'fields/read/location', 1),
	(10, 'fields/missing/tags', 1),
	(10, 'fields/read/body', 1),
	(10, 'deadlines/dated', 1),
	(10, 'item_scraped_count', 1),
	(10, 'coverage/complete', 1),
	(10, 'log_count/INFO', 1),
	(10, 'elapsed_time_seconds', 0.086),
	(11, 'downloader/request_count', 3),
	(11, 'downloader/request_method_count/GET', 3),
	(11, 'downloader/request_bytes', 651),
	(11, 'downloader/response_count', 3),
	(11, 'downloader/response_status_count/404', 1),
	(11, 'downloader/response_bytes', 1294),
	(11, 'response_received_count', 3),
	(11, 'robotstxt/response_status_count/404', 1),
	(11, 'downloader/response_status_count/200', 2),
	(11, 'list/pages', 1),
	(11, 'list/rows', 2),
	(11, 'list/unchanged', 1),
	(11, 'list/same_bytes', 1),
	(11, 'details/fetched', 1),
	(11, 'fields/read/company', 1),
	(11, 'fields/read/location', 1),
	(11, 'fields/read/career', 1),
	(11, 'fields/read/tags', 1),
	(11, 'fields/read/body', 1),
	(11, 'deadlines/open_ended', 1),
	(11, 'item_scraped_count', 1),
	(11, 'coverage/complete', 1),
	(11, 'log_count/INFO', 1),
	(11, 'elapsed_time_seconds', 0.116),
	(10, 'integrate/seen', 5),
	(10, 'integrate/discovered', 0),
	(10, 'integrate/changed', 0),
	(10, 'integrate/closed', 0),
	(10, 'integrate/reopened', 0),
	(10, 'integrate/reposted', 0),
	(10, 'integrate/missed', 0),
	(10, 'integrate/held', 0),
	(11, 'integrate/seen', 2),
	(11, 'integrate/discovered', 0),
	(11, 'integrate/changed', 0),
	(11, 'integrate/closed', 0),
	(11, 'integrate/reopened', 0),
	(11, 'integrate/reposted', 0),
	(11, 'integrate/missed', 0),
	(11, 'integrate/held', 0),
	(12, 'downloader/request_count', 2),
	(12, 'downloader/request_method_count/GET', 2),
	(12, 'downloader/request_bytes', 471),
	(12, 'downloader/response_count', 2),
	(12, 'downloader/response_status_count/404', 1),
	(12, 'downloader/response_bytes', 2190),
	(12, 'response_received_count', 2),
	(12, 'robotstxt/response_status_count/404', 1),
	(12, 'downloader/response_status_count/200', 1),
	(12, 'list/pages', 1),
	(12, 'list/rows', 4),
	(12, 'list/unchanged', 3),
	(12, 'list/same_bytes', 3),
	(12, 'fields/read/company', 1),
	(12, 'fields/read/location', 1),
	(12, 'fields/missing/tags', 1),
	(12, 'fields/read/body', 1),
	(12, 'deadlines/dated', 1),
	(12, 'item_scraped_count', 1),
	(12, 'coverage/complete', 1),
	(12, 'log_count/INFO', 1),
	(12, 'elapsed_time_seconds', 0.085),
	(13, 'downloader/request_count', 3),
	(13, 'downloader/request_method_count/GET', 3),
	(13, 'downloader/request_bytes', 651),
	(13, 'downloader/response_count', 3),
	(13, 'downloader/response_status_count/404', 1),
	(13, 'downloader/response_bytes', 1294),
	(13, 'response_received_count', 3),
	(13, 'robotstxt/response_status_count/404', 1),
	(13, 'downloader/response_status_count/200', 2),
	(13, 'list/pages', 1),
	(13, 'list/rows', 2),
	(13, 'list/unchanged', 1),
	(13, 'list/same_bytes', 1),
	(13, 'details/fetched', 1),
	(13, 'fields/read/company', 1),
	(13, 'fields/read/location', 1),
	(13, 'fields/read/career', 1),
	(13, 'fields/read/tags', 1),
	(13, 'fields/read/body', 1),
	(13, 'deadlines/open_ended', 1),
	(13, 'item_scraped_count', 1),
	(13, 'coverage/complete', 1),
	(13, 'log_count/INFO', 1),
	(13, 'elapsed_time_seconds', 0.073),
	(12, 'integrate/seen', 4),
	(12, 'integrate/discovered', 0),
	(12, 'integrate/changed', 0),
	(12, 'integrate/closed', 0),
	(12, 'integrate/reopened', 0),
	(12, 'integrate/reposted', 0),
	(12, 'integrate/missed', 1),
	(12, 'integrate/held', 0),
	(13, 'integrate/seen', 2),
	(13, 'integrate/discovered', 0),
	(13, 'integrate/changed', 0),
	(13, 'integrate/closed', 0),
	(13, 'integrate/reopened', 0),
	(13, 'integrate/reposted', 0),
	(13, 'integrate/missed', 0),
	(13, 'integrate/held', 0);
INSERT INTO public.attempts VALUES
	(5, 6, 1, '2026-02-28 22:00:00+00', '2026-02-28 22:00:00+00', 'complete', NULL),
	(6, 4, 1, '2026-02-28 22:00:00+00', '2026-02-28 22:00:00+00', 'complete', NULL),
	(7, 7, 1, '2026-03-01 22:00:00+00', '2026-03-01 22:00:00+00', 'complete', NULL),
	(9, 8, 1, '2026-03-01 22:00:00+00', '2026-03-01 22:00:00+00', 'complete', NULL),
	(10, 10, 1, '2026-03-02 22:00:00+00', '2026-03-02 22:00:00+00', 'complete', NULL),
	(11, 11, 1, '2026-03-02 22:00:00+00', '2026-03-02 22:00:00+00', 'complete', NULL),
	(12, 12, 1, '2026-03-03 22:00:00+00', '2026-03-03 22:00:00+00', 'complete', NULL),
	(13, 13, 1, '2026-03-03 22:00:00+00', '2026-03-03 22:00:00+00', 'complete', NULL);
INSERT INTO public.channel_ledger VALUES
	(1, 7, 'open', NULL),
	(1, 8, 'open', NULL),
	(1, 9, 'open', NULL),
	(1, 10, 'open', NULL),
	(1, 2, 'open', NULL),
	(1, 5, 'open', NULL),
	(1, 3, 'open', NULL);
INSERT INTO public.channels VALUES
	(1, 'json://127.0.0.1:PORT/hook/s3cr3t', 'JSON', 'json://127.0.0.1/****', 12, 0, '2026-03-03 22:00:00+00', '{}', '2026-03-03 22:00:00+00', NULL, 0, NULL, NULL, 0, 2, '{2026-03-09/7/deadline/7}');
INSERT INTO public.events VALUES
	(2, 'discovered', '2025-06-01 22:00:00+00', '2025-06-02', 1, 2, '10', true, '{}', NULL, NULL, NULL),
	(4, 'discovered', '2026-02-28 22:00:00+00', '2026-03-01', 2, 3, '30', true, '{}', NULL, NULL, NULL),
	(5, 'discovered', '2026-02-28 22:00:00+00', '2026-03-01', 2, 4, '31', true, '{}', NULL, NULL, NULL),
	(8, 'discovered', '2026-02-28 22:00:00+00', '2026-03-01', 1, 7, '11', false, '{}', NULL, NULL, NULL),
	(9, 'discovered', '2026-02-28 22:00:00+00', '2026-03-01', 1, 8, '12', false, '{}', NULL, NULL, NULL),
	(10, 'discovered', '2026-02-28 22:00:00+00', '2026-03-01', 1, 9, '13', false, '{}', NULL, NULL, NULL),
	(11, 'discovered', '2026-02-28 22:00:00+00', '2026-03-01', 1, 10, '14', false, '{}', NULL, NULL, NULL),
	(12, 'changed', '2026-03-01 22:00:00+00', '2026-03-02', 1, 2, '10', false, '{body}', 2, NULL, NULL),
	(6, 'discovered', '2026-02-28 22:00:00+00', '2026-03-01', 4, 5, '40', true, '{}', NULL, NULL, NULL);
INSERT INTO public.feed_identity VALUES
	('88298137130f456183ce14b7d3105e74', 0, 0);
INSERT INTO public.jobs VALUES
	(4, 4, NULL),
	(9, 9, NULL),
	(10, 10, NULL),
	(3, 3, 2),
	(2, 2, NULL),
	(7, 7, NULL),
	(8, 8, NULL),
	(5, 5, NULL);
INSERT INTO public.known_names VALUES
	('location', '3b3cabe5c099fbb04c7fa247d18cccb2', '서울 강남구'),
	('company', '771b76766c29bc55b03a9aa91a4826c0', '한빛소프트랩'),
	('location', '5494004cd2667fa8f6192b3ad223fe45', '부산 해운대구'),
	('company', 'daabab77a0ebcff81291c6cc7f89bf60', '누리모빌리티'),
	('company', '39b1a4d1b1d5e0a823f0a30e158dceb7', '(주)한빛소프트랩'),
	('company', '23619a557f51f361236ac27d8c8baa03', '마루로보틱스');
INSERT INTO public.link_progress VALUES
	(10);
INSERT INTO public.list_memos VALUES
	(1, 12, 'eec6f9580c6670a894319a36431a357b', '2026-03-01', '34cbaa81880066125523d96fd4d2ab00	10	fd46a40685360ca6a585bf8304f854c0
c0e4edacdab937c89343dc9d05f51ff9	11	7530029be4409fb2e4a3a0633aad25c6
012b266a7178672e045ebb3cd2565770	12	356aa155b7a62498a42ebfaf65160a1a
af7e7d76307f94c65aff460cd5f71586	14	ac3d936cbae1758bba0b194e32269aaa', NULL),
	(2, 13, 'eec6f9580c6670a894319a36431a357b', '2026-03-01', '230daf5c61d7332bec0dc56103466471	30	8b23bb1dab0612ff4084a7fb93192dbd
0ac0c61b817fa9f7a63f6d6a3c00b058	31	39b02612a06f36781da01c03e4f73619', NULL);
INSERT INTO public.mark_changes VALUES
	(2, 2, 1, '2026-02-28 22:00:00+00', 'stage', 'applied', NULL, NULL, false),
	(4, 2, 3, '2026-02-28 22:00:00+00', 'note', NULL, '추천인: 김하나
연봉은 ''협의''', NULL, false),
	(6, 2, 5, '2026-02-28 22:00:00+00', 'stage', 'interview', NULL, NULL, false),
	(8, 2, 7, '2026-02-28 22:00:00+00', 'next', NULL, '1차 면접', '2026-03-06 05:00:00+00', false),
	(10, 7, 9, '2026-02-28 22:00:00+00', 'stage', 'saved', NULL, NULL, false),
	(12, 8, 11, '2026-02-28 22:00:00+00', 'stage', 'hidden', NULL, NULL, false),
	(14, 5, 13, '2026-02-28 22:00:00+00', 'stage', 'applied', NULL, NULL, false),
	(16, 5, 15, '2026-02-28 22:00:00+00', 'note', NULL, '과제 제출함', NULL, false);
INSERT INTO public.marks VALUES
	(2, 'interview', '2026-02-28 22:00:00+00', 2, 1, 'greenhouse', '백엔드 개발자', '한빛소프트랩', 'https://job-boards.greenhouse.io/hanbit/jobs/10', '서울 강남구', NULL, '정규직', NULL, NULL, NULL, NULL, 'not_provided', NULL, false, '<p>Python으로 결제 서버를 만듭니다.</p>', 'html', 'Python으로 결제 서버를 만듭니다.'),
	(7, 'saved', '2026-02-28 22:00:00+00', 7, 1, 'greenhouse', '데이터 엔지니어', '한빛소프트랩', 'https://job-boards.greenhouse.io/hanbit/jobs/11', '서울 강남구', NULL, '정규직', NULL, NULL, NULL, NULL, 'dated', '2026-03-09 14:59:59+00', false, '<p>지표를 모읍니다.</p>', 'html', '지표를 모읍니다.'),
	(8, 'hidden', '2026-02-28 22:00:00+00', 8, 1, 'greenhouse', '영업 개발자', '한빛소프트랩', 'https://job-boards.greenhouse.io/hanbit/jobs/12', '서울 강남구', NULL, '정규직', NULL, NULL, NULL, NULL, 'not_provided', NULL, false, '<p>고객사를 만납니다.</p>', 'html', '고객사를 만납니다.'),
	(5, 'applied', '2026-02-28 22:00:00+00', 5, 3, 'greenhouse', '임베디드 개발자', '마루로보틱스', 'https://job-boards.greenhouse.io/maru/jobs/40', '서울 강남구', NULL, '정규직', NULL, NULL, NULL, NULL, 'not_provided', NULL, false, '<p>함께 서비스를 만들어 갈 동료를 찾습니다.</p>', 'html', '함께 서비스를 만들어 갈 동료를 찾습니다.');
INSERT INTO public.posting_bodies VALUES
	(3, '주요업무
Python으로 결제 서버를 만듭니다.', 'text', '주요업무
Python으로 결제 서버를 만듭니다.'),
	(4, '주요업무
Kotlin을 씁니다.', 'text', '주요업무
Kotlin을 씁니다.'),
	(5, '<p>함께 서비스를 만들어 갈 동료를 찾습니다.</p>', 'html', '함께 서비스를 만들어 갈 동료를 찾습니다.'),
	(7, '<p>지표를 모읍니다.</p>', 'html', '지표를 모읍니다.'),
	(8, '<p>고객사를 만납니다.</p>', 'html', '고객사를 만납니다.'),
	(9, '<p>출시 전에 검증합니다.</p>', 'html', '출시 전에 검증합니다.'),
	(10, '<p>장애에 대응합니다.</p>', 'html', '장애에 대응합니다.'),
	(2, '<p>Go로 결제 서버를 만듭니다.</p>', 'html', 'Go로 결제 서버를 만듭니다.');
INSERT INTO public.posting_tags VALUES
	(2, 'python', 'Python'),
	(3, 'python', 'Python'),
	(3, '서버/백엔드개발자', '서버/백엔드 개발자'),
	(4, '서버/백엔드개발자', '서버/백엔드 개발자');
INSERT INTO public.postings VALUES
	(2, 1, '10', '백엔드 개발자', 'https://job-boards.greenhouse.io/hanbit/jobs/10', '한빛소프트랩', '서울 강남구', '{서울}', NULL, NULL, NULL, '정규직', '{full_time}', 'unknown', NULL, NULL, NULL, NULL, NULL, NULL, 'not_provided', NULL, false, false, false, '11a4a60b518bf24989d481468076e5d5', '4660b5288d38c1840de44f50a46025c6', 'updated_at', 1, '2027-01-05T09:00:00-05:00', 'fd46a40685360ca6a585bf8304f854c0', NULL, NULL, 'open', NULL, '2025-06-01 22:00:00+00', '2026-03-03 22:00:00+00', 0, NULL, NULL, NULL, false, false, '한빛소프트랩|백엔드개발자', NULL, NULL, false, NULL, 5, 2, 0, '{backend}', NULL, '{Python,Go}', '백엔드 개발자 | 서울 강남구 | python', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{백엔드}', NULL, '{Python,Go}', NULL, '정규직', NULL, NULL, NULL, '한빛소프트랩|백엔드개발자', NULL, NULL, NULL, true, NULL, false, NULL, NULL),
	(7, 1, '11', '데이터 엔지니어', 'https://job-boards.greenhouse.io/hanbit/jobs/11', '한빛소프트랩', '서울 강남구', '{서울}', NULL, NULL, NULL, '정규직', '{full_time}', 'unknown', NULL, NULL, NULL, NULL, NULL, '2026-03-09T09:59:59-05:00', 'dated', '2026-03-09 14:59:59+00', false, false, false, 'e3b0c44298fc1c149afbf4c8996fb924', '663dc3eb91b1075087d291c976c2fd19', 'updated_at', 1, '2026-01-05T09:00:00-05:00', '7530029be4409fb2e4a3a0633aad25c6', NULL, NULL, 'open', NULL, '2026-02-28 22:00:00+00', '2026-03-03 22:00:00+00', 0, NULL, NULL, NULL, false, false, '한빛소프트랩|데이터엔지니어', NULL, NULL, false, NULL, 5, 7, 0, '{data-engineering}', NULL, '{}', '데이터 엔지니어 | 서울 강남구', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"데이터 엔지니어"}', NULL, '{}', NULL, '정규직', NULL, NULL, NULL, '한빛소프트랩|데이터엔지니어', NULL, NULL, NULL, false, NULL, false, NULL, NULL),
	(3, 2, '30', '백엔드 개발자', 'https://jumpit.saramin.co.kr/position/30', '(주)한빛소프트랩', '서울 강남구', '{서울}', '경력 3~10년', 3, 10, NULL, NULL, 'unknown', NULL, NULL, NULL, NULL, NULL, '상시채용', 'open_ended', NULL, false, false, false, '6c4868064fc2d6153fa0b14afb187111', 'cacca274db5ffd737fa4447be4407829', 'field_hash', 1, '62d77efc832516b4f69956115afbc266', '8b23bb1dab0612ff4084a7fb93192dbd', '2026-03-03 22:00:00+00', '{body,body_format}', 'open', NULL, '2026-02-28 22:00:00+00', '2026-03-03 22:00:00+00', 0, NULL, NULL, NULL, false, false, '한빛소프트랩|백엔드개발자', 2, 'same_title', false, NULL, 5, 2, 1, '{backend}', NULL, '{Python}', '백엔드 개발자 | 서울 강남구 | python | 서버/백엔드 개발자', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{백엔드}', NULL, '{Python}', '경력 3~10년', NULL, NULL, NULL, NULL, '한빛소프트랩|백엔드개발자', NULL, NULL, NULL, true, NULL, false, NULL, NULL),
	(5, 4, '3:40', '임베디드 개발자', 'https://job-boards.greenhouse.io/maru/jobs/40', '마루로보틱스', '서울 강남구', '{서울}', NULL, NULL, NULL, '정규직', '{full_time}', 'unknown', NULL, NULL, NULL, NULL, NULL, NULL, 'not_provided', NULL, false, false, false, 'e3b0c44298fc1c149afbf4c8996fb924', 'dd0285c55733bf24298ddf4448307a28', 'updated_at', 1, '2026-01-05T09:00:00-05:00', 'b623a01e411fca0d6686acfbcfee47b0', NULL, NULL, 'open', NULL, '2026-02-28 22:00:00+00', '2026-03-01 22:00:00+00', 0, NULL, NULL, NULL, false, true, '마루로보틱스|임베디드개발자', NULL, NULL, false, NULL, 5, 5, 0, '{embedded}', NULL, '{}', '임베디드 개발자 | 서울 강남구', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{임베디드}', NULL, '{}', NULL, '정규직', NULL, NULL, NULL, '마루로보틱스|임베디드개발자', NULL, NULL, NULL, true, NULL, false, NULL, NULL),
	(4, 2, '31', '안드로이드 개발자', 'https://jumpit.saramin.co.kr/position/31', '누리모빌리티', '부산 해운대구', '{부산}', '경력 3~10년', 3, 10, NULL, NULL, 'unknown', NULL, NULL, NULL, NULL, NULL, '상시채용', 'open_ended', NULL, false, false, false, '181bc43218adbee0ccc491d5fc3be867', '4dda0b1075b8eb5e8c720bdf0f555f8b', 'field_hash', 1, '43acfd3653773edccb09fb5d511dd275', '39b02612a06f36781da01c03e4f73619', '2026-02-28 22:00:00+00', '{body,body_format}', 'open', NULL, '2026-02-28 22:00:00+00', '2026-03-03 22:00:00+00', 0, NULL, NULL, NULL, false, false, '누리모빌리티|안드로이드개발자', NULL, NULL, false, NULL, 5, 4, 0, '{mobile}', NULL, '{Android,Kotlin}', '안드로이드 개발자 | 부산 해운대구 | 서버/백엔드 개발자', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{안드로이드}', NULL, '{안드로이드,Kotlin}', '경력 3~10년', NULL, NULL, NULL, NULL, '누리모빌리티|안드로이드개발자', NULL, NULL, NULL, true, NULL, false, NULL, NULL),
	(8, 1, '12', '영업 개발자', 'https://job-boards.greenhouse.io/hanbit/jobs/12', '한빛소프트랩', '서울 강남구', '{서울}', NULL, NULL, NULL, '정규직', '{full_time}', 'unknown', NULL, NULL, NULL, NULL, NULL, NULL, 'not_provided', NULL, false, false, false, 'e3b0c44298fc1c149afbf4c8996fb924', '7d282cd2c0208650e21d79a9fa2a3fbe', 'updated_at', 1, '2026-01-05T09:00:00-05:00', '356aa155b7a62498a42ebfaf65160a1a', NULL, NULL, 'open', NULL, '2026-02-28 22:00:00+00', '2026-03-03 22:00:00+00', 0, NULL, NULL, NULL, false, false, '한빛소프트랩|영업개발자', NULL, NULL, false, NULL, 5, 8, 0, '{}', NULL, '{}', '영업 개발자 | 서울 강남구', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}', NULL, '{}', NULL, '정규직', NULL, NULL, NULL, '한빛소프트랩|영업개발자', NULL, NULL, NULL, false, NULL, false, NULL, NULL),
	(10, 1, '14', 'SRE 엔지니어', 'https://job-boards.greenhouse.io/hanbit/jobs/14', '한빛소프트랩', '서울 강남구', '{서울}', NULL, NULL, NULL, '정규직', '{full_time}', 'unknown', NULL, NULL, NULL, NULL, NULL, '2026-04-03T09:59:59-05:00', 'open_ended', NULL, false, false, false, 'e3b0c44298fc1c149afbf4c8996fb924', '52d8cf7b9124945ef88b83f452cbbd47', 'updated_at', 1, '2026-01-05T09:00:00-05:00', 'ac3d936cbae1758bba0b194e32269aaa', NULL, NULL, 'open', NULL, '2026-02-28 22:00:00+00', '2026-03-03 22:00:00+00', 0, NULL, NULL, NULL, false, false, '한빛소프트랩|sre엔지니어', NULL, NULL, false, NULL, 5, 10, 0, '{devops}', NULL, '{}', 'sre 엔지니어 | 서울 강남구', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{SRE}', NULL, '{}', NULL, '정규직', NULL, NULL, NULL, '한빛소프트랩|sre엔지니어', NULL, NULL, NULL, false, NULL, false, NULL, 30),
	(9, 1, '13', 'QA 엔지니어', 'https://job-boards.greenhouse.io/hanbit/jobs/13', '한빛소프트랩', '서울 강남구', '{서울}', NULL, NULL, NULL, '정규직', '{full_time}', 'unknown', NULL, NULL, NULL, NULL, NULL, NULL, 'not_provided', NULL, false, false, false, 'e3b0c44298fc1c149afbf4c8996fb924', '048c239b6279e72ac33ced0ea79af7c4', 'updated_at', 1, '2026-01-05T09:00:00-05:00', '3069e36a92ec6fcaf9dad85079c3dacf', NULL, NULL, 'open', NULL, '2026-02-28 22:00:00+00', '2026-03-02 22:00:00+00', 1, '2026-03-04', NULL, NULL, false, false, '한빛소프트랩|qa엔지니어', NULL, NULL, false, NULL, 5, 9, 0, '{qa}', NULL, '{}', 'qa 엔지니어 | 서울 강남구', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{QA}', NULL, '{}', NULL, '정규직', NULL, NULL, NULL, '한빛소프트랩|qa엔지니어', NULL, NULL, NULL, false, NULL, false, '2026-03-04', NULL);
INSERT INTO public.revisions VALUES
	(2, 2, '2026-03-01 22:00:00+00', '10', 'open', NULL, '백엔드 개발자', 'https://job-boards.greenhouse.io/hanbit/jobs/10', '한빛소프트랩', '서울 강남구', '{서울}', NULL, NULL, NULL, '정규직', '{full_time}', 'unknown', NULL, NULL, NULL, NULL, NULL, NULL, 'not_provided', NULL, false, false, false, '11a4a60b518bf24989d481468076e5d5', '241b75efb3d5b9e586c80989d9a9c86e', 'updated_at', 1, '2026-01-05T09:00:00-05:00', 'ee874f4962ee58621ed834212c09b0eb', NULL, NULL, NULL, 5, '{backend}', NULL, '{Python}', '백엔드 개발자 | 서울 강남구 | python', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{백엔드}', NULL, '{Python}', NULL, '정규직', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES
	(13, 2, '2026-03-04', 'succeeded', 3, '2026-03-03 22:00:00+00', NULL, 1, 2, 1, false, 'complete', NULL, '2026-03-03 22:00:00+00', '2026-03-03 22:00:00+00', 2, 0, 0, 0, 0, 0, 0, 0),
	(4, 2, '2026-03-01', 'succeeded', 1, '2026-02-28 22:00:00+00', NULL, 1, 2, 1, false, 'complete', NULL, '2026-02-28 22:00:00+00', '2026-02-28 22:00:00+00', 2, 2, 0, 0, 0, 0, 0, 0),
	(6, 1, '2026-03-01', 'succeeded', 3, '2026-02-28 22:00:00+00', NULL, 1, 2, 1, false, 'complete', NULL, '2026-02-28 22:00:00+00', '2026-02-28 22:00:00+00', 5, 4, 0, 0, 0, 0, 0, 0),
	(7, 1, '2026-03-02', 'succeeded', 3, '2026-03-01 22:00:00+00', NULL, 1, 2, 1, false, 'complete', NULL, '2026-03-01 22:00:00+00', '2026-03-01 22:00:00+00', 5, 0, 1, 0, 0, 0, 0, 0),
	(8, 2, '2026-03-02', 'succeeded', 3, '2026-03-01 22:00:00+00', NULL, 1, 2, 1, false, 'complete', NULL, '2026-03-01 22:00:00+00', '2026-03-01 22:00:00+00', 2, 0, 0, 0, 0, 0, 0, 0),
	(10, 1, '2026-03-03', 'succeeded', 3, '2026-03-02 22:00:00+00', NULL, 1, 2, 1, false, 'complete', NULL, '2026-03-02 22:00:00+00', '2026-03-02 22:00:00+00', 5, 0, 0, 0, 0, 0, 0, 0),
	(11, 2, '2026-03-03', 'succeeded', 3, '2026-03-02 22:00:00+00', NULL, 1, 2, 1, false, 'complete', NULL, '2026-03-02 22:00:00+00', '2026-03-02 22:00:00+00', 2, 0, 0, 0, 0, 0, 0, 0),
	(12, 1, '2026-03-04', 'succeeded', 3, '2026-03-03 22:00:00+00', NULL, 1, 2, 1, false, 'complete', NULL, '2026-03-03 22:00:00+00', '2026-03-03 22:00:00+00', 4, 0, 0, 0, 0, 0, 1, 0);
INSERT INTO public.source_log VALUES
	(1, 1, '2025-06-01 22:00:00+00', 'added', NULL),
	(2, 2, '2026-02-28 22:00:00+00', 'added', NULL);
INSERT INTO public.sources VALUES
	(4, 'manual', 'manual', '', '', '', '', 'added by hand', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, 0, NULL, false, 0, 0, 0, false, '', false),
	(1, 'greenhouse', 'company_bound', 'hanbit', '', '', '', 'hanbit', '{}', NULL, '한빛소프트랩', NULL, NULL, '2026-03-04', 'complete', NULL, NULL, '2026-03-03 22:00:00+00', 5, '2026-03-03 22:00:00+00', NULL, 0, NULL, false, 0, 0, 0, false, '', false),
	(2, 'jumpit', 'aggregator', '', '', '1', '', '서버/백엔드 개발자', '{}', NULL, NULL, NULL, NULL, '2026-03-04', 'complete', NULL, NULL, '2026-03-03 22:00:00+00', 2, '2026-03-03 22:00:00+00', '2026-03-11', 0, NULL, false, 0, 0, 0, false, '', false);
INSERT INTO public.watch_checks VALUES
	(10, 'd2606a96f40438390532b9e7a9ec9580', true),
	(5, '7da34ee71d6825aeb96335e27f33739a', true),
	(8, 'dbb79aee3c99e4f20504b24be7034caf', true),
	(4, '1c0555c51147e9031de3d0b65011e362', true),
	(3, '4a1d7567eeb5e3378efbe0cb865e6d82', true),
	(9, '4684dbd51ce372195c896d47559521d9', true),
	(7, '7f0517d318cdb376fc4283c1c1168c7e', true),
	(2, '4e9952ae5176ef81776be46bbc209c6f', true);
INSERT INTO public.watch_matches VALUES
	(1, 5),
	(2, 5),
	(1, 8),
	(1, 4),
	(1, 7),
	(1, 2),
	(1, 3),
	(1, 10),
	(1, 9);
INSERT INTO public.watches VALUES
	(1, '개발', '{개발자,엔지니어}', '{}', '{}', '{}', NULL, '{}', '{}', '{}', '{}', '{}', '{}', '{}', NULL, NULL, true, NULL, NULL, true, '2026-02-28 22:00:00+00'),
	(2, '마루', '{}', '{}', '{}', '{}', NULL, '{}', '{}', '{}', '{}', '{}', '{}', '{}', 3, NULL, true, NULL, NULL, true, '2026-02-28 22:00:00+00');
SELECT pg_catalog.setval('public.attempts_id_seq', 13, true);
SELECT pg_catalog.setval('public.channels_id_seq', 1, true);
SELECT pg_catalog.setval('public.company_aliases_id_seq', 1, false);
SELECT pg_catalog.setval('public.downtimes_id_seq', 1, false);
SELECT pg_catalog.setval('public.events_id_seq', 12, true);
SELECT pg_catalog.setval('public.late_matches_id_seq', 1, false);
SELECT pg_catalog.setval('public.link_verdicts_id_seq', 1, false);
SELECT pg_catalog.setval('public.mark_changes_id_seq', 16, true);
SELECT pg_catalog.setval('public.postings_id_seq', 10, true);
SELECT pg_catalog.setval('public.revisions_id_seq', 2, true);
SELECT pg_catalog.setval('public.rule_matches_id_seq', 1, false);
SELECT pg_catalog.setval('public.runs_id_seq', 13, true);
SELECT pg_catalog.setval('public.source_log_id_seq', 3, true);
SELECT pg_catalog.setval('public.sources_id_seq', 4, true);
SELECT pg_catalog.setval('public.unsent_parts_id_seq', 1, false);
SELECT pg_catalog.setval('public.watches_id_seq', 2, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.attempt_stats
    ADD CONSTRAINT attempt_stats_pkey PRIMARY KEY (attempt_id, name);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_run_id_number_key UNIQUE (run_id, number);
ALTER TABLE ONLY public.channel_ledger
    ADD CONSTRAINT channel_ledger_pkey PRIMARY KEY (channel_id, posting_id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.company_aliases
    ADD CONSTRAINT company_aliases_key_key UNIQUE (key);
ALTER TABLE ONLY public.company_aliases
    ADD CONSTRAINT company_aliases_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.downtimes
    ADD CONSTRAINT downtimes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.feed_identity
    ADD CONSTRAINT feed_identity_pkey PRIMARY KEY (token);
ALTER TABLE ONLY public.host_pauses
    ADD CONSTRAINT host_pauses_pkey PRIMARY KEY (host);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.known_names
    ADD CONSTRAINT known_names_pkey PRIMARY KEY (field, digest);
ALTER TABLE ONLY public.late_matches
    ADD CONSTRAINT late_matches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.link_progress
    ADD CONSTRAINT link_progress_pkey PRIMARY KEY (last_posting_id);
ALTER TABLE ONLY public.link_verdicts
    ADD CONSTRAINT link_verdicts_one_id_other_id_key UNIQUE (one_id, other_id);
ALTER TABLE ONLY public.link_verdicts
    ADD CONSTRAINT link_verdicts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.list_memos
    ADD CONSTRAINT list_memos_pkey PRIMARY KEY (source_id);
ALTER TABLE ONLY public.mark_changes
    ADD CONSTRAINT mark_changes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_pkey PRIMARY KEY (job_id);
ALTER TABLE ONLY public.permits
    ADD CONSTRAINT permits_pkey PRIMARY KEY (platform);
ALTER TABLE ONLY public.posting_bodies
    ADD CONSTRAINT posting_bodies_pkey PRIMARY KEY (posting_id);
ALTER TABLE ONLY public.posting_tags
    ADD CONSTRAINT posting_tags_pkey PRIMARY KEY (posting_id, normalised);
ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_source_id_source_job_id_key UNIQUE (source_id, source_job_id);
ALTER TABLE ONLY public.preferences
    ADD CONSTRAINT preferences_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rule_matches
    ADD CONSTRAINT rule_matches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_source_id_run_date_key UNIQUE (source_id, run_date);
ALTER TABLE ONLY public.source_log
    ADD CONSTRAINT source_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_identity_key UNIQUE (platform, slug, base_url, category_code, keyword, employer);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.staged_listings
    ADD CONSTRAINT staged_listings_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.unsent_parts
    ADD CONSTRAINT unsent_parts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.watch_checks
    ADD CONSTRAINT watch_checks_pkey PRIMARY KEY (posting_id);
ALTER TABLE ONLY public.watch_matches
    ADD CONSTRAINT watch_matches_pkey PRIMARY KEY (watch_id, posting_id);
ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_name_key UNIQUE (name);
ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_pkey PRIMARY KEY (id);
CREATE INDEX channel_ledger_posting_id_idx ON public.channel_ledger USING btree (posting_id);
CREATE INDEX events_posting_id_idx ON public.events USING btree (posting_id);
CREATE INDEX jobs_merged_into_idx ON public.jobs USING btree (merged_into) WHERE (merged_into IS NOT NULL);
CREATE INDEX late_matches_posting_id_idx ON public.late_matches USING btree (posting_id);
CREATE INDEX link_verdicts_other_id_idx ON public.link_verdicts USING btree (other_id);
CREATE INDEX mark_changes_job_id_idx ON public.mark_changes USING btree (job_id);
CREATE INDEX postings_body_deadline_at_idx ON public.postings USING btree (body_deadline_at) WHERE ((status = 'open'::text) AND (body_deadline_at IS NOT NULL));
CREATE INDEX postings_deadline_at_idx ON public.postings USING btree (deadline_at) WHERE ((status = 'open'::text) AND (deadline_at IS NOT NULL));
CREATE INDEX postings_dedup_key_idx ON public.postings USING btree (dedup_key);
CREATE INDEX postings_facts_version_idx ON public.postings USING btree (facts_version);
CREATE INDEX postings_job_id_idx ON public.postings USING btree (job_id);
CREATE INDEX postings_link_pending_idx ON public.postings USING btree (id) WHERE link_pending;
CREATE INDEX postings_representative_id_idx ON public.postings USING btree (representative_id) WHERE (representative_id IS NOT NULL);
CREATE INDEX postings_stem_key_idx ON public.postings USING btree (stem_key);
CREATE INDEX revisions_posting_id_idx ON public.revisions USING btree (posting_id);
CREATE INDEX rule_matches_posting_id_idx ON public.rule_matches USING btree (posting_id);
CREATE INDEX runs_state_idx ON public.runs USING btree (state);
CREATE INDEX source_log_source_id_idx ON public.source_log USING btree (source_id);
CREATE INDEX staged_postings_run_id_idx ON public.staged_postings USING btree (run_id);
CREATE INDEX watch_matches_posting_id_idx ON public.watch_matches USING btree (posting_id);
ALTER TABLE ONLY public.attempt_stats
    ADD CONSTRAINT attempt_stats_attempt_id_fkey FOREIGN KEY (attempt_id) REFERENCES public.attempts(id);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id);
ALTER TABLE ONLY public.channel_ledger
    ADD CONSTRAINT channel_ledger_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.channel_ledger
    ADD CONSTRAINT channel_ledger_posting_id_fkey FOREIGN KEY (posting_id) REFERENCES public.postings(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_posting_id_fkey FOREIGN KEY (posting_id) REFERENCES public.postings(id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_merged_into_fkey FOREIGN KEY (merged_into) REFERENCES public.jobs(id);
ALTER TABLE ONLY public.late_matches
    ADD CONSTRAINT late_matches_posting_id_fkey FOREIGN KEY (posting_id) REFERENCES public.postings(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.link_verdicts
    ADD CONSTRAINT link_verdicts_one_id_fkey FOREIGN KEY (one_id) REFERENCES public.postings(id);
ALTER TABLE ONLY public.link_verdicts
    ADD CONSTRAINT link_verdicts_other_id_fkey FOREIGN KEY (other_id) REFERENCES public.postings(id);
ALTER TABLE ONLY public.list_memos
    ADD CONSTRAINT list_memos_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id);
ALTER TABLE ONLY public.mark_changes
    ADD CONSTRAINT mark_changes_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.marks(job_id);
ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id);
ALTER TABLE ONLY public.posting_bodies
    ADD CONSTRAINT posting_bodies_posting_id_fkey FOREIGN KEY (posting_id) REFERENCES public.postings(id);
ALTER TABLE ONLY public.posting_tags
    ADD CONSTRAINT posting_tags_posting_id_fkey FOREIGN KEY (posting_id) REFERENCES public.postings(id);
ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id);
ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_representative_id_fkey FOREIGN KEY (representative_id) REFERENCES public.postings(id);
ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_posting_id_fkey FOREIGN KEY (posting_id) REFERENCES public.postings(id);
ALTER TABLE ONLY public.rule_matches
    ADD CONSTRAINT rule_matches_posting_id_fkey FOREIGN KEY (posting_id) REFERENCES public.postings(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id);
ALTER TABLE ONLY public.source_log
    ADD CONSTRAINT source_log_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id);
ALTER TABLE ONLY public.staged_listings
    ADD CONSTRAINT staged_listings_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id);
ALTER TABLE ONLY public.unsent_parts
    ADD CONSTRAINT unsent_parts_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.watch_checks
    ADD CONSTRAINT watch_checks_posting_id_fkey FOREIGN KEY (posting_id) REFERENCES public.postings(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.watch_matches
    ADD CONSTRAINT watch_matches_posting_id_fkey FOREIGN KEY (posting_id) REFERENCES public.postings(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.watch_matches
    ADD CONSTRAINT watch_matches_watch_id_fkey FOREIGN KEY (watch_id) REFERENCES public.watches(id) ON DELETE CASCADE;
