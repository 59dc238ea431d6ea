"""The repository that a folder lies in. Hooks import this, so it stays light."""

from contextlib import suppress
from pathlib import Path

_LONGEST_GIT_FILE = 4096


def repository_root(folder: Path) -> Path:
    """Of a linked worktree, the main one. Outside any repository, the folder itself."""
    with suppress(OSError, ValueError, RuntimeError):
        folder, home = folder.resolve(), Path.home().resolve()
        for place in (folder, *folder.parents):
            # A home folder under version control is not the project of all that lies in it.
            if place == home:
                break
            if (place / ".git").exists():
                return main_worktree(place) or place
    return folder


def main_worktree(place: Path) -> Path | None:
    """A linked worktree's .git is a file that points to <main>/.git/worktrees/<name>."""
    marker = place / ".git"
    if not marker.is_file():
        return None
    with marker.open(encoding="utf-8", errors="replace") as file:
        target = (place / file.read(_LONGEST_GIT_FILE).removeprefix("gitdir:").strip()).resolve()
    return target.parents[2] if target.parent.name == "worktrees" else None
