"""Pages built with Next.js."""

import json
from typing import Any

from scrapy.http import TextResponse


def next_data(response: TextResponse) -> Any:
    """The JSON from which the server rendered a page."""
    script = response.css("script#__NEXT_DATA__::text").get()
    if script is None:
        raise ValueError("the page has no __NEXT_DATA__")
    return json.loads(script)
