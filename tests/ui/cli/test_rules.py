import pytest

from app.review import trial_lines
from tests.support.commands import run
from tests.support.service import DirectAgent
from tests.support.vaults import decrypted_bytes

GOSSIP = "Tom thinks that Mira is lazy"
LINES = f"Zoë runs the café\n\n  \n{GOSSIP}\nI am allergic to nuts\n...\nOne\u2028line\n"


def verdicts(result):
    return [(one["line"], one["verdict"], one["categories"]) for one in result.json["results"]]


def test_a_rule_is_listed_set_and_then_applied(vault):
    assert run(vault, "rules").json == run(vault, "rules", "list").json
    assert run(vault, "rules", "set", "gossip", "ask").json["setting"] == "ask"
    assert DirectAgent(vault).remember(GOSSIP)["status"] == "pending"
    refused = run(vault, "rules", "set", "one-off", "allow")
    assert (refused.code, "set_aside or ask" in refused.err) == (1, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_each_line_of_text_gets_one_result_and_none_is_stored(vault, tmp_path, encoding):
    path = tmp_path / "lines.txt"
    path.write_bytes(LINES.replace("\n", "\r\n").encode(encoding))
    assert verdicts(run(vault, "rules", "test", path)) == [
        (1, "allow", []),
        (4, "refuse", ["gossip"]),
        (5, "ask", ["health"]),
        (6, "refuse", ["invalid"]),
        (7, "allow", []),
    ]
    assert b"allergic" not in decrypted_bytes(vault)
    assert run(vault, "inbox").json["refused_this_week"] == {}


def test_standard_input_is_read_and_a_secret_is_not_repeated(vault):
    typed = "Zoë runs the café\nThe router password is Tq7!marsh-Wader92".encode("cp1252")
    result = run(vault, "rules", "test", "-", typed=typed, plain=True)
    assert ("Zoë runs the café" in result.out, "[secret]" in result.out) == (True, True)
    assert "Wader92" not in result.out + result.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (b"%PDF-1.7", "not plain text"),
        (b"a\n" * (trial_lines.MOST_LINES + 1), "the limit is 100,000"),
        (b"a" * (trial_lines.MOST_MEGABYTES * 1024 * 1024 + 1), "limit of 16 MB"),
    ],
    ids=["missing", "binary", "long", "large"],
)
def test_a_bad_file_is_refused_before_the_passphrase_is_needed(vault, tmp_path, content, cause):
    if content:
        (tmp_path / "lines").write_bytes(content)
    result = run(vault, "rules", "test", tmp_path / "lines", passphrase=None)
    assert (result.code, cause in result.err) == (1, True)


def test_a_promotion_rule_is_added_switched_and_removed(vault):
    scout = DirectAgent(vault, "Scout")
    rule = run(vault, "rules", "add", "Scout", "--kind", "fact").json
    assert rule["sentence"] in run(vault, "rules", plain=True).out
    assert scout.remember("The boiler is new")["status"] == "saved"
    run(vault, "rules", "off", rule["id"])
    assert scout.remember("The roof is slate")["status"] == "pending"
    assert run(vault, "rules", "on", rule["id"]).json["enabled"]
    run(vault, "rules", "remove", rule["id"])
    assert run(vault, "rules").json["promotions"] == []
    assert run(vault, "rules", "on", rule["id"]).json["error"]["code"] == "not_found"
