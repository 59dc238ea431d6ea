"""Random lives of a vault, held against a model.

For a long run, set MEMLENS_TEST_LIVES=100 and give pytest `-o faulthandler_timeout=0`.
"""

import os
from datetime import timedelta
from itertools import permutations

import pytest
from hypothesis import Phase, assume, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from app.attention import settling
from app.beliefs import lifecycle, stages
from app.beliefs.undo import undo
from app.errors import MemlensError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.review.inbox import approve, reject
from tests.support.life_checks import (
    GRANTS,
    MILESTONE,
    PERSON,
    PROJECTS,
    statement_of,
)
from tests.support.life_steps import Stepping
from tests.support.vaults import edit

LIVES = int(os.environ.get("MEMLENS_TEST_LIVES", "3"))

scopes = st.sampled_from(["Cedar", "Cedar", "Heron", None])
seldom = st.sampled_from([False, False, True])
days_ahead = st.sampled_from([None, None, None, 0, 1, 5, -1])
picks = st.integers(0, 59)
traits = st.fixed_dictionaries(
    {
        "project": scopes,
        "person": st.sampled_from([None, PERSON]),
        "kind": st.sampled_from(["fact", "decision", "open_loop"]),
        "contested": seldom,
        "sensitive": seldom,
        "staged": st.booleans(),
        "last_day": days_ahead,
        "exception": seldom,
        "exception_last_day": days_ahead,
    }
)


def pick(choices, number):
    return choices[number % len(choices)]


def needs(*statuses):
    return precondition(lambda machine: machine.life.having(*statuses))


class Lives(Stepping):
    @initialize(first=st.lists(traits, min_size=2, max_size=2), rivals=traits)
    def start(self, first, rivals):
        # Hypothesis begins with the simplest life, which only adds the same thing over and over.
        assume(rivals not in first)
        for one in (*first, *[rivals | {"contested": True}] * 2):
            self.owner_adds(self.new_belief(one))

    @rule(traits=traits)
    def add(self, traits):
        self.owner_adds(self.new_belief(traits))

    @rule(traits=traits, name=st.sampled_from(list(GRANTS)))
    def propose(self, traits, name):
        project = traits["project"] if traits["project"] in GRANTS[name].scopes else "Cedar"
        belief = self.new_belief(traits, project=project, person=None, sensitive=False)
        self.agent_proposes(name, belief)

    @needs("current")
    @rule(traits=traits, number=picks, name=st.sampled_from([None, *GRANTS]))
    def replace(self, traits, number, name):
        key = pick(self.life.having("current"), number)
        old = self.life.beliefs[key]
        kept = {one: getattr(old, one) for one in ("project", "person", "contested", "sensitive")}
        belief = self.new_belief(traits, replaces=key, **kept)
        if name and GRANTS[name].covers(old):
            self.agent_proposes(name, belief)
        else:
            self.owner_adds(belief)

    @needs("pending")
    @rule(number=picks, refused=seldom)
    def decide(self, number, refused):
        key = pick(self.life.having("pending"), number)
        with self.step():
            (reject if refused else approve)(self.vault, [self.ids[key]])
            self.life.change(key, status="rejected") if refused else self.life.approve(key)

    @needs("current", "pending", "expired", "retired", "superseded")
    @rule(number=picks, project=scopes, sensitive=seldom, ahead=days_ahead)
    def edit(self, number, project, sensitive, ahead):
        life = self.life
        key = pick(life.having("current", "pending", "expired", "retired", "superseded"), number)
        old, word = life.beliefs[key], next(self.words)
        staged = old.staged and project == old.project
        with self.step():
            both = {"project": project, "sensitive": sensitive}
            life.edit(key, word=word, last_day=self.day(ahead), staged=staged, **both)
            self.said[key] = word
            edit(
                self.vault,
                self.ids[key],
                statement=statement_of(life.beliefs[key]),
                value=word if old.contested else None,
                expires=self.day(ahead),
                milestone=MILESTONE if staged else None,
                **both,
            )

    @needs("current", "expired")
    @rule(number=picks)
    def retire(self, number):
        key = pick(self.life.having("current", "expired"), number)
        with self.step():
            lifecycle.retire(self.vault, [self.ids[key]])
            self.life.change(key, status="retired")

    @needs("retired", "expired", "superseded")
    @rule(number=picks)
    def reinstate(self, number):
        key = pick(self.life.having("retired", "expired", "superseded"), number)
        with self.step():
            lifecycle.reinstate(self.vault, [self.ids[key]])
            self.life.reinstate(key)

    @needs("current")
    @rule(number=picks)
    def pin_or_unpin(self, number):
        key = pick(self.life.having("current"), number)
        pinned = self.life.beliefs[key].pinned
        with self.step():
            (lifecycle.unpin if pinned else lifecycle.pin)(self.vault, [self.ids[key]])
            self.life.change(key, pinned=not pinned)

    @rule(project=st.sampled_from(PROJECTS), kept=st.integers(0, 1))
    def complete_or_reopen(self, project, kept):
        life, milestone_id = self.life, self.checked.milestone_ids[project]
        with self.step():
            if life.completed[project]:
                stages.reopen_milestone(self.vault, milestone_id)
                life.reopen_milestone(project)
            else:
                keep = life.ending_with_milestone(project)[:kept]
                stages.complete_milestone(self.vault, milestone_id, [self.ids[k] for k in keep])
                life.complete(project, keep)

    @rule(project=st.sampled_from(PROJECTS), kept=st.integers(0, 1))
    def close_or_reopen(self, project, kept):
        life, project_id = self.life, self.checked.entity_ids[project]
        with self.step():
            if life.records[project].closed_at:
                stages.reopen_project(self.vault, project_id)
                life.reopen_project(project)
            else:
                keep = life.ending_with_project(project)[:kept]
                stages.close_project(self.vault, project_id, [self.ids[k] for k in keep])
                life.close(project, keep)

    def conflicts(self):
        beliefs = self.life.beliefs
        venues = [key for key in self.life.having("current") if beliefs[key].contested]
        return [
            (a, b) for a, b in permutations(venues, 2) if beliefs[a].project == beliefs[b].project
        ]

    @precondition(conflicts)
    @rule(number=picks, how=st.sampled_from(["keep_one", "keep_neither", "keep_both"]))
    def settle(self, number, how):
        one, other = pick(self.conflicts(), number)
        # That both stand can be said only once.
        how = "keep_one" if how == "keep_both" and {one, other} in self.settled else how
        self.settled.append({one, other})
        with self.step():
            getattr(settling, how)(self.vault, self.ids[one], self.ids[other])
            if how != "keep_both":
                self.life.change(one, status="current" if how == "keep_one" else "retired")
                self.life.change(other, status="superseded" if how == "keep_one" else "retired")

    @precondition(lambda machine: machine.life.steps)
    @rule(times=st.integers(1, 3))
    def undo(self, times):
        life = self.life
        for _ in life.steps[:times]:
            touched = [self.ids[key] for key in life.steps[-1][0] if key in self.ids]
            before = self.stored_before.pop()
            with self.step(undoable=False):
                if not life.undo():
                    with pytest.raises(MemlensError, match="changed since"):
                        undo(self.vault)
                    continue
                undo(self.vault)
                self.said |= {key: one.word for key, one in life.beliefs.items()}
                after = self.checked.stored()
                assert list(map(after.get, touched)) == list(map(before.get, touched))

    # Forgetting is slow, and leaves nothing to undo.
    @precondition(lambda machine: machine.life.beliefs and len(machine.life.steps) > 8)
    @rule(number=picks)
    def forget(self, number):
        key = pick(list(self.life.beliefs), number)
        with self.step(undoable=False):
            assert forget(self.vault, Target((self.ids[key],))).verified
            self.life.forget(key)
        with pytest.raises(MemlensError, match="nothing to undo"):
            undo(self.vault)

    @rule(days=st.sampled_from([1, 2, 7, 400]), tidied=st.booleans())
    def pass_time(self, days, tidied):
        then = self.life.now
        with self.step(undoable=False):
            self.life.now += timedelta(days=days)
            if tidied:
                self.checked.agents["Scout"].service.tidy()
                self.life.tidy()
        now = self.life.now
        for one in self.life.beliefs.values():
            if (one.holds(then), one.exceptions(then)) != (one.holds(now), one.exceptions(now)):
                self.checked.check_recall(one.word, then)


def test_a_vault_lives_as_its_model_does(open_new_vault):
    # Shrinking a life that failed would take many minutes.
    how_long = settings(max_examples=LIVES, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Lives(open_new_vault()), settings=how_long)
