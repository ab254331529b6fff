"""What programs and people are given: direction marks and tables."""

from jobcrawl.app import terminal
from jobcrawl.demo.sites import Job

MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def test_direction_marks_reach_nobody(scene, client):
    world = scene.world
    job = Job(1, f"서버{MARKS} 개발자", body=f"<p>본문{MARKS} &#8238;끝</p>")
    scene.company.append(job)
    scene.begin()

    def shown():
        posting = world.postings()["1"]
        assert posting["title"] == "서버 개발자"
        page = client.get(f"/postings/{posting['id']}", follow_redirects=True).text
        assert "본문 끝" in page
        return page + client.get(f"/api/postings/{posting['id']}").text

    assert not set(shown()) & set(MARKS)

    job.body = "<p>다른 본문</p>"
    job.title = "서버 개발자 II"
    assert [kind for kind, _ in world.next_day()] == ["changed"]


def test_one_long_title_widens_no_other_row(capsys):
    terminal.print_table(["title", "id"], [["서버", "1"], ["긴" * 900, "2"], ["backend", "3"]])
    lines = capsys.readouterr().out.splitlines()
    assert lines[2:] == ["서버     1", f"{'긴' * 900}  2", "backend  3"]
