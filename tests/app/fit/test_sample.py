"""Ranking 400 real postings for six invented résumés, against model-labelled grades."""

import csv
import html
import json
from math import log2
from statistics import mean

from jobcrawl.demo.sites import Job
from tests.shared import SHARED, needs_shared

SAMPLE = SHARED / "ranking"
WANTED = {
    "backend-bullets": ("backend", 5),
    "frontend-dated": ("frontend", 3.75),
    "ml-graduate": ("ml", 0),
    "sales-to-backend": ("backend", 0),
    "hr-prose": ("hr", 5),
    "designer-english": ("design", 4),
}


def ndcg(ranked, grades):
    def gain(first):
        return sum((2**grade - 1) / log2(rank + 2) for rank, grade in enumerate(first[:10]))

    found = gain([grades.get(each, 0) for each in ranked])
    return found / gain(sorted(grades.values(), reverse=True))


@needs_shared
def test_the_first_ten_are_mostly_those_worth_applying_for(scene, world):
    postings = list(map(json.loads, (SAMPLE / "postings.jsonl").read_text().split("\n")[:-1]))
    row = scene.company_site.row

    def with_career(slug, job):
        career = {"id": 1, "name": "Prior Experience", "value": postings[job.id - 1]["career"]}
        return row(slug, job) | {"metadata": [career]}

    scene.company_site.row = with_career
    scene.company[:] = [
        Job(number, each["title"], location=each["location"], body=html.escape(each["body"]))
        for number, each in enumerate(postings, 1)
    ]
    world.set_now("2026-12-15T07:00:00+09:00")
    scene.begin()
    with (SAMPLE / "grades.tsv").open() as file:
        graded = list(csv.DictReader(file, delimiter="\t"))

    def score(name, *options):
        world.cli("profile", "set", SAMPLE / "resumes" / f"{name}.txt", *options)
        jobs = world.json("jobs", "--sort", "fit")
        assert len(jobs) == len(postings)
        ranked = [str(postings[int(job["source_job_id"]) - 1]["id"]) for job in jobs]
        grades = {each["id"]: int(each["grade"]) for each in graded if each["resume"] == name}
        return ndcg(ranked, grades)

    alone = {name: score(name) for name in WANTED}
    given = {name: score(name, "--role", r, "--career", y) for name, (r, y) in WANTED.items()}
    print(f"{mean(alone.values()):.3f} {alone}\n{mean(given.values()):.3f} {given}")
    assert mean(alone.values()) >= 0.70
    assert mean(given.values()) >= 0.80
