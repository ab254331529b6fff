"""Refusing a query parameter or a JSON key that a route would ignore, by what OpenAPI says."""

import json
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from itertools import chain, islice
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError

_MOST_NAMES = 20
_LONGEST_NAME = 40

_Json = dict[str, Any]


async def refuse_unknown(request: Request) -> None:
    """A dependency, for routes that are in the schema. A route's name is its operation's id."""
    keys = _keys_in(await request.body())
    if not (request.query_params or keys):
        return
    document, name = request.app.openapi(), request.scope["route"].name
    operations = (each for methods in document["paths"].values() for each in methods.values())
    operation = next(each for each in operations if each["operationId"] == name)
    parameters = [each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"]
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
    problems = chain(
        _problems("query", "parameter", request.query_params, parameters),
        _problems("body", "key", keys, list(_properties(document, body.get("schema", {})))),
    )
    if found := list(islice(problems, _MOST_NAMES)):
        raise RequestValidationError(found)


def _keys_in(body: bytes) -> list[str]:
    try:
        given = json.loads(body)
    except (ValueError, RecursionError):  # A route that wants a body says what is wrong with it.
        return []
    return list(given) if isinstance(given, dict) else []


def _properties(document: _Json, schema: _Json) -> Iterator[str]:
    if "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    yield from schema.get("properties", ())
    for choice in schema.get("anyOf", ()):
        yield from _properties(document, choice)


def _problems(
    place: str, kind: str, given: Iterable[str], known: Collection[str]
) -> Iterator[_Json]:
    for name in (each[:_LONGEST_NAME] for each in given if each not in known):
        nearest = get_close_matches(name.lower(), known, n=1, cutoff=0)
        advice = f"the nearest is {nearest[0]!r}" if nearest else "this route takes none"
        message = f"unknown {kind} {name!r}; {advice}"
        yield {"loc": (place, name), "msg": message, "type": "extra_forbidden"}
