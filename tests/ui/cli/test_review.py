import io
import random

import pytest

from tests.support.commands import run
from tests.support.service import DirectAgent
from tests.support.vaults import PASSPHRASE, add, decrypted_bytes, edit, statements, view
from tests.ui.cli.test_process import on_terminal, posix_only
from ui.cli.review.dialogue import Dialogue

ALLERGY = "I am allergic to nuts"


@pytest.fixture
def scout(vault):
    return DirectAgent(vault, "Scout")


def review(vault, *answers, plain=False):
    result = run(vault, "review", typed="".join(f"{a}\n" for a in answers).encode(), plain=plain)
    assert result.code == 0, result.err
    return result


def waiting(vault, scout, *texts):
    """Ids in the order of their cards."""
    for text in texts:
        scout.remember(text)
    return [memory["id"] for memory in run(vault, "inbox").json["memories"]]


def test_an_empty_inbox(vault):
    assert review(vault, plain=True).out == "Nothing is waiting.\n"


def test_each_answer_is_saved_and_the_end_of_input_ends_it(vault, scout):
    texts = ["The roof is slate", "The boiler is new", "Tea is at four", "Bills come monthly"]
    first, second, third, *_ = waiting(vault, scout, *texts, "The door is green")

    result = review(vault, "", "x", "?", "A", "r", "Not so", "later", "s", "r")

    done = result.json
    assert (done["approved"], done["rejected"], done["snoozed"]) == ([first], [second], [third])
    assert (view(vault, first).status, view(vault, second).reason) == ("current", "Not so")
    assert (done["waiting"], "Card 5 of 5" in result.err) == (2, True)


def test_answers_saved_on_windows_or_with_a_bad_byte(vault, scout):
    ids = waiting(vault, scout, "The roof is slate", "Tea is at four")
    assert run(vault, "review", typed=b"\xef\xbb\xbfa\r\n\xff\r\na").json["approved"] == ids


def test_all_that_look_safe_leaves_the_flagged_and_the_skipped(vault, scout):
    flagged = scout.remember("The roof is slate", source_type="external", quote="Slate it is")["id"]
    _, skipped, safe = waiting(vault, scout, "The boiler is new", "Tea is at four")

    result = review(vault, "s", "s", "o")

    assert (result.json["approved"], result.json["waiting"]) == ([safe], 2)
    assert {view(vault, id_).status for id_ in (flagged, skipped)} == {"pending"}
    first_card = result.err.split("Your answer")[0]
    assert all(part in first_card for part in ("Scout", "Slate it is", "web page"))


def test_undo_brings_cards_back_even_after_the_last(vault, scout):
    first, second = waiting(vault, scout, "The boiler is new", "Tea is at four")
    done = review(vault, "o", "u", "a", "a", "u", "u", "r", "", "q", "a").json
    assert (done["approved"], done["rejected"]) == ([], [first])
    assert (statements(vault), view(vault, second).status) == ([], "pending")


def test_editing_first_and_a_refused_edit(vault, scout):
    scout.remember("Lunch is at noon", attribute="lunch", value="noon")
    secret = "The router password is Tq7!marsh-Wader92"
    result = review(vault, "e", secret, "", "e", "Lunch is at one", "one", "a")
    memory = view(vault, result.json["approved"][0])
    assert (memory.statement, memory.value) == ("Lunch is at one", "one")
    assert "looks like a password" in result.err


@pytest.mark.parametrize(
    ("key", "status", "still_open"),
    [("a", "current", True), ("b", "current", False), ("p", "superseded", False)],
)
def test_a_conflict(vault, scout, key, status, still_open):
    old = add(vault, "Lunch is at noon", attribute="lunch", value="noon")
    scout.remember("Lunch is at one", attribute="lunch", value="one")
    text = review(vault, key, plain=True).out
    assert "Contradicts  Lunch is at noon" in text
    assert (view(vault, old).status, "stays open" in text) == (status, still_open)


def test_it_asks_who_may_read_a_sensitive_one(vault, scout):
    other = DirectAgent(vault, "Other")
    scout.remember(ALLERGY)
    unanswered = review(vault, "a")
    assert unanswered.json["approved"] == []
    number = "1" if "│ 1            Other" in unanswered.err else "2"

    assert "only Other may read it" in review(vault, "a", "9", number).err

    assert (other.recalled("allergic"), scout.recalled("allergic")) == ([ALLERGY], [])


def test_it_asks_which_person_is_meant(vault, scout):
    for name in ("Anna Berg", "Anna Holm"):
        run(vault, "entity", "add", name)
    id_ = scout.remember("Anna prefers short emails", person="Anna")["id"]
    review(vault, "a", "1", "u", "a", "1 2", "2")
    assert (view(vault, id_).subject.name, view(vault, id_).status) == ("Anna Holm", "current")


def test_requests_come_last_and_forgetting_needs_its_word(vault, scout):
    texts = ("Lunch is at noon", "Tea is at four", "The zeppelin is red")
    for text, action in zip(texts, ("retire", "retire", "forget"), strict=True):
        scout.call("request_change", id=add(vault, text), action=action, reason="It is over")
    scout.remember("The roof is slate")

    done = review(vault, "s", "a", "u", "a", "r", "", "u", "r", "", "a", "a").json

    assert (len(done["granted"]), len(done["declined"]), done["forgotten"]) == (1, 1, [])
    assert set(statements(vault)) == set(texts[1:])
    assert "No copy is left" in review(vault, "s", "a", "forget").err
    assert b"zeppelin" not in decrypted_bytes(vault)


def test_a_card_that_changed_meanwhile_is_shown_again(vault, scout, monkeypatch):
    [id_] = waiting(vault, scout, "Tea is at four")
    choose = Dialogue.choose

    def choose_slowly(self, keys):
        edit(vault, id_, statement="Tea is at five")
        return choose(self, keys)

    monkeypatch.setattr(Dialogue, "choose", choose_slowly)
    result = review(vault, "a")

    assert (result.json["approved"], "Tea is at five" in result.err) == ([], True)


def test_no_text_escapes_its_card(monkeypatch):
    pieces = [
        "\x1b[2J",
        "\x9b1A",
        "\r",
        "\n",
        "\u2028",
        "\u202e",
        " " * 70,
        "界" * 45,
        "\U000e0041",
    ]
    pieces += ["Your answer:", "Take care", "\x08", "x" * 90]
    chance = random.Random(7)
    for _ in range(200):
        monkeypatch.setattr("sys.stdout", screen := io.StringIO())
        Dialogue(aside=False).show([("Says", "".join(chance.choices(pieces, k=8)))])
        for line in screen.getvalue().split("\n")[:-1]:
            assert line[:15].rstrip() in ("│ Says", "│")
            assert line.isprintable()
            assert len(line) + line.count("界") < 80


@posix_only
def test_on_a_terminal_it_asks_for_the_passphrase_once_and_survives_ctrl_c(vault, scout):
    first, _ = waiting(vault, scout, "The roof \x1b]0;x\x07 is slate", "Tea is \x1b[2J at four")
    with on_terminal(vault, "review", passphrase=None) as terminal:
        terminal.answer("Passphrase", f"{PASSPHRASE}\n")
        terminal.answer("Your answer:", "a\n")
        terminal.interrupt("Your answer:")
        code, screen = terminal.finish()
    assert (code, screen.count("Passphrase"), view(vault, first).status) == (0, 1, "current")
    assert "Saved: 1 approved." in screen
    assert not any(sequence in screen for sequence in ("\x1b]0", "\x1b[2J", "\x07"))
