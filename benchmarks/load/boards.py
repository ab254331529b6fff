"""Large Greenhouse boards. Replies are written to files before a run, and only sent during it."""

import html
import json
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random

from benchmarks.simulation.market import PLACES, ROLES, TAGS
from jobcrawl.demo.sites import GreenhouseSite, Job

CHURN = 50
"""Each day one posting in this many is new, one has changed and one has gone."""

_BODY_BYTES = 4_500
_SLUG = "@slug@"
_PHRASES = (
    *("대규모 트래픽을 처리하는", "결제 시스템을", "동료와 함께", "설계하고 운영합니다"),
    *("데이터 파이프라인을", "경험이 있으신 분", "자율 출퇴근 제도와", "코드 리뷰를 중시하며"),
    *("You will own", "distributed systems", "from design to production", "with a small team"),
    *("R&amp;D experience", "<strong>is a plus</strong>", "and mentor others", "at scale"),
)


class Boards:
    def __init__(self, folder: Path, boards: int, postings: int) -> None:
        self.slugs = [f"board{number:04}" for number in range(boards)]
        self.postings = boards * postings
        self.lists_sent = 0
        self.etag = ""
        self._folder = folder
        self._size = postings
        self._churn = postings // CHURN

    def write_day(self, day: int) -> None:
        """Day 0 is the first. The oldest postings go, and the edits move along behind them."""
        self.etag = f'W/"day-{day}"'
        gone = day * self._churn
        edited = range(self._size // 2, self._size // 2 + gone)
        rows = [_row(number, number in edited) for number in range(gone, gone + self._size)]
        reply = json.dumps(
            {"jobs": rows, "meta": {"total": len(rows)}}, ensure_ascii=False
        ).encode()
        for slug in self.slugs:
            path = self._folder / "v1" / "boards" / slug / "jobs"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(reply.replace(_SLUG.encode(), slug.encode()))

    def events_due(self, day: int, *, days_to_close: int) -> Counter[str]:
        if day == 0:
            return Counter(discovered=self.postings)
        some = self._churn * len(self.slugs)
        return Counter(discovered=some, changed=some, closed=some if day >= days_to_close else 0)

    @contextmanager
    def served(self, *, gives_etags: bool = False) -> Iterator[str]:
        """Yields the origin."""
        handler = partial(_TaggingHandler if gives_etags else _FileHandler, directory=self._folder)
        with _Server(("127.0.0.1", 0), handler) as server:
            server.boards = self
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}"
            finally:
                server.shutdown()


def _row(number: int, is_edited: bool) -> dict[str, object]:
    random = Random(number)
    body = f"<h2>{_SLUG} 채용 {number}</h2>"
    while len(body.encode()) < _BODY_BYTES - 150:
        items = (f"<li>{' '.join(random.sample(_PHRASES, 4))}.</li>" for _ in range(3))
        body += f"<ul>{''.join(items)}</ul>"
    job = Job(
        id=number + 1,
        title=f"{random.choice(ROLES)} {number}",
        company=_SLUG,
        location=random.choice(PLACES),
        tags=[random.choice(TAGS)],
        version=1 + is_edited,
    )
    edit = "<p>전형 절차가 바뀌었습니다.</p>" if is_edited else ""
    return GreenhouseSite({}).row(_SLUG, job) | {"content": html.escape(body + edit)}


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # The peer asks for many boards at once.
    boards: Boards


class _FileHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def guess_type(self, path: str) -> str:
        return "application/json"

    def send_header(self, keyword: str, value: str) -> None:
        if keyword != "Last-Modified":  # With no validator, every list must be downloaded.
            super().send_header(keyword, value)

    def copyfile(self, source, outputfile) -> None:
        self.server.boards.lists_sent += 1
        self.connection.sendfile(source)

    def log_message(self, format: str, *args: object) -> None:
        pass


class _TaggingHandler(_FileHandler):
    def do_GET(self) -> None:
        if self.headers["If-None-Match"] == self.server.boards.etag:
            self.send_response(HTTPStatus.NOT_MODIFIED)
            self.end_headers()
        else:
            super().do_GET()

    def end_headers(self) -> None:
        self.send_header("ETag", self.server.boards.etag)
        super().end_headers()
