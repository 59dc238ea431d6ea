"""Keeps a spreadsheet from running a cell of an exported table as a formula."""

import re

# A table with this column was written by Memlens, so its cells are guarded.
ID_COLUMN = "memlens_id"

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_START = r"(^|[;\t])"
_FORMULA = r"""(?=['"]*+[=+\-@\uff1d\uff0b\uff0d\uff20])"""
_UNGUARDED = re.compile(_START + _FORMULA)
_GUARDED = re.compile(f"{_START}'{_FORMULA}")


def guarded(text: str) -> str:
    return _UNGUARDED.sub(r"\1'", text)


def unguarded(cell: str) -> str:
    return _GUARDED.sub(r"\1", cell)
