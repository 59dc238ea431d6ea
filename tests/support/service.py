"""An agent that calls the service directly, with no socket between."""

from app.agents.protocol import Request
from app.agents.registry import Access, add_agent
from app.agents.service import Service
from app.vocabulary import Tool


class DirectAgent:
    def __init__(self, vault, name="Helper", folder=None, **access):
        """With no access given, it reads every project and personal memories."""
        added = add_agent(vault, name, Access(**access or {"all_projects": True, "personal": True}))
        self.id, self.token, self.folder = added.id, added.token, folder
        self.service = Service(vault)

    def request(self, tool, /, **arguments):
        return Request(self.token, Tool(tool), arguments, self.folder and str(self.folder))

    def call(self, tool, /, **arguments):
        return self.service.answer(self.request(tool, **arguments))

    def remember(self, statement, **arguments):
        return self.call("remember", statement=statement, **arguments)

    def recalled(self, query, **arguments):
        return [
            one["statement"] for one in self.call("recall", query=query, **arguments)["memories"]
        ]
