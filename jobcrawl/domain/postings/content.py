"""What a site says of a posting, and how a new reading differs from the stored one."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Any, NamedTuple

from jobcrawl.domain.crawl.signatures import RECIPE, ChangeSignature
from jobcrawl.domain.facts.career import parse_career
from jobcrawl.domain.facts.deadline import Deadline, DeadlineState
from jobcrawl.domain.facts.employment import parse_employment
from jobcrawl.domain.text import unescaped

_PAY = ("pay_min", "pay_max", "pay_currency", "pay_period")
_UNTRACKED = {
    "url": "url",
    "requisition_id": "requisition_id",
    "education": "education",
    "closed": "marked_closed",
    "access_restricted": "access_restricted",
}
_EVIDENCE_OF_CHANGE = (
    "signature_kind",
    "signature_recipe",
    "signature_value",
    "route",
    "row_digest",
)
_WITH_THE_BODY = ("is_picture", "files_digest", "files_due_at", "awaits_tesseract")
_DEADLINE = ("deadline_text", "deadline_state", "deadline_at", "deadline_day_only")
_WORDED_BY_ROUTE = ("company", "location", "career", "employment_type", "pay", "tags")

TEXT_NOT_KEPT = ("body", "tags")


@dataclass(kw_only=True)
class PostingContent:
    """A posting's cleaned fields. The body and the tags are here as hashes only."""

    title: str
    url: str | None = None
    company: str | None = None
    requisition_id: str | None = None
    location: str | None = None
    career: str | None = None
    education: str | None = None
    employment_type: str | None = None
    workplace: str | None = None
    pay_min: float | None = None
    pay_max: float | None = None
    pay_currency: str | None = None
    pay_period: str | None = None
    published_at: datetime | None = None
    deadline_text: str | None = None
    deadline_state: str = DeadlineState.NOT_PROVIDED
    deadline_at: datetime | None = None
    deadline_day_only: bool = False
    rolling_term: int | None = None
    """The days ahead at which the deadline has stood while it moved with the calendar."""
    rolled_from: datetime | None = None
    """The deadline before its first such move, while that move is untold."""
    marked_closed: bool = False
    access_restricted: bool = False
    tags_hash: str | None = None
    body_hash: str | None = None
    signature_kind: str | None = None
    signature_recipe: int = RECIPE
    signature_value: str | None = None
    route: str | None = None
    row_digest: str | None = None
    """None while the reading is partial: its detail failed or was put off."""
    detail_read_at: datetime | None = None
    detail_fields: list[str] | None = None
    carried_fields: list[str] | None = None
    """Known from before its employer's move, and not yet given at the new address."""
    is_picture: bool = False
    machine_text: str | None = None
    """Read from the body's pictures and attachments. It is never news."""
    files_digest: str | None = None
    """Of the files that it was read from. None where the body has none that are worth reading."""
    files_due_at: datetime | None = None
    """When to try again for those that were put off or did not arrive."""
    awaits_tesseract: bool = False

    @property
    def deadline(self) -> Deadline:
        state = DeadlineState(self.deadline_state)
        return Deadline(state, self.deadline_at, self.deadline_day_only)

    def has_deadline_from_detail(self) -> bool:
        return "deadline" in (self.detail_fields or ())

    def has_carried_deadline(self) -> bool:
        return "deadline" in (self.carried_fields or ())

    @property
    def signature(self) -> ChangeSignature | None:
        if self.signature_kind is None or self.signature_value is None:
            return None
        return ChangeSignature.reconstitute(
            self.signature_kind, self.signature_recipe, self.signature_value
        )


def _letters(name: str | None) -> str:
    return "".join(unescaped(name or "").split())


def _location_parts(content: PostingContent) -> frozenset[str]:
    parts = re.split(r"[;|,]", unescaped(content.location or "").casefold())
    return frozenset(re.sub(r"\W", "", part) for part in parts) - {""}


def _location_words(content: PostingContent) -> list[list[str]]:
    places = (content.location or "").casefold().split(";")
    return sorted(sorted(re.findall(r"\w+", place)) for place in places)


def _is_same_location(stored: PostingContent, reading: PostingContent) -> bool:
    """As when "US TX Austin" is now "Austin, TX, US", or "Hybrid" made way for the office."""
    was_label = stored.workplace is None and stored.location == reading.workplace
    return was_label or _location_words(stored) == _location_words(reading)


def _is_same_deadline(stored: PostingContent, reading: PostingContent) -> bool:
    """The same words, read in the zone of another place."""
    return (
        stored.deadline_text is not None
        and stored.deadline_text == reading.deadline_text
        and stored.deadline_at is not None
        and reading.deadline_at is not None
        and abs(stored.deadline_at - reading.deadline_at) < timedelta(days=1)
    )


class _Tracked(NamedTuple):
    columns: tuple[str, ...]
    """Written together, and only when one of them was read."""
    meaning: Callable[[PostingContent], object]
    """What must differ for the field to have changed.

    It is read from the field's own words, by today's rules on both sides. A stored fact would not
    do: it may come from an older rule, or from another field.
    """
    by_recipe: bool = False
    """A hash, or numbers read from text, which another recipe may have made otherwise."""


def _pay_amounts(content: PostingContent) -> tuple[object, ...]:
    """One amount is the same whether it is given as a floor or as both ends."""
    most = content.pay_max or content.pay_min
    return content.pay_min, most, content.pay_currency, content.pay_period


TRACKED_FIELDS = {
    "title": _Tracked(("title",), lambda content: _letters(content.title)),
    "company": _Tracked(("company",), lambda content: _letters(content.company)),
    "location": _Tracked(("location",), _location_parts),
    "career": _Tracked(("career",), lambda content: parse_career(content.career)),
    "employment_type": _Tracked(
        ("employment_type",), lambda content: parse_employment(content.employment_type)
    ),
    "pay": _Tracked(_PAY, _pay_amounts, True),
    "tags": _Tracked(("tags_hash",), attrgetter("tags_hash"), True),
    "body": _Tracked(("body_hash",), attrgetter("body_hash"), True),
}
TRACKED_COLUMNS = (
    *(column for field in TRACKED_FIELDS.values() for column in field.columns),
    "deadline_at",
)
_CARRIED = {name: field.columns for name, field in TRACKED_FIELDS.items()} | {
    "body": ("body_hash", "machine_text", *_WITH_THE_BODY),
    "deadline": _DEADLINE,
    "education": ("education",),
    "workplace": ("workplace",),
}


def _gives(content: PostingContent, name: str) -> bool:
    if name == "deadline":
        return content.deadline_state in (DeadlineState.DATED, DeadlineState.OPEN_ENDED)
    if name == "body":
        return bool(content.body_hash) or content.is_picture
    return any(getattr(content, column) for column in _CARRIED[name])


def carry_over(old: PostingContent, new: PostingContent) -> PostingContent:
    """A job as its employer's new board has it, with what only the old board has said."""
    carried = [name for name in _CARRIED if _gives(old, name) and not _gives(new, name)]
    return with_carried(old, new, carried)


def with_carried(
    old: PostingContent, new: PostingContent, carried: Sequence[str]
) -> PostingContent:
    """`new`, with those fields and the date of `old`."""
    kept = {column: getattr(old, column) for name in carried for column in _CARRIED[name]}
    names = [*(new.carried_fields or ()), *carried]
    return replace(new, **kept, published_at=old.published_at, carried_fields=names or None)


def without_deadline(content: PostingContent) -> PostingContent:
    blank = PostingContent(title=content.title)
    carried = [name for name in content.carried_fields or () if name != "deadline"]
    none = {column: getattr(blank, column) for column in _DEADLINE}
    return replace(content, **none, carried_fields=carried or None)


def repost_key(content: PostingContent, suspect: Collection[str] = ()) -> tuple[object, ...]:
    """What a posting shares with its re-post."""
    names = ("body", *(each for each in ("company", "title", "location") if each not in suspect))
    if "location" in (content.carried_fields or ()):  # Its re-post will not say so either.
        content = replace(content, location=None)
    return tuple(TRACKED_FIELDS[name].meaning(content) for name in names)


def merge(stored: PostingContent, reading: PostingContent) -> tuple[PostingContent, list[str]]:
    """Lay a new reading over what is stored, and name the tracked fields that really changed."""
    if stored.body_hash and reading.body_hash == "" and not reading.is_picture:
        # Sites serve blank bodies by mistake, so one with no words says nothing of the text.
        reading = replace(reading, body_hash=None)
    has_detail = reading.detail_read_at is not None
    carried = stored.carried_fields or ()
    still_carried = [name for name in carried if not _gives(reading, name)]
    unread = (*still_carried, *(() if has_detail else stored.detail_fields or ()))
    first_read = reading.detail_fields or () if stored.detail_read_at is None else ()
    same_recipe = stored.signature_recipe == reading.signature_recipe
    reworded = _WORDED_BY_ROUTE if stored.route != reading.route else ()
    taken: list[str] = []
    changed: list[str] = []

    for name, field in TRACKED_FIELDS.items():
        if name in unread or not _has(reading, field):
            continue
        if name in reworded and _has(stored, field):
            # The new wording comes in with the new route, which a partial reading does not set.
            taken += field.columns if reading.row_digest is not None else ()
            continue
        taken += field.columns
        comparable = _has(stored, field) and (same_recipe or not field.by_recipe)
        if name == "location" and _is_same_location(stored, reading):
            continue
        if comparable and field.meaning(stored) not in ("", field.meaning(reading)):
            changed.append(name)

    taken += [
        column
        for name, column in _UNTRACKED.items()
        if name not in unread and getattr(reading, column) is not None
    ]
    if "body_hash" in taken:
        taken += _WITH_THE_BODY
        if reading.machine_text is not None or reading.files_digest is None:
            taken.append("machine_text")
    if has_detail:
        taken += ["detail_read_at", "detail_fields"]
    if reading.row_digest is not None:
        taken += _EVIDENCE_OF_CHANGE
        if stored.body_hash and "body_hash" not in taken:
            taken.remove("signature_recipe")  # The hash that stays is of the recipe that it was.
    # Many sites label only remote jobs, so a whole reading with no label takes the label away.
    if "workplace" not in unread and (reading.workplace or reading.row_digest is not None):
        taken.append("workplace")
    updates: dict[str, Any] = {column: getattr(reading, column) for column in taken}
    updates["carried_fields"] = still_carried or None

    if "deadline" not in unread or reading.deadline_state != DeadlineState.NOT_PROVIDED:
        deadline = stored.deadline.updated_by(reading.deadline)
        if deadline != stored.deadline:
            updates |= {
                "deadline_text": reading.deadline_text,
                "deadline_state": deadline.state,
                "deadline_at": deadline.at,
                "deadline_day_only": deadline.day_only,
            }
        if stored.deadline.moved_to(deadline) and not _is_same_deadline(stored, reading):
            changed.append("deadline")

    if changed and reading.row_digest is None:
        # The old row is no longer what is stored, so its return must not pass for "unchanged".
        updates["row_digest"] = None
    untold = {*first_read, *(() if same_recipe else _read_better(stored, reading))}
    untold |= {*carried} - {"deadline"}  # Two sites word all else differently.
    return replace(stored, **updates), [name for name in changed if name not in untold]


def _read_better(stored: PostingContent, reading: PostingContent) -> set[str]:
    """The fields of which a new recipe has found more, or which it has rid of something."""
    names = set(reading.detail_fields or ()) - set(stored.detail_fields or ())
    if stored.deadline_state == DeadlineState.NOT_PROVIDED:
        names.add("deadline")
    letters = iter(_letters(stored.title))
    if all(letter in letters for letter in _letters(reading.title)):
        names.add("title")
    return names


def _has(content: PostingContent, field: _Tracked) -> bool:
    return any(getattr(content, column) is not None for column in field.columns)


def difference(
    name: str, old: PostingContent, new: PostingContent
) -> tuple[str | None, str | None] | None:
    """The old and the new value, or None where they mean the same."""
    return (_show(name, old), _show(name, new)) if _differs(name, old, new) else None


def _differs(name: str, old: PostingContent, new: PostingContent) -> bool:
    if name == "deadline":
        return old.deadline.moved_to(new.deadline)
    return TRACKED_FIELDS[name].meaning(old) != TRACKED_FIELDS[name].meaning(new)


def _show(name: str, content: PostingContent) -> str | None:
    if name in TEXT_NOT_KEPT:
        return None
    if name == "deadline":
        return _show_deadline(content)
    if name == "pay":
        ends = (f"{end:,.12g}" for end in (content.pay_min, content.pay_max) if end is not None)
        period = content.pay_period and f"per {content.pay_period}"
        parts = ("–".join(dict.fromkeys(ends)), content.pay_currency, period)
        return " ".join(filter(None, parts)) or "none"
    return getattr(content, name) or "none"


def _show_deadline(content: PostingContent) -> str:
    if content.deadline_at:
        return f"{content.deadline_at:%Y-%m-%d}" + (
            "" if content.deadline_day_only else f" {content.deadline_at:%H:%M}"
        )
    return "always open" if content.deadline_state == DeadlineState.OPEN_ENDED else "none"


def without_fields(
    reading: PostingContent, names: Iterable[str], stored: PostingContent
) -> PostingContent:
    """The reading as if those tracked fields had not been read."""
    unread: dict[str, Any] = dict.fromkeys(
        column for name in names for column in TRACKED_FIELDS[name].columns
    )
    if "title" in unread:  # A posting cannot be without one.
        unread["title"] = stored.title
    return replace(reading, row_digest=None, **unread)
