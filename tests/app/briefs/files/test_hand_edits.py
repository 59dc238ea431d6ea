import random
from datetime import date

import pytest

from app.agents.registry import list_agents
from app.beliefs.lifecycle import retire
from app.beliefs.undo import undo
from app.briefs.files import telling
from app.briefs.files.managing import put_back_lines
from app.review.inbox import approve, inbox_counts, reject
from app.review.promotion import add_promotion_rule
from app.review.requests import decline_requests, grant_requests, waiting_requests
from app.vocabulary import Action, Kind, SourceType, Status
from store.records import ExceptionCase
from store.tables.brief_files import HAND_EDITOR_ID
from tests.support.brief_files import DECISION, FACT, RULE
from tests.support.vaults import decrypted_bytes, edit, view

ADDED = "Charts never use red"
LATER = "The launch is on 29 November"


def test_an_added_line_waits_once_and_is_not_the_owners_word(index):
    index.change(f"- {RULE}\n", f"- {RULE}\n* {ADDED}\n")
    index.add("The printer is in Aarhus")

    [card] = index.waiting()
    [evidence] = card.evidence
    assert (card.statement, card.kind, card.project.name) == (ADDED, Kind.CONSTRAINT, "Cedar")
    assert (card.times_proposed, card.source_type) == (1, SourceType.OBSERVED)
    assert (evidence.agent, evidence.source_ref) == ("INDEX.md", "work/INDEX.md")
    assert (evidence.speaker, evidence.quote) == (None, None)
    assert f"- {RULE}\n* {ADDED}\n" in index.text
    assert index.check().waiting == 1
    assert list_agents(index.vault) == []


def test_no_rule_promotes_an_edit(index, vault):
    index.append(f"- {ADDED}\n")
    index.check()
    add_promotion_rule(vault, HAND_EDITOR_ID, None, None)
    index.append("- The printer is in Aarhus\n")

    assert len(index.waiting()) == 2


def test_an_approved_line_shows_once_and_is_then_like_any_other(index, vault):
    index.append(f"{ADDED}\n")
    [card] = index.waiting()

    approve(vault, [card.id])
    assert index.text.count(ADDED) == 1 and f"- {ADDED}\n" in index.text
    undo(vault)
    assert index.text.count(ADDED) == 1
    approve(vault, [card.id])
    retire(vault, [card.id])
    assert ADDED not in index.text and index.waiting() == []


def test_a_rejected_line_stays_as_it_was_written(index, vault):
    index.change(FACT, LATER)
    index.append(f"+  {ADDED}")
    edited = index.text

    reject(vault, [card.id for card in index.waiting()])

    assert (index.text, index.waiting()) == (edited, [])
    assert inbox_counts(vault).waiting == 0


def test_a_reworded_line_is_a_replacement(index, vault):
    index.change(FACT, LATER)

    [card] = index.waiting()
    assert (card.statement, card.replaces_id) == (LATER, index.fact)
    assert waiting_requests(vault) == [] and FACT not in index.text
    approve(vault, [card.id])
    assert view(vault, index.fact).status is Status.SUPERSEDED
    assert index.text.count("The launch") == 1 and index.check().left_out == 0


def test_rewording_twice_still_replaces_the_first(index):
    index.change(FACT, LATER)
    index.check()
    index.change("29", "30")

    assert [card.replaces_id for card in index.waiting()] == [index.fact] * 2


def test_a_rewording_keeps_what_the_brief_only_added(index):
    case = ExceptionCase("the client edition (print only)")
    old = index.add("Sends 3 proofs", "Mira", exceptions=(case,), expires=date(2090, 1, 5))
    index.change("3 proofs", "4 proofs")
    index.change("2090-01-05", "2090-02-06")

    [card] = index.waiting()
    assert (card.statement, card.subject.name, card.replaces_id) == ("Sends 4 proofs", "Mira", old)
    assert (card.exceptions, card.expires) == ((case,), date(2090, 2, 6))


def test_an_exception_can_be_added_by_hand(index):
    index.change(RULE, f"{RULE} (exception: maps show miles)")

    [card] = index.waiting()
    assert (card.statement, card.replaces_id) == (RULE, index.rule)
    assert card.exceptions == (ExceptionCase("maps show miles"),)


def test_a_corrected_spelling_is_a_request(index, vault):
    index.change(RULE, "Reports use Metric units.")
    index.check()

    [request] = waiting_requests(vault)
    assert (request.action, request.memory.id) == (Action.EDIT, index.rule)
    grant_requests(vault, [request.id])
    assert index.text.lower().count("metric") == 1 and index.check().left_out == 0


def test_a_deleted_line_stays_out_and_the_owner_is_asked_once(index, vault):
    index.change(f"- {RULE}\n", "")
    assert (index.check().waiting, index.check().left_out) == (1, 1)
    [request] = waiting_requests(vault)
    assert (request.action, request.memory.id) == (Action.RETIRE, index.rule)

    decline_requests(vault, [request.id])
    edit(vault, index.rule, statement="Reports use SI units")
    assert "units" not in index.text and waiting_requests(vault) == []
    put_back_lines(vault, index.check().id)
    assert "- Reports use SI units\n" in index.text


def test_a_line_that_is_typed_back_withdraws_the_request(index, vault):
    before = index.text
    index.change(f"- {RULE}\n", "")
    index.check()
    index.path.write_text(before, "utf-8")

    assert (index.waiting(), waiting_requests(vault), index.text) == ([], [], before)


def test_a_moved_line_follows_its_memory_where_it_stands(index, vault):
    index.change(f"- {RULE}\n", "")
    index.path.write_text(f"- {RULE}\n{index.text}", "utf-8")

    edit(vault, index.rule, statement="Reports use SI units")
    assert index.text.startswith("- Reports use SI units\n") and index.text.count("units") == 1
    retire(vault, [index.rule])
    assert "units" not in index.text and inbox_counts(vault).waiting == 0


@pytest.mark.parametrize("kept_at_the_end", [True, False])
def test_a_new_line_gets_its_heading_after_a_section_was_moved_or_deleted(index, kept_at_the_end):
    section = f"\n## Decisions\n- {DECISION}\n"
    index.change(section, "")
    index.append(section * kept_at_the_end)

    index.add("We bind with thread", kind=Kind.DECISION)

    assert "## Decisions\n- We bind with thread\n" in index.text
    assert index.text.count("## Decisions") == 1


def test_a_heading_stays_over_a_line_by_hand(index, vault):
    index.change(f"- {RULE}\n", f"- {RULE}\n- {ADDED}\n")

    retire(vault, [index.rule])

    assert f"\n\n## Constraints\n- {ADDED}\n\n" in index.text


def test_an_older_copy_does_not_bring_a_retired_line_back(index, vault):
    older = index.text
    retire(vault, [index.rule])
    newer = index.text
    index.path.write_text(older, "utf-8")

    assert index.waiting() == [] and index.text.split() == newer.split()


def test_reformatting_is_no_edit(index, vault):
    text = index.text.replace("\n- ", "\n\n*   ").replace("recycled ", "recycled\n    ")
    index.path.write_text(text, "utf-8")

    assert (index.waiting(), waiting_requests(vault), index.text) == ([], [], text)


def test_markup_is_kept_but_not_proposed(index):
    markup = "\n# My own part\n```\nmake all now\n```\n<!-- a note\nto self -->\n| a | b |\n---\n"
    index.append(markup)

    assert index.waiting() == [] and index.text.endswith(markup)


def test_what_the_gate_refuses_stays_in_the_file_and_out_of_the_vault(index, vault):
    lines = (
        "- The database password is Tr0ub4dor&3xyz\n- My colleague was diagnosed with diabetes\n"
    )
    index.append(lines)

    assert index.waiting() == [] and index.text.endswith(lines)
    index.check()
    assert sum(inbox_counts(vault).refused_this_week.values()) == 2
    stored = decrypted_bytes(vault)
    assert b"tr0ub4dor" not in stored and b"diabetes" not in stored


def test_many_lines_arrive_a_few_at_a_time(index, monkeypatch):
    monkeypatch.setattr(telling, "MOST_AT_ONCE", 2)
    index.append("- Ink is blue\n- Covers are linen\n- Margins are wide\n")

    assert [index.check().waiting for _ in range(3)] == [2, 3, 3]


@pytest.mark.parametrize("seed", range(4))
def test_no_mix_of_edits_and_changes_loses_a_hands_line_or_keeps_a_retired_one(index, vault, seed):
    chance = random.Random(seed)
    current = {index.decision: DECISION, index.rule: RULE, index.fact: FACT}
    by_hand, out = [], []
    for step in range(24):
        lines, at = index.text.splitlines(keepends=True), chance.random()
        chosen = chance.choice(sorted(current, key=current.get)) if current else None
        match chance.choice(["add", "add", "retire", "write", "move", "delete"]):
            case "add":
                statement = " ".join("".join(chance.sample("bdfgklmnpr", 7)) for _ in range(3))
                current[index.add(statement, kind=chance.choice(list(Kind)[:3]))] = statement
            case "retire" if chosen:
                retire(vault, [chosen])
                out.append(current.pop(chosen))
            case "write":
                by_hand.append(f"<!-- note {step} -->\n")
                lines.insert(int(at * len(lines)), by_hand[-1])
                index.path.write_text("".join(lines), "utf-8")
            case "move":
                lines.insert(int(at * len(lines)), lines.pop(chance.randrange(len(lines))))
                index.path.write_text("".join(lines), "utf-8")
            case "delete" if chosen:
                out.append(current.pop(chosen))
                index.change(f"- {out[-1]}\n", "")
    index.check()
    text = index.text

    assert all(text.count(line) == 1 for line in (*by_hand, *current.values()))
    assert not any(line in text for line in out)
    assert index.waiting() == [] and index.text == text
