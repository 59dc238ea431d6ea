"""The Help menu, the menus beside it, and what shows when the window cannot go on as it is."""

from app.faults import fault_report
from ui.desktop.faults import FaultDialog
from ui.desktop.window.actions import Act
from ui.desktop.window.leaving import ask_before_quitting


def dialogs(stage):
    for act in (Act.SHORTCUTS, Act.ABOUT):
        stage.trigger(act)
        yield act.name.lower(), stage.dialog()
        stage.close_dialogs()
    yield "quit", ask_before_quitting(stage.window, 2, stage.window.close)
    stage.close_dialogs()
    try:
        stage.session.report_done("", None)
    except AttributeError as error:
        FaultDialog(stage.window, fault_report(error), stage.window.close).open()
    yield "fault", stage.dialog()


def manual(stage):
    stage.trigger(Act.MANUAL)
    stage.settle()
    window = stage.window.help.manual
    yield "page", window
    window.search.setText("passphrase")
    stage.settle()
    window.topics.select_row(0)
    yield "found", window
    window.search.setText("xylophone")
    yield "not-found", window


def menus(stage):
    for name, menu in stage.window.acts.menus.items():
        yield name.lower(), stage.menu(menu)
        stage.close_dialogs()


def hidden(stage):
    stage.window.acts.hide_now.trigger()
    yield "curtain", stage.window
