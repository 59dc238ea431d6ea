"""The brief that a hook asks for when a session starts."""

from dataclasses import replace

from app.agents.arguments import Arguments
from app.agents.briefing import brief
from app.agents.call import Call, Handled
from app.agents.capture.noting import is_granted, project_of


def brief_by_folder(call: Call) -> Handled:
    """With `starts_in`, a folder outside the agent's projects gets the personal brief. Otherwise
    an agent with a single project would open every session with it, wherever it works."""
    if folder := call.arguments.text("starts_in"):
        project = project_of(call.tx, folder)
        if not (project and is_granted(call.tx, call.account.grant, project)):
            call = replace(call, arguments=Arguments({**call.arguments.given, "project": ""}))
    return brief(call)
