"""Naming the query parameters that a route ignores. Refusing them would break released callers."""

import logging
from collections.abc import Iterator
from urllib.parse import quote

from fastapi import Request
from fastapi.dependencies.models import Dependant
from pydantic import BaseModel

logger = logging.getLogger(__name__)

HEADER = "Jobcrawl-Ignored-Parameters"

_MOST_NAMES = 20
_LONGEST_NAME = 40


async def note_unknown(request: Request) -> None:
    """A dependency. The guard puts the names on the reply, whichever kind that is."""
    route = request.scope["route"]
    known = set(_declared(route.dependant))
    if request.url.path.startswith("/feeds/"):
        known.add("key")
    if unknown := [name for name in request.query_params if name and name not in known]:
        # Names only, and encoded: a value may be a key, and a name may hold a line break.
        names = ", ".join(quote(name[:_LONGEST_NAME], safe="") for name in unknown[:_MOST_NAMES])
        request.scope[HEADER] = names
        logger.warning("%s ignored unknown query parameters: %s", route.path, names)


def _declared(dependant: Dependant) -> Iterator[str]:
    for parameter in dependant.query_params:
        kind = parameter.field_info.annotation
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            yield from (field.alias or name for name, field in kind.model_fields.items())
        else:
            yield parameter.alias
    for each in dependant.dependencies:
        yield from _declared(each)
