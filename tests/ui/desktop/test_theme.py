import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette, QPixmap

from ui.desktop import theme
from ui.desktop.theme.colours import scheme
from ui.desktop.theme.fonts import body_font
from ui.desktop.theme.icons import GLYPHS
from ui.desktop.widgets import Meter, Tone

GROUNDS = ["surface", "sidebar", "card", "control", "hover", "selected_row", "selected_item"]
FILLS = ["accent_fill", "accent_fill_hover", "danger_fill", "danger_fill_hover"]
TEXT_PAIRS = [
    *((ink, on) for ink in ("text", "muted", "accent_text", "danger_text") for on in GROUNDS),
    *((f"{tone}_text", f"{tone}_tint") for tone in Tone),
    *(("on_fill", fill) for fill in FILLS),
    *(("text", tint) for tint in ("highlight", "good_tint", "danger_tint", "pressed")),
    ("toast_text", "toast"),
    ("toast_action", "toast"),
]
SHAPE_PAIRS = [("accent", "surface"), ("accent", "track"), ("border_strong", "control")]


@pytest.fixture
def look(qapp):
    installed = theme.install(qapp)
    installed.set_mode(theme.Mode.LIGHT)
    yield installed
    installed.set_mode(theme.Mode.SYSTEM)


def contrast(*colours):
    def luminance(name):
        linear = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
            for part in QColor(name).getRgbF()[:3]
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def solid_colours(pixmap):
    image = pixmap.toImage()
    pixels = (image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height()))
    return {pixel.name() for pixel in pixels if pixel.alpha() == 255}


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize(("pairs", "least"), [(TEXT_PAIRS, 4.5), (SHAPE_PAIRS, 3)])
def test_contrast_meets_wcag_aa(dark, pairs, least):
    values = scheme(dark)
    assert [(a, b) for a, b in pairs if contrast(values[a], values[b]) < least] == []


def test_switching_recolours_the_palette_painted_widgets_and_icons(look, qapp, qtbot):
    meter, icon = Meter(1), theme.icon("add")
    qtbot.addWidget(meter)
    for mode, dark in ((theme.Mode.DARK, True), (theme.Mode.LIGHT, False)):
        with qtbot.waitSignal(look.changed):
            look.set_mode(mode)
        assert qapp.palette().color(QPalette.ColorRole.Window).name() == scheme(dark)["surface"]
        assert scheme(dark)["accent"] in solid_colours(meter.grab())
        assert solid_colours(icon.pixmap(48)) == {scheme(dark)["muted"]}


def test_the_system_is_followed_unless_overridden(look, qapp, monkeypatch):
    hints = qapp.styleHints()
    with monkeypatch.context() as patch:
        patch.setattr(hints, "colorScheme", lambda: Qt.ColorScheme.Dark)
        hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
        assert theme.colour("surface").name() == scheme(False)["surface"]
        look.mode = theme.Mode.SYSTEM
        hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
        assert theme.colour("surface").name() == scheme(True)["surface"]


def test_installing_twice_gives_the_same_theme(look, qapp):
    assert theme.install(qapp) is look


def test_every_picture_loads(look, qapp):
    assert [name for name in GLYPHS if not solid_colours(theme.icon(name).pixmap(48))] == []
    assert "#ffffff" in solid_colours(theme.app_icon().pixmap(48))
    images = re.findall(r"url\((.*?)\)", qapp.styleSheet())
    assert images
    assert not any(QPixmap(image).isNull() for image in images)


def test_a_large_system_font_is_respected(qapp):
    assert body_font(QFont(qapp.font().family(), 18)).pointSizeF() == pytest.approx(18, abs=0.5)
