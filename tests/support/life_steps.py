"""Takes a step in a vault and in its model together, and then compares the two."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from itertools import product

from hypothesis.stateful import RuleBasedStateMachine

from app.vocabulary import Kind
from store.records import ExceptionCase
from tests.support.life_checks import MILESTONE, CheckedVault, statement_of
from tests.support.life_model import Belief
from tests.support.vaults import add


class Stepping(RuleBasedStateMachine):
    def __init__(self, vault):
        super().__init__()
        self.vault, self.checked = vault, CheckedVault(vault)
        self.life, self.ids = self.checked.life, self.checked.ids
        self.words = map("".join, product("zvkb", "aou", "rlm", "dgt", "aou", "xp"))
        self.said = {}
        self.stored_before = []
        self.settled = []

    @contextmanager
    def step(self, *, undoable=True):
        life, checked = self.life, self.checked
        life.begin()
        if undoable:
            self.stored_before.append(checked.stored())
        yield
        changed = life.end(undoable=undoable)
        checked.check_records()
        checked.check_summaries()
        checked.check_rebuild()
        for key in changed:
            if key in self.said:
                checked.check_recall(self.said[key], self.last_held(key))

    def last_held(self, key):
        """The moment about which an agent is likeliest to be told what it should not."""
        held = (
            at for at, beliefs in self.life.snapshots if key in beliefs and beliefs[key].holds(at)
        )
        return max(held, default=self.life.now)

    def teardown(self):
        with self.vault:
            for at in self.checked.moments():
                self.checked.check_believed_at(at)

    def day(self, ahead):
        return None if ahead is None else self.life.now.astimezone().date() + timedelta(days=ahead)

    def new_belief(self, traits, **fixed):
        belief = Belief(next(self.words), **traits | fixed)
        return replace(
            belief,
            person=None if belief.contested else belief.person,
            staged=belief.staged and belief.project is not None,
            last_day=self.day(belief.last_day),
            exception=f"not in {next(self.words)}" if belief.exception else None,
            exception_last_day=self.day(belief.exception_last_day),
        )

    def note(self, belief, memory_id):
        key = self.life.propose(belief)
        self.ids[key], self.said[key] = memory_id, belief.word
        return key

    def owner_adds(self, belief):
        case = ExceptionCase(belief.exception, belief.exception_last_day)
        with self.step():
            memory_id = add(
                self.vault,
                statement_of(belief),
                belief.person,
                **self.shared_fields(belief),
                kind=Kind(belief.kind),
                sensitive=belief.sensitive,
                expires=belief.last_day,
                exceptions=(case,) if belief.exception else (),
            )
            self.life.approve(self.note(belief, memory_id))

    def agent_proposes(self, name, belief):
        with self.step(undoable=False):
            reply = self.checked.agents[name].remember(
                statement_of(belief),
                **self.shared_fields(belief) | {"project": belief.project or ""},
                kind=belief.kind,
                expires=belief.last_day and belief.last_day.isoformat(),
                exception=belief.exception,
                exception_until=belief.exception_last_day and str(belief.exception_last_day),
            )
            assert reply["status"] == "pending"
            self.note(belief, reply["id"])

    def shared_fields(self, belief):
        return {
            "project": belief.project,
            "milestone": MILESTONE if belief.staged else None,
            "replaces": self.ids.get(belief.replaces),
            **({"attribute": "venue", "value": belief.word} if belief.contested else {}),
        }
