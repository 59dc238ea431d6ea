"""What `connect` asks in a terminal when no option has said."""

import textwrap
from dataclasses import dataclass, replace
from typing import Any

import click

from app.agents.availability import restart
from app.agents.availability.keychain import keychain_problem
from app.agents.connecting import USUAL_ACCESS
from app.agents.registry import Access, AgentView
from app.errors import MemlensError
from app.review import promotion
from app.vault import Vault
from ui.cli import console
from ui.cli.progress import progress_bar


@dataclass(frozen=True, slots=True)
class Grant:
    projects: tuple[str, ...] = ()
    everything: bool = False
    personal: bool = False
    sensitive: bool = False
    conversations: bool = False
    read_only: bool = False

    def settle(self, earlier: AgentView | None, *, asking: bool) -> Access:
        if self.projects or self.everything or self.personal:
            access = Access(
                projects=() if self.everything else self.projects,
                all_projects=self.everything,
                personal=self.everything or self.personal,
            )
        else:
            access = _ask_what_it_reads(earlier, asking=asking)
        return replace(
            access,
            sensitive=access.sensitive or self.sensitive,
            conversations=access.conversations or self.conversations,
            may_propose=access.may_propose and not self.read_only,
        )


@dataclass(frozen=True, slots=True)
class Offers:
    """None where no option answered."""

    keep_available: bool | None
    promote: bool | None
    asking: bool

    def make(self, vault: Vault, agent_id: str, access: Access) -> dict[str, Any]:
        """The connection stands even if an offer cannot be kept."""
        problems = []
        try:
            self._offer_availability(vault)
        except MemlensError as error:
            problems.append(f"Memory will not stay available after a restart. {error}")
            console.tell(*paragraph(problems[-1]))
        if access.may_propose:
            self._offer_promotion(vault, agent_id)
        return {
            "keep_available": restart.availability(vault.folder.path).complete,
            "promote": promotion.is_promoted(vault, agent_id),
            "problems": problems,
        }

    def _offer_availability(self, vault: Vault) -> None:
        state, wanted = restart.availability(vault.folder.path), self.keep_available
        if wanted is None and self.asking and not state.complete:
            if problem := keychain_problem():
                console.tell("", *paragraph(f"{problem} {state.description}"))
                return
            if not _ask(restart.OFFER, restart.IF_ACCEPTED, state.description):
                return
            wanted = True
        if wanted:
            with progress_bar() as progress:
                state = restart.keep_available(vault, progress)
        risk = f" {restart.RISK}" if state.keychain else ""
        console.tell(*paragraph(state.description + risk))

    def _offer_promotion(self, vault: Vault, agent_id: str) -> None:
        already, wanted = promotion.is_promoted(vault, agent_id), self.promote
        if wanted is None and self.asking and not already:
            wanted = _ask(promotion.SUGGESTED, promotion.WHAT_STILL_WAITS, promotion.IF_DECLINED)
        if wanted:
            rule = promotion.add_promotion_rule(vault, agent_id)
            console.tell(*paragraph(f"New rule: {rule.sentence}. {promotion.WHAT_STILL_WAITS}"))
        elif wanted is False and already:
            promotion.stop_promoting(vault, agent_id)
        if not promotion.is_promoted(vault, agent_id):
            console.tell("Its proposals wait in your inbox until you approve them.")


def paragraph(text: str) -> list[str]:
    return textwrap.wrap(text, 100, break_long_words=False, break_on_hyphens=False)


def _ask(offer: str, if_accepted: str, if_declined: str) -> bool:
    console.tell("", *paragraph(f"If you accept: {if_accepted}"))
    console.tell(*paragraph(f"If you decline: {if_declined.removeprefix('Otherwise ')}"))
    return click.confirm(f"{offer}?", err=True)


def _ask_what_it_reads(earlier: AgentView | None, *, asking: bool) -> Access:
    usual = earlier.access if earlier else USUAL_ACCESS
    words = usual.in_words() + ("" if usual.sensitive else ", but nothing sensitive")
    if not asking:
        console.tell(f"No option says what it may read, so: {words}.")
        return usual
    if click.confirm(console.neutralised(f"May it read {words}?"), default=True, err=True):
        return usual
    projects = []
    question = "A project that it may read (Enter for no more)"
    while name := click.prompt(question, "", show_default=False, err=True).strip():
        projects.append(name)
    personal = click.confirm("May it read personal memories, which are in no project?", err=True)
    return Access(projects=tuple(projects), personal=personal, may_propose=usual.may_propose)
