"""One day of the peer, as a careful user would glue it: `peer_day.py NOW ORIGIN SLUG...`."""

import os
import sys
from urllib.parse import urlsplit

import dlt
from ats_scrapers import fetch
from ats_scrapers.scrapers import greenhouse

_LOOPBACK = "127.0.0.1"
# With the time of the fetch in it, every row would be a new version every day.
_LEFT_OUT = {"fetched_at", "raw"}


def _stay_on_loopback(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in (_LOOPBACK, _LOOPBACK.encode()):
        raise PermissionError(f"the peer may reach {_LOOPBACK} only, not {host!r}")


def _storable(value):
    """One NUL or lone surrogate would fail the whole load."""
    if not isinstance(value, str):
        return value
    return value.replace("\x00", "").encode(errors="ignore").decode()


async def _board(slug):
    try:
        jobs = await greenhouse.GreenhouseScraper(slug).afetch()
        rows = [job.model_dump(mode="json", exclude=_LEFT_OUT, exclude_none=True) for job in jobs]
    except Exception:
        return None  # With no rows of this board in the load, the merge leaves it as it is.
    identified = (row for row in rows if row["ats_id"] != "None")  # A null id arrives as text.
    return [{name: _storable(value) for name, value in row.items()} for row in identified]


def main(now, origin, *slugs):
    if urlsplit(origin).hostname != _LOOPBACK:
        sys.exit(f"the origin must be on {_LOOPBACK}")
    sys.addaudithook(_stay_on_loopback)
    greenhouse.API_TEMPLATE = origin + "/v1/boards/{slug}/jobs?content=true"
    fetch.DEFAULT_RETRY_BASE_DELAY = fetch.DEFAULT_MAX_RETRY_DELAY = 0  # Pacing is off.

    @dlt.resource(
        merge_key="company",
        write_disposition={"disposition": "merge", "strategy": "scd2", "boundary_timestamp": now},
    )
    def postings():
        yield from map(_board, slugs)  # dlt awaits them side by side.

    destination = dlt.destinations.postgres(os.environ["PEER_DATABASE_URL"])
    pipeline = dlt.pipeline("peer", destination=destination, dataset_name="peer")
    pipeline.run(postings, loader_file_format="csv")


if __name__ == "__main__":
    main(*sys.argv[1:])
