"""Each place where a name can outlast forgetting is told truly, and has a way out."""

import pytest

from app.agents.registry import find_agent, list_agents, register_agent, rename_agent
from app.backups.making import back_up, save_backup
from app.backups.restoring import restore
from app.beliefs.directory import find_entity
from app.beliefs.entities import add_entity, rename_entity
from app.briefs.files.managing import check_files, stop_writing
from app.exchange.export import export_vault
from app.forgetting.erase import forget
from app.forgetting.kept import Kept, KeptIn
from app.forgetting.preview import preview
from app.forgetting.receipts import receipt_json, receipt_text, save_receipt
from app.forgetting.target import Target
from app.reports.signature_check import check_signature
from app.reports.subject import check_subject
from app.selection.synthesis.setting import language_model
from app.vault import unlock_vault
from store.columns import Erase
from store.ids import new_id
from store.tables.eraser import text_columns
from store.tables.language_models import NamedModel
from store.tables.vectors import ChosenModel
from store.vocabulary import EntityKind
from store.working_copy import working_copy
from tests.support.brief_files import Index
from tests.support.commands import run
from tests.support.service import DirectAgent
from tests.support.vaults import PASSPHRASE, add, decrypted_bytes, import_rows

NAME = "Zorvane Quillfeather"


@pytest.fixture
def her(vault):
    add(vault, "Keeps 2 hives", NAME)
    return Target(entity_ids=(find_entity(vault, NAME).id,))


def forget_again(vault):
    add_entity(vault, NAME, EntityKind.PERSON)
    return forget(vault, Target(entity_ids=(find_entity(vault, NAME).id,)))


def told(vault, target):
    return " ".join(preview(vault, target).names_and_paths)


def name_model(vault, model):
    with vault.write() as tx:
        endpoint = "http://localhost:11434/v1"
        tx.language_models.name(
            NamedModel(id=new_id(), endpoint=endpoint, model=model, created_at=vault.clock())
        )


def test_these_are_all_the_columns_that_can_keep_a_name():
    columns = (column for _, of_table in text_columns() for column in of_table)
    assert {str(one) for one in columns if one.info["erase"] is Erase.KEEP_NAME} == {
        *("agents.name", "brief_files.path", "entities.name", "entities.aliases"),
        *("language_models.endpoint", "language_models.model", "meaning_models.folder"),
    }


def test_agents_lose_the_name_everywhere_and_stay_distinct_and_working(vault, her, tmp_path):
    bot = DirectAgent(vault, f"{NAME} bot")
    register_agent(vault, "[…] bot")
    register_agent(vault, NAME)
    assert bot.recalled("hives")
    add(vault, "The roof is slate")
    back_up(vault)
    outside = save_backup(vault, tmp_path / "away.memlens-backup")
    assert f"“{NAME} bot” will be called “[…] bot {bot.id[:6]}”" in told(vault, her)

    receipt = forget(vault, her)
    assert receipt.verified and receipt.headline == "No copy is left in this vault"
    assert "was given it" in receipt_text(receipt) and "Zorvane" not in receipt_text(receipt)
    names = {one.id: one.name for one in list_agents(vault)}
    assert {find_agent(vault, name).id for name in names.values()} == names.keys()
    assert bot.recalled("roof")
    assert check_subject(vault, [NAME]).ok and b"zorvane" not in decrypted_bytes(vault)

    vault.close()
    restore(vault.folder.path, outside, passphrase=PASSPHRASE)
    with unlock_vault(vault.folder.path, PASSPHRASE) as restored:
        assert {one.id: one.name for one in list_agents(restored)} == names
        assert check_subject(restored, [NAME]).ok


def test_an_agent_that_shares_only_a_first_name_keeps_it_and_is_pointed_out(vault, her):
    agent_id = register_agent(vault, "Zorvane Code")
    assert "A part of it stays in the name of the agent “Zorvane Code”" in told(vault, her)
    assert forget(vault, her).verified and find_agent(vault, agent_id).name == "Zorvane Code"
    [caution] = check_subject(vault, [NAME]).cautions
    assert agent_id in caution.fix and "agent’s name" in caution.sentence


def test_an_agents_former_name_goes_from_the_backups(vault, her):
    agent_id = register_agent(vault, f"{NAME} bot")
    back_up(vault)
    rename_agent(vault, agent_id, "Helper")
    assert forget(vault, her).verified and check_subject(vault, [NAME]).ok


@pytest.mark.parametrize("remove", [False, True])
def test_a_file_in_use_keeps_its_path_until_it_is_stopped(vault, her, tmp_path, remove):
    index = Index(vault, tmp_path / NAME)
    file_id, backup = index.check().id, back_up(vault)
    assert f"It stays in the path {index.path}" in told(vault, her)

    receipt = forget(vault, her)
    assert receipt.verified and receipt.headline == "Gone, except for 1 INDEX.md path in use"
    assert receipt.kept_in == (Kept(KeptIn.INDEX_PATH, file_id),) and receipt.kept_mentions == 1
    for suffix in ("html", "txt", "json"):
        save_receipt(vault, receipt, saved := tmp_path / f"receipt.{suffix}")
        text = saved.read_text("utf-8")
        assert check_signature(saved).ok and file_id in text and "Zorvane" not in text
    assert index.check().trouble is None
    in_records, in_backups = check_subject(vault, [NAME]).findings
    assert file_id in in_records.fix and "index-file stop" in in_records.fix
    assert backup.path.name in in_backups.fix and "delete" in in_backups.fix
    assert backup.path.name in [one.id for one in in_backups.records]

    stop_writing(vault, file_id, remove=remove)
    receipt = forget_again(vault)
    assert receipt.verified and "kept_in" not in receipt_json(receipt)
    assert check_subject(vault, [NAME]).ok and not check_files(vault)
    with working_copy(backup.path, vault.keys.database) as copy, copy.write() as tx:
        assert tx.brief_files.all() and not tx.brief_files.active()


def test_a_replay_leaves_a_file_in_use_working(vault, her, tmp_path):
    index = Index(vault, tmp_path / NAME)
    outside = save_backup(vault, tmp_path / "away.memlens-backup")
    forget(vault, her)
    vault.close()
    restore(vault.folder.path, outside, passphrase=PASSPHRASE)
    with unlock_vault(vault.folder.path, PASSPHRASE) as restored:
        [file] = check_files(restored)
    assert (file.path, file.stopped_at, file.trouble) == (index.path, None, None)


def test_the_language_model_keeps_it_until_it_is_changed(vault, her):
    name_model(vault, "zorvane-quillfeather:7b")
    backup = back_up(vault)
    assert "language model’s setting “zorvane-quillfeather:7b”" in told(vault, her)
    assert forget(vault, her).headline == "Gone, except for 1 language model setting"
    assert "synthesis off" in check_subject(vault, [NAME]).findings[0].fix
    name_model(vault, "plain:7b")
    assert forget_again(vault).verified and check_subject(vault, [NAME]).ok
    assert language_model(vault)
    with working_copy(backup.path, vault.keys.database) as copy, copy.write() as tx:
        assert tx.language_models.named() is None


def test_another_pages_name_keeps_it_until_it_is_renamed(vault, her):
    add(vault, "The roof is slate", project=f"{NAME} Trust")
    trust = find_entity(vault, f"{NAME} Trust").id
    back_up(vault)
    receipt = forget(vault, her)
    assert receipt.headline == "Gone, except for 1 mention that you kept"
    assert trust in receipt.where_it_stays[0]
    rename_entity(vault, trust, "Roof Trust")
    rename_entity(vault, trust, "Roof Trust", aliases=[])
    assert "note, folders or history" in check_subject(vault, [NAME]).findings[0].sentence
    assert forget_again(vault).verified and check_subject(vault, [NAME]).ok


def test_the_preview_says_which_paths_will_stop_working(vault, her, tmp_path):
    index = Index(vault, tmp_path / NAME)
    stop_writing(vault, index.check().id)
    assert run(vault, "entity", "folders", "Cedar", "--add", index.path.parent).code == 0
    source = index.path.parent / "notes.jsonl"
    import_rows(vault, source, [{"statement": "The roof is slate"}])
    said = run(vault, "forget", "--person", NAME, "--dry-run", plain=True).out
    assert f"lose track of {index.path}," in said and f"imported file {source}." in said
    assert f"The folder {index.path.parent} will no longer belong to Cedar" in said
    assert forget(vault, her).verified and check_subject(vault, [NAME]).ok


def test_the_name_run_together_goes_from_a_path(vault, her, tmp_path):
    export_vault(vault, tmp_path / "ZorvaneQuillfeather.json")
    back_up(vault)
    assert forget(vault, her).verified and not check_subject(vault, [NAME]).cautions
    assert b"zorvane" not in decrypted_bytes(vault)


def test_an_earlier_receipt_that_names_the_agent_is_owned_up_to(vault, her):
    locker = add(vault, "The locker code is 4471")
    assert DirectAgent(vault, f"{NAME} bot").recalled("locker code")
    forget(vault, Target((locker,)))
    assert "1 earlier receipt (No. 1)" in told(vault, her)
    assert forget(vault, her).headline == "Gone, except for 1 earlier receipt"
    [finding] = check_subject(vault, [NAME]).findings
    assert finding.code == "name_in_receipts" and "No. 1" in finding.fix


def test_the_folder_of_the_meaning_model_keeps_it_until_it_is_changed(vault, her):
    def choose(folder):
        with vault.write() as tx:
            model = ChosenModel(id=new_id(), digest=b"1", folder=folder, created_at=vault.clock())
            tx.meaning_models.choose(model)

    choose("/srv/zorvane-quillfeather/model")
    backup = back_up(vault)
    assert "folder /srv/zorvane-quillfeather/model" in told(vault, her)
    assert forget(vault, her).headline == "Gone, except for 1 model’s folder in use"
    assert "Move the model" in check_subject(vault, [NAME]).findings[0].fix
    choose("/srv/model")
    assert forget_again(vault).verified and check_subject(vault, [NAME]).ok
    with vault.read() as tx:
        assert tx.meaning_models.chosen().folder == "/srv/model"
    with working_copy(backup.path, vault.keys.database) as copy, copy.write() as tx:
        assert tx.meaning_models.chosen() is None
