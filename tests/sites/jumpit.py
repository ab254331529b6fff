from jobcrawl.demo.sites import JumpitSite

SOURCE = {"category": "1"}


def site(jobs, total=None):
    served = JumpitSite({"1": jobs})
    if total is not None:
        served.total = lambda rows: total
    return served
