"""The steps of the main job. Each builds on those before it. All names in them are invented."""

import json
import shutil
import sys
import time

from bootstrap.environment import CHECKOUT
from bundling.job.agent import connected, opening_brief
from bundling.job.computer import PASSPHRASE, Computer, JobError, expect
from bundling.product import VERSION

_PERSON = "Ida Quillon"
_PREFERENCE = "The owner prefers brief executive summaries"
_NOTES = f"""statement,person,project,kind
{_PERSON} keeps the keys of the zeppelin hangar,{_PERSON},,fact
{_PREFERENCE},,,preference
The printer needs two weeks of lead time,,Cedar,constraint
"""
_PROPOSED = "Cedar stores its ledgers in PostgreSQL"
_CORRECTED = "Cedar stores its ledgers in SQLite"
_QUESTION = "Where does Cedar store its ledgers?"
_OLDEST_FORMAT = CHECKOUT / "tests" / "fixtures" / "format-1"


def create_a_vault(computer: Computer) -> None:
    version = computer.run([computer.program, "--version"], {})
    expect("The version", version.strip(), f"memlens {VERSION}")
    expect("A recovery key", bool(computer.memlens("init")["recovery_key"]), True)


def import_and_search(computer: Computer) -> None:
    notes = computer.home / "notes.csv"
    notes.write_text(_NOTES, encoding="utf-8")
    computer.memlens("import", notes)
    expect("What a search by stem finds", len(_found(computer, "printers")), 1)
    computer.memlens("relate", _PERSON, "leads", "Cedar")
    expect("The map's nodes", len(computer.memlens("map")["nodes"]), 2)


def refuse_a_secret(computer: Computer) -> None:
    refusal = computer.memlens("add", "Deploy with AKIA" + "Q7ZK" * 4, status=1)
    expect("The reason", refusal["error"]["code"], "secret")


def connect_an_agent(computer: Computer) -> None:
    computer.memlens("serve", "--detach")
    connection = computer.memlens("connect", "claude-code", "--all", "--yes")
    expect("The connection", connection["test"]["outcome"], "working")
    expect("The preference in the hook's brief", _PREFERENCE in opening_brief(computer), True)


def propose_approve_and_correct(computer: Computer) -> None:
    with connected(computer) as agent:
        proposal = agent.call("remember", statement=_PROPOSED, project="Cedar", kind="decision")
        expect("The proposal", proposal["status"], "pending")
        expect("Recalling it unapproved", _PROPOSED in agent.recalls(_QUESTION), False)
        computer.memlens("approve", proposal["id"])
        expect("The best answer", agent.recalls(_QUESTION)[:1], [_PROPOSED])
        computer.memlens("edit", proposal["id"], "--statement", _CORRECTED)
        expect("The corrected answer", agent.recalls(_QUESTION)[:1], [_CORRECTED])


def back_up(computer: Computer) -> None:
    computer.memlens("backup")
    saved = computer.memlens("backup", computer.home / "saved.memlens-backup")["path"]
    expect("The saved backup's check", computer.memlens("backups", "check", saved)["ok"], True)


def forget_a_person(computer: Computer) -> None:
    receipt = computer.memlens("forget", "--person", _PERSON, "--related", "--yes")
    expect("The receipt's verdict", receipt["verified"], True)
    before = {check["place"]: check["before"] for check in receipt["checks"]}
    # Only the child process that decrypts the files can have counted these.
    expect("Finding pages beforehand", before["database_pages"] + before["wal"] > 0, True)
    with connected(computer) as agent:
        expect("What the agent recalls", agent.recalls("zeppelin hangar keys"), [])
    expect("Ending the server", computer.memlens("lock")["was_served"], True)


def save_a_signed_report(computer: Computer) -> None:
    report = computer.home / "gone.html"
    computer.memlens("audit", "--subject", _PERSON, "--case", "DSR-41", "--report", report)
    expect("The signature", computer.memlens("check-signature", report)["intact"], True)
    report.write_bytes(report.read_bytes().replace(b"DSR-41", b"DSR-42"))
    altered = computer.memlens("check-signature", report, status=1)
    expect("An altered report's signature", altered["intact"], False)


def upgrade_an_old_vault(computer: Computer) -> None:
    vault = shutil.copytree(_OLDEST_FORMAT / "vault", computer.home / "old-vault")
    held = json.loads((_OLDEST_FORMAT / "export.json").read_bytes())["memories"]
    listed = computer.memlens("list", "--status", "all", "--vault", vault)["memories"]
    expect("Its memories", {one["id"] for one in listed}, {one["id"] for one in held})


def search_by_meaning(computer: Computer) -> None:
    expect("What words alone find", _found(computer, "keep reports short"), [])
    computer.memlens("model", "download")
    expect("What meaning finds", _found(computer, "keep reports short")[:1], [_PREFERENCE])


def open_the_window(computer: Computer) -> None:
    with computer.started([computer.program], {"MEMLENS_PASSPHRASE": PASSPHRASE}) as window:
        while computer.memlens("status")["host"] != "window":
            if window.poll() is not None:
                raise JobError(f"The window ended:\n{window.communicate()[1]}")
            time.sleep(1)
        with connected(computer) as agent:
            expect("The window's answer", agent.recalls(_QUESTION)[:1], [_CORRECTED])
        window.terminate()
        _, complaint = window.communicate()
    # On Windows, terminating gives it no chance to close.
    if "Traceback" in complaint or (window.returncode and sys.platform != "win32"):
        raise JobError(f"The window ended with status {window.returncode}:\n{complaint}")


def _found(computer: Computer, query: str) -> list[str]:
    return [memory["statement"] for memory in computer.memlens("search", query)["memories"]]


ALWAYS = (
    create_a_vault,
    import_and_search,
    refuse_a_secret,
    connect_an_agent,
    propose_approve_and_correct,
    back_up,
    forget_a_person,
    save_a_signed_report,
    upgrade_an_old_vault,
)
