"""Which sources a digest must speak of."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from jobcrawl.domain.alerts.digest import Trouble, TroubleKind
from jobcrawl.domain.alerts.watch import Watch
from jobcrawl.domain.crawl.causes import Cause
from jobcrawl.domain.crawl.coverage import Coverage
from jobcrawl.domain.sources.source import JobSource

OFFLINE_KEY = "offline"


def standing_troubles(sources: Sequence[JobSource], idle: Iterable[Watch]) -> list[str]:
    """Keys for a reader to remember, so that each trouble is told once while it lasts."""
    keys = [key for source in sources for _, key in _standing(source)]
    return [*keys, *map(idle_key, idle), *([OFFLINE_KEY] if offline_names(sources) else [])]


def offline_names(sources: Iterable[JobSource]) -> list[str]:
    return [source.name for source in sources if source.offline_since]


def idle_key(watch: Watch) -> str:
    return f"watch {watch.id}:{watch.criteria.source_id}"


def unmatched_key(source_id: int) -> str:
    return f"{source_id}:{TroubleKind.UNMATCHED}"


def broken_key(source_id: int, episode: int) -> str:
    return f"{source_id}:{TroubleKind.BROKEN}:{episode}"


def troubles_to_tell(sources: Iterable[JobSource], known: Collection[str]) -> list[Trouble]:
    """At most one for each source, the gravest first."""
    troubles = []
    for source in sources:
        kinds = [kind for kind, key in _standing(source) if key not in known]
        was_broken = any(key.startswith(f"{source.id}:{TroubleKind.BROKEN}:") for key in known)
        if was_broken and not source.health.broken:
            kinds.append(TroubleKind.RECOVERED)
        if kinds:
            troubles.append(_trouble(kinds[0], source))
    return sorted(troubles, key=lambda trouble: list(TroubleKind).index(trouble.kind))


def _trouble(kind: TroubleKind, source: JobSource) -> Trouble:
    about = (kind, source.id, source.platform, source.label)
    if kind is TroubleKind.RECOVERED:
        return Trouble(*about, None, source.name)
    if kind is TroubleKind.UNMATCHED:
        cause = Cause("unmatched", name=source.typed_name)
        return Trouble(*about, cause, source.name, cause)
    is_holding = source.guard.is_holding()
    return Trouble(*about, _detail(source), source.name, source.last_error, is_holding)


def _standing(source: JobSource) -> Iterator[tuple[TroubleKind, str]]:
    if source.health.broken:
        yield TroubleKind.BROKEN, broken_key(source.id, source.health.failure_episode)
    if source.guard.is_holding():
        yield TroubleKind.HELD, f"{source.id}:{TroubleKind.HELD}"
    coverage = source.last_coverage
    if coverage and not Coverage(coverage).is_normal and not source.health.broken:
        yield TroubleKind.FAILING, f"{source.id}:{TroubleKind.FAILING}"
    if source.unmatched_since:
        yield TroubleKind.UNMATCHED, unmatched_key(source.id)


def _detail(source: JobSource) -> str | None:
    if not source.guard.is_holding():
        return source.last_error
    return f"{source.last_error}; if they are really gone, run: jobcrawl source accept {source.id}"
