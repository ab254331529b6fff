"""What the pages say while a new source's list is stored, and its details are not."""

from jobcrawl.demo.sites import JumpitSite
from tests import staging
from tests.boards import jobs


def test_pages_say_that_the_descriptions_are_to_come(world, client):
    world.setenv("JOBCRAWL_DELAY_SCALE", "1")
    world.serve(JumpitSite({"1": jobs(30)}))
    world.add("jumpit", "--category", "1")
    for is_to_come in (True, False):
        staging.stage("jumpit", world.server, lists_first=True)
        assert world.integrate()
        for path, words in (
            (f"/postings/{world.posting(1)['id']}", "The description is still to be read"),
            ("/postings?q=동료&descriptions=true", "these results may change"),
            ("/runs/1", "the descriptions are read next"),
        ):
            assert (words in client.get(path).raise_for_status().text) is is_to_come
