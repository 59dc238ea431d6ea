"""Tells of a fault by its type and places only: its own text may quote a memory."""

import errno
import platform
import sys
import traceback
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

_PLACES_IN_BRIEF = 5
_MOST_PLACES = 40
_MOST_CAUSES = 8


def fault_in_brief(error: BaseException) -> str:
    places = [
        f"{Path(frame.f_code.co_filename).name}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return f"{type(error).__name__} at {', '.join(places[-_PLACES_IN_BRIEF:])}"


def fault_report(error: BaseException) -> str:
    """It names modules and not files, as a folder may bear somebody's name."""
    # Not at the top: it is slow to import, and every command imports this module.
    from app.release import version

    packed = ", bundled" if getattr(sys, "frozen", False) else ""
    lines = [
        f"Memlens {version()}{packed}, Python {platform.python_version()}",
        f"{platform.system()} {platform.release()} {platform.machine()}",
    ]
    for one in islice(_with_causes(error), _MOST_CAUSES):
        lines += ["", f"{'' if one is error else 'Caused by '}{_kind(one)}", *_places(one)]
    return "\n".join(lines)


def _with_causes(error: BaseException) -> Iterator[BaseException]:
    waiting = [error]
    for one in waiting:
        yield one
        inner = one.exceptions if isinstance(one, BaseExceptionGroup) else ()
        cause = one.__cause__ or (None if one.__suppress_context__ else one.__context__)
        waiting += [each for each in (*inner, cause) if each is not None and each not in waiting]


def _kind(error: BaseException) -> str:
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    number = error.errno if isinstance(error, OSError) else None
    return f"{name} ({errno.errorcode[number]})" if number and number in errno.errorcode else name


def _places(error: BaseException) -> list[str]:
    """The innermost first."""
    places = [
        f"  {frame.f_globals.get('__name__', '?')}:{line} in {frame.f_code.co_qualname}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return places[::-1][:_MOST_PLACES]
