"""The plain words in which the window speaks of agents."""

from datetime import date, datetime

from app.agents.clients.catalogue import find_program
from app.agents.registry import AgentState, AgentView
from app.translation import tr, trn
from app.vocabulary import Answer
from ui.desktop.widgets import Row, Tone
from ui.desktop.wording import Tag, dotted, sentence_case, when_exactly

NOT_IN_DEMO = tr(
    "The demo vault is thrown away when you leave it, so it changes nothing on this computer and "
    "no program can be connected to it."
)
STATES = {
    AgentState.ACTIVE: Tag(tr("Active"), Tone.GOOD),
    AgentState.PAUSED: Tag(tr("Paused"), Tone.WARNING),
    AgentState.REVOKED: Tag(tr("Revoked"), Tone.DANGER),
    AgentState.NOT_CONNECTED: Tag(tr("Not connected")),
}
ANSWER_TONES = {
    Answer.CONFIRMED: Tone.GOOD,
    Answer.SAVED: Tone.GOOD,
    Answer.PENDING: Tone.ACCENT,
    Answer.UNCERTAIN: Tone.WARNING,
    Answer.CONFLICT: Tone.WARNING,
    Answer.REFUSED: Tone.DANGER,
    Answer.ERROR: Tone.DANGER,
}


def moment(instant: datetime, today: date) -> str:
    return when_exactly(instant.astimezone(), today)


def agent_row(agent: AgentView, today: date) -> Row:
    state = STATES[agent.state]
    waiting = tr("{count:,} waiting", count=agent.waiting) if agent.waiting else None
    if waiting and agent.state is AgentState.ACTIVE:
        state, waiting = Tag(waiting, Tone.ACCENT), None
    last = moment(agent.last_call_at, today) if agent.last_call_at else None
    reads = tr("reads {scope}", scope=agent.access.in_words()) if agent.state.can_call else None
    detail = dotted(waiting, last, reads) or tr("no calls")
    return Row(agent.name, sentence_case(detail), *state)


def agent_line(agent: AgentView, today: date) -> str:
    program = find_program(agent.client).label if agent.client else None
    last, calls = agent.last_call_at, agent.calls_this_week
    return sentence_case(
        dotted(
            tr("in {program}", program=program) if program and program != agent.name else None,
            tr("last call {moment}", moment=moment(last, today))
            if last
            else tr("it has not called yet"),
            trn("{count} call in the last 7 days", "{count} calls in the last 7 days", calls)
            if calls
            else None,
        )
    )


# Kept for programs written against an earlier release.
def can_call(agent: AgentView) -> bool:
    """Now, or once it is resumed."""
    return agent.state in (AgentState.ACTIVE, AgentState.PAUSED)
