import csv
import io
import json

import openpyxl
import pytest

from jobcrawl.app.following.service import lists
from jobcrawl.domain.errors import InputError
from jobcrawl.employers.own_file import read_own_file
from jobcrawl.files import sheets
from jobcrawl.store import database

ONE, TWO = "https://hanbit.career.greetinghr.com/ko/home", "job-boards.greenhouse.io/nuri"
CLEAN = f'company,url\n한빛,{ONE}\n"누리, Inc.",{TWO}\n'
EXPECTED = [("greeting", "hanbit", "한빛"), ("greenhouse", "nuri", "누리, Inc.")]


@pytest.fixture
def file(tmp_path):
    def write(content, encoding="utf-8", name="list"):
        path = tmp_path / name
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return write


def read(path, encoding=None):
    return [
        row if isinstance(row, str) else (row["platform"], row.get("slug"), row["given_company"])
        for row in lists.read(path, encoding)[0].values()
    ]


def saved(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f"```csv\n{CLEAN}```".replace("한빛", "한\0빛"),
        f"\ufeff관심 기업, 2026;;\r\n\r\n No ; 회사명 ;채용 페이지\r\n"
        f"1; 한빛 ; {ONE} \r\n;;\r\n2;누리, Inc.;{TWO}",
        f"URL\tCOMPANY NAME\r{ONE}\t한빛\r{TWO}\t누리, Inc.\r",
        f'sep=;\n기업;홈페이지;채용;메모\n한빛;hanbit.example;{ONE};"두\n줄"\n'
        f"누리, Inc.;nuri.example;{TWO};",
        f'한빛,{ONE}\n"누리, Inc.", {TWO}\n',
        f"# 관심 기업\n- 한빛: {ONE}\n\n2. 누리, Inc. {TWO}\n",
        f'company,url,category\n한빛,{ONE},게임\ncompany,url,category\n"누리, Inc.",{TWO},금융\n',
    ],
)
def test_a_list_as_people_save_it(file, text):
    assert read(file(text)) == EXPECTED


FULL = f"https://{TWO}"


@pytest.mark.parametrize(
    "text",
    [
        f'name,company,url\n김하나,한빛,{ONE}\n이두리,"누리, Inc.",{TWO}',
        f"이름;회사;주소\n김하나;한빛;{ONE}\n이두리;누리, Inc.;{TWO}",
        f"name;employer;url\n김하나;한빛;{ONE}\n이두리;누리, Inc.;{TWO}",
        f"{CLEAN}#가람,jobs.lever.co/garam\n# 나래,jobs.lever.co/narae\n#,jobs.lever.co/dasom",
        f";#;회사;주소\n;#1;한빛;{ONE}\n;# 2;가람;jobs.lever.co/garam\n;#REF!;누리, Inc.;{TWO}",
        f"한빛:{ONE}\n누리, Inc.:{TWO}",
        f"한빛: {ONE}, 누리, Inc.: {TWO}",
        f"{ONE} 한빛 {TWO} 누리, Inc.",
        f"한빛 {ONE}.\n누리, Inc. ({TWO})",
        f"한빛({ONE})입니다.\n누리, Inc. <{FULL}>,",
        f"회사;URL\n한빛;({ONE})\n누리, Inc.;{TWO}.",
        f'# 회사\n- [한빛]({ONE}) - 판교\n1. 누리, Inc.: [채용 공고]({FULL} "채용")',
        f"| 회사 | 채용 |\n|:--|--|\n| [한빛](https://hanbit.example) | [보기]({ONE}) |\n"
        f"| 누리, Inc. | <{FULL}> |",
        f'회사,링크\n한빛,"=HYPERLINK(""{ONE}"",""보기"")"\n"누리, Inc.",=hyperlink("{TWO}","a")',
        f'=HYPERLINK("{ONE}";"한빛")\n"=HYPERLINK(""{FULL}"", ""누리, Inc."")"',
        f"회사;URL;메모\n한빛;{ONE};경쟁사 jobs.lever.co/garam\n누리, Inc.;{TWO};Node.js/React",
        f"한빛;hanbit.example;{ONE}\n누리, Inc.;https://nuri.example;{TWO}",
    ],
)
def test_a_list_as_people_type_it(file, text):
    assert read(file(text)) == EXPECTED


@pytest.mark.parametrize(
    ("text", "company"),
    [
        *((f"{ONE}{between}{TWO}", None) for between in (" ", ",", ", ", ";", "\t", "|")),
        (f"{ONE}?a=1,{FULL}", None),
        (f"한빛 {ONE} {TWO}", "한빛"),
        (f"한빛,{ONE},{TWO}", "한빛"),
        (f'company,url\n한빛,"{ONE}\n{TWO}"', "한빛"),
        (f"company,url\n한빛,{ONE},{TWO}", "한빛"),
        (f"company,url 1,url 2\n한빛,{ONE},{TWO}", "한빛"),
        (f"회사,국내,해외\n한빛,{ONE},{TWO}", "한빛"),
        (f"Nuri.com,{ONE}\nNuri.com,{TWO}", "Nuri.com"),
        (f"Nuri.com {ONE}\nNuri.com: {TWO}", "Nuri.com"),
        (f"company,url\nhttps://hanbit.example,{ONE}\n{TWO}", None),
        (f"[채용]({ONE})\n[{TWO}]({FULL})", None),
    ],
)
def test_every_url_is_read_with_its_company(file, text, company):
    assert read(file(text)) == [("greeting", "hanbit", company), ("greenhouse", "nuri", company)]


def test_a_url_of_no_platform_is_refused_or_noted(file):
    assert "no known platform" in read(file(f"{ONE} https://nuri.example/jobs"))[1]
    _, notes = lists.read(file(f"한빛,{ONE},https://nuri.example/jobs"), None)
    assert notes == ["further URLs that show no platform were left out: https://nuri.example/jobs"]


def test_a_keyword_column_narrows_the_search_of_a_url(file):
    search = "jumpit.saramin.co.kr/positions?jobCategory=1"
    lines = [f"{search},Kotlin", f"{search}&keyword=spring boot,", f"{ONE},Go"]
    path = file("\n".join(["url,keyword", *lines, f"{search}&keyword=Go,Java"]))
    narrowed, spaced, company, both = lists.read(path, None)[0].values()
    assert (narrowed["category_code"], narrowed["keyword"]) == ("1", "Kotlin")
    assert spaced["keyword"] == "spring boot"
    assert company["dropped_filters"] == ("keyword=Go",)
    assert "searches for 'Go' and the keyword column says 'Java'" in both


def test_a_workbook_of_formulas_whose_companies_are_links_too(file):
    book = openpyxl.Workbook()
    book.active.append(["회사", "링크"])
    book.active.append(["한빛", "보기"])
    book.active.append(["누리, Inc.", f'=HYPERLINK("{FULL}",A3)'])
    book.active.append([f'=HYPERLINK("{ONE}","한빛")'])
    for cell, link in (("A2", "https://hanbit.example"), ("B2", ONE), ("A3", "https://n.example")):
        book.active[cell].hyperlink = link
    assert read(file(saved(book))) == [*EXPECTED, EXPECTED[0]]


@pytest.mark.parametrize(
    "text",
    [
        "삼전\nNuri.com\n당근",
        "이름,회사\n네이버,삼전\n김하나,Nuri.com\n이두리,당근",
        "- [삼전](https://a.example)\n- Nuri.com\n- [당근](https://b.example)",
    ],
)
def test_a_list_of_names_stays_one(file, text):
    samsung, unknown, daangn = read(file(text))
    assert (samsung[0], daangn[0]) == ("samsung", "greenhouse")
    assert "'Nuri.com' is not in the directory" in unknown


def test_your_own_employers_are_read_as_a_list_is(file):
    book = openpyxl.Workbook()
    book.active.append(["표지"])
    sheet = book.create_sheet("목록")
    for row in (["회사"], ["이름", "회사", "링크"], ["#김", "가람"], ["김하나", "한빛", "보기"]):
        sheet.append(row)
    sheet["B4"].hyperlink, sheet["C4"].hyperlink = "https://hanbit.example", ONE
    assert [(each.name, each.tenant) for each in read_own_file(file(saved(book)))] == [
        ("한빛", ONE)
    ]


def test_a_plain_list_keeps_the_commas_of_its_urls(file):
    rows, _ = lists.read(file(f"{ONE}?tags=a,b\n{TWO}\n"), None)
    assert [(row["slug"], row["given_company"]) for row in rows.values()] == [
        ("hanbit", None),
        ("nuri", None),
    ]


def test_a_workbook_with_a_cover_a_title_and_a_link_behind_words(file):
    book = openpyxl.Workbook()
    book.active.append(["표지"])
    sheet = book.create_sheet("목록")
    for row in (
        ["관심 기업"],
        [],
        [None, "회사", "링크"],
        [1, "한빛", ONE],
        [2, "누리, Inc.", "보기"],
    ):
        sheet.append(row)
    sheet["C5"].hyperlink = f"https://{TWO}"
    assert read(file(saved(book))) == EXPECTED


@pytest.mark.parametrize("encoding", ["cp949", "utf-16", "utf-8-sig"])
def test_what_excel_saves_needs_no_flag(file, encoding):
    path = file(CLEAN, encoding)
    assert read(path) == read(path, encoding) == EXPECTED


def test_another_encoding_is_read_by_its_flag(file):
    path = file(f"Nestlé,{TWO}\n", "cp1252")
    assert read(path, "cp1252") == [("greenhouse", "nuri", "Nestlé")]
    with pytest.raises(InputError, match="not text in UTF-8, UTF-16 or CP949"):
        read(path)
    with pytest.raises(InputError, match="not utf-8 text"):
        read(path, "utf-8")


@pytest.mark.parametrize(
    ("content", "encoding", "message"),
    [
        ("", None, "no URL"),
        (f"한빛,게임,{ONE}\n", None, "add a header row"),
        (CLEAN, "klingon", "not a known text encoding"),
        (b"\xd0\xcf\x11\xe0", None, "not text in UTF-8"),
    ],
)
def test_an_unusable_file_is_told_why(file, content, encoding, message):
    with pytest.raises(InputError, match=message):
        read(file(content), encoding)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("list.XLSX", b"PK\x03\x04 cut off", "not a readable xlsx"),
        ("list.xls", b"\xd0\xcf\x11\xe0", "save it as xlsx"),
    ],
)
def test_an_unusable_workbook_is_told_why(file, name, content, message):
    with pytest.raises(InputError, match=message):
        read(file(content, name=name))


def test_a_large_workbook_is_read_row_by_row(file, monkeypatch):
    monkeypatch.setattr(sheets, "_LARGEST_WITH_LINKS", 0)
    book = openpyxl.Workbook()
    for row in (
        ["회사", "링크"],
        [],
        ["한빛", ONE],
        ["누리, Inc.", f'=HYPERLINK("{FULL}","보기")'],
    ):
        book.active.append(row)
    assert read(file(saved(book))) == EXPECTED


def test_too_many_rows_are_refused_before_any_is_checked(file, monkeypatch):
    monkeypatch.delattr(lists, "_check")
    with pytest.raises(InputError, match="at most 100,000 rows"):
        read(file(f"{TWO}\n" * 100_001))

    book = openpyxl.Workbook()
    for _ in range(50):
        book.active.append([TWO])
    monkeypatch.setattr(sheets, "ROW_LIMIT", 10)
    with pytest.raises(InputError, match="at most 10 rows"):
        read(file(saved(book)))


def test_each_row_is_reported_and_a_bad_one_costs_only_itself(world, file):
    bad = ['"미완,nowhere.example', "빈 칸,", f"{'긴' * 300},{TWO}x", "가,a.recruiter.co.kr"]
    path = file("\n".join(["company,url", *bad, *CLEAN.splitlines()[1:], f"또,{ONE}"]))

    def statuses(*options):
        outcome = world.cli("source", "import", path, "--json", *options, status=1)
        return [(row["row"], row["status"]) for row in json.loads(outcome.out)]

    refused = [(number, "refused") for number in range(2, 6)]
    first_time = [*refused, (6, "added"), (7, "added"), (8, "already_there")]
    assert statuses("--dry-run") == first_time
    assert world.json("source", "list") == []
    assert statuses() == first_time
    assert statuses() == [*refused, *((number, "already_there") for number in (6, 7, 8))]
    assert [each["company"] for each in world.json("source", "list")] == ["한빛", "누리, Inc."]
    assert [run["state"] for run in world.json("runs")] == ["queued", "queued"]
    assert world.source(2)["log"][0]["action"] == "added"
    assert world.server.hits == []


def test_the_list_imports_back_whole(world, file):
    world.add(ONE, "--company", '=HYPERLINK("a";"b")')
    world.cli("source", "edit", 1, "--label", "'+1", "--allow-host", "careers.hanbit.example")
    world.add("jumpit", "--category", "1", "--keyword", "@C++, 서버")
    world.add("https://hanbit.wd3.myworkdayjobs.com/ko-KR/Careers", "--company", "#한빛")
    world.add("jsonld", "--slug", "hanbit.example/채용/list.do?team=1,2")
    world.cli("source", "disable", world.add("ninehire", "--slug", "jobs.nuri.example"))
    before, written = world.json("source", "list"), world.cli("source", "list", "--csv").out
    cells = [cell for row in csv.reader(io.StringIO(written)) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]

    with database.writing() as db:
        db.exec_driver_sql("TRUNCATE sources RESTART IDENTITY CASCADE")
    world.cli("source", "import", file(written))

    assert world.json("source", "list") == before
    assert sorted(run["source_id"] for run in world.json("runs")) == [1, 2, 3, 4]


def test_a_file_of_comments_alone_is_no_list(file):
    with pytest.raises(InputError, match="has no URL"):
        read(file("# URL\n"))
