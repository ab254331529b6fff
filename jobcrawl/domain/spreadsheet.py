"""Text in a CSV cell, which a spreadsheet must show and never run."""

import re

# Apostrophes count too, so that reading a cell back takes off only the one that was put on.
_FORMULA = re.compile(r"[\s']*[-=+@－＝＋＠]")


def as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """The cell as it was before `as_text`."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
