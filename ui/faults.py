"""How the ways in tell of a failure that nobody foresaw."""

import traceback
from pathlib import Path

from app.errors import MemlensError


class UnexpectedError(MemlensError):
    """A fault of ours, told by its type and place only: its own text may quote a memory."""

    code = "unexpected"

    def __init__(self, error: BaseException) -> None:
        places = [
            f"{Path(frame.f_code.co_filename).name}:{line}"
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        super().__init__(
            "Something went wrong inside Memlens and this could not be finished. If you report "
            f"it, please quote: {type(error).__name__} at {', '.join(places[-5:])}."
        )
