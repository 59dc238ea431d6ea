from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QFontInfo, QFontMetrics, QWheelEvent
from PySide6.QtWidgets import QApplication

from app.beliefs.entities import retire_entity
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.vocabulary import EntityKind, Status
from tests.support.desktop import click, shown_text
from tests.support.maps import id_of, relate
from tests.support.vaults import add, edit, view
from tests.support.workspace import dialogs, go, notice_changes, open_window, press, settle
from ui.desktop.map.items import Caption
from ui.desktop.map.rows import broken_at
from ui.desktop.memory_list import Command
from ui.desktop.theme import Font, Mode, colour, font
from ui.desktop.window.actions import Act

Key, LEFT, SHIFT = Qt.Key, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier


class Driver:
    def __init__(self, qtbot, vault):
        self.qtbot, self.window = qtbot, open_window(qtbot, vault)
        self.window.resize(1360, 820)
        self.open()

    def open(self):
        self.page = go(self.qtbot, self.window, "Map")
        self.view, self.scene = self.page.view, self.page.view.map

    def settle(self):
        settle(self.qtbot, self.window)

    def keys(self, *keys, modifier=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            press(self.qtbot, key, modifier)
            self.settle()

    def nodes(self):
        return {item.node.name: item for item in self.scene.picture.nodes.values()}

    def edge(self, label):
        return next(one for one in self.scene.picture.edges.values() if one.edge.label == label)

    def spot(self, item):
        return self.view.mapFromScene(item.scenePos())

    def click(self, at):
        self.qtbot.mouseClick(self.view.viewport(), LEFT, pos=at)
        self.settle()

    def drag(self, start, by):
        self.qtbot.mousePress(self.view.viewport(), LEFT, pos=start)
        self.qtbot.mouseMove(self.view.viewport(), start + by)
        self.qtbot.mouseRelease(self.view.viewport(), LEFT, pos=start + by)
        self.settle()

    def places(self):
        return {name: self.spot(item) for name, item in self.nodes().items()}


@pytest.fixture
def ui(qtbot, vault):
    """A chain: Noor, Mira, Tomas and, by a tie, Cedar."""
    relate(vault, "Noor", "knows", "Mira")
    relate(vault, "Mira", "mentors", "Tomas")
    add(vault, "Mira rows on Sundays", "Mira")
    add(vault, "Tomas checks the loggers", "Tomas", project="Cedar")
    return Driver(qtbot, vault)


def listed(ui, vault):
    return {view(vault, id_).statement for id_ in ui.page.list.ids}


def test_on_the_demo_every_label_is_readable_and_clear_of_the_rest(qtbot, demo):
    ui = Driver(qtbot, demo)
    captions = [item for item in ui.scene.items() if isinstance(item, Caption)]
    rects = [caption.sceneBoundingRect() for caption in captions]
    rects += [node.mapToScene(node.shape()).boundingRect() for node in ui.nodes().values()]

    assert len(captions) > 40
    assert all(one.isVisible() for one in captions)
    # A wide font shortens the longest, which then has a tooltip.
    assert sum(bool(one.toolTip()) for one in captions) <= 1
    assert [pair for pair in combinations(rects, 2) if pair[0].intersects(pair[1])] == []
    in_view = ui.view.mapToScene(ui.view.viewport().rect()).boundingRect()
    assert all(map(in_view.contains, rects))
    assert QFontInfo(font(Font.TINY)).pixelSize() * ui.view.zoom >= 10
    assert ui.view.width() > 0.6 * ui.page.width()


def test_clicking_a_node_a_relation_or_a_tie_lists_its_memories(ui, vault):
    ui.click(ui.spot(ui.nodes()["Mira"]))
    assert listed(ui, vault) == {"Noor knows Mira", "Mira mentors Tomas", "Mira rows on Sundays"}
    ui.click(ui.spot(ui.edge("mentors").caption))
    assert listed(ui, vault) == {ui.page.title.text()} == {"Mira mentors Tomas"}
    middle = ui.edge(None).route.at(0.5)
    ui.click(ui.view.mapFromScene(QPointF(middle.real, middle.imag)))
    assert listed(ui, vault) == {"Tomas checks the loggers"}
    ui.click(QPoint(2, 2))
    assert ui.page.guide.isVisible()
    assert not ui.page.commands.actions[Command.RETIRE].isEnabled()


def test_a_relation_is_retired_and_brought_back_where_it_was(ui, vault):
    before = ui.places()
    ui.click(ui.spot(ui.edge("mentors").caption))
    [memory_id] = ui.page.list.ids
    assert ui.page.commands.actions[Command.RETIRE] in ui.window.acts.menus["Memory"].actions()
    ui.keys(Key.Key_Delete)
    assert view(vault, memory_id).status is Status.RETIRED
    assert memory_id not in ui.scene.picture.edges

    ui.window.acts[Act.UNDO].trigger()
    ui.settle()
    assert ui.scene.chosen is ui.edge("mentors")
    assert (ui.page.list.chosen_ids(), ui.places()) == ([memory_id], before)


def test_a_change_keeps_places_zoom_and_selection(ui, vault, qtbot):
    start = ui.places()
    ui.drag(start["Noor"], QPoint(30, -20))
    assert (ui.places()["Noor"] - start["Noor"] - QPoint(30, -20)).manhattanLength() <= 2
    assert ui.places()["Mira"] == start["Mira"]
    ui.click(ui.spot(ui.edge("mentors").caption))
    ui.keys(Key.Key_Minus)
    places, zoom, positions = ui.places(), ui.view.zoom, dict(ui.scene.positions)

    edit(vault, ui.page.list.ids[0], relation="coaches", statement="")
    relate(vault, "Priya", "hired", "Tomas")
    notice_changes(qtbot, ui.window)

    assert ui.places() == {**places, "Priya": ui.places()["Priya"]}
    assert (ui.view.zoom, ui.page.title.text()) == (zoom, "Mira coaches Tomas")
    go(qtbot, ui.window, "All memories")
    ui.open()
    assert positions.items() <= ui.scene.positions.items()


def test_panning_zooming_and_hovering(ui, qtbot):
    start, zoom = ui.places()["Mira"], ui.view.zoom
    ui.drag(QPoint(2, 2), QPoint(40, 30))
    ui.keys(Key.Key_Right)
    assert ui.places()["Mira"] == start + QPoint(-20, 30)

    at, none = QPointF(ui.places()["Mira"]), Qt.KeyboardModifier.NoModifier
    turn = (QPoint(), QPoint(0, 240), Qt.MouseButton.NoButton, none, Qt.ScrollPhase.NoScrollPhase)
    QApplication.sendEvent(ui.view.viewport(), QWheelEvent(at, at, *turn, False))
    assert ui.view.zoom > zoom
    assert (ui.places()["Mira"] - at.toPoint()).manhattanLength() <= 2
    click(qtbot, ui.page, "Fit")
    assert (ui.places()["Mira"], ui.view.zoom) == (start, zoom)

    qtbot.mouseMove(ui.view.viewport(), ui.places()["Noor"])
    assert {name for name, node in ui.nodes().items() if node.opacity() == 1} == {"Noor", "Mira"}


def test_by_keyboard_alone(ui, vault):
    assert {"J", "K", "L", "O"}.isdisjoint(command.key for command in Command)
    ui.keys(Key.Key_J)
    assert ui.view.accessibleDescription() == "Mira. Person · 3 memories"
    titles = set()
    for _ in range(3):
        ui.keys(Key.Key_L)
        titles.add(ui.page.title.text())
    assert titles == {"Noor knows Mira", "Mira mentors Tomas"}

    ui.keys(Key.Key_Escape, Key.Key_J)
    lowest = max(ui.nodes().values(), key=lambda node: node.y())
    ui.keys(*[Key.Key_Down] * 3, modifier=SHIFT)
    assert ui.scene.chosen is lowest
    ui.keys(Key.Key_Escape, Key.Key_J, Key.Key_Space)
    assert ui.page.list.hasFocus()
    assert ui.page.detail.isVisible()
    ui.keys(Key.Key_Escape, Key.Key_Return)
    assert set(ui.nodes()) == {"Noor", "Mira", "Tomas"}
    ui.keys(Key.Key_Backspace)
    assert len(ui.nodes()) == 4
    ui.keys(Key.Key_O)
    assert ui.window.workspace.place.key == id_of(vault, "Mira")


def test_depth_search_and_a_centre_that_leaves(ui, vault, qtbot):
    qtbot.mouseDClick(ui.view.viewport(), LEFT, pos=ui.places()["Noor"])
    ui.settle()
    assert set(ui.nodes()) == {"Noor", "Mira"}
    qtbot.keyClick(ui.page.canvas.depth_box, Key.Key_Down)
    ui.settle()
    assert set(ui.nodes()) == {"Noor", "Mira", "Tomas"}

    ui.window.acts[Act.SEARCH].trigger()
    finder = ui.page.canvas.finder
    qtbot.keyClicks(QApplication.focusWidget(), "ced")
    ui.settle()
    assert finder.popup.isVisible()
    assert finder.suggestions.item(0).text() == "Cedar"
    qtbot.keyClick(finder.popup, Key.Key_Return)
    ui.settle()
    assert set(ui.nodes()) == {"Cedar", "Tomas", "Mira"}
    assert (ui.page.title.text(), finder.text()) == ("Cedar", "")

    retire_entity(vault, id_of(vault, "Cedar"))
    notice_changes(qtbot, ui.window)
    assert set(ui.nodes()) == {"Noor", "Mira", "Tomas"}
    assert ui.page.canvas.depth_box.currentText() == "Everything"
    assert "not on the map" in ui.page.canvas.status.text()


def test_a_hub_says_how_many_are_left_out(qtbot, vault, monkeypatch):
    monkeypatch.setattr("ui.desktop.map.canvas.LIMITS", (3, 4))
    for name in ("Ana", "Ben", "Cai", "Dag", "Eli"):
        relate(vault, name, "works at", "Slate", EntityKind.ORGANISATION)
    window = open_window(qtbot, vault)
    window.workspace.session.map_requested.emit(id_of(vault, "Slate"))
    settle(qtbot, window)
    page, sidebar = window.workspace.page, window.workspace.sidebar
    assert sidebar.entries[sidebar.places.currentRow()].text == "Map"
    assert "The 2 best connected around Slate. 3 more left out." in shown_text(page)
    click(qtbot, page, "Show more")
    settle(qtbot, window)
    assert "The 3 best connected around Slate. 2 more left out." in shown_text(page)
    assert not page.canvas.more_button.isVisible()


def test_the_picture_follows_a_change_of_scheme(ui):
    def patch():
        rect = ui.nodes()["Mira"].caption.sceneBoundingRect()
        spot = ui.view.mapFromScene(QPointF(rect.left() + 2, rect.center().y()))
        return ui.view.viewport().grab().toImage().pixelColor(spot)

    for mode in (Mode.LIGHT, Mode.DARK, Mode.SYSTEM):
        ui.window.acts.appearances[mode].trigger()
        ui.settle()
        assert abs(patch().lightness() - colour("surface").lightness()) < 40


def test_an_erasure_drops_every_name(ui, vault):
    ui.click(ui.spot(ui.nodes()["Noor"]))
    places, session = ui.places(), ui.window.workspace.session
    ui.page.canvas.finder.setText("Noor")
    ui.settle()
    forget(vault, Target(entity_ids=(id_of(vault, "Noor"),)))

    session.erased.emit()
    assert ui.scene.items() == []
    assert ui.page.title.text() == ui.view.accessibleDescription() == ""
    assert (ui.page.canvas.finder.text(), ui.page.canvas.finder.suggestions.rowCount()) == ("", 0)
    session.changed.emit()
    ui.settle()
    del places["Noor"]
    assert ui.places() == places


def test_an_empty_map_offers_a_relation_and_names_show_as_typed(qtbot, vault):
    ui = Driver(qtbot, vault)
    click(qtbot, ui.page, "Add a relation")
    [dialog] = dialogs(ui.window)
    dialog.reject()

    long = "Wolfe" * 30
    relate(vault, "<b>R&D</b>", "<i>pays", "林小雨")
    relate(vault, long, "knows", "林小雨")
    notice_changes(qtbot, ui.window)

    assert ui.page.canvas.empty is None
    lines = {name: node.caption.lines for name, node in ui.nodes().items()}
    assert lines.pop(long)[0].endswith("…")
    assert lines == {"<b>R&D</b>": ["<b>R&D</b>"], "林小雨": ["林小雨"]}
    assert long in ui.nodes()[long].caption.toolTip()
    assert ui.edge("<i>pays").caption.lines == ["<i>pays"]


def test_the_smallest_window_gives_the_map_its_whole_width(ui, qtbot):
    ui.window.resize(990, 560)
    ui.settle()
    assert ui.view.width() == ui.page.width()
    assert ui.view.zoom >= 0.85
    click(qtbot, ui.page, "Help")
    assert ui.page.guide.isVisible()
    click(qtbot, ui.page, "Hide help")
    ui.settle()
    ui.click(ui.spot(ui.nodes()["Mira"]))
    qtbot.waitUntil(ui.page.list.isVisible)
    assert ui.view.viewport().rect().contains(ui.spot(ui.nodes()["Mira"]))
    ui.view.setFocus()
    ui.keys(Key.Key_Escape)
    assert ui.view.width() == ui.page.width()


@pytest.mark.parametrize("text", ["Mira reviews the statistics in every chapter", "林" * 25])
def test_a_long_statement_goes_on_in_a_second_line(qtbot, text):
    advance = QFontMetrics(font()).horizontalAdvance
    width = advance(text) * 2 // 3
    first, rest = broken_at(text, width)
    assert text in (first + rest, f"{first} {rest}")
    assert max(advance(first), advance(rest)) <= width
    assert broken_at(text, 2 * width) == (text, "")
