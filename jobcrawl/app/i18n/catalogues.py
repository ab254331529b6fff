"""Keeping the catalogues in step with the source. Each feature has its own, in its folder."""

import ast
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message, extract, pofile

from jobcrawl.app import i18n
from jobcrawl.domain.errors import wordings

_METHODS = {".py": "python", ".html": "jinja2", ".xml": "jinja2"}
_JINJA = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}
_PLACEHOLDER = re.compile(r"%(?:\(\w+\)[sd]|%)?")
# A date in the header would make every two changes conflict.
_HEADER = 'msgid ""\nmsgstr ""\n"Language: {code}\\n"\n"Plural-Forms: {plurals}\\n"\n'
_CHARSET = '"Content-Type: text/plain; charset=utf-8\\n"\n\n'

_Key = tuple[str | tuple[str, ...], str | None]


def refreshed(source: Path, code: str) -> dict[Path, str]:
    """What each catalogue should hold. Translations move with their text between features."""
    known = {_key(each): each for _path, each in _messages(source, code) if _is_translated(each)}
    files = {}
    for feature, keys in _texts(source).items():
        catalogue = Catalog(locale=code)
        for key in sorted(keys, key=lambda key: (key[1] or "", _forms(key[0]))):
            old = known.get(key, Message(""))
            catalogue.add(key[0], old.string, context=key[1], user_comments=old.user_comments)
        written = io.BytesIO()
        pofile.write_po(written, catalogue, width=0, omit_header=True)
        header = _HEADER.format(code=code, plurals=catalogue.plural_forms) + _CHARSET
        files[source / feature / f"{code}.po"] = (
            header + written.getvalue().decode().rstrip() + "\n"
        )
    return files


def refresh(source: Path, code: str) -> None:
    files = refreshed(source, code)
    for path in set(i18n.catalogues_in(source, code)) - set(files):
        path.unlink()
    for path, text in files.items():
        path.write_text(text, "utf-8")


def faults(source: Path, code: str) -> Iterator[str]:
    files = refreshed(source, code)
    for path in sorted({*files, *i18n.catalogues_in(source, code)}):
        if not path.exists() or path.read_text("utf-8") != files.get(path):
            yield f"{path} is out of date, or translates a text unlike another catalogue"
    for path, message in _messages(source, code):
        if not _is_translated(message):
            yield f"{path}: not translated: {message.id!r}"
        elif not _placeholders(message.string or "") <= _placeholders(message.id) - {"%"}:
            yield f"{path}: a wrong placeholder, or % for %%, in: {message.string!r}"


def _texts(source: Path) -> dict[str, set[_Key]]:
    found = defaultdict(set)
    for path in source.glob("*/**/*"):
        if method := _METHODS.get(path.suffix):
            content = path.read_bytes()
            # Reading Python word by word is slow, and most modules have nothing to say.
            if method != "python" or b"i18n" in content:
                if method == "python":
                    content += "".join(_inside_f_strings(content)).encode()
                for *_, text, _, context in extract.extract(
                    method, io.BytesIO(content), options=_JINJA
                ):
                    found[path.relative_to(source).parts[0]].add((text, context))
    for path in source.parent.glob("spiders/**/*.py"):
        found["i18n"].update((text, None) for text in _notices(path.read_bytes()) if text)
    found["i18n"].update((each["page"], None) for each in wordings().values() if "page" in each)
    return found


def _inside_f_strings(module: bytes) -> Iterator[str]:
    """Each expression as a line of its own. Babel does not look there before Python 3.12."""
    for node in ast.walk(ast.parse(module)):
        if isinstance(node, ast.FormattedValue):
            yield f"{ast.unparse(node.value)}\n"


def _notices(module: bytes) -> Iterator[str]:
    """A spider imports only the public API, so it cannot mark its own notice for translation."""
    for node in ast.walk(ast.parse(module)):
        match node:
            case ast.keyword("notice", ast.Constant(str(text))):
                yield text


def _messages(source: Path, code: str) -> Iterator[tuple[Path, Message]]:
    for path in i18n.catalogues_in(source, code):
        catalogue = pofile.read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)
        yield from ((path, message) for message in catalogue if message.id)


def _key(message: Message) -> _Key:
    return _forms(message.id) if message.pluralizable else str(message.id), message.context


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _is_translated(message: Message) -> bool:
    return all(_forms(message.string or "")) and not message.fuzzy


def _placeholders(text: str | tuple[str, ...] | list[str]) -> set[str]:
    return set(_PLACEHOLDER.findall(" ".join(_forms(text)))) - {"%%"}
