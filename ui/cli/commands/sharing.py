"""Which agents may read a sensitive memory."""

import click

from app.agents.sharing import readers_of, share_memories, sharing_of
from app.beliefs.detail import memory_detail
from ui.cli import console
from ui.cli.aftermath import reader_lines
from ui.cli.invocation import Group, Invocation
from ui.cli.listing import print_memories
from ui.cli.lookup import find_reader_ids
from ui.cli.parameters import memory_ids
from ui.cli.unlocking import unlocked

commands = Group()


@commands.command()
@memory_ids
@click.option("--agent", "names", multiple=True, metavar="NAME", help="One that may read them.")
@click.option("--nobody", is_flag=True, help="Stop sharing them.")
def share(call: Invocation, ids: tuple[str, ...], names: tuple[str, ...], nobody: bool) -> None:
    """Share sensitive memories with exactly these agents, in place of any chosen before."""
    if bool(names) == nobody:
        raise click.UsageError("Give either --agent NAME or --nobody.")
    with unlocked(call) as vault:
        agent_ids = find_reader_ids(vault, names)
        whole_ids = list(dict.fromkeys(memory_detail(vault, id_).memory.id for id_ in ids))
        share_memories(vault, whole_ids, agent_ids)
        for one in sharing_of(vault, whole_ids):
            if one.shared and not one.in_scope:
                console.tell(f"{one.agent} still cannot read it: it is filed outside its grant.")
            elif one.may_read and not one.shared:
                console.tell(f"{one.agent} reads it all the same: its grant has sensitive ones.")
        if call.json:
            readers = {id_: readers_of(vault, id_) for id_ in whole_ids}
            print_memories(call, vault, whole_ids, readable_by=readers)
        else:
            console.print_lines(reader_lines(vault, whole_ids))
