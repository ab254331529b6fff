"""How the sources stand. Every page that shows one takes it from here."""

from dataclasses import dataclass

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.domain.sources.condition import State
from jobcrawl.services import status
from jobcrawl.store import sources
from jobcrawl.store.reading import activity, reports
from jobcrawl.store.reading.reports import Record


@dataclass(frozen=True)
class Overview:
    sources: list[Record]
    """The troubled first. Each has its `condition`, and the `progress` of a run under way."""

    @property
    def troubled(self) -> list[Record]:
        return [each for each in self.sources if each["condition"].is_trouble]

    @property
    def is_offline(self) -> bool:
        return any(each["condition"].state is State.OFFLINE for each in self.sources)

    @property
    def under_way(self) -> list[Record]:
        return [each for each in self.sources if each["condition"].is_under_way]

    @property
    def overdue(self) -> list[Record]:
        return [each for each in self.sources if each["condition"].is_overdue]


def overview(db: Connection) -> Overview:
    now = config.now()
    conditions = status.conditions(db, status.findings(db, now), now, config.daily_hour())
    progress = activity.under_way(db, now)
    records = [
        reports.source_record(source)
        | {"condition": conditions[source.id], "progress": progress.get(source.id)}
        | {"typed_name": source.typed_name}
        for source in sources.find(db)
    ]
    return Overview(sorted(records, key=lambda each: each["condition"].state.rank))
