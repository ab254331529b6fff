"""What a site sent: a source's last good and last failing reply, or those in a report."""

from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from jobcrawl import config, platforms
from jobcrawl.app import acting
from jobcrawl.domain.errors import InputError
from jobcrawl.domain.text import clean_line
from jobcrawl.files import private
from jobcrawl.store import evidence, sources

_BEGINNING = 300


def replies_of(db: Connection, source_id: int, *, save_in: Path | None) -> list[dict[str, Any]]:
    acting.require_owner()
    source = sources.get_crawled(db, source_id)
    records = []
    for received_at, reply in evidence.of_source(db, source.id):
        kind = "failing" if reply.error else "good"
        path = save_in and _save(reply.body, save_in / f"source-{source.id}-{kind}")
        records.append(
            {
                "reply": kind,
                "received_at": received_at.astimezone(config.zone()),
                "url": reply.url,
                "status": reply.status,
                "content_type": reply.content_type,
                "bytes": reply.size,
                "bytes_kept": len(reply.body),
                "error": reply.error,
                "begins": clean_line(reply.body.decode(errors="replace"))[:_BEGINNING],
                "file": path and str(path),
            }
        )
    return records


def replies_reported(path: Path, name: str, *, save_in: Path | None) -> list[dict[str, Any]]:
    # betamax would add to the start-up of every `source` command.
    from jobcrawl.checking.report import recording_in
    from jobcrawl.crawl.transport.cassette import replies_in

    name = platforms.get(name).name
    return [
        {
            "url": clean_line(url),
            "status": status,
            "bytes": len(body),
            "file": save_in and str(_save(body, save_in / f"{name}-{number}")),
        }
        for number, (url, status, body) in enumerate(
            replies_in(recording_in(path, name).cassette), 1
        )
    ]


def _save(body: bytes, stem: Path) -> Path:
    # Never .html: a browser would run the site's scripts, from a file of this machine.
    path = stem.with_suffix(".json" if body.lstrip()[:1] in (b"{", b"[") else ".txt")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with private.replacing(path) as draft:
            draft.write_bytes(body)
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}") from error
    return path
