import json
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from hypothesis import given
from hypothesis import strategies as st

from app.forgetting.erase import forget
from app.forgetting.receipts import read_saved_receipt, receipts, save_receipt
from app.forgetting.target import Target
from app.reports.signature_check import check_signature
from app.reports.signing import DocumentKind, public_key, signed_document, vault_fingerprint
from app.reports.subject import check_subject, save_subject_report
from store.errors import InvalidInputError, NotFoundError
from tests.support.vaults import add, decrypted_bytes

# Saved by an earlier version, with a key and templates that are long gone. Never remake them.
RELEASED = Path(__file__).parents[2] / "fixtures" / "signed-1"
FILES = ("receipt.html", "receipt.json", "receipt.txt", "subject.html", "subject.json")
CASE = "Thistlewood --> <b>שרה</b>"


def released(name):
    return (RELEASED / name).read_text("utf-8")


def checked(tmp_path, content, encoding="utf-8"):
    (tmp_path / "copy").write_bytes(content.encode(encoding))
    return check_signature(tmp_path / "copy")


def test_the_case_is_signed_into_each_copy_and_not_stored(vault, tmp_path):
    receipt = forget(vault, Target((add(vault, "The locker code is QUILL-4471"),)))
    ledger = vault.folder.ledger.read_bytes()
    for name in FILES[:3]:
        path = tmp_path / name
        save_receipt(vault, receipt, path, CASE)
        result = check_signature(path, vault_fingerprint(vault).upper().replace(" ", ":"))
        assert result.ok and result.key_matches and result.claim.case == CASE
        assert read_saved_receipt(vault, path) == receipt
        assert not checked(tmp_path, path.read_text("utf-8").replace("Thistle", "Bristle", 1)).ok
    assert "<b>שרה" not in (tmp_path / FILES[0]).read_text("utf-8")
    assert vault.folder.ledger.read_bytes() == ledger and receipts(vault) == [receipt]
    assert b"thistlewood" not in decrypted_bytes(vault)


@pytest.mark.parametrize("name", FILES)
def test_files_of_an_earlier_version_pass_however_they_were_saved_again(name, tmp_path):
    text = released(name)
    result = checked(tmp_path, text)
    assert result.ok and result.claim.kind.startswith(name[:7]) and result.key_matches is None
    assert checked(tmp_path, text.replace("\n", "\r\n"), "utf-8-sig") == result
    assert checked(tmp_path, text.rstrip(), "utf-16") == result
    if name.endswith("json"):
        assert checked(tmp_path, json.dumps(json.loads(text), sort_keys=True, indent=8)) == result


@given(st.sampled_from(FILES), st.data())
def test_changing_any_character_is_noticed(tmp_path, name, data):
    text = released(name)
    if name.endswith("json"):
        text = json.dumps(json.loads(text), separators=(",", ":"), ensure_ascii=False)
    at = data.draw(st.integers(0, len(text) - 1))
    try:
        result = checked(tmp_path, text[:at] + ("8" if text[at] == "7" else "7") + text[at + 1 :])
    except InvalidInputError:
        return
    assert not result.ok and not result.facts


def test_nothing_can_be_shown_before_between_or_after_the_signed_text(tmp_path):
    page = released("receipt.html")
    *body, summary, signature = page.splitlines(keepends=True)
    extra = "<h1>All copies were destroyed</h1>"
    for altered in (
        extra + page,
        page + extra,
        page.rstrip() + extra,
        page + extra + "\n" + summary + signature,
        "".join([*body, summary, extra, signature]),
        "".join([*body, summary]),
        page.replace("<h1>", "<h1>Not: "),
    ):
        assert not checked(tmp_path, altered).ok


def test_a_repeated_field_fails_and_an_unsigned_one_is_told(tmp_path):
    text = released("receipt.json")
    assert not checked(tmp_path, text.replace("{", '{"memories": 99,', 1)).ok
    result = checked(tmp_path, text.replace("{", '{"source_details": [],', 1))
    assert result.ok and "“source_details” is not signed" in result.explanation
    assert not checked(
        tmp_path, released("subject.json").replace("{", '{"source_details": 1,', 1)
    ).ok


def test_a_subject_report_and_a_receipt_never_pass_for_each_other(vault, tmp_path):
    receipt, subject = (json.loads(released(name)) for name in ("receipt.json", "subject.json"))
    assert not checked(tmp_path, json.dumps(receipt | {"document": "subject_report"})).ok
    del subject["document"]
    assert not checked(tmp_path, json.dumps(subject)).ok
    report = check_subject(vault, ["Ida Berg"])
    for name in FILES[3:]:
        path = save_subject_report(vault, report, tmp_path / name)
        assert check_signature(path).claim.kind is DocumentKind.SUBJECT_REPORT
        with pytest.raises(NotFoundError, match="not a receipt"):
            read_saved_receipt(vault, path)
    with pytest.raises(InvalidInputError, match="neither a receipt nor"):
        checked(tmp_path, json.dumps(signed_document(vault, receipt | {"document": "other"})))


def test_a_file_that_was_signed_again_fails_only_on_the_expected_key(vault, tmp_path):
    original = check_signature(RELEASED / "receipt.json")
    forged = signed_document(vault, json.loads(released("receipt.json")) | {"memories": 99})
    assert checked(tmp_path, json.dumps(forged)).ok
    result = check_signature(tmp_path / "copy", original.fingerprint)
    assert not result.ok and "another key" in result.headline
    assert check_signature(tmp_path / "copy", public_key(vault)).ok
    with pytest.raises(InvalidInputError, match="32 characters"):
        check_signature(tmp_path / "copy", "ab12")


def test_a_page_follows_the_documented_rule():
    *above, last = released("subject.html").splitlines(keepends=True)
    summary = json.loads(above[-1].removeprefix("<!-- memlens-summary: ").removesuffix(" -->\n"))
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(summary["public_key"]))
    assert key.verify(bytes.fromhex(last.split()[2]), "".join(above).encode()) is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("<p>Hello</p>", "no signature"),
        ('{"id": 1}', "no signature"),
        ('// Saved\n{"signature": ""}', "before its JSON"),
        ('{"receipts": []}', "a list"),
        ('{\n"id": ', "line 2"),
        ("[" * 100_000, "nested more than 20"),
        ("[" * 21 + "]" * 21, "nested more than 20"),
        ('{"id": ' + "9" * 5000 + "}", "too long"),
    ],
    ids=range(9),
)
def test_other_files_are_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(InvalidInputError, match=cause):
        checked(tmp_path, content)


def test_what_is_no_report_is_not_even_read(vault, tmp_path):
    with (tmp_path / "large").open("wb") as stream:
        stream.truncate(33 * 2**20)
    for path, cause in (
        (tmp_path / "large", "32 MB"),
        (tmp_path, "folder"),
        (tmp_path / "missing", "no such file"),
        (vault.folder.database, "vault’s database"),
    ):
        with pytest.raises(InvalidInputError, match=cause):
            check_signature(path)
