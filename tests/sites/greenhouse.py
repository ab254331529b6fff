from jobcrawl.demo.sites import GreenhouseSite

SOURCE = {"slug": "hanbit"}


def site(jobs, total=None):
    served = GreenhouseSite({"hanbit": jobs})
    if total is not None:
        served.total = lambda rows: total
    return served
