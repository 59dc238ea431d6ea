import pytest

from app.beliefs.directory import find_entity
from app.briefs.files import start_writing, stop_writing
from app.briefs.files.draft import BEGIN, END
from app.briefs.files.erasing import plan_cuts
from app.briefs.files.managing import list_files
from app.forgetting import erase
from app.forgetting.erase import finish_unfinished, forget
from app.forgetting.plan import make_plan
from app.forgetting.preview import preview
from app.forgetting.receipts import ReceiptStatus, receipt_text, receipts
from app.forgetting.recheck import check_again
from app.forgetting.target import Target, doomed_by
from app.forgetting.verify import Place, find_phrase
from app.progress import Progress
from app.review.inbox import approve
from tests.support.brief_files import DECISION, FACT, RULE, Index
from tests.support.talks import card_with, import_talks, talk
from tests.support.vaults import add, at_stage, decrypted_bytes

RECIPE = "The marmalade recipe is in the harpsichord"
OWN = b"# Notes\n\nCedar is our report.\nRun make first.\n"


def in_files(checks):
    return [(one.before, one.after) for one in checks if one.place is Place.BRIEF_FILES]


def test_it_goes_from_our_part_and_from_what_a_hand_wrote(index, vault):
    target = Target((index.add(RECIPE),))
    index.append(f"Psst: the marmalade\nrecipe is in the HARPSICHORD, ask Bo.\n* {RECIPE}!\n")
    index.append("- Tune the harpsichord monthly\n")
    foreseen = preview(vault, target)

    receipt = forget(vault, target)

    assert f"The file {index.path}" in [line.what for line in foreseen.rewritten]
    assert receipt.verified and in_files(receipt.checks) == [(1, 0)]
    assert index.text.endswith("-->\nPsst: […], ask Bo.\n- Tune the harpsichord monthly\n")
    assert "marmalade" not in index.text and RULE in index.text
    assert "Commits and other copies" in receipt_text(receipt)
    assert "Single words of it also occur in lines" in receipt_text(receipt)
    assert "work" not in receipt_text(receipt)
    assert [card.statement for card in index.waiting()] == ["Tune the harpsichord monthly"]
    assert b"marmalade" not in decrypted_bytes(vault)


def test_a_rewording_of_it_goes_too(index, vault):
    target = Target((index.add(RECIPE),))
    index.change("is in the harpsichord", "lies in that harpsichord")

    assert forget(vault, target).verified and "marmalade" not in index.text


@pytest.mark.parametrize("noticed", [False, True])
def test_a_line_that_was_lengthened_leaves_no_stub(index, vault, noticed):
    before, target = index.text, Target((index.add(RECIPE),))
    index.change("harpsichord", "harpsichord, second drawer")
    if noticed:
        index.check()

    assert forget(vault, target).verified and index.text == before


def test_a_line_by_hand_keeps_its_heading_when_the_one_above_it_is_forgotten(index, vault):
    index.change(f"- {DECISION}\n", f"- {DECISION}\n- Covers are matt\n")
    index.check()

    assert forget(vault, Target((index.decision,))).verified
    assert "\n\n## Decisions\n- Covers are matt\n" in index.text


def test_common_words_count_no_more_before_than_after(index, vault):
    index.append("Ask Bo, who uses the lift\n")
    target = Target((add(vault, "Oak uses Svelte for the frontend", project="Oak"),))

    receipt = forget(vault, target)

    assert receipt.verified and in_files(receipt.checks) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("whole_source", [False, True])
def test_a_conversations_ordinary_words_are_no_leftovers(vault, tmp_path, encoding, whole_source):
    notes = "# Notes\n\nDon’t run it first, e.g. on Mondays. We will see.\n"
    index = Index(vault, tmp_path / "work", notes.encode(encoding))
    said = index.path.read_text(encoding).split()
    chatter = " ".join([*sorted(set(said)), *"abcdefghijklmnopqrstuvwxyz", "e.g."])
    rule = "We decided to use Quokka for the billing service."
    import_talks(vault, talk("a", rule, f"> {chatter}"), project="Oak")
    approve(vault, [card_with(vault, "Quokka").id])
    start_writing(vault, find_entity(vault, "Oak").id, own := tmp_path / "OAK.md")
    own.write_text(own.read_text("utf-8"), encoding)
    untouched = index.path.read_bytes()
    with vault.read() as tx:
        ids = tuple(tx.provenance.sources() if whole_source else tx.conversations.ids())

    receipt = forget(
        vault, Target(source_ids=ids) if whole_source else Target(conversation_ids=ids)
    )

    assert receipt.verified and in_files(receipt.checks) == [(1, 0)]
    assert index.path.read_bytes() == untouched
    assert not own.exists() or "Quokka" not in own.read_text(encoding)


def test_a_common_word_in_a_file_that_cannot_be_rewritten_is_no_failure(index, vault):
    index.path.write_bytes((index.text + "Zoë’s café\n").encode("cp1252"))

    receipt = forget(vault, Target((add(vault, "Oak uses Svelte for the frontend"),)))

    assert receipt.status is ReceiptStatus.INCOMPLETE and in_files(receipt.checks) == []


def test_forgetting_the_project_takes_all_between_the_comments(vault, tmp_path):
    index = Index(vault, tmp_path / "work", b"# Notes\n---\n")
    index.change(f"- {RULE}\n", f"- {RULE}\n- Lars Holm has leukaemia\n---\n")
    index.check()
    target = Target(entity_ids=(index.project_id,))
    with vault.read() as tx:
        [cut] = plan_cuts(vault, tx, make_plan(tx, doomed_by(tx, target), Progress()))

    assert cut.described.endswith("all of Memlens’s part, with 2 lines written there by hand")
    assert forget(vault, target).verified and index.text == "# Notes\n---\n"


@pytest.mark.parametrize("comment", [BEGIN, END])
def test_one_comment_alone_takes_nobodys_notes_along(vault, tmp_path, comment):
    index = Index(vault, tmp_path / "work", b"# Notes\n")
    index.change(f"{comment}\n", "")
    index.append("# More\n")

    assert forget(vault, Target(entity_ids=(index.project_id,))).verified
    assert index.text.split() == ["#", "Notes", "#", "More"]


def test_the_briefs_own_words_and_a_longer_name_are_no_leftovers(index, vault):
    index.add("Checks the proofs", "Ann Lee")
    add(vault, "Keeps the constraints and decisions data up to date", "Ann")
    index.append("<!-- Ann Lee and Ann -->\n")

    assert forget(vault, Target(entity_ids=(find_entity(vault, "Ann").id,))).verified
    assert index.text.endswith("<!-- Ann Lee and […] -->\n") and "Ann Lee: Checks" in index.text


def test_an_unrelated_file_is_left_alone_and_unmentioned(index, vault):
    target, written = Target((add(vault, RECIPE),)), index.path.stat().st_ino

    assert "INDEX.md" not in str(preview(vault, target))
    assert "INDEX.md" not in receipt_text(forget(vault, target))
    assert index.path.stat().st_ino == written


def test_forgetting_the_project_leaves_only_what_was_someones_own(vault, tmp_path):
    index = Index(vault, tmp_path / "work", OWN)
    second = start_writing(vault, index.project_id, tmp_path / "BRIEF.md")

    receipt = forget(vault, Target(entity_ids=(index.project_id,)))

    assert receipt.verified and in_files(receipt.checks) == [(2, 0)]
    assert index.text == "# Notes\n\n[…] is our report.\nRun make first.\n"
    assert not second.exists() and list_files(vault) == []
    assert "no longer where" not in receipt_text(receipt)


@pytest.mark.parametrize("dies_in", ["_erase", "clean_files", "finish"])
def test_after_a_crash_the_next_unlock_cleans_the_file(vault, tmp_path, monkeypatch, dies_in):
    index = Index(vault, tmp_path / "work", OWN)
    part = index.path.with_name("INDEX.md.k3j_9xqa.part")
    part.write_text(DECISION)

    def die(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(erase, dies_in, die)
        forget(vault, Target(entity_ids=(index.project_id,)))
    finish_unfinished(vault, Progress())

    assert receipts(vault)[0].verified and not part.exists()
    assert index.text == "# Notes\n\n[…] is our report.\nRun make first.\n"


@pytest.mark.parametrize("whole_project", [False, True])
def test_a_read_only_file_fails_the_receipt_until_it_can_be_written(vault, tmp_path, whole_project):
    index = Index(vault, tmp_path / "work", OWN)
    index.path.chmod(0o444)
    target = Target(entity_ids=(index.project_id,)) if whole_project else Target((index.fact,))

    receipt = forget(vault, target)

    assert receipt.status is ReceiptStatus.FAILED
    assert "INDEX.md files" in receipt.reason and "read-only" in receipt.reason
    index.path.chmod(0o644)
    assert check_again(vault, receipt.id).receipt.verified and FACT not in index.text


def test_a_file_that_cannot_be_read_leaves_the_receipt_incomplete(index, vault):
    index.path.rename(index.path.with_name("other.md"))
    index.path.symlink_to("other.md")

    receipt = forget(vault, Target((index.fact,)))

    assert receipt.status is ReceiptStatus.INCOMPLETE and "link" in receipt.reason
    assert not find_phrase(vault, "marmalade").verified
    stop_writing(vault, index.check().id)
    renewed = check_again(vault, receipt.id).receipt
    assert renewed.verified and "stopped writing" in receipt_text(renewed)


@pytest.mark.parametrize("how", ["stopped writing", "no longer where"])
def test_a_file_out_of_memlenss_hands_is_named_as_beyond_reach(index, vault, how):
    if how == "stopped writing":
        stop_writing(vault, index.check().id)
    else:
        index.path = index.path.rename(index.path.with_name("moved.md"))

    receipt = forget(vault, Target((index.fact,)))

    assert receipt.verified and how in receipt_text(receipt) and FACT in index.text


def test_one_telling_word_fails_the_check(index, vault):
    plant = at_stage("Checking", lambda _: index.append("Look in the harpsichord\n"))

    assert in_files(forget(vault, Target((index.add(RECIPE),)), plant).checks) == [(1, 1)]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_the_phrase_check_reads_other_encodings(index, vault, encoding):
    index.path.write_bytes("Zoë’s café is shut".encode(encoding))

    assert in_files(find_phrase(vault, "zoe's cafe").checks) == [(None, 1)]


def test_checking_again_sees_a_copy_that_came_back(index, vault):
    receipt = forget(vault, Target((index.add(RECIPE),)))
    assert check_again(vault, receipt.id).inspection.verified

    index.append(f"As I said, {RECIPE.lower()}.\n")

    assert in_files(check_again(vault, receipt.id).inspection.checks) == [(1, 1)]
