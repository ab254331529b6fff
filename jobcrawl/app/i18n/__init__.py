"""Text in the reader's language. It is English unless a `speaking` block says otherwise.

After adding or changing a text, run `python -m jobcrawl.app.i18n` and translate what it lists.
"""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from jobcrawl.config import setting
from jobcrawl.domain.errors import SetupError

APP = Path(__file__).parents[1]
ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "ko": "한국어"}

_language = ContextVar("language", default=ENGLISH)


def language() -> str:
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Holds for this thread or task alone."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def known_language(tag: str) -> str | None:
    """Ours for a tag such as `ko`, `ko-KR` or `ko_KR.UTF-8`."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    return code if code in LANGUAGES else None


def _(message: str, /, **values: object) -> str:
    return translations().gettext(message) % values


def ngettext(singular: str, plural: str, num: int, /, **values: object) -> str:
    return translations().ngettext(singular, plural, num) % {"num": num, **values}


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For an English word that needs different translations in different places."""
    return translations().pgettext(context, message) % values


def N_(message: str) -> str:  # noqa: N802
    """Marks a text in a table, which `_` translates when it is shown."""
    return message


def translations() -> gettext.NullTranslations:
    return _load(language())


def catalogues_in(source: Path, code: str) -> list[Path]:
    return sorted(source.glob(f"*/{code}.po"))


@cache
def _load(code: str) -> gettext.NullTranslations:
    """Compiled in memory, so that neither a checkout nor a wheel needs a build step."""
    chain = gettext.NullTranslations()
    for path in catalogues_in(APP, code):
        from babel.messages import mofile, pofile  # English never pays for the import.

        compiled = io.BytesIO()
        with path.open("rb") as file:
            mofile.write_mo(compiled, pofile.read_po(file))
        compiled.seek(0)
        chain.add_fallback(gettext.GNUTranslations(compiled))
    return chain


def configured_language() -> str:
    """Of the digest and of calendars."""
    text = setting("LANGUAGE") or ENGLISH
    if code := known_language(text):
        return code
    raise SetupError(f"JOBCRAWL_LANGUAGE must be {' or '.join(LANGUAGES)}, not {text!r}")
