"""One pass through the inbox: flagged proposals, the other proposals, and then requests."""

from collections import deque
from contextlib import suppress

from app import wording
from app.beliefs.detail import memory_detail
from app.beliefs.undo import undo
from app.errors import CancelledError, MemlensError, NotFoundError
from app.review import inbox
from app.review.lapses import mark_seen
from app.review.paraphrases import Paraphrases, find_paraphrases
from app.review.requests import waiting_requests
from app.search.browse import Listing, browse_inbox
from app.vault import Vault
from app.vocabulary import Status
from ui.cli.listing import first_few
from ui.cli.progress import cancellable
from ui.cli.review.decisions import Decision, Summary, Verb
from ui.cli.review.dialogue import Dialogue, Key
from ui.cli.review.proposals import ProposalCard, tell_aftermath
from ui.cli.review.requests import RequestCard

SKIP = Key("s", "skip", "Leave it in the inbox, and go on.")
ALL_SAFE = Key("o", "approve all that look safe", "Approve the rest that have no flag.")
UNDO = Key("u", "undo", "Take back your last answer.")
QUIT = Key("q", "quit", "Stop here. What you decided is saved.")


class Sitting:
    """What arrives meanwhile waits for the next sitting, so piped answers keep their places."""

    def __init__(self, vault: Vault, dialogue: Dialogue) -> None:
        self._vault, self._dialogue = vault, dialogue
        requests = [one.id for one in waiting_requests(vault)]
        self._request_ids = set(requests)
        listing = browse_inbox(vault)
        self._alike = find_paraphrases(vault, listing)
        self._queue = deque([*self._alike.arranged(listing).ids, *requests])
        self._total = len(self._queue)
        self._looked_safe = set(self._safe_now())
        self._decisions: list[Decision] = []

    def run(self) -> Summary:
        try:
            while self._take_turn():
                pass
        except (EOFError, KeyboardInterrupt, CancelledError):
            self._dialogue.say("")
        return Summary(self._decisions, inbox.inbox_counts(self._vault).waiting)

    def _take_turn(self) -> bool:
        """False when the sitting is over."""
        dialogue, card = self._dialogue, self._next_card()
        undoable = [UNDO] if self._decisions and self._decisions[-1].undo_steps else []
        if card:
            position = self._total - len(self._queue) + 1
            dialogue.say("", f"Card {position:,} of {self._total:,}: {card.heading}")
            dialogue.show(card.fields())
            safe = [] if self._looked_safe.isdisjoint(self._queue) else [ALL_SAFE]
            key = dialogue.choose([*card.keys(), SKIP, *safe, *undoable, QUIT])
        elif undoable:
            dialogue.say("", "That was the last card.")
            key = dialogue.choose([UNDO, QUIT])
        else:
            return False
        try:
            self._act(card, key)
        except CancelledError:
            raise
        except MemlensError as error:
            dialogue.note([str(error)])
        return key is not QUIT

    def _act(self, card: ProposalCard | RequestCard | None, key: Key) -> None:
        if key is UNDO:
            self._undo()
        elif key is ALL_SAFE:
            self._approve_safe()
        elif key is SKIP:
            self._queue.popleft()
        elif card and key is not QUIT and (decision := card.answer(key)):
            self._record(decision)

    def _next_card(self) -> ProposalCard | RequestCard | None:
        while self._queue:
            if card := self._card(self._queue[0]):
                return card
            # It was decided elsewhere, or erased.
            self._queue.popleft()
        return None

    def _card(self, id_: str) -> ProposalCard | RequestCard | None:
        vault = self._vault
        if id_ in self._request_ids:
            found = (one for one in waiting_requests(vault) if one.id == id_)
            return next((RequestCard(vault, self._dialogue, one) for one in found), None)
        with suppress(NotFoundError):
            mark_seen(vault, [id_])
            detail = memory_detail(vault, id_)
            if detail.memory.status is Status.PENDING:
                return ProposalCard(vault, self._dialogue, detail, self._alike_now(id_))
        return None

    def _alike_now(self, id_: str) -> Paraphrases:
        """An earlier answer may have reworded one of its group, or made it current."""
        if id_ not in self._alike.groups and id_ not in self._alike.restated:
            return Paraphrases()
        ids = [id_, *(one.id for one in self._alike.others(id_))]
        return find_paraphrases(self._vault, Listing(ids))

    def _safe_now(self) -> list[str]:
        listing = browse_inbox(self._vault)
        safe = (group for group in listing.groups if group.safe)
        return [id_ for one in safe for id_ in listing.ids[one.start : one.start + one.count]]

    def _approve_safe(self) -> None:
        ahead = set(self._queue)
        ids = [id_ for id_ in self._safe_now() if id_ in ahead]
        if not ids:
            self._looked_safe -= ahead
            self._dialogue.say("None of the rest looks safe any more.")
            return
        with cancellable() as progress:
            done = inbox.approve(self._vault, ids, progress)
        self._record(Decision.of(Verb.APPROVED, done.memory_ids, done))
        self._dialogue.note(first_few(self._vault, done.memory_ids))

    def _record(self, decision: Decision) -> None:
        self._decisions.append(decision)
        if decision.verb is not Verb.EDITED:
            decided = {*decision.ids, *decision.instead_of}
            self._queue = deque(id_ for id_ in self._queue if id_ not in decided)
        count = f" {wording.memories(len(decision.ids))}" if len(decision.ids) > 1 else ""
        rest = f", and rejected {len(decision.instead_of):,} more" if decision.instead_of else ""
        self._dialogue.say(f"{decision.verb.capitalize()}{count}{rest}.")
        if decision.verb is Verb.APPROVED:
            tell_aftermath(self._vault, self._dialogue, decision.ids)

    def _undo(self) -> None:
        last = self._decisions[-1]
        for step in reversed(last.undo_steps):
            undo(self._vault, step)
        self._decisions.pop()
        back = dict.fromkeys((*last.ids, *last.instead_of))
        self._queue = deque([*back, *(id_ for id_ in self._queue if id_ not in back)])
        self._dialogue.say("Undone.")
