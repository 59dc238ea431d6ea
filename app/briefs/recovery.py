"""Recovery cost: the tokens that a new session must read to have what it needs."""

from dataclasses import dataclass

from app.beliefs.lookup import load_resolved_entity
from app.briefs.brief import Brief
from app.translation import tr
from app.wording import counted
from store.vault import Vault


@dataclass(frozen=True, slots=True)
class RecoveryCost:
    brief_tokens: int
    # The project's stored conversations. The personal brief is compared with none.
    conversations: int
    conversation_tokens: int
    # An empty brief is short, but stands in for nothing.
    replaces_them: bool

    def in_words(self) -> str:
        reads = tr("A new session reads about {tokens}", tokens=counted(self.brief_tokens, "token"))
        if not self.conversations:
            return f"{reads}."
        talks = counted(self.conversations, "conversation")
        if not self.replaces_them:
            return tr(
                "{reads}. The project’s {talks} came to {conversation_tokens:,}.",
                reads=reads,
                talks=talks,
                conversation_tokens=self.conversation_tokens,
            )
        return tr(
            "{reads} instead of {conversation_tokens:,} in {talks}.",
            reads=reads,
            conversation_tokens=self.conversation_tokens,
            talks=talks,
        )


def recovery_cost(vault: Vault, project_id: str | None, brief: Brief) -> RecoveryCost:
    count, tokens = 0, 0
    if project_id:
        with vault.read() as tx:
            family = tx.entities.family_ids([load_resolved_entity(tx, project_id).id])
            count, tokens = tx.conversations.size(family)
    return RecoveryCost(brief.tokens, count, tokens, bool(brief.sections) and tokens > brief.tokens)
