"""A case reference may name someone, so it goes into a saved file and never into the vault."""

from app.reports.pages import printable
from app.review.limits import tidy_line

LONGEST_CASE = 200


def tidy_case(case: str | None) -> str | None:
    line = tidy_line(case, "case reference", LONGEST_CASE)
    return (line and printable(line)) or None
