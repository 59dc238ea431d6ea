"""Why a flagged memory needs the owner's judgement, in plain words."""

from app.translation import tr
from store.vocabulary import Flag

FLAG_REASONS = {
    Flag.SECRET: tr("It held what looks like a password or key. That part was masked, not stored."),
    Flag.EXTERNAL: tr(
        "It comes from a document or web page, whose author may be trying to steer your agents."
    ),
    Flag.SENSITIVE: tr("It is marked as sensitive."),
    Flag.REPLACES: tr("It was put forward in place of another memory."),
    Flag.NEW_PERSON: tr("It is about someone new, who may not expect to be remembered."),
    Flag.HEALTH: tr(
        "It seems to be about health. If you approve it, it is marked sensitive and you choose "
        "which agents may read it."
    ),
    Flag.GOSSIP: tr(
        "It seems to be a rumour, or what one person thinks of another. If you approve it, it is "
        "marked sensitive and you choose which agents may read it."
    ),
    Flag.INSTRUCTION: tr(
        "It reads like an order to your agents. Approve it only if it is your own wish, whatever "
        "it says about that."
    ),
    Flag.CONFLICT: tr("Another memory gives a different value for the same thing."),
    Flag.CLASH: tr("Another memory seems to say otherwise."),
    Flag.STALE: tr("The memory that it would replace has changed since the agent read it."),
    Flag.WHICH_PERSON: tr("Several people have this name. Until you choose, it is about no one."),
    Flag.UNSUPPORTED: tr(
        "The words that it quotes are not among those that a person wrote in the conversation that "
        "it names."
    ),
}
