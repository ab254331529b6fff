"""`jobcrawl tick`."""

import typer

from jobcrawl import config
from jobcrawl.alerts import delivery
from jobcrawl.cli import new_app, output
from jobcrawl.domain.errors import JobcrawlError
from jobcrawl.scheduling import logs, nodes, schedule
from jobcrawl.scheduling.local_round import crawl_and_integrate
from jobcrawl.scheduling.processes import exit_on_sigterm

app = new_app()


@app.command()
def tick() -> None:
    """One round of the schedule, for cron or systemd. Silent unless something fails.

    With JOBCRAWL_SCRAPYD_NODES it sends the crawls there, and a later tick integrates them.
    """
    remote = nodes.configured()
    logs.prune()
    platforms = schedule.platforms_to_crawl()
    failures = []
    if remote:
        outcome = nodes.dispatch(platforms, remote)
        for complaint in dict.fromkeys(outcome.complaints):
            output.note(complaint)
        failures += [f"no node took {name}" for name in outcome.unsent]
    with exit_on_sigterm():
        failures += map(logs.failure_of, crawl_and_integrate([] if remote else platforms))
    if not delivery.send_daily(config.now()):
        failures.append("the digest did not reach every channel")
    try:
        schedule.back_up()
    except JobcrawlError as error:
        failures.append(str(error))
    for failure in failures:
        output.note(failure)
    if failures:
        raise typer.Exit(1)
