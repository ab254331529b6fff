"""Translation in Jinja templates: `_("text")`, `ngettext`, `pgettext` and `{% trans %}`."""

from jinja2 import Environment

from jobcrawl import i18n


def install(environment: Environment) -> None:
    """One environment serves every language, since each text is looked up as it is rendered."""
    environment.add_extension("jinja2.ext.i18n")
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_callables(  # type: ignore[attr-defined]
        gettext=lambda *text: i18n.translations().gettext(*text),
        ngettext=lambda *text: i18n.translations().ngettext(*text),
        pgettext=lambda *text: i18n.translations().pgettext(*text),
        npgettext=lambda *text: i18n.translations().npgettext(*text),
        newstyle=True,
    )
    environment.globals["language"] = i18n.language
