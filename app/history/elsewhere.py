"""What became of imported memories in the programs that they came from."""

from collections.abc import Iterator

from app.beliefs.untouched import program_name
from app.history.entries import Entry
from app.history.turns import Event, is_undated, standing
from store.tables.history import Histories
from store.transaction import Transaction
from store.vocabulary import UNDECIDED, Action, Actor


def entries_elsewhere(tx: Transaction, histories: Histories) -> Iterator[Entry]:
    """A proposal that was never approved has none."""
    told = {
        id_: states
        for id_, states in histories.items()
        if states[0].changed_by == Actor.SOURCE and standing(states)[-1].status not in UNDECIDED
    }
    if not told:
        return
    sources, evidence = tx.provenance.sources(), tx.provenance.evidence_for(told)
    for id_, states in told.items():
        program = program_name(
            sources[one.source_id].format for one in evidence[id_] if one.source_id
        )
        for before, state, after in zip([None, *states], states, states[1:], strict=False):
            if state.changed_by == Actor.SOURCE:
                yield Entry(
                    Event.ELSEWHERE,
                    state.changed_at,
                    state,
                    before if state.action is Action.EDIT else None,
                    program=program,
                    undated=is_undated(state, after),
                )
