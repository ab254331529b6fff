"""A member of the test's home, with a webhook of their own."""

from contextlib import contextmanager

import httpx

from tests.scene import Scene, Webhook


class As:
    """The world, in which every command is given as that member."""

    def __init__(self, world, name):
        self._world, self.name = world, name
        self.link = world.cli("user", "add", name).out.split()[-1]

    def __getattr__(self, name):
        own = getattr(type(self._world), name, None)
        is_a_command = name in ("json", "add", "postings", "posting", "source", "events")
        return own.__get__(self) if is_a_command else getattr(self._world, name)

    def cli(self, *arguments, status=0):
        return self._world.cli("--user", self.name, *arguments, status=status)

    @contextmanager
    def client(self, base_url):
        token = self._world.cli("user", "token", self.name).out.split()[-1]
        headers = {"Authorization": f"Bearer {token}"}
        with httpx.Client(base_url=base_url, headers=headers, timeout=60) as client:
            yield client


class Member(Scene):
    """The same sites as that scene's, as a member hears of them."""

    def __init__(self, scene, name):
        vars(self).update(vars(scene))
        self.world, self.hook = As(scene.world, name), Webhook(scene.world, name)
        self.world.cli("channel", "add", self.hook.url)

    def follow(self, *, company=True, board=False):
        if company:
            self.world.cli("source", "add", "greenhouse", "--slug", "hanbit")
        if board:
            self.world.cli("source", "add", "jumpit", "--category", "1")
        return self
