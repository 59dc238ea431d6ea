import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.backups.making import back_up, save_backup
from app.backups.restoring import restore
from app.beliefs.directory import find_entity
from app.beliefs.entities import add_entity
from app.exchange.export import export_vault
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.forgetting.verify import Place
from app.reports.signature_check import check_signature
from app.reports.spellings import hider, spelling_of
from app.reports.subject import check_subject, save_subject_report, subject_json
from app.review.consent import set_consent_by_name
from app.vault import unlock_vault
from store.errors import CancelledError, InvalidInputError
from store.vocabulary import Consent, EntityKind
from store.words import normal_form
from tests.support.brief_files import Index
from tests.support.vaults import PASSPHRASE, add, at_stage, decrypted_bytes, import_rows, sql

NAME = "Zoë Quillfeather"


def codes(findings):
    return [finding.code for finding in findings]


def found_in(report):
    return {one.place for one in report.places if one.found}


def forget_person(vault, name=NAME):
    return forget(vault, Target(entity_ids=(find_entity(vault, name).id,)))


def test_a_person_is_found_until_forgotten_and_stays_gone_after_a_restore(vault, tmp_path):
    add(vault, "Keeps bees", NAME)
    add(vault, "The launch is in May")
    outside = save_backup(vault, tmp_path / "week.memlens-backup")
    back_up(vault)
    before = check_subject(vault, ["ZOE quillfeather"])
    assert codes(before.findings) == ["name_in_records", "name_in_backups"]
    assert {Place.NAMES, Place.BACKUPS} <= found_in(before)
    forget_person(vault)
    assert check_subject(vault, [NAME]).last_restore is None
    vault.close()
    restore(vault.folder.path, outside, passphrase=PASSPHRASE)
    with unlock_vault(vault.folder.path, PASSPHRASE) as restored:
        after = check_subject(restored, [NAME])
    assert after.ok and not after.cautions and not found_in(after)
    assert after.last_restore and after.backups >= 2 and after.log.intact


@pytest.mark.parametrize(
    "statement", ["Ask QUILLFEATHER, Zoe first", "Mail zoe.quillfeather@example.org"]
)
def test_other_ways_of_writing_the_whole_name_fail_it(vault, statement):
    add(vault, statement)
    report = check_subject(vault, ["Nobody Atall", "Zoë Maria Quillfeather"])
    assert report.findings[0].sentence == "Name 2 is in 1 memory."


def test_parts_and_endings_are_told_without_failing_and_a_namesake_is_not(vault):
    add(vault, "Zoë Lund keeps bees", "Zoë Lund")
    assert not check_subject(vault, [NAME]).cautions
    add(vault, "Lend Zoë the ladder")
    add(vault, "The Quillfeathers moved away")
    report = check_subject(vault, [NAME])
    assert report.ok and codes(report.cautions) == ["part_of_name", "inside_words"]


def test_a_surname_that_only_the_index_still_has_fails_it(vault):
    sql(vault, "INSERT INTO message_search (message_search, rank) VALUES ('secure-delete', 0)")
    column = sql(vault, "PRAGMA table_info(message_search)")[0][1]
    sql(vault, f"INSERT INTO message_search (rowid, {column}) VALUES (9, '00quillfeath')")
    sql(vault, "DELETE FROM message_search WHERE rowid = 9")
    report = check_subject(vault, [NAME])
    assert {*codes(report.findings)} == {"name_in_files"} and Place.INDEX_TERMS in found_in(report)


def test_a_surname_in_old_pages_fails_it_until_the_advice_is_followed(vault):
    sql(vault, "CREATE TABLE stray (note)")
    sql(vault, "INSERT INTO stray VALUES ('Ask Quillfeather')")
    sql(vault, "DROP TABLE stray")
    report = check_subject(vault, [NAME])
    assert found_in(report) == {Place.WAL}
    assert "forget them again" in report.findings[0].fix
    add_entity(vault, NAME, EntityKind.PERSON)
    forget_person(vault)
    assert check_subject(vault, [NAME]).ok


def test_a_name_that_only_a_backup_has_names_that_backup(vault):
    sql(vault, "CREATE TABLE stray (note)")
    sql(vault, "INSERT INTO stray VALUES (?)", NAME)
    backup = back_up(vault)
    sql(vault, "DROP TABLE stray")
    forget(vault, Target((add(vault, "The locker code is 4471"),)))
    [finding] = check_subject(vault, [NAME]).findings
    assert finding.code == "name_in_backups" and backup.path.name in finding.fix


def test_a_backup_that_cannot_be_read_fails_it(vault):
    path = back_up(vault).path
    content = bytearray(path.read_bytes())
    content[9000] ^= 1
    path.write_bytes(content)
    report = check_subject(vault, [NAME])
    assert codes(report.findings) == ["unreadable"] and path.name in report.findings[0].fix
    assert report.headline.startswith("Not proved")


def test_a_never_store_marker_is_explained(vault):
    set_consent_by_name(vault, NAME, Consent.NEVER_STORE)
    assert codes(check_subject(vault, [NAME]).findings) == ["never_store_marker"]


def test_our_own_words_are_nobodys_name_but_a_person_called_so_is_found(vault):
    add(vault, "Keeps bees", "Ida Berg")
    report = check_subject(vault, ["Grant", "Claude", "Owner", "Bo"])
    assert report.ok and codes(report.cautions) == ["short_name"] * 3
    add(vault, "Tunes pianos", "grant")
    report = check_subject(vault, ["Grant"])
    assert not report.ok and codes(report.cautions) == ["everyday_word"]


def test_the_checklist_has_every_outside_file_and_an_index_file_is_searched(vault, tmp_path):
    index = Index(vault, tmp_path / "cedar")
    import_rows(vault, tmp_path / "notes.jsonl", [{"statement": "The roof is slate"}])
    export_vault(vault, tmp_path / "all.json")
    outside = save_backup(vault, tmp_path / "away.memlens-backup")
    index.append(f"\nCall {NAME}\n")
    report = check_subject(vault, [NAME])
    assert found_in(report) == {Place.BRIEF_FILES} and "by hand" in report.findings[0].fix
    paths = [index.path, tmp_path / "notes.jsonl", tmp_path / "all.json", outside]
    assert {one.path for one in report.checklist} == set(map(str, paths))
    page = save_subject_report(vault, report, tmp_path / "r.html").read_text("utf-8")
    assert page.count('type="checkbox"') == len(paths) + 1
    assert not check_signature(tmp_path / "r.html").claim.passed


def test_a_broken_chain_is_told(vault):
    add(vault, "The roof is slate")
    sql(vault, "UPDATE activity SET count = 7")
    assert codes(check_subject(vault, [NAME]).cautions) == ["broken_chain"]


def test_neither_the_names_the_case_nor_the_path_are_stored(vault, tmp_path):
    report = check_subject(vault, [NAME], case="Request of Thistlewood")
    for suffix in ("html", "json"):
        text = save_subject_report(vault, report, tmp_path / f"{NAME}.{suffix}").read_text("utf-8")
        assert NAME in text and "Thistlewood" in text and report.log.head[:32] in text
    stored = decrypted_bytes(vault) + vault.folder.ledger.read_bytes()
    assert b"quillfeather" not in stored and b"thistlewood" not in stored
    assert not vault.folder.ledger.read_bytes()
    assert check_subject(vault, [NAME]).ok


def test_a_copy_without_the_names_has_none_in_its_paths_either(vault, tmp_path):
    import_rows(vault, tmp_path / "zoequillfeather-zoe.jsonl", [{"statement": "The roof is slate"}])
    report = check_subject(vault, [NAME])
    for name in ("r.html", "r.json"):
        path = save_subject_report(vault, report, tmp_path / name, with_names=False)
        assert not {"zoe", "quillfeather", "zoequillfeather"} & {
            *normal_form(path.read_text("utf-8")).split()
        }
        assert check_signature(path).ok
    assert json.loads(path.read_text("utf-8")) == subject_json(report, with_names=False)


def test_agents_can_write_while_the_backups_are_read(vault):
    back_up(vault)
    written = []
    progress = at_stage(
        "Searching backup 1 of 1", lambda _: written.append(add(vault, "The roof is slate"))
    )
    assert check_subject(vault, [NAME], progress).ok and written


def test_bad_names_are_refused_and_the_search_can_be_cancelled(vault):
    for names, cause in (
        ([" "], "at least one name"),
        (["?!"], "letter or digit"),
        (["x" * 201], "limit is 200"),
        ([f"Ann {number}" for number in range(51)], "takes 50"),
    ):
        with pytest.raises(InvalidInputError, match=cause):
            check_subject(vault, names)
    with pytest.raises(CancelledError):
        check_subject(vault, [NAME], at_stage("Searching the tables", lambda one: one.cancel()))


@given(
    st.lists(st.text("abéłЖжשל林雨", min_size=1, max_size=6), min_size=1, max_size=4),
    st.sampled_from(" -_./"),
)
def test_a_name_is_recognised_and_hidden_in_any_script(pieces, between):
    spelling = spelling_of(" ".join(pieces))
    path = f"/x/{between.join(pieces).upper()}.csv"
    assert spelling.is_whole_in(normal_form(path))
    assert not spelling.is_whole_in(normal_form(hider([spelling])(path)))
