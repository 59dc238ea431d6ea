"""The answers to the card of an agent's request."""

from app.forgetting import erase
from app.forgetting.preview import preview
from app.forgetting.target import Target
from app.review.requests import RequestView, decline_requests, grant_requests
from app.vault import Vault
from app.vocabulary import Action
from ui.cli.preview_layout import preview_lines
from ui.cli.progress import cancellable, progress_bar
from ui.cli.review.cards import request_card
from ui.cli.review.decisions import Decision, Verb
from ui.cli.review.dialogue import Card, Dialogue, Key
from ui.cli.review.proposals import ASK_REASON

GRANT = Key("a", "approve", "Do what the agent asks.")
DECLINE = Key("r", "reject", "Leave the memory as it is, with a reason if you like.")


class RequestCard:
    heading = "a request"

    def __init__(self, vault: Vault, dialogue: Dialogue, request: RequestView) -> None:
        self._vault, self._dialogue, self._request = vault, dialogue, request

    def fields(self) -> Card:
        return request_card(self._request)

    def keys(self) -> list[Key]:
        return [GRANT, DECLINE]

    def answer(self, key: Key) -> Decision | None:
        """None when nothing was changed."""
        vault, request, ids = self._vault, self._request, [self._request.id]
        if key is DECLINE:
            reason = self._dialogue.ask(ASK_REASON)
            return Decision.of(Verb.DECLINED, ids, decline_requests(vault, ids, reason=reason))
        if request.action is Action.FORGET:
            return self._forget()
        # If it is stale, the card has said so.
        done = grant_requests(vault, ids, even_if_stale=request.stale)
        self._dialogue.note([done.notice])
        return Decision.of(Verb.GRANTED, ids, done)

    def _forget(self) -> Decision | None:
        vault, dialogue = self._vault, self._dialogue
        target = Target((self._request.memory.id,))
        with progress_bar() as progress:
            foreseen = preview(vault, target, progress)
        dialogue.note(preview_lines(vault, foreseen))
        dialogue.say("This cannot be undone, and neither can anything that you decided before it.")
        # A whole word, so that a run of “a” cannot erase anything.
        if dialogue.ask("Type “forget” to erase it for good:").lower() != "forget":
            dialogue.say("Nothing was erased.")
            return None
        with cancellable() as progress:
            receipt = erase.forget(vault, target, progress)
        result = "No copy is left." if receipt.verified else f"Not verified. {receipt.reason}"
        dialogue.note([f"{result} “memlens receipt {receipt.number}” shows the checks."])
        return Decision.of(Verb.FORGOTTEN, [self._request.id])
