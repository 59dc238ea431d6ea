"""A vault with one of everything that an audit looks at, and ways to read its findings."""

from app.audit.auditing import audit_vault
from app.backups.making import save_backup
from app.beliefs.directory import find_entity
from app.briefs.files.managing import start_writing
from app.exchange.export import export_vault
from app.review.consent import set_consent_by_name
from app.vocabulary import Consent
from tests.support.service import DirectAgent
from tests.support.talks import import_talks, talk
from tests.support.vaults import add, import_rows

MARKERS = (
    *("Quillon", "Varnhild", "Zephyrine", "Okkervil", "Brambleworth"),
    *("marmalade", "xylophone", "tamarisk", "gyroscope", "vellum"),
)


def findings(vault):
    return {one.code: one for one in audit_vault(vault).findings}


def problems(vault):
    return [one.code for one in audit_vault(vault).problems]


def fill_with_markers(vault, tmp_path):
    """Every name, path and text has one of MARKERS in it."""
    folder = tmp_path / "Brambleworth"
    folder.mkdir()
    add(vault, "Quillon likes marmalade", "Quillon", project="Zephyrine")
    add(vault, "Varnhild plays the xylophone", "Varnhild")
    add(vault, "My tamarisk is a private matter", sensitive=True)
    set_consent_by_name(vault, "Varnhild", Consent.NEVER_STORE)
    import_rows(vault, folder / "notes.jsonl", [{"statement": "The vellum is in the attic"}])
    import_talks(vault, talk("vellum", ("Quillon", "Hello vellum")), name="Brambleworth/talk.jsonl")
    agent = DirectAgent(
        vault,
        "Okkervil",
        projects=("Zephyrine",),
        personal=True,
        sensitive=True,
        conversations=True,
    )
    assert agent.recalled("marmalade")
    agent.call("save_checkpoint", thread="gyroscope", state="gyroscope")
    start_writing(vault, find_entity(vault, "Zephyrine").id, folder)
    export_vault(vault, folder / "export.json")
    save_backup(vault, folder / "saved")
    return agent
