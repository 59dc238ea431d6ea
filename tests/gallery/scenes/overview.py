from app.history.figures import Figure, Topic
from ui.desktop.sidebar import Screen


def week(stage):
    stage.go(Screen.OVERVIEW)
    yield "board", stage.window
    for topic in (Topic.ADDED, Topic.UNANSWERED):
        stage.session.figure_requested.emit(Figure(topic).key)
        yield topic.name.lower(), stage.window
