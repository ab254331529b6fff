"""The replies that one page of a list took, so that it can be read again with no request."""

from collections.abc import Awaitable, Callable

from scrapy import Request
from scrapy.http import TextResponse

from jobcrawl.crawl.replies import NeverShown
from jobcrawl.domain.crawl.failures import CollectionError

Recording = list[tuple[tuple[str, str, bytes], TextResponse | CollectionError]]
Alter = Callable[[TextResponse], TextResponse]


class Tape:
    def __init__(self) -> None:
        self.recording: Recording = []
        self.last_reply: TextResponse | None = None
        """As the site sent it, whatever its status."""
        self._unplayed: Recording = []
        self._alter: Alter | None = None

    @property
    def replies(self) -> list[TextResponse]:
        """As the site sent them."""
        shown = (it.page if isinstance(it, NeverShown) else it for _, it in self.recording)
        return [it for it in shown if isinstance(it, TextResponse) and it.status == 200]

    def load(self, recording: Recording) -> None:
        self.recording, self._unplayed = list(recording), list(recording)
        self.last_reply = next(reversed(self.replies), None)

    def rewind(self, alter: Alter | None = None) -> None:
        """From now on, each reply goes through `alter` on its way to the spider."""
        self._unplayed, self._alter = list(self.recording), alter

    async def play(
        self, request: Request, download: Callable[[], Awaitable[TextResponse]]
    ) -> TextResponse:
        """A failure is played again too: a site that said no is not asked twice."""
        key = request.method, request.url, request.body
        outcome: TextResponse | CollectionError
        if entry := next((each for each in self._unplayed if each[0] == key), None):
            self._unplayed.remove(entry)
            outcome = entry[1]
        else:
            try:
                outcome = await download()
            except CollectionError as error:
                outcome = error
            self.recording.append((key, outcome))
        if isinstance(outcome, NeverShown):
            self.last_reply = outcome.page
            if self._alter:  # What was waited for may be there in another layout.
                outcome = outcome.page
        if isinstance(outcome, CollectionError):
            raise outcome
        return self._alter(outcome) if self._alter and outcome.status == 200 else outcome
