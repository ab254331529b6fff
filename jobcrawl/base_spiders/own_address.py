"""Where a site says of one posting that it is open."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from jobcrawl.base_spiders.endpoints import Endpoint
from jobcrawl.base_spiders.values import Spec, read_one


@dataclass(frozen=True)
class OwnAddress:
    """`url` has the blanks of `detail_url`, and is that address unless given.

    The paths start at the top of the reply.
    """

    url: str | Endpoint | None = None
    _: KW_ONLY
    id: Spec = "id"
    open_if: Spec | None = None
    """Left out where a closed posting is not served at all."""

    def open_id(self, reply: Any) -> Any:
        is_open = self.open_if is None or read_one(reply, self.open_if)
        return read_one(reply, self.id) if is_open else None
