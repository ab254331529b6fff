"""Files and piped text, in the encodings that Korean Windows saves."""

import io

import pytest

from jobcrawl import config, employers
from jobcrawl.files.text import decode

each_encoding = pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])


def pipe(monkeypatch, data):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))


@each_encoding
def test_even_a_very_short_text_is_read_right(encoding):
    names = [each.name for each in employers.shipped().employers]
    for text in [*names, "기술.", "경험.", "#간식", "a·b", "★★★ !!!", "똠방각하", "ㅋㅋ", "네", ""]:
        assert decode(text.encode(encoding)) == text


@each_encoding
def test_your_own_employers_as_excel_saves_them(world, encoding):
    table = "회사명,약칭,주소\r\n한빛소프트랩,한소랩,job-boards.greenhouse.io/hanbit\r\n"
    (config.folder("") / "employers.csv").write_bytes(table.encode(encoding))
    [found] = world.json("follow", "한소랩")
    assert (found["name"], found["platform"]) == ("한빛소프트랩", "greenhouse")


@each_encoding
def test_a_note_from_a_file(world, monkeypatch, encoding):
    job = world.json("posting", "add", "--title", "QA")["job_id"]
    pipe(monkeypatch, "추천인: 김하나\r\n연봉 협의\r\n".encode(encoding))
    [note] = world.json("job", "note", job, "-")["notes"]
    assert note["text"] == "추천인: 김하나\n연봉 협의"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\xff\xff", "not text in UTF-8"),
        (b"a" * 10_001, "at most 10,000 characters"),
        (b"a" * 2_000_000, "longer than 1 MB"),
    ],
    ids=["picture", "long", "huge"],
)
def test_input_that_is_no_note_stores_nothing(world, monkeypatch, data, cause):
    job = world.json("posting", "add", "--title", "QA")["job_id"]
    pipe(monkeypatch, data)
    assert cause in world.cli("job", "note", job, "-", status=2).err
    assert world.json("job", "show", job)["notes"] == []
