"""Postings added by hand."""

from jobcrawl.demo.sites import GreenhouseSite, Job


def add(world, title="백엔드 개발자", **options):
    flags = [part for name, value in options.items() for part in (f"--{name}", value)]
    return world.json("posting", "add", "--title", title, *flags)


def test_it_is_linked_never_missed_or_crawled_and_closes_by_deadline(world):
    world.serve(GreenhouseSite({"hanbit": [Job(1, "백엔드 개발자")]}))
    world.add("greenhouse", "--slug", "hanbit")
    world.collect()
    added = add(world, company="㈜한빛소프트랩", deadline="3월 5일", body="전면 재택근무")
    assert (added["platform"], added["representative_id"]) == ("manual", 1)
    assert (added["deadline_at"], added["arrangement"]) == ("2026-03-05T23:59:59+09:00", "remote")
    assert [event["baseline"] for event in added["history"]] == [True]

    assert world.next_day() == world.next_day() == []
    assert [row["id"] for row in world.json("postings")] == [1, added["id"]]
    for command in ("collect", "enable", "disable"):
        assert "never crawled" in world.cli("source", command, added["source_id"], status=2).err
    assert {run["source_id"] for run in world.json("runs")} == {1}
    assert [source["id"] for source in world.json("source", "list")] == [1]
    assert "not added by hand" in world.cli("posting", "close", 1, status=2).err

    world.wait(days=2)
    world.integrate()
    event = world.events()[-1]
    assert (event["posting_id"], event["reason"]) == (added["id"], "deadline_passed")
    assert not event["baseline"]


def test_adding_again_edits_and_reopens(world):
    first = add(world, deadline="2026. 3. 31. 오후 6시", body="하나")
    assert first["deadline_at"] == "2026-03-31T18:00:59+09:00"
    world.cli("posting", "close", first["id"])
    assert world.json("postings") == []
    assert "closed already" in world.cli("posting", "close", first["id"]).out
    again = add(world, body="둘")
    assert (again["id"], again["status"], again["body"]) == (first["id"], "open", "둘")
    assert again["deadline_at"] == first["deadline_at"]
    last = add(world, deadline="상시채용")
    assert (last["deadline_state"], last["body"]) == ("open_ended", "둘")
    assert "has passed" in world.cli("posting", "add", "--title", "QA", "--deadline", "2/27").out


def test_bad_input_stores_nothing(world):
    for flag, value, cause in [
        ("--title", " \u200b", "needs a title"),
        ("--title", "가" * 2001, "at most 2,000"),
        ("--url", "javascript:alert(1)", "a web address"),
        ("--deadline", "03/04/2026", "could be two"),
        ("--deadline", "2026-02-30", "no date"),
    ]:
        assert cause in world.cli("posting", "add", "--title", "QA", flag, value, status=2).err
    assert world.postings() == {}
