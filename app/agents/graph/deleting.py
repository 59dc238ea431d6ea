"""The three deletes. Each asks the owner to retire the memories that it names."""

from collections.abc import Iterable

from app.agents.call import Call, Handled
from app.agents.graph import shapes
from app.agents.graph.entries import Entry, Graph
from app.agents.graph.reading import MOST_SCANNED
from app.agents.graph.report import Report
from app.agents.requesting import MOST_WAITING_REQUESTS, ask_for
from app.review.limits import LONGEST_NAME
from store.vocabulary import Action, Answer
from store.words import identity

_WAITS = "Nothing is deleted yet. The owner is asked to retire it, and reads show it until then."
_NOT_FOUND = (
    "Nothing that this agent may read matches it. A proposal that still waits cannot be deleted."
)
_REASONS = {Answer.PENDING: _WAITS, Answer.DUPLICATE: f"It was asked for before. {_WAITS}"}


def delete_entities(call: Call) -> Handled:
    asker = _Asker(call, "entity")
    for number, name in enumerate(shapes.texts(call.arguments, "entityNames"), start=1):
        asker.ask(f"entity {number}", asker.around(name))
    return asker.handled()


def delete_observations(call: Call) -> Handled:
    asker = _Asker(call, "observation")
    deletions = [
        (one.required("entityName", LONGEST_NAME), shapes.texts(one, "observations"))
        for one in shapes.records(call.arguments, "deletions")
    ]
    shapes.check_count([text for _, texts in deletions for text in texts])
    for number, (name, texts) in enumerate(deletions, start=1):
        nodes = asker.graph.named(name)
        own = [(one, _wordings(one)) for one in asker.around(name) if one.node in nodes]
        for position, sought in enumerate(map(identity, texts), start=1):
            meant = (entry for entry, wordings in own if sought in wordings)
            asker.ask(f"observation {position} of entity {number}", meant)
    return asker.handled()


def delete_relations(call: Call) -> Handled:
    asker = _Asker(call, "relation")
    for number, relation in enumerate(shapes.relations(call.arguments), start=1):
        starts, ends = asker.graph.named(relation.start), asker.graph.named(relation.end)
        sought = {identity(relation.type), identity(relation.words)}
        meant = (
            entry
            for entry in asker.around(relation.start)
            if entry.node in starts and entry.other in ends
            if sought & _with_and_without_qualifiers(entry, entry.memory.relation or "")
        )
        asker.ask(f"relation {number}", meant)
    return asker.handled()


class _Asker:
    def __init__(self, call: Call, what: str) -> None:
        call.require_leave_to_propose()
        self._call = call
        self._reason = f"The agent asked to delete this {what}, and gave no reason."
        self._report = Report()
        self._asked: set[str] = set()
        self._around: dict[str, list[Entry]] = {}
        self.graph = Graph(call)

    def around(self, name: str) -> list[Entry]:
        if name not in self._around:
            self._around[name] = self.graph.touching(self.graph.named(name), MOST_SCANNED)
        return self._around[name]

    def ask(self, item: str, meant: Iterable[Entry]) -> None:
        if not (entries := list(meant)):
            self._report.add(item, Answer.NOT_FOUND, _NOT_FOUND)
        for memory in (entry.memory for entry in entries if entry.memory.id not in self._asked):
            if len(self._asked) >= MOST_WAITING_REQUESTS:
                too_many = f"One call can ask about {MOST_WAITING_REQUESTS} memories, and no more."
                self._report.add(item, Answer.REFUSED, too_many)
                return
            self._asked.add(memory.id)
            asked = ask_for(self._call, memory, Action.RETIRE, self._reason)
            reason = _REASONS.get(asked.answer) or str(asked.reply["reason"])
            self._report.add(item, asked.answer, reason, memory.id)

    def handled(self) -> Handled:
        return self._report.handled({"success": Answer.REFUSED not in self._report.answers})


def _wordings(entry: Entry) -> set[str]:
    return _with_and_without_qualifiers(entry, entry.memory.statement)


def _with_and_without_qualifiers(entry: Entry, text: str) -> set[str]:
    return {identity(text), identity(text + entry.qualifiers)}
