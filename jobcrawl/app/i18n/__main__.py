"""Refresh the catalogues from the source, and list what is left to translate."""

import sys

from jobcrawl.app import i18n
from jobcrawl.app.i18n import catalogues

faults: list[str] = []
for code in i18n.LANGUAGES.keys() - {i18n.ENGLISH}:
    catalogues.refresh(i18n.APP, code)
    faults += catalogues.faults(i18n.APP, code)
sys.exit("\n".join(faults) or None)
