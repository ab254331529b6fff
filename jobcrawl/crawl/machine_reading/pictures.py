"""The words in a picture, by Tesseract."""

import io
import re
import subprocess

from PIL import Image, ImageOps, ImageStat

from jobcrawl.crawl.machine_reading.layout import pieces
from jobcrawl.domain.crawl.files import MAX_PIXELS

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_WIDEST = 1_600  # A wider one is shrunk, so that the layout's gaps mean the same in all.
_TALLEST_PIECE = 8_000  # Enlarged, it must stay under Tesseract's 32,767.
_SMALL_LINE = 44  # With its margins. Tesseract wants letters twice as tall as a web page's.
_BLOCK, _LINE = "6", "7"
_HANGUL = re.compile("[가-힣]")
_ONLY_HANGUL = re.compile(r"[가-힣\s]{2,}")
# What Tesseract often makes of ■, and of the words by which a table of positions is known.
_MISREAD = {
    r"(?m)^[를뿔렐] ": "",
    r"신임(?=사원|[/·,)\n]|$)": "신입",
    "모진(?=부문|분야)": "모집",
    "[담탐당]당[업엄언]무": "담당업무",
}
_WORD = re.compile(r"[가-힣]|[A-Za-z0-9&]{2}")


def read_picture(content: bytes, tesseract: str) -> str:
    return read_opened(Image.open(io.BytesIO(content), formats=_FORMATS), tesseract)


def read_opened(picture: Image.Image, tesseract: str) -> str:
    """A line for each line of each table cell, as the text of an HTML body has it."""
    grey = _in_grey(picture)
    parts = [
        grey.crop((box.left, top, box.right, min(top + _TALLEST_PIECE, box.bottom)))
        for box in pieces(grey)
        for top in range(box.top, box.bottom, _TALLEST_PIECE)
    ]
    if not parts:
        return ""
    line_height = sorted(part.height for part in parts)[len(parts) // 4]
    # Taken for a block, one short line is often read as its upper and its lower half.
    by_mode: dict[str, dict[int, Image.Image]] = {_BLOCK: {}, _LINE: {}}
    for number, part in enumerate(parts):
        mode = _BLOCK if part.height > 1.3 * line_height else _LINE
        by_mode[mode][number] = _page(part, scale=2 if line_height < _SMALL_LINE else 1)
    texts: dict[int, str] = {}
    for mode, pages in by_mode.items():
        texts |= _read(pages, tesseract, "kor+eng", mode)
        # English is too sure of itself, and makes "aba" of 마케팅.
        doubted = {number: pages[number] for number in pages if not _HANGUL.search(texts[number])}
        again = _read(doubted, tesseract, "kor", mode)
        texts |= {number: text for number, text in again.items() if _ONLY_HANGUL.fullmatch(text)}
    lines = (line for number in sorted(texts) for line in texts[number].splitlines())
    text = "\n".join(filter(_WORD.search, lines))
    for misread, meant in _MISREAD.items():
        text = re.sub(misread, meant, text)
    return text


def _in_grey(picture: Image.Image) -> Image.Image:
    if picture.width * picture.height > MAX_PIXELS:
        raise ValueError(f"it has over {MAX_PIXELS:,} pixels")
    grey = Image.new("L", picture.size, "white")
    shades = picture.convert("RGBA")
    grey.paste(shades, mask=shades)
    return ImageOps.contain(grey, (_WIDEST, grey.height)) if grey.width > _WIDEST else grey


def _page(part: Image.Image, scale: int) -> Image.Image:
    """Dark on white, with a border."""
    shades = ImageStat.Stat(part)
    if shades.median[0] < shades.mean[0]:
        part = ImageOps.invert(part)
    part = ImageOps.scale(ImageOps.autocontrast(part), scale, Image.Resampling.LANCZOS)
    return ImageOps.expand(part, 12, ImageStat.Stat(part).median[0])


def _read(
    pages: dict[int, Image.Image], tesseract: str, language: str, mode: str
) -> dict[int, str]:
    if not pages:
        return {}
    first, *others = pages.values()
    first.save(tiff := io.BytesIO(), "TIFF", save_all=True, append_images=others, dpi=(200, 200))
    command = (tesseract, "stdin", "stdout", "-l", language, "--psm", mode)
    done = subprocess.run(command, input=tiff.getvalue(), capture_output=True, check=True)
    texts = done.stdout.decode(errors="replace").split("\f")
    return {number: texts[at].strip() for at, number in enumerate(pages)}
