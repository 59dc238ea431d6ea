"""Compiles the brief for one caller from what it may read. Nothing is stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from app.beliefs.lookup import load_resolved_entity
from app.briefs.brief import (
    DEFAULT_BUDGET,
    MOST_BUDGET,
    Brief,
    BriefRequest,
    Heading,
    LeftOut,
    Line,
    Section,
    Waiting,
)
from app.briefs.candidates import Candidates, Standing, commonest_triggers, topic_words_had
from app.briefs.choosing import Chooser, Pick
from app.briefs.entries import Writer
from app.briefs.rendering import closing_of, opening_of, render
from app.briefs.shortlist import shortlist
from app.briefs.sides import Sides
from app.briefs.tokens import count_tokens
from app.briefs.topic_meaning import close_to_topic
from app.briefs.triggers import Occasion
from app.translation import in_english, tr
from store.days import local_day
from store.errors import InvalidInputError
from store.records import Entity
from store.tables.briefing import Outline
from store.tables.conditions import AllOf, AnyOf, InScope, ProposedBy, Readable, Snoozed, Without
from store.tables.pools import Pool
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Kind, Status

__all__ = [
    "DEFAULT_BUDGET",
    "MOST_BUDGET",
    "Brief",
    "BriefRequest",
    "Heading",
    "LeftOut",
    "Line",
    "Section",
    "compile_brief",
    "file_brief",
    "owners_brief",
]

# The opening and the closing are cut short when they would take more of the budget than this.
_FRAME_PART = 0.4
_MOST_TRIGGERS_NAMED = 8
_WAITING = (Standing.IF_ROOM, Standing.HELD_BACK)


def owners_brief(
    vault: Vault, project_id: str | None = None, request: BriefRequest | None = None
) -> Brief:
    with vault.read() as tx:
        project = load_resolved_entity(tx, project_id) if project_id else None
        return compile_brief(tx, Readable(), project, request or BriefRequest(), vault.clock())


def file_brief(vault: Vault, project_id: str, budget: int) -> Brief:
    """What goes into a plain file: nothing personal or sensitive, and whatever the triggers."""
    readable = Readable(personal=False, sensitive=False)
    with vault.read() as tx:
        project = load_resolved_entity(tx, project_id)
        request = BriefRequest(budget, everything=True)
        return compile_brief(tx, readable, project, request, vault.clock())


@in_english()
def compile_brief(
    tx: Transaction,
    readable: Readable,
    project: Entity | None,
    request: BriefRequest,
    now: datetime,
) -> Brief:
    """`readable` is all that the caller may read. Without a project it is the personal brief."""
    family = frozenset(tx.entities.family_ids([project.id] if project else []))
    granted = family if readable.project_ids is None else family & readable.project_ids
    scope = replace(readable, project_ids=granted)
    folders = project.folders if project else ()
    occasion = Occasion(local_day(now), request.topic, request.files, folders)
    close = close_to_topic(tx, request.topic, project, Pool(scope, now))
    had = topic_words_had(tx, project, occasion)
    outlines, passed_over = shortlist(tx, scope, now, had, close)
    candidates = Candidates(
        tx, outlines, project, occasion, everything=request.everything, close=close, had=had
    )
    frame = _Frame(
        project,
        candidates,
        passed_over,
        Waiting() if request.everything else _proposals_waiting(tx, readable, family, now),
        () if project else _project_names(tx, readable, now),
    )
    budget = min(request.budget, MOST_BUDGET)
    writer = Writer(tx, project, now, every_date=request.everything)
    chooser = Chooser(tx, writer, Sides(tx, outlines, scope), frame.room(budget))
    chooser.choose(candidates)
    picks = chooser.picks
    # The closing grows with what is left out, so only the whole text shows whether it fits.
    while (brief := frame.around(picks, chooser.outweighed)).tokens > budget:
        picks.pop()
    return brief


class _Frame:
    """What is said around the lines."""

    def __init__(
        self,
        project: Entity | None,
        candidates: Candidates,
        passed_over: Counter[Kind],
        waiting: Waiting,
        projects: Sequence[str],
    ) -> None:
        self._project, self._waiting, self._projects = project, waiting, projects
        self._terse = False
        self._triggered = candidates.of(*_WAITING)
        self._unrelated = candidates.of(Standing.UNRELATED)
        wanted = (one for one in Standing if one not in (*_WAITING, Standing.UNRELATED))
        self._wanted = candidates.of(*wanted)
        # They are about other people, of whom only constraints bear on a project.
        bearing = [Kind.CONSTRAINT] if project else list(Kind)
        self._more_wanted = +Counter({kind: passed_over[kind] for kind in bearing})
        self._more_unrelated = passed_over.total() - self._more_wanted.total()

    def room(self, budget: int) -> int:
        """For the lines, if all of them fit. Also settles how wordy the frame can be."""
        self._terse = self.around([], set()).tokens > budget * _FRAME_PART
        if (least := self.around([], set()).tokens) > budget:
            raise InvalidInputError(
                tr(
                    "A budget of {budget} is too small: this brief needs at least {least} tokens.",
                    budget=budget,
                    least=least,
                )
            )
        opening = opening_of(self._project, terse=self._terse)
        closing = closing_of(
            LeftOut(), self._waiting, self._projects, empty=False, terse=self._terse
        )
        return budget - count_tokens(render(opening, (), closing))

    def around(self, picks: Sequence[Pick], outweighed: set[str]) -> Brief:
        lines = {one: tuple(pick.line for pick in picks if pick.heading is one) for one in Heading}
        sections = tuple(Section(title, lines[title]) for title in Heading if lines[title])
        left_out = self._left_out(
            {id_ for pick in picks for id_ in pick.line.memory_ids}, outweighed
        )
        opening = opening_of(self._project, terse=self._terse)
        closing = closing_of(
            left_out, self._waiting, self._projects, empty=not picks, terse=self._terse
        )
        text = render(opening, sections, closing)
        return Brief(
            text=text,
            tokens=count_tokens(text),
            opening=opening,
            sections=sections,
            closing=closing,
            left_out=left_out,
            waiting=self._waiting.total,
        )

    def _left_out(self, shown: set[str], outweighed: set[str]) -> LeftOut:
        done = shown | outweighed

        def rest(outlines: Sequence[Outline]) -> list[Outline]:
            return [outline for outline in outlines if outline.id not in done]

        wanted, triggered = rest(self._wanted), rest(self._triggered)
        return LeftOut(
            for_room=dict(Counter(outline.kind for outline in wanted) + self._more_wanted),
            pinned=sum(outline.pinned for outline in wanted),
            on_triggers=len(triggered),
            triggers=commonest_triggers(triggered, _MOST_TRIGGERS_NAMED),
            outweighed=len(outweighed - shown),
            personal=len(rest(self._unrelated)) + self._more_unrelated,
        )


def _proposals_waiting(
    tx: Transaction, readable: Readable, family: frozenset[str], now: datetime
) -> Waiting:
    """An agent wrote its own, so it knows even of those that it could not read once approved."""
    own = (ProposedBy(readable.agent_id),) if readable.agent_id else ()
    known = (Status.PENDING, Without(Snoozed(now)), AnyOf((readable, *own)))
    total = tx.listing.count(AllOf(known))
    in_project = tx.listing.count(AllOf((*known, InScope(family)))) if total and family else None
    return Waiting(total, in_project)


def _project_names(tx: Transaction, readable: Readable, now: datetime) -> list[str]:
    """The open ones in which the caller may read something, the fullest first."""
    counts = tx.briefing.counts_by_project(readable, now)
    sizes: Counter[str] = Counter()
    for id_, project in tx.entities.resolve(counts).items():
        if not (project.closed or project.retired):
            sizes[project.name] += counts[id_]
    return sorted(sizes, key=lambda name: (-sizes[name], name))
