"""`memlens` itself: the list of commands, each loaded only when it is used."""

from importlib import import_module

import click

from ui.cli import console
from ui.cli.invocation import Group, Invocation
from ui.cli.window import open_window

# By module in ui.cli.commands: its heading in --help, and its commands.
CATALOGUE = {
    "trying": ("A first look", {"demo": "Try Memlens on invented memories."}),
    "vaults": (
        "The vault",
        {
            "init": "Create a vault.",
            "passphrase": "Change the passphrase, or recover from losing it.",
            "database-key": "Print the key that opens the database in sqlcipher.",
        },
    ),
    "reading": (
        "Looking",
        {
            "list": "List memories.",
            "search": "Search memories, best first.",
            "recall": "Ask a question, and learn how far to trust the answer.",
            "show": "Show one memory with its sources and history.",
        },
    ),
    "briefs": ("Briefs", {"brief": "Show what a new session is told."}),
    "brief_files": ("Briefs in files", {"index-file": "List, check and stop INDEX.md files."}),
    "history": (
        "Over time",
        {
            "overview": "Show what waits, and what changed and was read this week.",
            "timeline": "Show what was believed when about a person or project.",
        },
    ),
    "writing": (
        "Adding and correcting",
        {
            "add": "Add a memory.",
            "relate": "Add a relation between two people, projects or things.",
            "edit": "Correct a memory or a relation.",
        },
    ),
    "refiling": ("Filing", {"file": "File memories under a person or a project."}),
    "lifecycle": (
        "Keeping up to date",
        {
            "confirm": "Say that memories are still true.",
            "pin": "Keep memories from fading.",
            "unpin": "Let memories fade again.",
            "done": "Say that memories held until now.",
            "retire": "Stop using memories, but keep them stored.",
            "reinstate": "Bring memories back into use.",
            "undo": "Take back the last change.",
        },
    ),
    "milestones": ("Stages of a project", {"milestone": "List, complete and reopen milestones."}),
    "inbox": (
        "The inbox",
        {
            "inbox": "List what waits for your decision.",
            "review": "Go through the inbox, one card at a time.",
            "approve": "Make waiting memories current, or grant requests.",
            "reject": "Turn waiting memories or requests down.",
            "snooze": "Put waiting memories off for some days.",
            "wake": "End a snooze early.",
        },
    ),
    "attention": (
        "Needs a look",
        {
            "look": "List conflicts, duplicates and what has grown old.",
            "settle": "Settle a conflict or a duplicate.",
            "tell-apart": "Say that two similar names are not the same.",
            "later": "Put old memories off for some days.",
        },
    ),
    "rules": ("Your rules", {"rules": "See, change and try what is refused, asked and kept."}),
    "agents": ("Agents", {"agent": "Add agents, say what each may read, and see what they did."}),
    "sharing": ("Sensitive memories", {"share": "Choose which agents may read one."}),
    "serving": (
        "Serving agents",
        {
            "serve": "Answer agents without the window.",
            "status": "Say whether agents can reach the vault.",
            "lock": "Lock every window and server of the vault.",
        },
    ),
    "stdio": (
        "Started by agents",
        {"mcp": "Be an agent’s MCP server.", "hook": "Be a Claude Code hook."},
    ),
    "folders": (
        "Where agents work",
        {"folder": "List, add and ignore folders that belong to no project."},
    ),
    "connecting": (
        "Connecting programs",
        {
            "connect": "Set up Claude Desktop, Claude Code, Cursor, VS Code or Codex.",
            "disconnect": "Take Memlens out of a program, and revoke its agent.",
            "autostart": "Keep memory available after a restart.",
        },
    ),
    "entities": (
        "People and projects",
        {
            "entity": "List, show, add, rename, merge, close and retire them.",
            "consent": "Record whether a person may be remembered.",
        },
    ),
    "map": ("The map", {"map": "Show how people and projects are related."}),
    "looking": ("Other programs", {"discover": "Look on this computer for what they remember."}),
    "exchange": (
        "Files",
        {
            "import": "Bring in memories or conversations from other programs.",
            "sources": "List the files that were imported.",
            "source": "Link an imported file or folder, or read it again.",
        },
    ),
    "exporting": ("Taking it elsewhere", {"export": "Write memories to an unencrypted file."}),
    "conversations": (
        "Conversations",
        {
            "conversation": "List, read, search and keep conversations.",
            "highlights": "Show what stood out, and what is useful later.",
        },
    ),
    "meaning": ("Search by meaning", {"model": "Turn it on or off, and see how far it has read."}),
    "synthesis": ("A language model", {"synthesis": "Set one up, and let it suggest memories."}),
    "forgetting": (
        "Forgetting",
        {"forget": "Erase for good, and check that no copy is left."},
    ),
    "retention": ("Old memories", {"retention": "Say how long those that have ended are kept."}),
    "receipts": (
        "Proof",
        {
            "verify": "Check an erasure again, or look for a phrase.",
            "receipts": "List the receipts of erasures.",
            "receipt": "Show or save one receipt.",
        },
    ),
    "auditing": (
        "For an auditor",
        {
            "audit": "Say what is stored, and what needs a fix.",
            "copies": "List, delete and unlist the copies outside the vault.",
        },
    ),
    "reports": (
        "Reports",
        {
            "report": "Save all that is held about one person.",
            "check-signature": "Check a saved receipt or report, without the vault.",
        },
    ),
    "activity": ("The log", {"activity": "List who did what, and check the log’s chain."}),
    "backups": (
        "Backups",
        {
            "backup": "Make a backup, here or elsewhere.",
            "backups": "List, check and delete backups, and say how long they are kept.",
            "restore": "Go back to a backup. What was forgotten stays so.",
        },
    ),
    "doctor": ("When something is wrong", {"doctor": "Find damage, and repair what can be."}),
    "keys": (
        "Starting afresh",
        {
            "replace-key": "Encrypt the database and its backups with a new key.",
            "destroy": "Delete the vault, its keys and its backups for good.",
        },
    ),
}
_MODULES = {name: module for module, (_, commands) in CATALOGUE.items() for name in commands}


class _Root(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        group: Group = import_module(f"ui.cli.commands.{_MODULES[cmd_name]}").commands
        return group.commands[cmd_name]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _MODULES))
        for heading, commands in CATALOGUE.values():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), what) for name, what in commands.items()])


def _print_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        # Not at the top: it is slow to import.
        from app.release import version

        console.print_lines([f"memlens {version()}"])
        ctx.exit()


@click.group(
    cls=_Root,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Print the version.",
)
@click.option("--tray", is_flag=True, help="Start in the tray, without showing the window.")
@click.pass_context
def memlens(ctx: click.Context, tray: bool) -> None:
    """See, correct and verifiably erase what your AI agents remember.

    Without a command, this opens the window.
    """
    if ctx.invoked_subcommand is None:
        open_window(ctx.ensure_object(Invocation), demo=False, tray=tray)
    elif tray:
        raise click.UsageError("--tray starts the window, so it takes no command.")
