"""Outlines, rings, bars and icons, on every ground they can have. The gallery measures text."""

import pytest
from PySide6.QtGui import QColor

from tests.gallery.checks.pixels import FOR_SHAPES, contrast
from ui.desktop.overview.cards import _INKS as CHART_INKS
from ui.desktop.theme.colours import scheme
from ui.desktop.widgets import Tone

GROUNDS = ("surface", "sidebar", "card", "control", "hover", "selected_row")
TINTS = [f"{tone}_tint" for tone in Tone]
SHAPES = {"border_strong", "accent", "muted", *CHART_INKS.values()}


@pytest.mark.parametrize("dark", [False, True])
def test_shapes_stand_out(dark):
    rgb = {name: QColor(value).getRgb()[:3] for name, value in scheme(dark).items()}
    pairs = [(shape, ground) for shape in SHAPES for ground in (*GROUNDS, *TINTS)]
    assert [(a, b) for a, b in pairs if contrast(rgb[a], rgb[b]) < FOR_SHAPES] == []
