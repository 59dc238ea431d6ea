"""Keeping the vault open to agents without the window."""

import os

import click

from app import wording
from app.agents.availability.keychain import unlock_from_keychain
from app.agents.link.caller import HostStatus, ask_to_lock, host_status
from app.vault import Vault, lock_vault
from ui.cli import console
from ui.cli.detaching import detach
from ui.cli.hosting import already_served, host_in_words, serve_until_ended
from ui.cli.invocation import Group, Invocation
from ui.cli.passphrases import PASSPHRASE
from ui.cli.unlocking import mention_erasure, mention_upgrade, unlocked

commands = Group()


@commands.command()
@click.option("--detach", "detached", is_flag=True, help="Go on in the background, and return.")
def serve(call: Invocation, detached: bool) -> None:
    """Answer agents until the vault is locked or this is ended."""
    if (other := host_status(call.folder)).served:
        raise already_served(other)
    vault = _unlock(call)

    def announce(pid: int) -> None:
        folder = vault.folder.path
        call.answer(
            {"served": True, "path": str(folder), "pid": pid, "detached": detached},
            [f"Serving {folder} to agents (process {pid}). “memlens lock” ends it."],
        )

    try:
        if detached:
            announce(detach(vault))
        else:
            serve_until_ended(vault, lambda: announce(os.getpid()))
    finally:
        lock_vault(vault)
    if not detached:
        console.tell("No longer serving agents.")


@commands.command()
def status(call: Invocation) -> None:
    """Say whether agents can reach the vault. It needs no passphrase."""
    found = host_status(call.folder)
    call.answer(
        {
            "path": str(call.folder),
            "served": found.served,
            "host": found.host,
            "pid": found.pid,
            "agents": found.agents,
            "queued": found.queued,
            "waiting": found.waiting,
        },
        [f"Vault: {call.folder}", *_status_lines(found)],
    )


@commands.command()
def lock(call: Invocation) -> None:
    """Lock every window and server of the vault. It needs no passphrase."""
    was_served = ask_to_lock(call.folder)
    call.answer(
        {"locked": True, "was_served": was_served},
        [
            "Locked. Agents cannot recall, and their proposals are queued until it is unlocked."
            if was_served
            else "The vault was not being served."
        ],
    )


def _unlock(call: Invocation) -> Vault:
    given = PASSPHRASE.given(call.passphrase_file)
    if given or (vault := unlock_from_keychain(call.folder, None, mention_erasure)) is None:
        return unlocked(call, given)
    mention_upgrade(vault)
    return vault


def _status_lines(found: HostStatus) -> list[str]:
    queued = [f"Queued while it was locked: {found.queued:,}."] if found.queued else []
    if not found.served:
        advice = "Open Memlens, or run “memlens serve --detach”."
        return [f"Locked: agents cannot recall, and their proposals are queued. {advice}", *queued]
    return [
        f"Served by {host_in_words(found)}, with {wording.counted(found.agents, 'agent')} "
        "connected.",
        f"Waiting in the inbox: {found.waiting:,}.",
        *queued,
    ]
