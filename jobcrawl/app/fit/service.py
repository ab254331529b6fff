"""Keeping a profile, and ordering jobs by it. The keys of the records are public.

What orders or explains jobs needs a `db` within the account's view.
"""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from typing import Any, BinaryIO

from sqlalchemy import Connection

from jobcrawl import config
from jobcrawl.app.fit import wording
from jobcrawl.app.fit.queries import profiles, scores
from jobcrawl.app.fit.rules.profile import Profile
from jobcrawl.app.fit.rules.reasons import Fit
from jobcrawl.app.fit.rules.resume import read_resume
from jobcrawl.app.fit.rules.weights import Weights
from jobcrawl.crawl import machine_reading
from jobcrawl.domain.crawl.files import MAX_FILE_BYTES, MAX_TEXT
from jobcrawl.domain.errors import Cause, InputError
from jobcrawl.domain.text import clean_text
from jobcrawl.files.text import decode
from jobcrawl.store.database import Query, Record

profile, clear = profiles.load, profiles.clear

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"II*\x00", b"MM\x00*")
_FEWEST_LETTERS = 20


def text_of(file: BinaryIO) -> str:
    """Of a PDF, DOCX, HWPX or text file, which is known by its first bytes."""
    if len(content := file.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
        raise _refusal("resume_too_large", most=MAX_FILE_BYTES >> 20)
    if content.startswith(_PICTURES) or content[4:8] == b"ftyp":
        raise _refusal("resume_scanned")
    try:
        if not machine_reading.is_document(content):
            text = decode(content)
        else:
            text = asyncio.run(machine_reading.read_file(content, with_pictures=False))
            if len("".join(text.split())) < _FEWEST_LETTERS:
                raise _refusal("resume_scanned")
    except machine_reading.Illegible:
        raise _refusal("resume_unreadable") from None
    except InputError as error:
        raise error if error.field else _refusal("resume_unreadable") from None
    if "\x00" in text or text.startswith("{\\rtf"):
        raise _refusal("resume_unreadable")
    return text


def _refusal(code: str, **values: object) -> InputError:
    return InputError(Cause(code, **values), field="resume")


def read(resume: str, typed: Mapping[str, Any] | None = None) -> Profile:
    """What a résumé says, but for the fields that the user has typed. Nothing is stored."""
    if len(resume) > MAX_TEXT:
        raise InputError(Cause("too_long", what="a résumé", most=f"{MAX_TEXT:,}"), field="resume")
    wanted = Profile().corrected(typed or {}).roles
    if not (found := read_resume(clean_text(resume), config.today(), wanted)):
        raise _refusal("resume_says_nothing")
    return found.corrected(typed or {})


def save(db: Connection, typed: Mapping[str, Any], resume: str | None = None) -> Profile:
    """A résumé replaces the whole profile. Without one, the fields that are not given stay."""
    new = profile(db).corrected(typed) if resume is None else read(resume, typed)
    if not new:
        raise InputError(Cause("empty_profile"), field="roles")
    profiles.save(db, new)
    return new


def record(of: Profile) -> Record:
    return asdict(of) | {"career": wording.years(of.career)}


def _weights(db: Connection) -> Weights | None:
    return Weights(own, profiles.marked(db)) if (own := profile(db)) else None


def with_scores(db: Connection, jobs: Query, needed: int | None = None) -> Query:
    """A query of postings with their facts gets the column `fit`: the higher, the better.

    Where only the first so many are `needed`, those that cannot be among them may be left at 0.
    """
    if (weights := _weights(db)) is None:
        raise InputError(Cause("no_profile"))
    are_enough = needed is not None and scores.has_promising(db, jobs, weights, needed)
    columns = dict(jobs.selected_columns.items())
    score = scores.of_best_position(columns, weights, only_promising=are_enough)
    return jobs.add_columns(score.label("fit"))


def _of_postings(db: Connection, posting_ids: Collection[int]) -> dict[int, Fit]:
    """By posting id. Empty without a profile."""
    if not posting_ids or (weights := _weights(db)) is None:
        return {}
    best = scores.best_positions(db, posting_ids, weights)
    return {each: Fit.of(asked, score, weights) for each, asked, score in best}


def of_jobs(db: Connection, job_ids: Collection[int]) -> dict[int, Fit]:
    """By job id, for those that are open. Empty without a profile."""
    job_of = scores.shown_postings(db, job_ids) if profile(db) else {}
    return {job_of[each]: fit for each, fit in _of_postings(db, job_of).items()}


def explained(db: Connection, jobs: Sequence[Record]) -> list[Record]:
    """Each with the key `fit`, which is None without a profile."""
    fits = _of_postings(db, [job["id"] for job in jobs])
    return [job | {"fit": wording.in_words(fits[job["id"]]) if fits else None} for job in jobs]
