from jobcrawl.demo.sites import GreenhouseSite, Job
from jobcrawl.domain.jobs import linking
from jobcrawl.store import links


def test_namesakes_are_linked_once_however_many_batches_they_fill(world, monkeypatch):
    linked, link = [], linking.link

    def noting(copies, verdicts):
        linked.extend(copy.posting.source_job_id for copy in copies)
        return link(copies, verdicts)

    monkeypatch.setattr(links, "_BATCH", 3)
    monkeypatch.setattr(linking, "link", noting)
    namesakes = [Job(n, "개발자") for n in range(1, 13)]
    alone = [Job(n, "디자이너") for n in (21, 22)]
    world.serve(GreenhouseSite({"one": namesakes[:6] + alone, "other": namesakes[6:]}))
    for slug in ("one", "other"):
        world.add("greenhouse", "--slug", slug)
    world.collect()
    assert sorted(map(int, linked)) == list(range(1, 13))
