"""A browser's push service on loopback. It takes only what is signed, and decrypts it."""

import json
import os
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from parsel import Selector
from py_vapid import Vapid

from jobcrawl.demo.server import Reply


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class Phone:
    """Answers with each of `statuses` in turn, then with 201."""

    def __init__(self, world, name="phone"):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._origin, self.path = world.server.origin, f"/push/{name}/s3cr3t"
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": _text(point), "auth": _text(self._auth)}
        self.endpoint = self._origin + self.path
        self.server_key, self.statuses, self.shown = None, [], []
        world.serve(self)

    def subscribe(self, client, **changed):
        page = Selector(client.get("/settings").text)
        self.server_key = page.css("::attr(data-push)").get()
        sent = {"endpoint": self.endpoint, **self.keys, **changed}
        return client.post("/settings/channels/push", data=sent)

    def __call__(self, hit):
        if hit.path != self.path:
            return None
        if self.statuses:
            return Reply("", self.statuses.pop(0), headers={"Location": f"{self._origin}/other"})
        headers = {name.lower(): value for name, value in hit.headers.items()}
        token, key = headers["authorization"].removeprefix("vapid t=").split(",k=")
        claims = json.loads(urlsafe_b64decode(token.split(".")[1] + "=="))
        signed, _, signature = token.rpartition(".")
        verifier = Vapid.from_raw_public(self.server_key.encode())
        assert verifier.verify_token(signed.encode(), signature)
        assert (key, claims["aud"]) == (self.server_key, self._origin)
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        assert int(headers["ttl"]) > 0
        assert len(hit.body) <= 4_096
        plain = http_ece.decrypt(hit.body, private_key=self._key, auth_secret=self._auth)
        self.shown.append(json.loads(plain))
        return Reply("", 201)
