"""A company's site, a job board and webhooks, for tests of what the user is told."""

import json
from datetime import timedelta

from jobcrawl.demo.server import Reply
from jobcrawl.demo.sites import GreenhouseSite, Job, JumpitSite

SECTIONS = ("own", "trouble", "closing", "new", "changed", "reopened", "gone")


class Webhook:
    """Answers with each of `statuses` in turn, then with 200."""

    def __init__(self, world, name="hook"):
        self.path = f"/{name}/s3cr3t"
        self.url = f"json://127.0.0.1:{world.server.server_port}{self.path}"
        self.statuses = []
        self.attempts = 0
        self.accepted = []
        world.serve(self)

    def __call__(self, hit):
        if hit.path != self.path:
            return None
        self.attempts += 1
        status = self.statuses.pop(0) if self.statuses else 200
        if status == 200:
            self.accepted.append(json.loads(hit.body)["message"])
        return Reply.json({}, status)


class Scene:
    """Each site keeps one job throughout, so that its list is never empty."""

    def __init__(self, world):
        self.world = world
        self.company = [Job(900, "총무 담당자", body="사무실을 돌봅니다.")]
        self.board = [Job(901, "회계 담당자", company="다온물산", body="장부를 씁니다.")]
        self.company_site = world.serve(GreenhouseSite({"hanbit": self.company}))
        self.board_site = world.serve(JumpitSite({"1": self.board}))
        self.hook = Webhook(world)

    def begin(self, *, company=True, board=False):
        """The baseline day, with the webhook as a channel."""
        if company:
            self.world.add("greenhouse", "--slug", "hanbit")
        if board:
            self.world.add("jumpit", "--category", "1")
        self.world.cli("channel", "add", self.hook.url)
        self.world.collect()

    def in_days(self, days):
        return self.world.now.date() + timedelta(days=days)

    def send(self):
        """The lines about jobs and sources that the webhook was sent just now."""
        before = len(self.hook.accepted)
        self.world.cli("digest", "--send")
        return items("\n".join(self.hook.accepted[before:]))

    def told(self):
        """Today's news, which must be the same printed, sent, and printed again."""
        printed = self.world.cli("digest").out
        assert self.send() == items(printed)
        assert self.world.cli("digest").out == printed
        digest = self.world.json("digest")
        return {
            name: [each.get("title") or each["kind"] for each in digest[name]]
            for name in SECTIONS
            if digest[name]
        }

    def tomorrow(self, days=1):
        self.world.next_day(days)
        return self.told()


def items(text):
    return [line for line in text.splitlines() if line.startswith("- ")]
