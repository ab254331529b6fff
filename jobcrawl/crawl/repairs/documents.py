"""A reply, in JSON or in HTML, as lists of rows whose values stand in columns."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import islice
from typing import Any, Protocol

from lxml import etree
from parsel import Selector
from scrapy.http import TextResponse

Path = tuple[str | int | None, ...]
"""Keys or elements, and positions. None stands for every item of a list."""
Cell = list[tuple[tuple[int, ...], Any]]
"""A column's values in one row, each with its position in the lists on the way."""
Cells = dict[Path, Cell]

_DEEPEST = 40
_NEXT_DATA = re.compile(r"""(?s)(<script[^>]*\bid=["']__NEXT_DATA__["'][^>]*>)(.*?)(</script>)""")
_TEXT = "text()"
_KEY = "json-key"
_MOST_LABELS = _MOST_COUNTS = 30
_NOT_CONTENT = ("script", "style", "svg", "head")


class Document(Protocol):
    def lists(self) -> Mapping[Path, list[Any]]:
        """All that could be the list of postings, the outermost first."""

    def rows(self, path: Path) -> list[Any] | None:
        """None where there is no such list."""

    def cells(self, row: Any) -> Cells: ...

    def envelope(self, path: Path) -> Cells:
        """What stands outside that list, such as its total."""

    def home(self, path: Path) -> Path:
        """The path, with all that a spider may know those rows by."""

    def with_cells(self, row: Any, cells: Cells, columns: Sequence[Path]) -> Any:
        """The row with those cells put in. `columns` are all that it should have, in order."""

    def rewritten(self, path: Path, home: Path, rows: list[Any] | None, envelope: Cells) -> str:
        """The reply, with `rows` at `home` in place of the list at `path`."""


def documents_in(response: TextResponse) -> dict[str, Document]:
    """By their form. A page may hold its list as JSON for its scripts, and JSON may hold HTML."""
    text, found = response.text, dict[str, Document]()
    with suppress(ValueError, RecursionError):
        if text.lstrip().startswith(("{", "[")):
            found["json"] = document = JsonDocument("", text, "")
            with suppress(ValueError):  # Half a character in it.
                found |= _with_fragment(document.root)
            return found
        if script := _NEXT_DATA.search(text):
            before, after = text[: script.start(2)], text[script.end(2) :]
            found["next_data"] = JsonDocument(before, script[2], after)
    if "<" in text:
        is_xml = text.lstrip().startswith("<?xml") and "<html" not in text[:1000]
        found["markup"] = MarkupDocument(text, is_xml=is_xml)
    return found


def written(path: Path, form: str) -> str:
    """For people: much as JMESPath, or CSS, would have it."""
    text = ""
    for step in path:
        if not isinstance(step, str):
            text += "[]" if step is None else f"[{step}]"
        elif form == "markup":
            text += " > " + step.replace(" #", "#").replace(" ", ".")
        else:
            text += f".{step}"
    return text.lstrip(". >").removesuffix(f" > {_TEXT}") or "@"


class JsonDocument:
    def __init__(self, before: str, text: str, after: str) -> None:
        self._before, self.root, self._after = before, json.loads(text), after

    def lists(self) -> Mapping[Path, list[Any]]:
        return dict(self._lists(self.root, ()))

    def _lists(self, node: Any, path: Path) -> Iterator[tuple[Path, list[Any]]]:
        if isinstance(node, dict | list) and len(path) < _DEEPEST:
            if rows := _as_rows(node):
                yield path, rows
            for step, child in node.items() if isinstance(node, dict) else enumerate(node):
                yield from self._lists(child, (*path, step))

    def rows(self, path: Path) -> list[Any] | None:
        return _as_rows(self._at(path))

    def _at(self, path: Path) -> Any:
        node = self.root
        try:
            for step in path:
                node = node[step]
        except (LookupError, TypeError):
            return None
        return node

    def cells(self, row: Any, without: Any = None) -> Cells:
        found: Cells = {}

        def visit(node: Any, path: Path, position: tuple[int, ...]) -> None:
            if not (node and isinstance(node, dict | list)):
                found.setdefault(path, []).append((position, node))
            elif node is without or len(path) >= _DEEPEST:
                return
            elif isinstance(node, dict):
                for key, child in node.items():
                    visit(child, (*path, key), position)
            else:
                for index, child in enumerate(node):
                    visit(child, (*path, None), (*position, index))

        visit(row, (), ())
        return found

    def envelope(self, path: Path) -> Cells:
        return self.cells(self.root, without=self._at(path))

    def home(self, path: Path) -> Path:
        return path

    def with_cells(self, row: Any, cells: Cells, columns: Sequence[Path]) -> Any:
        for column, cell in cells.items():
            depth = column.count(None)
            if not depth and len(cell) > 1:
                row = _put(row, column, [value for _, value in cell])
                continue
            for position, value in cell:
                indexes = iter((*position, *[0] * depth))
                row = _put(row, [next(indexes) if it is None else it for it in column], value)
        return row

    def rewritten(self, path: Path, home: Path, rows: list[Any] | None, envelope: Cells) -> str:
        root = self.with_cells(self.root, envelope, ())
        text = json.dumps(root if rows is None else _put(root, home, rows))
        return self._before + text.replace("</", r"<\/") + self._after


def _as_rows(node: Any) -> list[Any] | None:
    """Some sites key their rows by id."""
    if isinstance(node, dict) and node and all(isinstance(it, dict) for it in node.values()):
        return list(node.values())
    return node if isinstance(node, list) else None


def _put(node: Any, path: Sequence[Any], value: Any) -> Any:
    """A copy of the node, with the value at that path."""
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        items = list(node) if isinstance(node, list) else []
        items += [None] * (step + 1 - len(items))
        items[step] = _put(items[step], rest, value)
        return items
    held = node if isinstance(node, dict) else {}
    return held | {step: _put(held.get(step), rest, value)}


class MarkupDocument:
    """A step is an element's tag and classes, such as "p date", and then its place among twins."""

    def __init__(self, text: str, *, is_xml: bool) -> None:
        self._root = Selector(text, type="xml" if is_xml else "html").root
        self._is_xml = is_xml
        self._lists: dict[Path, list[Any]] = defaultdict(list)
        self._gather(self._root, ())

    def _gather(self, parent: Any, path: Path) -> None:
        for child in _children(parent) if len(path) < _DEEPEST else ():
            # By tag alone, since a row may have a class that its neighbours lack.
            self._lists[*path, child.tag].append(child)
            self._gather(child, (*path, _step(child)))

    def lists(self) -> Mapping[Path, list[Any]]:
        return self._lists

    def rows(self, path: Path) -> list[Any] | None:
        return self._lists.get((*path[:-1], str(path[-1]).split()[0]))

    def cells(self, row: Any, without: Sequence[Any] = ()) -> Cells:
        found: Cells = {}

        def visit(element: Any, path: Path) -> None:
            twins = Counter[str]()

            def next_of(step: str) -> Path:
                twins[step] += 1
                return (*path, step) if twins[step] == 1 else (*path, step, twins[step])

            def add_text(text: str | None) -> None:
                if words := " ".join((text or "").split()):
                    found[next_of(_TEXT)] = [((), words)]

            for name, value in element.attrib.items():
                if name != "class" and re.fullmatch(r"[A-Za-z][\w-]*", name):
                    found[*path, f"@{name}"] = [((), value)]
            add_text(element.text)
            for child in element:
                if _is_content(child) and child not in left_out and len(path) < 2 * _DEEPEST:
                    visit(child, next_of(_step(child)))
                add_text(child.tail)
            if not twins:
                found[*path, _TEXT] = [((), "")]

        left_out = set(without)
        visit(row, ())
        return found

    def envelope(self, path: Path) -> Cells:
        """What may be a count, and the words at its head, by which a spider may know the list.

        Where all tags have become the same, that head passes for its first row.
        """
        rows = self.rows(path) or []
        cells = self.cells(self._root, without=rows)
        counts = {column: cell for column, cell in cells.items() if number_in(cell) is not None}
        box = path[:-2]
        beside = (
            (column, cell)
            for column, cell in self.cells(self._root, without=rows[1:]).items()
            if _TEXT in column and cell[0][1] and without_positions(column)[: len(box)] == box
        )
        words = (each for each in beside if number_in(each[1]) is None)
        return counts | dict(islice(words, _MOST_LABELS if rows else 0))

    def home(self, path: Path) -> Path:
        rows = self.rows(path) or []
        names = Counter(name for row in rows for name in _step(row).split())
        return (*path[:-1], " ".join(name for name in names if names[name] * 2 > len(rows)))

    def with_cells(self, row: Any, cells: Cells, columns: Sequence[Path]) -> Any:
        if not cells:
            return deepcopy(row)
        rebuilt, every = etree.Element(row.tag), self.cells(row) | cells
        _fill(rebuilt, {column: every[column] for column in columns if column in every})
        return rebuilt

    def rewritten(self, path: Path, home: Path, rows: list[Any] | None, envelope: Cells) -> str:
        for row in self.rows(path) or ():
            if len(path) == len(home):  # Named back, they keep what else they hold, such as a head.
                for ancestor, step in zip(row.iterancestors(), home[-2::-1], strict=False):
                    _name(ancestor, str(step))
            row.getparent().remove(row)
        standing = self.cells(self._root)
        _fill(self._root, {it: cell for it, cell in envelope.items() if standing.get(it) != cell})
        for row in rows or ():
            _name(row, str(home[-1]))
            _element_at(self._root, home[:-1]).append(row)
        return self._text()

    def _text(self) -> str:
        method = "xml" if self._is_xml else "html"
        return str(etree.tostring(self._root, encoding="unicode", method=method))


class FragmentDocument(MarkupDocument):
    """HTML inside JSON. The keys around it are elements too, so that a repair can follow them."""

    def __init__(self, root: Any, values: Mapping[Path, Any], holder: Path) -> None:
        self._json, self._values = root, values
        page = Selector("<body></body>", type="html").root
        for path, value in values.items():
            element = _element_at(page, ("body", *(f"{_KEY} {key}" for key in path)))
            if path == holder:
                element.extend(Selector(value, type="html").root.xpath("body/*"))
            else:
                element.text = str(value)
        super().__init__(etree.tostring(page, encoding="unicode", method="html"), is_xml=False)

    def _text(self) -> str:
        root = self._json
        for element in self._root.xpath(f"//{_KEY}[not({_KEY})]"):
            path = tuple(element.xpath(f"ancestor-or-self::{_KEY}/@class"))
            parts = (etree.tostring(it, encoding="unicode", method="html") for it in element)
            text = (element.text or "") + "".join(parts)
            if text != str(self._values.get(path)):
                root = _put(root, path, int(text) if text.isdecimal() else text)
        return json.dumps(root)


def _with_fragment(root: Any) -> dict[str, Document]:
    """The longest HTML that stands outside any list."""
    values = dict(_keyed_values(root, ()))
    texts = {path: it for path, it in values.items() if isinstance(it, str) and "</" in it}
    if not texts:
        return {}
    holder = max(texts, key=lambda path: len(texts[path]))
    numbers = (each for each in values.items() if re.fullmatch(r"[\d,]+", str(each[1])))
    counts = dict(sorted(numbers, key=lambda each: len(each[0]))[:_MOST_COUNTS])
    return {"markup": FragmentDocument(root, counts | {holder: texts[holder]}, holder)}


def _keyed_values(node: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if isinstance(node, str | int):
        yield path, node
    for key, child in node.items() if isinstance(node, dict) and len(path) < _DEEPEST else ():
        if re.fullmatch(r"[\w-]+", key):
            yield from _keyed_values(child, (*path, key))


def without_positions(path: Path) -> Path:
    return tuple(step for step in path if not isinstance(step, int))


def number_in(cell: Cell) -> int | None:
    """Of a cell that holds one count, such as 1609 or "총 1,609건"."""
    text = str(cell[0][1]) if len(cell) == 1 else ""
    found = re.fullmatch(r"[^\d/]{0,12}(\d[\d,]{0,9})\D{0,12}", text, re.ASCII)
    return int(found[1].replace(",", "")) if found else None


def _is_content(element: Any) -> bool:
    return isinstance(element.tag, str) and element.tag not in _NOT_CONTENT


def _children(element: Any) -> Iterator[Any]:
    return filter(_is_content, element)


def _step(element: Any) -> str:
    """An id with a digit in it is a row's own, and no part of the layout."""
    named = re.fullmatch(r"[^\d\s]+", element.get("id", ""))
    classes = sorted(element.get("class", "").split())
    return " ".join((element.tag, *classes, *([f"#{named[0]}"] if named else ())))


def _name(element: Any, step: str) -> None:
    element.tag, *names = step.split()
    element.attrib.pop("class", None)
    if classes := [name for name in names if not name.startswith("#")]:
        element.set("class", " ".join(classes))
    if len(classes) < len(names):
        element.set("id", names[-1][1:])


def _element_at(element: Any, path: Path) -> Any:
    """What is missing on the way is made."""
    for step, following in zip(path, (*path[1:], None), strict=False):
        if isinstance(step, str):
            place = following if isinstance(following, int) else 1
            twins = [child for child in _children(element) if _step(child) == step]
            while len(twins) < place:
                twins.append(etree.SubElement(element, "made"))
                _name(twins[-1], step)
            element = twins[place - 1]
    return element


def _fill(root: Any, cells: Cells) -> None:
    for column, cell in cells.items():
        *path, leaf = column[:-1] if isinstance(column[-1], int) else column
        element, value = _element_at(root, tuple(path)), cell[0][1] or ""
        if leaf != _TEXT:
            element.set(str(leaf)[1:], value)
        elif len(element):
            element[-1].tail = f"{element[-1].tail or ''} {value}"
        else:
            element.text = f"{element.text or ''} {value}".strip()
