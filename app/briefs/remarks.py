"""What stands in brackets after a memory in what agents and other programs read: always English."""

from store.vocabulary import Certainty, SourceType

HEDGES = {
    Certainty.PROPOSED: "proposed, not approved",
    Certainty.CONSIDERED: "only considered",
    Certainty.UNVERIFIED: "not verified",
}
SOURCES = {SourceType.INFERRED: "inferred", SourceType.EXTERNAL: "from an outside source"}
