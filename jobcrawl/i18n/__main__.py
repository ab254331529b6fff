"""Refresh the catalogues from the source, and list what is left to translate."""

import sys
from pathlib import Path

from jobcrawl import i18n
from jobcrawl.i18n import catalogues

source = Path(i18n.__file__).parents[1]
faults: list[str] = []
for code in i18n.LANGUAGES.keys() - {i18n.ENGLISH}:
    catalogues.refresh(source, i18n.catalogue_folder(code))
    faults += catalogues.faults(source, i18n.catalogue_folder(code))
sys.exit("\n".join(faults) or None)
