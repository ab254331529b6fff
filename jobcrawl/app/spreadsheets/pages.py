"""Importing a spreadsheet, with a preview, and downloading one."""

import json
from collections import Counter
from typing import Annotated

from fastapi import Form, Response, UploadFile
from pydantic import TypeAdapter, ValidationError

from jobcrawl.app.accounts import view
from jobcrawl.app.applications.rules.marks import Stage
from jobcrawl.app.i18n import _, ngettext
from jobcrawl.app.spreadsheets.rules.plan import Status
from jobcrawl.app.spreadsheets.service import exporting, importing
from jobcrawl.app.web import forms
from jobcrawl.app.web.inputs import Body, Id
from jobcrawl.app.web.rendering import page, redirect
from jobcrawl.domain.errors import InputError
from jobcrawl.files.sheets import Row
from jobcrawl.store import database

router = forms.router("/applications")

# The preview carries the file's cells in a field, so that the server keeps nothing meanwhile.
_CELLS = TypeAdapter(dict[Body, list[tuple[Id, list[Body]]]])
_LARGEST_FIELD = 1_000_000


@router.get("/import")
def ask_for_file() -> Response:
    return page("spreadsheets/import")


@router.post("/import")
@forms.refused_on(ask_for_file)
def preview(file: UploadFile) -> Response:
    cells = importing.read(file.file.read(importing.LARGEST_FILE + 1), file.filename or "")
    carried = json.dumps(cells, ensure_ascii=False, separators=(",", ":"))
    if len(carried.encode()) > _LARGEST_FIELD:
        raise InputError(_("the file holds too much text; split it"))
    with view.reading() as db:
        records, remarks = importing.import_rows(db, cells, dry_run=True)
    counts = Counter(each["status"] for each in records)
    return page(
        "spreadsheets/preview", records=records, remarks=remarks, counts=counts, cells=carried
    )


@router.post("/import/confirm")
def confirm(cells: Annotated[str, Form()]) -> Response:
    try:
        given = _CELLS.validate_json(cells)
    except ValidationError:
        raise InputError(_("This value cannot be used.")) from None
    sheets = {name: [Row(*each) for each in rows] for name, rows in given.items()}
    with database.writing() as db:
        records, _remarks = importing.import_rows(db, sheets, dry_run=False)
    count = sum(each["status"] in (Status.ADDED, Status.JOINED) for each in records)
    return redirect(
        "/applications", ngettext("%(num)d job is imported.", "%(num)d jobs are imported.", count)
    )


@router.get("/export.csv")
def download(stage: Stage | None = None) -> Response:
    with view.reading() as db:
        text = "".join(exporting.as_csv(db, [stage] if stage else []))
    headers = {"Content-Disposition": 'attachment; filename="applications.csv"'}
    return Response(text, 200, headers, "text/csv; charset=utf-8")
