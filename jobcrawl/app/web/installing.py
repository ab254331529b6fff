"""What makes the pages an app on a phone. The manifest and the icons are static files."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse

router = APIRouter()

WORKER = "/sw.js"


@router.get(WORKER)
def service_worker() -> FileResponse:
    """From under /static/ it could not serve the whole site."""
    return FileResponse(Path(__file__).parent / "static" / "sw.js", media_type="text/javascript")
