from jobcrawl.demo.sites import Job


def test_a_job_is_marked_through_the_api(world, scene, client):
    scene.company.append(Job(1, "서버 개발자", deadline=scene.in_days(20)))
    scene.begin()
    world.cli("watch", "add", "서버", "--include", "서버")
    job_id = world.postings()["1"]["job_id"]
    job = f"/api/jobs/{job_id}"
    client.put(f"{job}/stage", json={"stage": "applied"})
    assert client.post(f"{job}/notes", json={"text": "메모"}).status_code == 201
    shown = client.put(f"{job}/next", json={"when": "내일 14:00", "what": "면접"}).json()
    assert (shown.pop("left_out"), shown.pop("date_id")) == ([], shown["dates"][0]["id"])
    assert shown.pop("moved_from") is None
    assert shown == client.get(job).json() == world.json("job", "show", job_id)
    assert (shown["stage"], shown["next_at"]) == ("applied", "2026-03-03T14:00:00+09:00")
    assert client.get("/api/applications").json()["items"] == world.json("job", "list")
    assert "메모" in client.get("/api/applications.csv").text
    refused = client.put(f"{job}/next", json={"when": "곧"})
    assert (refused.status_code, refused.json()["detail"][0]["loc"]) == (422, ["body", "when"])
    assert client.post("/api/jobs/99/notes", json={"text": "메모"}).status_code == 404
    assert client.delete(f"{job}/next").json()["next_at"] is None

    def feeds():
        paths = ("watches/1.atom", "deadlines.ics")
        return ["서버 개발자" in client.get(f"/feeds/{path}").text for path in paths]

    client.put(f"{job}/stage", json={"stage": "hidden"})
    assert feeds() == [False, False]
    assert client.post(f"{job}/undo").json()["stage"] == "applied"
    assert feeds() == [True, True]
