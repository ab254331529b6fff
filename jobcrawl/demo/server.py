"""A loopback server that plays every site in a rehearsal, and logs what it is asked."""

import json
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from time import monotonic
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit


@dataclass(frozen=True)
class Hit:
    """One request, as it arrived."""

    method: str
    host: str
    target: str
    headers: Mapping[str, str]
    body: bytes
    at: float = field(default_factory=monotonic)

    @property
    def path(self) -> str:
        return urlsplit(self.target).path

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.target).query))


@dataclass(frozen=True)
class Reply:
    body: bytes | str = b""
    status: int = 200
    content_type: str = "text/html; charset=utf-8"
    headers: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def json(cls, value: object, status: int = 200) -> Self:
        text = json.dumps(value, ensure_ascii=False)
        return cls(text.encode(errors="backslashreplace"), status, "application/json")


Site = Callable[[Hit], Reply | None]
"""Answers a request, or leaves it to the next site by returning None."""


class RehearsalServer(ThreadingHTTPServer):
    """The first site in `sites` that answers wins; with none, the reply is a 404."""

    def __init__(self, *sites: Site) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.sites = list(sites)
        self.hits: list[Hit] = []

    @property
    def origin(self) -> str:
        return f"http://127.0.0.1:{self.server_port}"

    def answer(self, hit: Hit) -> Reply:
        self.hits.append(hit)
        return next(filter(None, (site(hit) for site in self.sites)), Reply("Not Found", 404))

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *details: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: RehearsalServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # Either side may hang up, as a real one would.
            super().handle()

    def do_GET(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.answer(Hit(self.command, headers["host"], self.path, headers, body))
        payload = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.send_response(reply.status)
        standard = {"Content-Type": reply.content_type, "Content-Length": str(len(payload))}
        for name, value in (standard | dict(reply.headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)

    do_POST = do_GET  # noqa: N815

    def log_message(self, format: str, *args: Any) -> None:
        pass
