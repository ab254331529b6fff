"""How much disk does a year take? Collects some days, and carries their growth on to 365."""

import argparse
import subprocess
from datetime import timedelta
from pathlib import Path

from sqlalchemy import text

from benchmarks import stage
from benchmarks.load.boards import Boards
from benchmarks.load.days import FIRST_MORNING, ORDINARY, check, events_today
from jobcrawl.store import database

_MB = 1_000_000


def _jobcrawl(*arguments: str | Path) -> None:
    subprocess.run([stage.JOBCRAWL, *arguments], check=True, capture_output=True)


def _sizes(home: Path) -> dict[str, int]:
    _jobcrawl("db", "backup", backup := home / "backup.dump")
    with database.reading() as db:
        return {
            "database": db.scalar(text("SELECT pg_database_size(current_database())")),
            "one backup": backup.stat().st_size,
            "logs": sum(each.stat().st_size for each in (home / "logs").glob("*.log")),
            "write-ahead log": int(db.scalar(text("SELECT sum(size) FROM pg_ls_waldir()"))),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=stage.positive, default=50)
    parser.add_argument("--postings", type=stage.positive, default=100, help="on each board")
    parser.add_argument("--days", type=stage.positive, default=14, help="measured, up to 20")
    asked = parser.parse_args()

    sizes = []
    with stage.scratch_home(durable=False) as home:
        boards = Boards(home / "site", asked.boards, asked.postings)
        with boards.served() as origin:
            stage.rehearse(origin, FIRST_MORNING)
            stage.add_sources([("greenhouse", {"slug": slug}) for slug in boards.slugs])
            for day in range(ORDINARY + asked.days + 1):
                boards.write_day(day)
                stage.rehearse(origin, FIRST_MORNING + timedelta(days=day))
                _jobcrawl("run")
                check("jobcrawl", events_today(), boards.events_due(day, days_to_close=2))
                stage.settle_database()
                if day in (ORDINARY, ORDINARY + asked.days):
                    sizes.append(_sizes(home))

    first, last = sizes
    for name, size in first.items():
        daily = (last[name] - size) / asked.days
        print(
            f"{name}: {size / _MB:.1f} MB at first, {daily / _MB:.3f} MB more a day, "
            f"{(size + 365 * daily) / _MB:.0f} MB after a year"
        )


if __name__ == "__main__":
    main()
