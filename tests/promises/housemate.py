"""A life in which a second account follows the same sites, and does as it likes every morning."""

from collections import Counter
from random import Random

from jobcrawl.app.digest.rules.digest import SECTIONS
from tests.members import As
from tests.promises.life import Life
from tests.promises.market import BOARD, COMPANY, ROLES
from tests.scene import Webhook


class SharedLife(Life):
    """The first account's promises must hold whatever the housemate does."""

    def __init__(self, world, new_database, pages, composed):
        super().__init__(world, new_database, pages, composed)
        self.mate, self.mates_hook = As(world, "mate"), Webhook(world, "mate")
        self.mate.cli("channel", "add", self.mates_hook.url)
        self.mates_marks, self.mates_news = {}, Counter()
        self.mates_chance = Random(len(composed))

    def live(self, mornings):
        for morning in mornings:
            self.let_the_mate_act(self.mates_chance)
            super().live([morning])
            self.check_the_mate()

    def let_the_mate_act(self, chance):
        mate, platform = self.mate, chance.choice([COMPANY, BOARD])
        own = [s for s in mate.json("source", "list") if s["platform"] == platform]
        source = next((each for each in own if not each["moved_to"]), None)
        act = chance.choice(["follow", "pause", "remove", "mark", "mark", "watch", None])
        if not own:
            mate.cli("source", "add", platform, *self.address(platform))
        elif act == "pause" and source and not self.moving_from:
            mate.cli("source", "enable" if source["disabled_at"] else "disable", source["id"])
        elif act == "remove" and source and not self.moving_from:
            mate.cli("source", "remove", source["id"], "--yes")
            self.mates_news.clear()
        elif act == "mark" and (jobs := mate.json("jobs")):
            job, stage = chance.choice(jobs), chance.choice(["saved", "applied", "hidden"])
            mate.cli("job", "stage", job["job_id"], stage)
            self.mates_marks[job["title"]] = stage
        elif act == "watch":
            has_one = mate.json("watch", "list")
            mate.cli(
                "watch", *(["remove", "w"] if has_one else ["add", "w", "--include", ROLES[1]])
            )

    def check_the_mate(self):
        self.mate.cli("digest", "--send")
        digest = self.composed[-1]
        for entry in (each for name in SECTIONS for each in digest.section(name)):
            assert self.mates_marks.get(entry.title) != "hidden", "the mate's hidden job is told"
            self.mates_news[entry.title] += entry.news == "new"
            assert self.mates_news[entry.title] <= 1, f"new twice to the mate: {entry}"
        stages = (f"--stage={each}" for each in ("saved", "applied", "hidden"))
        listed = self.mate.json("job", "list", *stages)
        assert {job["title"]: job["stage"] for job in listed} == self.mates_marks
        assert not any(job["notes"] for job in listed), "the mate reads another's notes"
