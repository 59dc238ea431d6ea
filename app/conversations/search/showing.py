"""Messages as a reader may see them now. The rules may have changed since they were indexed."""

from collections.abc import Iterable
from dataclasses import replace

from app.conversations.gating import PassageGate
from app.conversations.reading import MessageView, view_of
from store.tables.conditions import Readable
from store.transaction import Transaction


class Showing:
    """Serves one search."""

    def __init__(self, tx: Transaction, reader: Readable) -> None:
        self._tx, self._reader = tx, reader
        is_owner = reader.sensitive and not reader.agent_id
        self.gate = None if is_owner else PassageGate(tx)
        self._rules_were_set = bool(tx.rules.changed_settings())
        self._stored: dict[str, MessageView] = {}
        self._shown: dict[str, MessageView] = {}

    def load(self, ids: Iterable[str]) -> None:
        found = self._tx.messages.get(set(ids) - self._stored.keys())
        self._stored |= {id_: view_of(one) for id_, one in found.items()}

    def shown(self, id_: str) -> MessageView:
        if id_ not in self._shown:
            self._shown[id_] = self._as_shown(self._stored[id_])
        return self._shown[id_]

    def is_cut(self, id_: str) -> bool:
        return self.shown(id_).text != self._stored[id_].text

    def may_hide_more(self, id_: str) -> bool:
        """Than its index entry does. It spares most neighbours of a result the whole gate."""
        text = self._stored[id_].text
        if not self.gate:
            return False
        return self._rules_were_set or self.gate.without_kept_out(text) != text

    def _as_shown(self, message: MessageView) -> MessageView:
        if not (gate := self.gate):
            return message
        if gate.keeps_out(message.speaker):
            return replace(message, text="", speaker=None)
        text = message.text
        shown = gate.without_kept_out(text) if self._reader.sensitive else gate.entry(text).ordinary
        return replace(message, text=shown)
