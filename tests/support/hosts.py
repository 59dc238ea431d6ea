"""A host inside the test's process, with a service that only records what it is asked."""

import time

from app.agents.protocol import NotAllowedError


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class RecordingService:
    """Knows the tokens that start with "good". Set `reply` to decide what it answers."""

    def __init__(self):
        self.requests, self.events = [], []
        self.reply = lambda request: {"echo": dict(request.arguments)}

    def answer(self, request):
        self.greet(request.token)
        self.requests.append(request)
        self.events.append("answer")
        return self.reply(request)

    def greet(self, token):
        if not token.startswith("good"):
            raise NotAllowedError("This token is unknown.")
        return {"name": token, "may_read": True, "may_propose": True}

    def open_drop(self):
        self.events.append("open_drop")

    def tidy(self):
        self.events.append("tidy")
