"""Uses every command, tool and screen on text that is full of one marker word."""

import json
import shlex
import subprocess
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.support import workspace
from tests.support.agents import MEMLENS, connected, serving
from tests.support.commands import run
from tests.support.hooks import Transcript
from tests.support.model_server import UNCLEAR
from tests.support.stores import graph_file, memory_folder, write_zip
from tests.support.transcripts import plain
from tests.support.vaults import PASSPHRASE
from ui.desktop.window.actions import Act

MARKER = "quillox"
IDA, BO, PROJECT = "Ida Quilloxen", "Bo Quilloxby", "Quilloxwood"


class Tour:
    """`own` is where the owner keeps files, and asks for plain text to be written."""

    def __init__(self, vault, own, variables):
        self.vault, self.own, self.variables = vault, own, variables
        self.lines, self.error_output, self.secrets = [], [], [PASSPHRASE]

    def do(self, line, code=0, **options):
        result = run(self.vault, *shlex.split(line), **options)
        assert result.code == code, (line, result)
        self.lines.append(line)
        self.error_output.append((line, result.err))
        return None if options.get("plain") else result.json

    def each(self, lines):
        """As a person would, who is told more than a script."""
        for line in lines.strip().splitlines():
            self.do(line.strip(), plain=True)

    def add(self, statement, options=""):
        return self.do(f"add '{statement}' {options}")["id"]

    def file(self, name, content):
        (self.own / name).write_text(content, encoding="utf-8")
        return name


def write_and_read(tour):
    tour.secrets.append(tour.do("init")["recovery_key"])
    first = tour.add(
        "Keeps quillox bees",
        f"--person '{IDA}' --exception 'not in quilloxtide' --quote 'I keep quillox bees'"
        " --source-ref quilloxnote --trigger quilloxhive",
    )
    launch = f"--project {PROJECT} --attribute quilloxday --value"
    tour.add("The quillox launch is in May", f"{launch} May --milestone Quilloxstage")
    tour.add("Rows a quillox boat", f"--person '{BO}'")
    tour.each(f"""
        relate '{IDA}' leads {PROJECT} --object-kind project
        edit {first} --statement 'Keeps quillox wasps'
        list
        search quillox
        search quilox
        recall 'Who keeps quillox wasps?'
        show {first}
        overview
        timeline '{IDA}'
        map
        file {first} --project {PROJECT}
        confirm {first}
        pin {first}
        unpin {first}
        retire {first}
        reinstate {first}
        done {first}
        undo
        milestone list
        milestone complete Quilloxstage
        milestone reopen Quilloxstage
        brief --project {PROJECT} --write INDEX.md
        index-file list
        index-file check
        index-file show INDEX.md
        index-file put-back INDEX.md
    """)


def keep_names(tour):
    tour.each(f"""
        entity add 'Ida Quilloxan' --alias Quilloxie
        entity add Quilloxmobile --kind thing
        entity list
        entity show '{IDA}'
        tell-apart '{IDA}' 'Ida Quilloxan'
        entity rename 'Ida Quilloxan' 'Ada Quilloxan'
        entity merge 'Ada Quilloxan' '{IDA}'
        entity unmerge 'Ada Quilloxan'
        entity change-kind Quilloxmobile --to organisation
        entity not-a-name Quilloxmobile
        entity retire '{BO}'
        entity reinstate '{BO}'
        entity close {PROJECT}
        entity reopen {PROJECT}
        entity folders {PROJECT} --add .
        consent '{IDA}' agreed
    """)


def decide(tour):
    waiting = [tour.add(f"Likes quillox {one}", "--review") for one in ("tea", "maps", "jazz")]
    sides = [
        tour.add(f"The quillox rent is {n}", f"--person '{BO}' --attribute rent --value {n}{more}")
        for n, more in ((400, ""), (500, " --review"))
    ]
    tour.each(f"""
        inbox
        snooze {waiting[0]}
        wake {waiting[0]}
        approve {waiting[0]} {sides[1]}
        reject {waiting[1]} --reason 'No quillox maps'
        look
        settle {sides[0]} {sides[1]} --keep {sides[1]}
        later {waiting[0]}
        rules list
        rules set gossip ask
        rules test {tour.file("lines.txt", "My quillox password is hunter2quillox!")}
    """)
    tour.do("review", plain=True, typed=b"a\n")


def bring_and_take(tour):
    memory_folder(tour.own / "memory", key="The quillox key is in the harpsichord.")
    write_zip(tour.own / "graph.zip", {"memory.jsonl": graph_file(Quilloxa=["Sings quillox airs"])})
    said = ("We decided to use Quilloxbase for the order history.", "Noted.", f"{UNCLEAR} Quillox.")
    talk = tour.file("talk.json", json.dumps([plain("talk", *said)]))
    rows = tour.file("rows.csv", "statement,expires\nBakes quillox buns,\nSews quillox,someday\n")
    tour.each(f"""
        discover
        import {tour.own / "memory"} --dry-run
        import memory
        import graph.zip
        import {rows}
        import {talk} --project {PROJECT}
        sources
        source link memory
        source refresh memory
        source unlink memory
        highlights
        conversation list
        conversation search Quilloxbase
        conversation keep talk
        conversation let-expire talk
        conversation move talk --project ''
        conversation suggest talk
        export all.json
        export all.csv
        export all.md
    """)
    message = tour.do("conversation show talk")["transcript"][0]["message_id"]
    tour.do(f"conversation remember {message} --statement 'Orders are kept in Quilloxbase'")


def ask_a_model(tour, address):
    tour.each(f"""
        synthesis models {address}
        synthesis use {address} wren
        synthesis status
        synthesis run
        synthesis off
    """)


def search_by_meaning(tour, folder):
    """It stays on for the rest of the tour."""
    tour.each(f"""
        model status
        model use {shlex.quote(str(folder))}
        model index
        search 'quillox insects'
        recall 'Who has quillox insects?'
    """)


def download_a_model(tour):
    tour.each("model off\nmodel download")


def serve_agents(tour):
    token = tour.do("agent add Scout --all --conversations")["token"]
    connection = {"folder": tour.own, **tour.variables}
    with connected(tour.vault, token, **connection) as agent:
        assert agent.call("remember", statement="Hums quillox tunes")["status"] == "queued"
        with serving(tour.vault) as server:
            call_every_tool(agent)
            with connected(tour.vault, token, reference=True, **connection) as other:
                entity = {"name": "Quilloxo", "entityType": "thing", "observations": ["Is quillox"]}
                other.call("create_entities", entities=[entity])
                other.call("search_nodes", query="quillox")
                tour.error_output.append(("mcp --reference", other.standard_error()))
            run_hooks(tour)
            tour.each("status\nlock")
            tour.error_output.append(("serve", server.stderr.read().decode()))
        tour.error_output.append(("mcp", agent.standard_error()))
    tour.lines += ["serve", "mcp"]
    private = tour.add("Has a quillox scar", "--sensitive")
    rule = tour.do("rules add Scout")["id"]
    tour.each(f"""
        share {private} --agent Scout
        rules off {rule}
        rules on {rule}
        rules remove {rule}
        agent list
        agent show Scout
        agent log Scout
        agent ask Scout 'Who keeps quillox wasps?'
        agent checkpoints
        agent erase-checkpoints --from-agent Scout
        agent grant Scout --sensitive
        agent rename Scout Ranger
        agent rename Ranger Scout
        agent pause Scout
        agent resume Scout
        agent token Scout
        agent revoke Scout
        autostart on
        autostart off
    """)


def call_every_tool(agent):
    memory = agent.call("recall", query="quillox wasps")["memories"][0]["id"]
    proposal = agent.call("remember", statement="Prefers quillox reports", quote="quillox, please")
    calls = {
        "brief": {"topic": "quillox"},
        "request_change": {"id": memory, "action": "retire", "reason": "No more quillox"},
        "proposal_status": {"id": proposal["id"]},
        "save_checkpoint": {"thread": "quillox", "state": {"plan": "Find the quillox"}},
        "load_checkpoint": {"thread": "quillox"},
        "search_conversations": {"query": "Quilloxbase"},
    }
    assert {*calls, "recall", "remember"} == set(agent.tools())
    for tool, arguments in calls.items():
        agent.call(tool, **arguments)
    agent.error("remember", statement="Likes quillox", kind="quillox")
    agent.error("recall", query=["quillox"])


def run_hooks(tour):
    tour.do("connect claude-code --all --yes --no-keep-available")
    session = Transcript(Path.home(), tour.own.parent / "elsewhere")
    session.person("We decided to use Quilloxqueue for the mail.").agent("Noted.")
    for name, event in (("session-start", "SessionStart"), ("session-end", "SessionEnd")):
        done = subprocess.run(
            [*MEMLENS, "hook", name, "--vault", tour.vault],
            input=json.dumps(session.event(event)).encode(),
            capture_output=True,
            check=True,
        )
        tour.lines.append(f"hook {name}")
        tour.error_output.append((name, done.stderr.decode()))
    tour.each(f"""
        folder list
        folder ignore {session.folder}
        folder add {session.folder} --project {PROJECT}
        disconnect claude-code --yes
    """)
    # It is Claude Code's own file.
    session.path.unlink()


def make_mistakes(tour):
    """What was stored, or is in a file, is not quoted when a command fails."""
    broken = tour.file("broken.json", '[{"statement": "Paints quillox barns"')
    for line, code in (
        ("add 'My quillox password is hunter2quillox!'", 1),
        (f"add 'Has quillox diabetes' --person '{BO}'", 1),
        ("add 'Likes quillox' --kind none", 2),
        (f"import {broken}", 1),
        (f"restore {broken} --yes", 1),
        (f"check-signature {broken}", 1),
        ("verify --text 'quillox wasps'", 1),
    ):
        tour.do(line, code)
    tour.do("list", 1, passphrase="not the quillox passphrase")


def use_the_window(tour, qtbot):
    window = workspace.new_window(qtbot, tour.vault, passphrase=PASSPHRASE)
    qtbot.waitUntil(lambda: window.workspace is not None, timeout=60_000)
    workspace.settle(qtbot, window)
    for entry in list(window.workspace.sidebar.entries):
        if entry.place:
            window.workspace.go(entry.place)
            workspace.settle(qtbot, window)
    workspace.go(qtbot, window, "All memories")
    workspace.search(qtbot, window, MARKER)
    workspace.choose(qtbot, window, window.workspace.page.list.ids[0])
    for act in (Act.ADD_MEMORY, Act.FIND_PHRASE, Act.COPY_BRIEF, Act.IMPORT, Act.EXPORT):
        window.acts[act].trigger()
        workspace.settle(qtbot, window)
        for dialog in workspace.dialogs(window):
            workspace.activate(qtbot, dialog)
            qtbot.keyClicks(QApplication.focusWidget() or dialog, MARKER)
            workspace.settle(qtbot, window)
            dialog.done(0)
    window.lock()
    workspace.settle(qtbot, window)
    window.close()


def audit_and_forget(tour):
    backup = tour.do("backup")["path"]
    [key] = tour.do("search harpsichord")["memories"]
    tour.each(f"""
        backup saved.memlens
        backups list
        backups check
        backups settings
        report --person '{IDA}' ida.html
        forget --person '{IDA}' --dry-run
        forget {key["id"]} --remove-from-source --yes
        forget --person '{BO}' --yes
        restore saved.memlens --yes
        backups delete {backup} --yes
        audit --subject '{BO}' --report gone.html
        audit --report audit.html --contents
        copies
        copies delete all.md --yes
        activity
        activity --check
        verify 1
        receipts
        receipt 1 --save receipt.html
        check-signature receipt.html
        retention set --retired 12 --yes
        retention run
        doctor
        index-file stop INDEX.md
    """)
    (tour.own / "all.json").unlink()
    tour.do("copies unlist all.json")


def change_keys(tour):
    same = {"MEMLENS_NEW_PASSPHRASE": PASSPHRASE}
    tour.secrets.append(tour.do("database-key")["key"])
    tour.do("passphrase change", **same)
    tour.secrets.append(tour.do("passphrase new-recovery-key")["recovery_key"])
    tour.do(f"passphrase recover --recovery-key-file {tour.file('key', tour.secrets[-1])}", **same)
    tour.secrets.append(tour.do("passphrase new-master-key", **same)["recovery_key"])
    tour.do("replace-key")
    tour.secrets.append(tour.do("database-key")["key"])
