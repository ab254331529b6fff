"""A job seeker's weeks as a state machine, through real crawls, integrate and the digest.

A step changes the sites or plays the user, and then lets some mornings pass. The invariants are
jobcrawl's promises. They are checked against `Market`, which knows what really happened.
"""

from datetime import date, timedelta
from typing import NamedTuple

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from parsel import Selector

from jobcrawl.app.digest.rules.digest import SECTIONS
from tests.promises.market import BOARD, COMPANY, ROLES, Market
from tests.pushing import Phone
from tests.scene import Webhook
from tests.world import FIRST_MORNING

_STAGES = ("saved", "applied", "hidden")
_REMINDER_DAYS = (0, 1, 3, 7)
_PATIENCE = 3
"""The askings in a row that may go unanswered before a job is closed."""
TROUBLES = ("offline", "list down", "addresses down")


class Morning(NamedTuple):
    days: int = 1
    """Since the one before. Eight is a laptop asleep."""
    trouble: str | None = None
    extends: bool = False
    """The employer has extended, at the last moment, the deadlines that were to pass."""


def mornings(chance):
    """Troubles are common and come with every step, since faults lie where things meet."""
    return [
        Morning(
            chance.choice([1, 1, 1, 8]),
            chance.choice([*TROUBLES, None, None]),
            chance.random() < 0.7,
        )
        for _ in range(chance.choice([0, 1, 2, 3]))
    ]


THEN = st.randoms(use_true_random=True).map(mornings)
PLATFORM = st.sampled_from([COMPANY, BOARD])
# Hypothesis takes some of its integers from our sources, so any edit would change the lives.
WHICH = st.sampled_from(range(4))
DEADLINE = st.sampled_from([5, 2, 9, None])
STEPS = {}


def step(**arguments):
    def register(method):
        STEPS[method.__name__] = st.fixed_dictionaries(arguments)
        return method

    return register


class Life(RuleBasedStateMachine):
    def __init__(self, world, new_database, pages, composed):
        """`pages` is a client of the web pages, and `composed` collects each channel's digest."""
        super().__init__()
        self.world, self.pages, self.composed = world, pages, composed
        self.new_database = new_database
        new_database()
        world.server.sites.clear()
        world.set_now(FIRST_MORNING)
        self.market, self.hook = world.serve(Market(self.today)), Webhook(world)
        self.source_ids, self.paused, self.unread_sources = {}, set(), set()
        self.watch, self.told_on = None, self.today
        self.untaken, self.moving_from = [], None

    # The first life takes each first choice, so its watch is on the source that moves and goes.
    @initialize(deadline=DEADLINE, watch=st.sampled_from([COMPANY, BOARD, "any", None]))
    def begin(self, deadline, watch):
        """The user has saved a job that is on the board too, and applied for two others.

        The company's list has just begun to leave out the last.
        """
        for days in (deadline, 5, None):
            self.market.publish(ROLES[0], self.in_days(days))
        self.copy(0, then=[])
        self.world.cli("channel", "add", self.hook.url)
        Phone(self.world).subscribe(self.pages)
        self.add_or_remove(COMPANY, then=[])
        self.add_or_remove(BOARD, then=[Morning(days=0)])
        for which, stage in enumerate(("saved", "applied", "applied")):
            self.mark(which, stage, then=[])
        self.omit(2, then=[])
        if watch:
            self.add_or_remove_watch(watch, then=[])

    @rule(data=st.data())
    def take_a_step(self, data):
        """Each kind in its turn. As rules, Hypothesis would leave most out of so few lives."""
        self.untaken = self.untaken or list(STEPS)
        self.untaken.remove(name := data.draw(st.sampled_from(tuple(self.untaken))))
        getattr(self, name)(**data.draw(STEPS[name]))

    # The sites

    @step(role=st.sampled_from(ROLES), deadline=DEADLINE, then=THEN)
    def publish(self, role, deadline, then):
        self.market.publish(role, self.in_days(deadline))
        self.live(then)

    @step(which=WHICH, what=st.sampled_from(["deadline", "no deadline", "body", "id"]), then=THEN)
    def edit(self, which, what, then):
        """A new id is a re-post. One change at a time: two make another job of it."""
        if opening := self.pick(which, lambda each: each.is_up and not each.is_unread):
            job, opening.is_unread = opening.job, True
            if what == "id" and opening.is_open(self.today):
                job.id, opening.is_omitted = next(self.market.ids), False
                opening.read_deadline = (
                    opening.read_deadline if self.market.gives_deadlines else None
                )
            elif what == "body":
                job.body, job.version = f"{job.body} 덧붙임.", job.version + 1
            elif what == "deadline" and job.deadline:
                job.deadline = max(job.deadline, self.today) + timedelta(days=12)
            elif what == "no deadline":
                job.deadline = None
        self.live(then)

    @step(which=WHICH, then=THEN)
    def take_down(self, which, then):
        if opening := self.pick(which, lambda each: each.is_up):
            opening.is_up = False
        self.live(then)

    @step(which=WHICH, then=THEN)
    def omit(self, which, then):
        """The company's list begins or ceases to leave out a job whose address still answers."""
        if opening := self.pick(which, lambda each: each.is_up and not each.is_unread):
            opening.is_omitted = not opening.is_omitted
        self.live(then)

    @step(which=WHICH, then=THEN)
    def copy(self, which, then):
        """The board gains or loses its copy of a job."""
        if opening := self.pick(which, lambda each: each.is_up):
            opening.copy_id = (
                None if opening.copy_id else 1000 + self.market.openings.index(opening)
            )
        self.live(then)

    @step(gives_deadlines=st.booleans(), then=THEN)
    def move_board(self, gives_deadlines, then):
        """The user gives the new address at once. The step lasts until that has been read."""
        if COMPANY in self.source_ids:
            self.market.move(gives_deadlines=gives_deadlines)
            self.moving_from = self.source_ids[COMPANY]
            self.world.cli("source", "move", self.moving_from, COMPANY, *self.address(COMPANY))
            self.source_ids[COMPANY] = self.world.source(self.moving_from)["moved_to"]
            self.paused.discard(COMPANY)
        self.live(then)
        if self.moving_from:
            self.live([Morning()])
        assert not self.moving_from, "a move is never completed"

    # The machine

    @step(trouble=st.sampled_from(TROUBLES), then=THEN)
    def long_trouble(self, trouble, then):
        self.live([Morning(trouble=trouble, extends=True)] * 4 + then)

    @step(times=st.sampled_from([1, 2, 3]), then=THEN)
    def fail_channel(self, times, then):
        self.hook.statuses += [500] * times
        self.live(then)

    @step(then=THEN)
    def move_house(self, then):
        backup = self.world.folder / "jobcrawl.dump"
        backup.unlink(missing_ok=True)
        self.world.cli("db", "backup", backup)
        self.new_database()
        self.world.cli("db", "restore", backup)
        self.live(then)

    # The user

    @step(platform=PLATFORM, then=THEN)
    def add_or_remove(self, platform, then):
        if platform in self.source_ids:
            self.world.cli("source", "remove", self.source_ids.pop(platform), "--yes")
            self.paused.discard(platform)
            for each in self.market.openings:
                each.listed_by.discard(platform)
                if platform == COMPANY and not (each.stage or self.market.gives_deadlines):
                    each.read_deadline = None
                if not (each.stage or each.listed_by):
                    each.is_counted = False
                    each.told.clear()  # The user has had all that was known of it deleted.
        else:
            added = self.world.cli("source", "add", platform, *self.address(platform)).out
            self.source_ids[platform] = int(added.partition(",")[0].split()[-1])
            self.unread_sources.add(platform)
        self.owe_nothing()
        self.live(then)

    @step(what=st.sampled_from(["add_or_remove", "pause_or_resume"]), platform=PLATFORM, then=THEN)
    def change_of_mind(self, what, platform, then):
        getattr(self, what)(platform, then=[Morning(days=3)])
        getattr(self, what)(platform, then=then)

    @step(platform=PLATFORM, then=THEN)
    def pause_or_resume(self, platform, then):
        if platform in self.source_ids:
            action = "enable" if platform in self.paused else "disable"
            self.world.cli("source", action, self.source_ids[platform])
            self.paused ^= {platform}
            self.owe_nothing()
        self.live(then)

    @step(which=WHICH, stage=st.sampled_from(_STAGES), then=THEN)
    def mark(self, which, stage, then):
        job_ids = {each["title"]: each["job_id"] for each in self.world.json("jobs")}
        if opening := self.pick(which, lambda each: each.title in job_ids):
            opening.stage, opening.marked_on, opening.is_owed = stage, self.today, False
            opening.notes.append(f"메모 {len(opening.notes)}")
            self.world.cli("job", "stage", job_ids[opening.title], stage)
            self.world.cli("job", "note", job_ids[opening.title], opening.notes[-1])
        self.live(then)

    @step(platform=st.just("any") | PLATFORM, then=THEN)
    def add_or_remove_watch(self, platform, then):
        if self.watch:
            self.world.cli("watch", "remove", "backend")
            self.watch = None
        else:
            platform = platform if platform in self.source_ids else None
            only = ("--source", self.source_ids[platform]) if platform else ()
            self.world.cli("watch", "add", "backend", "--include", "백엔드", *only)
            self.watch = platform or "any"
        self.owe_nothing()
        self.live(then)

    # The promises

    @invariant()
    def no_mark_is_lost(self):
        listed = self.world.json("job", "list", *(f"--stage={stage}" for stage in _STAGES))
        kept = [(job["title"], job["stage"], [n["text"] for n in job["notes"]]) for job in listed]
        made = [(each.title, each.stage, each.notes) for each in self.market.openings if each.stage]
        assert sorted(kept) == sorted(made), "a mark is lost"

    def check_digest(self, digest):
        """Of one that the channel has accepted, or that had nothing to say."""
        entries = [each for name in ("own", *SECTIONS) for each in digest.section(name)]
        for opening in self.market.openings:
            for entry in (each for each in entries if each.title == opening.title):
                assert entry.title in self.hook.accepted[-1]
                assert opening.stage != "hidden", f"a hidden job is told: {opening}"
                assert entry.news != "gone" or opening.may_be_gone, f"a live job is gone: {opening}"
                opening.told[entry.news] += 1
                if entry.days_left is not None:
                    opening.told[self.reminder(entry.deadline_at.date())] += 1
            self.check_told_once(opening)
            opening.is_owed = False
            opening.may_be_gone = self.may_think_gone(opening)
        self.told_on = self.today

    def check_told_once(self, opening):
        told, is_open = opening.told, opening.is_open(self.today)
        assert told["new"] <= 1, f"a job is new twice: {opening}"
        assert told["new"] or not (opening.is_owed and is_open), f"a new job is untold: {opening}"

        reminders = {key: times for key, times in told.items() if isinstance(key, tuple)}
        assert set(reminders.values()) <= {1}, f"a reminder comes twice: {opening}"
        deadline = opening.job.deadline
        is_sure = is_open and deadline == opening.read_deadline and not opening.may_be_gone
        if opening.stage == "saved" and is_sure and (due := self.reminder(deadline)):
            due_on = deadline - timedelta(days=due[1])
            is_due = due_on == self.today or due_on > max(self.told_on, opening.marked_on)
            assert due in reminders or not is_due, f"a reminder is untold: {opening}"

        readers = opening.listed_by - self.paused
        is_plain = COMPANY in readers and all(opening.misses[each] > 2 for each in readers)
        if opening.stage == "applied" and is_plain and not (opening.is_up or opening.unanswered):
            # Its deadline passing is no news to someone who has applied.
            is_over = (opening.read_deadline or date.max) < self.today
            assert told["gone"] or is_over, f"a job that has gone is untold: {opening}"

    def check_pages(self):
        """Once it is sent. Until then the digest reaches further back than Today does."""
        digest = self.world.json("digest")
        today, listed = (Selector(self.pages.get(path).text) for path in ("/", "/postings"))
        open_titles = set(listed.css(".job .name::text").getall())
        for name, place in [("new", "#new, #back_in_view"), ("gone", "#gone")]:
            news = [each for each in digest["closing"] + digest[name] if each["news"] == name]
            titles = {each["title"] for each in news}
            shown = set(today.css(place).css(".job .name::text").getall())
            own = set(today.css("#mine .job .name::text").getall())
            assert shown == titles - own, "Today differs from the digest"
            assert titles & open_titles == (titles if name == "new" else set()), "so does the list"
        self.check_nothing_counted_is_lost(today, open_titles)

    def check_nothing_counted_is_lost(self, today, open_titles):
        """The user never looks, so a job that a notification counted waits until it closes."""
        waiting = Selector(self.pages.get("/?section=unseen").text).css(".job")
        as_new = waiting.xpath("self::*[.//p/*[@class='badge info'][text()='New']]")
        assert set(as_new.css(".name::text").getall()) <= open_titles, "a closed job is new"
        shown = {*today.css(".job .name::text").getall(), *waiting.css(".name::text").getall()}
        for each in self.market.openings:
            each.is_counted &= each.title in open_titles
            if each.is_counted:
                assert each.title in shown, f"a job that was only counted is lost: {each}"

    # The days

    def live(self, mornings):
        for days, trouble, extends in mornings:
            self.world.wait(days=days)
            self.market.turn(self.today, extends=extends)
            self.collect(trouble)
            self.note_readings(trouble)
            failures, before = len(self.hook.statuses), len(self.composed)
            self.world.cli("digest", "--send", status=1 if failures else 0)
            for pushed in self.composed[before:-1]:  # The phone is served before the webhook.
                counted = {each.title for each in pushed.new_jobs()}
                for each in self.market.openings:
                    each.is_counted |= each.title in counted
            if not failures:
                self.check_digest(self.composed[-1])
                self.check_pages()

    def collect(self, trouble):
        self.market.employer.is_down = trouble == "list down"
        self.market.employer.addresses_fail = trouble == "addresses down"
        if trouble == "offline":
            self.world.go_offline()
        self.world.collect()
        if trouble == "offline":
            self.world.go_online()
        if self.moving_from and self.world.source(self.moving_from)["held"]:
            self.world.cli("source", "accept", self.moving_from)  # Most of its few jobs have gone.
        if self.moving_from and self.world.source(self.moving_from)["disabled_at"]:
            self.moving_from = None

    def note_readings(self, trouble):
        """What this morning's crawls must have shown jobcrawl."""
        followed = set() if trouble == "offline" else self.source_ids.keys() - self.paused
        read = followed - ({COMPANY} if trouble == "list down" else set())
        for each in self.market.openings:
            is_known = bool(each.listed_by or each.stage)
            for platform in read:
                each.misses[platform] = 0 if each.is_listed(platform) else each.misses[platform] + 1
            listing = {platform for platform in read if each.is_listed(platform)}
            each.listed_by |= listing
            if COMPANY in listing:
                each.is_unread = False
                if self.market.gives_deadlines:
                    each.read_deadline = each.job.deadline
            if BOARD in listing or COMPANY in read & each.listed_by:
                each.is_last_seen_on_board = BOARD in listing
            if COMPANY in followed:
                is_silent = trouble == "addresses down" and COMPANY not in listing
                is_heard = trouble != "list down" and not is_silent
                each.unanswered = 0 if is_heard else each.unanswered + is_silent
            if listing and not is_known and not listing & self.unread_sources:
                each.is_owed = self.is_watched(each, listing)
            each.may_be_gone |= self.may_think_gone(each)
        self.unread_sources -= read

    def may_think_gone(self, opening):
        if not opening.is_open(self.today) or opening.unanswered >= _PATIENCE:
            return True
        if COMPANY in opening.listed_by - self.paused:
            return False
        # Its address is not being asked, so a copy that was listed until then speaks for it.
        return opening.misses[BOARD] > 0 and opening.is_last_seen_on_board

    def is_watched(self, opening, listing):
        if self.watch not in ("any", *self.source_ids):
            return True
        return ROLES[0] in opening.title and self.watch in ("any", *listing)

    def owe_nothing(self):
        """News that waits for a failing channel follows the user's later choices."""
        for each in self.market.openings:
            each.is_owed = False

    def reminder(self, deadline):
        days_left = (deadline - self.today).days if deadline else None
        steps = [step for step in _REMINDER_DAYS if days_left is not None and days_left <= step]
        return (deadline, steps[0]) if steps else None

    def address(self, platform):
        return ("--slug", self.market.employer.slug) if platform == COMPANY else ("--category", "1")

    def pick(self, which, is_fit):
        fit = list(filter(is_fit, self.market.openings))
        return fit[which % len(fit)] if fit else None

    @property
    def today(self):
        return self.world.now.date()

    def in_days(self, days):
        return None if days is None else self.today + timedelta(days=days)
