"""The Timeline tab of a project's page."""

from app.vocabulary import EntityKind
from ui.desktop.sidebar import Screen


def project(stage):
    page = stage.go(Screen.ENTITY, stage.entity("Cedar", EntityKind.PROJECT).id)
    page.tabs.setCurrentIndex(2)
    stage.settle()
    page.timeline.view.enter()
    yield "everything", stage.window
    page.timeline.filter.setCurrentIndex(1)
    yield "changes", stage.window
