"""The least that any tracker must do: download, parse and hash. `floor.py ORIGIN SLUG...`."""

import json
import sys
from hashlib import sha256
from http.client import HTTPConnection
from urllib.parse import urlsplit


def main(origin, *slugs):
    site = HTTPConnection(urlsplit(origin).netloc)
    hashed = 0
    for slug in slugs:
        site.request("GET", f"/v1/boards/{slug}/jobs?content=true")
        jobs = json.load(site.getresponse())["jobs"]
        hashed += len({sha256(job["content"].encode()).digest() for job in jobs})
    print(hashed)


if __name__ == "__main__":
    main(*sys.argv[1:])
