"""Searching, looking at another day, and the pages of a person, a project and a file."""

from dateutil.relativedelta import relativedelta

from app.beliefs.then import Then
from app.exchange.sources import list_sources
from app.vocabulary import EntityKind, Status
from ui.desktop.sidebar import Screen


def searching(stage):
    search = stage.go(Screen.MEMORIES).search
    yield "add-menu", stage.menu(search.add_menu)
    stage.close_dialogs()
    search.show_help()
    yield "help", stage.menu()
    stage.close_dialogs()
    search.set_text("handover" if stage.content.name == "odd" else "report")
    yield "matches", stage.window
    search.set_text("reprot zebra")
    yield "no-matches", stage.window
    search.set_text("")
    search.set_status(Status.SUPERSEDED)
    yield "replaced", stage.window


def another_day(stage):
    page = stage.go(Screen.MEMORIES)
    as_of = page.search.as_of
    yield "menu", stage.menu(as_of.menu())
    stage.close_dialogs()
    yield "dialog", as_of.ask()
    stage.close_dialogs()
    as_of.set_then(Then(as_of.today - relativedelta(weeks=3), believed=True))
    stage.settle()
    page.list.enter()
    yield "believed", stage.window


def person(stage):
    page = stage.go(Screen.ENTITY, stage.entity().id)
    yield "beliefs", stage.window
    yield "manage", stage.menu(page.menu)
    stage.close_dialogs()
    yield "consent", stage.menu(page.setting.consent_menu)
    stage.close_dialogs()
    page.tabs.setCurrentIndex(1)
    yield "relations", stage.window


def project(stage):
    page = stage.go(Screen.ENTITY, stage.entity("Cedar", EntityKind.PROJECT).id)
    page.list.enter()
    yield "beliefs", stage.window
    yield "manage", stage.menu(page.menu)
    stage.close_dialogs()
    stage.need(page.milestones.buttons)[0].click()
    yield "milestone", stage.menu()


def source(stage):
    sources = [one for one in list_sources(stage.vault) if one.memories]
    stage.go(Screen.SOURCE, max(stage.need(sources), key=lambda one: one.memories).id)
    yield "page", stage.window
