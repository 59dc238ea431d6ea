"""Why a flagged memory needs the owner's judgement, in plain words."""

from store.vocabulary import Flag

FLAG_REASONS = {
    Flag.SECRET: "It held what looks like a password or key. That part was masked, not stored.",
    Flag.EXTERNAL: "It comes from a document or web page, whose author may be trying to steer "
    "your agents.",
    Flag.SENSITIVE: "It is marked as sensitive.",
    Flag.REPLACES: "It was put forward in place of another memory.",
    Flag.NEW_PERSON: "It is about someone new, who may not expect to be remembered.",
    Flag.HEALTH: "It seems to be about health. If you approve it, it is marked sensitive and you "
    "choose which agents may read it.",
    Flag.GOSSIP: "It seems to be a rumour, or what one person thinks of another. If you approve "
    "it, it is marked sensitive and you choose which agents may read it.",
    Flag.INSTRUCTION: "It reads like an order to your agents. Approve it only if it is your own "
    "wish, whatever it says about that.",
    Flag.CONFLICT: "Another memory gives a different value for the same thing.",
    Flag.CLASH: "Another memory seems to say otherwise.",
    Flag.STALE: "The memory that it would replace has changed since the agent read it.",
    Flag.WHICH_PERSON: "Several people have this name. Until you choose, it is about no one.",
    Flag.UNSUPPORTED: "The words that it quotes are not among those that a person wrote in the "
    "conversation that it names.",
}
