from jobcrawl.demo.sites import Job
from tests.shared import needs_shared
from tests.sites.workable import WorkableSite, job_id
from tests.spiders.json_sites import answer, check_expected, saved, scrape, vary
from tests.world import told


@needs_shared
def test_the_saved_list_reads_into_its_expected_postings(plain_world):
    board = saved("workable", "crewai_list_widget")
    answer(plain_world, "/crewai", board)
    items = scrape(plain_world, "workable", slug="crewai")

    check_expected(items, "workable", "crewai_list_widget")
    item = items["3862836931"]
    assert (item["company"], item["arrangement"]) == ("CrewAI", "remote")
    assert item["location"] == "São Paulo, State of São Paulo, Brazil"
    assert item["body"] == board["jobs"][0]["description"]


def test_the_rows_of_one_job_merge_in_any_order(world):
    hidden = {"locations": [{"city": "Daegu", "country": "South Korea", "hidden": True}]}
    jobs = [Job(1, "Engineer", location=place) for place in ("Seoul Mapo", "Busan Suyeong")]
    jobs.append(Job(2, "Analyst"))
    world.serve(vary(WorkableSite(jobs), "row", {2: hidden}))
    world.add("https://hanbit.workable.com")

    assert told(world.collect()) == [("discovered", job_id(job)) for job in jobs[1:]]
    assert world.last_run()["coverage"] == "complete"
    assert [each["location"] for _, each in sorted(world.postings().items())] == [
        "Mapo, Seoul, South Korea; Suyeong, Busan, South Korea",
        None,
    ]
    jobs.reverse()
    assert world.next_day() == []
