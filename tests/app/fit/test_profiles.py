"""Giving a résumé, and correcting what was read."""

import io
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from parsel import Selector
from PIL import Image
from pypdf import PdfWriter

from tests.drawing import hwpx, saved
from tests.running import sql

KOREAN = {"Accept-Language": "ko"}
LINES = [
    "김하나 010-0000-0000",
    "백엔드 개발자 (경력 5년)",
    "기술: Kotlin, Spring, Redis",
    "희망 근무지: 판교",
    "학력: 한빛대학교 졸업",
]
TEXT = "\n".join(LINES)
READ = {
    "roles": ["backend"],
    "career": 5,
    "skills": ["Kotlin", "Spring", "Redis"],
    "education": "bachelor",
    "places": ["판교"],
    "words": [],
}


def docx(lines=LINES):
    """As Word saves it: a word may be cut into runs, and a tab stop is no text."""
    stops = '<w:pPr><w:tabs><w:tab w:pos="9"/></w:tabs></w:pPr>'
    runs = "<w:r><w:t>{}</w:t></w:r><w:hyperlink><w:r><w:t>{}</w:t></w:r></w:hyperlink>"
    body = "".join(f"<w:p>{stops}{runs.format(each[:6], each[6:])}</w:p>" for each in lines)
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{space}">{body}</w:document>')
    return file.getvalue()


def locked_pdf():
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    writer.encrypt("secret")
    writer.write(file := io.BytesIO())
    return file.getvalue()


def give(world, content, *options, status=0):
    (path := world.folder / "이력서").write_bytes(content)
    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop.
        return thread.submit(world.cli, "profile", "set", path, *options, status=status).result()


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("cp949"),
        TEXT.encode("utf-16"),
        docx(),
        hwpx([[each] for each in LINES]),
    ],
    ids=["text", "cp949", "utf-16", "docx", "hwpx"],
)
def test_every_form_gives_the_same_profile(world, content):
    give(world, content)
    assert world.json("profile", "show") == READ
    assert "김하나" not in str(sql("SELECT * FROM profiles"))


def test_a_pdf(world, new_page):
    page = new_page()
    page.set_content("".join(f"<p>{each}" for each in LINES))
    give(world, page.pdf())
    assert world.json("profile", "show") == READ


REFUSED = {
    "scan": (lambda: saved(Image.new("RGB", (800, 800)), "PDF"), "is a scan"),
    "photo": (lambda: saved(Image.new("RGB", (800, 800)), "JPEG"), "is a scan"),
    "password": (locked_pdf, "has a password"),
    "cut short": (lambda: docx()[:200], "is damaged"),
    "old hwp": (lambda: bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), "is not PDF"),
    "unpacks hugely": (lambda: docx(["a" * 40_000_000]), "is damaged"),
    "large": (lambda: b"a" * (10 * 2**20 + 1), "at most 10 MB"),
    "long": (lambda: b"a " * 20_000, "at most 30,000 characters"),
    "empty": (lambda: b"", "no role"),
    "no résumé": (lambda: "오늘은 맑음".encode(), "no role"),
}


@pytest.mark.parametrize(("make", "says"), REFUSED.values(), ids=REFUSED)
def test_a_file_that_cannot_be_used_is_explained_and_costs_nothing(world, make, says):
    give(world, TEXT.encode())
    assert says in give(world, make(), status=2).err
    assert world.json("profile", "show") == READ


def test_options_correct_a_profile_and_need_no_resume(world):
    give(world, TEXT.encode(), "--career", "3년반")
    world.cli("profile", "set", "--role", "데이터 엔지니어", "--place", "", "--skill", "자바, SaaS")
    assert world.json("profile", "show") == READ | {
        "roles": ["data-engineering"],
        "career": 3.5,
        "skills": ["Java"],
        "places": [],
        "words": ["SaaS"],
    }
    world.cli("profile", "clear")
    assert "No profile" in world.cli("profile", "show").out
    assert "give a résumé" in world.cli("profile", "set", status=2).err


@pytest.mark.parametrize(
    ("option", "typed", "says"),
    [
        ("--role", "backedn", "Did you mean Backend?"),
        ("--skill", "Kotiln", "Did you mean Kotlin?"),
        ("--place", "강남그", "Did you mean 강남?"),
        ("--career", "-1", "from 0 to 60"),
        ("--career", "nan", "from 0 to 60"),
        ("--career", "2019", "from 0 to 60"),
        ("--education", "서당", "high_school"),
    ],
)
def test_a_slip_is_named(world, option, typed, says):
    assert says in world.cli("profile", "set", option, typed, status=2).err


def test_the_page_stores_nothing_until_the_user_has_looked(world, client):
    padded = TEXT.encode() + b" " * 20_000
    shown = client.post("/profile/resume", files={"resume": ("a.txt", padded)}, headers=KOREAN)
    form = Selector(shown.text).css("form[action='/profile']")
    assert form.css("[name=roles][checked]::attr(value)").getall() == ["backend"]
    assert form.css("[name=skills]::text").get() == "Kotlin, Spring, Redis"
    assert client.get("/api/profile").json()["roles"] == []
    refused = client.post("/profile", data={"roles": "hr", "career": "많이"}, headers=KOREAN)
    assert Selector(refused.text).css("[checked]::attr(value)").getall() == ["hr"]
    assert "0부터 60까지" in refused.text


@pytest.mark.parametrize(("megabytes", "status", "says"), [(3, 422, "스캔"), (12, 413, "10MB")])
def test_the_page_explains_a_photo_and_a_large_file(client, megabytes, status, says):
    photo = b"\xff\xd8\xff" + bytes(megabytes * 2**20)
    reply = client.post("/profile/resume", files={"resume": ("a.jpg", photo)}, headers=KOREAN)
    assert (reply.status_code, says in reply.text) == (status, True)


def test_the_api(client):
    assert client.put("/api/profile", json={"resume": TEXT}).json() == READ
    assert client.put("/api/profile", json={"career": 2.5}).json() == READ | {"career": 2.5}
    assert client.delete("/api/profile").status_code == 204
    assert client.get("/api/profile").json()["career"] is None
