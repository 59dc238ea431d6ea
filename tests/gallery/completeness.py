"""Which screens and dialogs no scene has shown."""

import importlib
import pkgutil

import ui.desktop
from ui.desktop.sidebar import Screen
from ui.desktop.widgets import Dialog


class Checklist:
    """A dialog also stands for the classes that it derives from."""

    def __init__(self):
        for module in pkgutil.walk_packages(ui.desktop.__path__, "ui.desktop."):
            importlib.import_module(module.name)
        dialogs = {one for one in _derived_from(Dialog) if one.__module__.startswith("ui.")}
        self._unseen = {*Screen, *dialogs}

    def tick(self, widget):
        self._unseen -= set(type(widget).__mro__)
        if workspace := getattr(widget, "workspace", None):
            self._unseen.discard(workspace.place.screen)

    def unseen(self):
        return sorted(
            str(one) if isinstance(one, Screen) else f"{one.__module__}.{one.__name__}"
            for one in self._unseen
        )


def _derived_from(base):
    for one in base.__subclasses__():
        yield one
        yield from _derived_from(one)
