"""The fields live among the widgets, and can be imported from here too."""

from ui.desktop.widgets.new_passphrase import NewPassphrase

__all__ = ["NewPassphrase"]
