"""The places that do not follow the home folder. Tests put others in their stead."""

import configparser
import sys
from pathlib import Path

import platformdirs

_MANAGED = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": r"C:\Program Files\ClaudeCode",
}


def managed_claude_code() -> Path:
    return Path(_MANAGED.get(sys.platform, "/etc/claude-code"))


def downloads() -> Path:
    try:
        return platformdirs.user_downloads_path()
    except (OSError, ValueError, configparser.Error):
        # The desktop's list of folders is damaged.
        return Path.home() / "Downloads"
