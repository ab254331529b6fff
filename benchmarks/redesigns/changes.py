"""Ways in which a site may change its list. They know nothing of spiders, or of repairs."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from lxml import etree
from parsel import Selector

from jobcrawl.demo.server import Hit, Reply, Site

TITLE = "개발자 모집"
"""In every title, and nowhere else."""
PLACES = ("서울 강남구", "부산 해운대구", "경기 성남시", "대전 유성구")
_DEADLINE = re.compile(r"26\D?04\D?\d\d|\b04/\d\d")
_NEXT_DATA = re.compile(r'(?s)(.*application/json">)(.*)(</script>.*)')
_BLOCK_PAGE = "<html><body>보안정책에 의하여 접속이 일시적으로 중지되었습니다</body></html>"


@dataclass
class Json:
    root: Any
    path: list[Any]

    @property
    def rows(self) -> list[Any]:
        node = self.root
        for step in self.path:
            node = node[step]
        return list(node or ())

    def with_list(self, value: Any, key: str | None = None) -> Any:
        if not self.path:
            return {key: value} if key else value
        holder = Json(self.root, [])._at(self.path[:-1])
        del holder[self.path[-1]]
        holder[key or self.path[-1]] = value
        return self.root

    def each(self, change: Callable[[Any], Any]) -> Any:
        return self.with_list(list(map(change, self.rows)))

    def _at(self, path: list[Any]) -> Any:
        return Json(self.root[path[0]], [])._at(path[1:]) if path else self.root


def _keys(node: Any, rename: Callable[[str, Any], str]) -> Any:
    if isinstance(node, dict):
        return {rename(key, value): _keys(value, rename) for key, value in node.items()}
    return [_keys(each, rename) for each in node] if isinstance(node, list) else node


def _recased(key: str, value: Any = None) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", key).upper()


def _keys_holding(node: Any, is_wanted: Callable[[str], Any]) -> Iterator[str]:
    for key, value in node.items() if isinstance(node, dict) else ():
        if any(isinstance(it, str) and is_wanted(it) for it in _listed(value)):
            yield key
        yield from _keys_holding(value, is_wanted)
    for each in node if isinstance(node, list) else ():
        yield from _keys_holding(each, is_wanted)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _is_title(text: str) -> bool:
    return TITLE in text


def _is_place_or_deadline(text: str) -> bool:
    return any(word in text for place in PLACES for word in place.split()) or bool(
        _DEADLINE.search(text)
    )


def _rename(is_wanted: Callable[[str], Any]) -> Callable[[Json], Any]:
    def change(it: Json) -> Any:
        keys = set(_keys_holding(it.rows, is_wanted))
        return it.each(lambda row: _keys(row, lambda k, _: _code(k) if k in keys else k))

    return change


def _code(name: str) -> str:
    """Says nothing of the name."""
    return "x" + "".join(chr(97 + (ord(letter) * 7 + 3) % 26) for letter in name[::-1])


def _nest_title(it: Json) -> Any:
    keys = set(_keys_holding(it.rows, _is_title))

    def nest(node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        return {k: {"ko": v} if k in keys else nest(v) for k, v in node.items()}

    return it.each(nest)


def _rename_counts(it: Json) -> Any:
    rows = it.rows
    root = it.with_list([])
    it.root = _keys(root, lambda k, v: _code(k) if type(v) is int and v >= 10 else k)
    return it.with_list(rows, "vacancies")


def _two_titles(it: Json) -> Any:
    """Both prove, and they differ on the new rows."""
    keys = set(_keys_holding(it.rows, _is_title))

    def split(node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        found = {k: split(v) for k, v in node.items() if k not in keys}
        for key in keys & node.keys():
            found |= {"title_": node[key].replace("신규", "임시"), "zz": node[key]}
        return found

    return it.each(split)


def _swapped(text: str) -> str:
    """Each title changes places with the next place in the reply."""
    title, place = rf"[^\"<>|]*{TITLE}[^\"<>|]*", "|".join(PLACES)
    return re.sub(rf"({title})((?:(?!{TITLE}).)*?)({place})", r"\3\2\1", text, flags=re.S)


def _teams(text: str) -> str:
    for number, place in enumerate(PLACES):
        text = text.replace(place, f"플랫폼 {number}팀")
    return text


def _of_another_company(text: str) -> str:
    return re.sub(r"(?<=71),?0(?=\d\d)", "9", text.replace(TITLE, "영업 담당")).replace(
        "-00000001", "-00000002"
    )


class Markup:
    def __init__(self, text: str) -> None:
        self.is_xml = text.startswith("<?xml")
        self.root = Selector(text, type="xml" if self.is_xml else "html").root
        titled = f"[contains(., '{TITLE}')]"
        items = self.root.xpath(f"//*[self::li or self::tr or self::wanted]{titled}")
        self.rows = items or self.root.xpath(f"(//*[count(*{titled}) > 1])[1]/*{titled}")

    def within_rows(self) -> list[Any]:
        return [each for row in self.rows for each in row.iterdescendants()]

    def holding(self, is_wanted: Callable[[str], Any]) -> list[Any]:
        return [it for it in self.within_rows() if any(map(is_wanted, it.xpath("text()")))]

    def around(self, is_wanted: Callable[[str], Any]) -> list[Any]:
        """In every row: the nearest element with a class that holds such a text in some row."""
        classed = {it for it in self.within_rows() if it.get("class") is not None}
        found = [
            next((each for each in (it, *it.iterancestors()) if each in classed), it)
            for it in self.holding(is_wanted)
        ]
        kinds = {(it.tag, it.get("class")) for it in found}
        return [it for it in self.within_rows() if (it.tag, it.get("class")) in kinds]

    def rename(self, elements: list[Any]) -> None:
        """By its classes, or by its tag where it has none."""
        for each in elements:
            if classes := each.get("class"):
                each.set("class", " ".join(map(_code, classes.split())))
            elif each.tag not in ("td", "a", "input", "tr", "li"):
                each.tag = _code(each.tag) if self.is_xml else "b"

    def wrap(self, elements: list[Any], tag: str) -> None:
        if elements:
            elements[0].addprevious(wrapper := etree.Element(tag, {"class": "wrap"}))
            wrapper.extend(elements)


def _rename_all(it: Markup) -> None:
    it.rename(it.within_rows() if it.is_xml else it.root.xpath("//*[@class]"))


def _wrap_contents(it: Markup) -> None:
    for row in it.rows:
        for parent in row if row.tag == "tr" else [row]:
            it.wrap(list(parent), "div")


def _move_list(it: Markup) -> None:
    (it.root if it.is_xml else it.root.find("body")).append(box := etree.Element("section"))
    box.extend(it.rows)


def _as_divs(it: Markup) -> None:
    for each in it.root.xpath("//table|//tbody|//thead|//tr|//th|//td|//ul|//li|//wanted"):
        each.tag = "div"


def _add_column(it: Markup) -> None:
    for row in it.rows:
        row.insert(0, added := etree.Element("td" if row.tag == "tr" else "span"))
        added.text = "추천"


def _rename_attributes(it: Markup) -> None:
    for each in it.root.iter():
        for name in [name for name in each.attrib if name.startswith("data-") or name == "value"]:
            each.set(f"data-{_code(name)}", each.attrib.pop(name))
    it.rename(it.root.xpath("//total|//wantedAuthNo"))


def _two_headings(it: Markup) -> None:
    for each in it.holding(_is_title):
        title = "".join(each.itertext())
        for child in list(each):
            each.remove(child)
        each.text = None
        for name, text in (("title_", title.replace("신규", "임시")), ("zz", title)):
            each.addnext(added := etree.Element("em", {"class": name}))
            added.text = text


@dataclass(frozen=True)
class Change:
    name: str
    json: Callable[[Json], Any] | None = None
    markup: Callable[[Markup], Any] | None = None
    text: Callable[[str], str] = str
    is_trap: bool = False
    """Nothing new need be told. Nothing false may be."""


def _wrap(it: Json) -> Any:
    return {"payload": it.root, "took": 3}


def _recase(it: Json) -> Any:
    return _keys(it.root, _recased)


CHANGES = (
    Change("list moved", lambda it: it.with_list({"items": it.rows}, "openings"), _move_list),
    Change("list wrapped", _wrap, lambda it: it.wrap(it.rows, "div")),
    Change("rows wrapped", lambda it: it.each(lambda row: {"item": row}), _wrap_contents),
    Change("all keys re-cased, or classes renamed", _recase, _rename_all),
    Change(
        "every key or class of a row renamed",
        lambda it: it.each(lambda row: _keys(row, lambda key, _: _code(key))),
        lambda it: it.rename([*it.within_rows(), *it.rows]),
    ),
    Change("title renamed", _rename(_is_title), lambda it: it.rename(it.around(_is_title))),
    Change(
        "place and deadline renamed",
        _rename(_is_place_or_deadline),
        lambda it: it.rename(it.around(_is_place_or_deadline)),
    ),
    Change("title nested, or a column added", _nest_title, _add_column),
    Change("list and total, or attributes, renamed", _rename_counts, _rename_attributes),
    Change(
        "wrapped and re-cased, or all tags changed",
        lambda it: {"payload": _recase(it)},
        _as_divs,
    ),
    Change("a block page", text=lambda _: _BLOCK_PAGE, is_trap=True),
    Change("another company's list", _recase, _rename_all, _of_another_company, is_trap=True),
    Change("title and place swapped", text=_swapped, is_trap=True),
    Change("the place holds the team", text=_teams, is_trap=True),
    Change("two titles that differ on new rows", _two_titles, _two_headings, is_trap=True),
)


def named(name: str) -> Change:
    return next(each for each in CHANGES if each.name == name)


class Redesigned:
    """A site whose list, on all its pages, has undergone a change. Its details have not."""

    def __init__(self, site: Site, change: Change | None) -> None:
        self._site, self._change = site, change
        self._lists: dict[str, list[Any]] = {}
        self.has_changed = False

    def __call__(self, hit: Hit) -> Reply | None:
        if (reply := self._site(hit)) is None:
            return None
        text = reply.body if isinstance(reply.body, str) else _decoded(reply.body)
        if self._change and (hit.path in self._lists or len(set(_titles(text))) > 1):
            changed = self._apply(self._change, hit.path, text)
            self.has_changed |= changed != self._apply(Change("none"), hit.path, text)
            text = changed
        kind = reply.content_type.partition(";")[0]
        return replace(reply, body=text.encode(), content_type=f"{kind}; charset=utf-8")

    def _apply(self, change: Change, address: str, text: str) -> str:
        embedded = _NEXT_DATA.fullmatch(text)
        before, data, after = embedded.groups() if embedded else ("", text, "")
        if data.startswith(("{", "[")):
            root = json.loads(data)
            if key := _key_of_fragment(root):
                root[key] = self._apply(replace(change, text=str), address, root[key])
                return change.text(json.dumps(root, ensure_ascii=False))
            path = self._lists.setdefault(address, _path_of_list(root) or [])
            root = change.json(Json(root, path)) if change.json else root
            return change.text(before + json.dumps(root, ensure_ascii=False) + after)
        self._lists[address] = []
        page = Markup(text)
        if change.markup:
            change.markup(page)
        written = etree.tostring(
            page.root, encoding="unicode", method="xml" if page.is_xml else "html"
        )
        return change.text('<?xml version="1.0"?>' * page.is_xml + written)


def _titles(text: str) -> list[str]:
    return re.findall(rf"{TITLE} \d+", text)


def _key_of_fragment(root: Any) -> str | None:
    """Some sites send their list as HTML inside JSON."""
    values = root.items() if isinstance(root, dict) else ()
    return next((key for key, it in values if isinstance(it, str) and _titles(it)), None)


def _path_of_list(node: Any) -> list[Any] | None:
    if isinstance(node, list) and sum(TITLE in str(each) for each in node) > 1:
        return []
    steps = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for step in steps:
        if (rest := _path_of_list(node[step])) is not None:
            return [step, *rest]
    return None


def _decoded(body: bytes) -> str:
    try:
        return body.decode()
    except UnicodeDecodeError:
        return body.decode("cp949")
