import json

from app.forgetting.erase import forget
from app.forgetting.target import Target
from tests.support.commands import run
from tests.support.vaults import add


def test_a_person_report_is_saved_with_a_warning(vault, tmp_path):
    add(vault, "Keeps bees", "Ida Berg")
    result = run(vault, "report", "--person", "ida berg", tmp_path / "r.html")
    assert result.json["memories"] == 1 and "not encrypted" in result.err
    assert "Keeps bees" in (tmp_path / "r.html").read_text("utf-8")
    unknown = run(vault, "report", "--person", "Bo", tmp_path / "bo.html")
    assert unknown.code == 1 and not (tmp_path / "bo.html").exists()


def test_a_saved_receipt_is_checked_with_no_vault_and_no_passphrase(vault, tmp_path):
    forget(vault, Target((add(vault, "The locker code is QUILL-4471"),)))
    page = tmp_path / "receipt.html"
    assert run(vault, "receipt", "1", "--case", "DSR-14").code == 2
    assert run(vault, "receipt", "1", "--save", page, "--case", "DSR-14").code == 0
    assert run(vault, "verify", page).code == 0
    key = run(vault, "check-signature", "--show-key").json["fingerprint"]

    def check(*args, **options):
        return run(tmp_path / "none", "check-signature", *args, passphrase=None, **options)

    good = check(page, "--key", key)
    assert (good.code, good.json["case"], good.json["document"]) == (0, "DSR-14", "receipt")
    assert key in check(page, plain=True).out and "does not prove" in check(page, plain=True).out
    other = check(page, "--key", "0" * 32)
    assert (other.code, other.json["intact"], other.json["key_matches"]) == (1, True, False)
    page.write_text(page.read_text("utf-8").replace("1 memory", "9 memories"), "utf-8")
    altered = check(page)
    assert (altered.code, altered.json["intact"], altered.json["case"]) == (1, False, None)
    assert check().code == 2


def test_what_the_subject_check_prints_is_signed(vault, tmp_path):
    add(vault, "Keeps bees", "Ida Berg")
    printed = run(vault, "audit", "--subject", "Ida Berg")
    (tmp_path / "out.json").write_text(json.dumps(printed.json))
    result = run(vault, "check-signature", tmp_path / "out.json")
    assert (printed.code, result.code, result.json["passed"]) == (1, 0, False)
    assert "The name is in 1 " in run(vault, "audit", "--subject", "Ida Berg", plain=True).out
