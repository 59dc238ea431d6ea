from ui.desktop.sidebar import Screen


def exploring(stage):
    page = stage.go(Screen.MAP)
    yield "whole", stage.window
    page.canvas.centre_on(stage.entity().id)
    yield "centred", stage.window
    stage.need(page.list.ids)
    page.list.choose(0)
    yield "memory", stage.window
