"""Makes a proposal of one thing that was said."""

from dataclasses import dataclass
from datetime import date

from app.exchange.transcript import Turn
from app.review.limits import LONGEST_DETAIL, LONGEST_NAME
from app.review.proposal import Proposal
from app.selection.statements import filing, lifespan
from app.selection.statements.exceptions import split_exceptions
from app.selection.statements.kinds import certainty_of, kind_of
from app.selection.statements.lexicon import Lexicon
from app.selection.statements.orders import order_in, reopened
from app.selection.statements.reading import Said
from app.selection.statements.shield import Shield, storable
from app.selection.statements.timing import with_dates
from app.selection.statements.trimming import capitalised, tidy
from app.selection.statements.voice import Voice, reworded
from app.selection.surroundings import Surroundings
from store.records import ExceptionCase
from store.vocabulary import Authority, Certainty, Kind, SourceType
from store.words import fold


def name_of(turn: Turn) -> str | None:
    name = " ".join(storable(turn.speaker or "").split())[:LONGEST_NAME]
    return name if fold(name) else None


@dataclass(frozen=True, slots=True)
class Setting:
    """What all the statements from one message share."""

    turn: Turn
    around: Surroundings
    shield: Shield
    # The other person in a talk between people. None is the agent.
    listener: str | None = None

    @property
    def today(self) -> date:
        """By the speaker's own clock."""
        said_at = self.turn.said_at or self.around.today
        return date(said_at.year, said_at.month, said_at.day)

    def voice(self, words: Lexicon) -> Voice:
        if not self.turn.by_person:
            return Voice(words.text("agent"), None)
        name = None if self.turn.speaker == filing.OWNER else name_of(self.turn)
        return Voice(name, self.listener or words.text("agent"), not self.around.project)


def compose(said: Said, setting: Setting, quote: str) -> Proposal:
    words, around, turn = said.words, setting.around, setting.turn
    kind = said.kind or (Kind.CONSTRAINT if said.amends else kind_of(said.text, words))
    text, cases = (said.text, []) if said.amends else split_exceptions(said.text, words)
    opened = reopened(text, words) if turn.by_person and not said.voiced else text
    certainty = said.certainty or certainty_of(opened, words)
    is_order = order_in(opened, words) is not None
    voice = setting.voice(words)
    voiced = opened if said.voiced else reworded(opened, voice, words, is_order=is_order)
    dated, periods = with_dates(voiced, setting.today, words)
    statement = setting.shield.show(_finished(_smoothed(dated, words)))

    project = filing.project_of(text, kind, around, words)
    if project and not (fold(project) and len(project) <= LONGEST_NAME):
        project = None
    is_own = _is_about_speaker(opened, kind, words, is_order=is_order, in_project=bool(project))
    speaker = name_of(turn) or (filing.OWNER if turn.by_person else None)
    if turn.by_person:
        own = speaker if is_own else None
    else:
        own = filing.OWNER if words.opens("second_person", opened) else None
    subject = filing.subject_of(statement, own, around, words)
    link = filing.link_in(statement, words)
    # Without a project or a person, "the budget" could be any budget.
    attribute = filing.attribute_in(statement, words) if project or subject else None
    expires = lifespan.end_of(text, kind, periods, setting.today, words)
    milestone = None
    if project:
        open_ones = around.milestones if project == around.project else ()
        milestone = lifespan.milestone_in(statement, kind, open_ones, words)
        thing = lifespan.deliverable_in(dated, periods, words)
        if thing and kind is Kind.OPEN_LOOP:
            milestone = milestone or thing.capitalize()
    day = next((one.first for one in reversed(periods) if one.first > setting.today), None)
    is_decided = kind is Kind.DECISION and certainty is Certainty.FIRM and turn.by_person
    return Proposal(
        statement,
        subject=subject,
        project=project,
        kind=kind,
        attribute=attribute and attribute[0][:LONGEST_NAME],
        value=attribute and attribute[1],
        exceptions=tuple(_case(one, words, setting) for one in (*cases, *said.exceptions)),
        certainty=certainty,
        authority=Authority.DECISION if is_decided else Authority.STATEMENT,
        source_type=SourceType.EXPLICIT if turn.by_person else SourceType.INFERRED,
        said_at=turn.said_at,
        expires=expires,
        milestone=milestone,
        link=link,
        triggers=lifespan.triggers_of(
            statement, kind, day, words, in_project=bool(project), speaker=speaker or ""
        ),
        source_ref=turn.ref and storable(turn.ref)[:LONGEST_DETAIL],
        speaker=speaker,
        quote=storable(quote),
    )


def _smoothed(text: str, words: Lexicon) -> str:
    for pattern, smoother in words.rows("smoother"):
        text = pattern.sub(smoother, text)
    return text


def _finished(text: str) -> str:
    """With a capital to each sentence, and no stop at the end."""
    first, *others = tidy(text).split(". ")
    later = (
        capitalised(one) if one.startswith(("you", "the agent", "on ", "in ")) else one
        for one in others
    )
    text = ". ".join((capitalised(first), *later))
    return text[:-2] + text[-1] if text.endswith(('."', ".'", ".”", ".’")) else text


def _is_about_speaker(
    text: str, kind: Kind, words: Lexicon, *, is_order: bool, in_project: bool
) -> bool:
    if is_order:
        return not in_project and kind is not Kind.OPEN_LOOP
    if in_project and kind not in (Kind.FACT, Kind.PREFERENCE):
        return False
    # In "I think the limit is 30", the speaker is only the one who thinks so.
    text = words.pattern("<unverified>|i (?:think|guess|heard|suspect)").sub("", text)
    return words.find("first_person", text) is not None


def _case(text: str, words: Lexicon, setting: Setting) -> ExceptionCase:
    voiced = reworded(text, setting.voice(words), words)
    dated, periods = with_dates(voiced, setting.today, words)
    until = lifespan.end_of(text, Kind.CONSTRAINT, periods, setting.today, words)
    return ExceptionCase(setting.shield.show(tidy(dated)), until)
