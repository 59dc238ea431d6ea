import random
import shutil

import pytest

from app.beliefs.directory import directory
from app.beliefs.undo import next_step_number, undo
from app.beliefs.views import memory_views
from app.errors import InvalidInputError
from app.exchange.importing import ImportOptions, import_file, load_text
from app.exchange.linking import link_source, refresh_linked, refresh_source, unlink_source
from app.exchange.naming.shapes import NameChoice
from app.exchange.sources import list_sources
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.progress import Progress
from app.review.inbox import approve, reject
from app.search.browse import Selection, browse
from app.vault import unlock_vault, vault_version
from app.vocabulary import EntityKind, Status
from tests.support.stores import bring, graph_file, mem0_dump, memory_folder, write_files
from tests.support.vaults import PASSPHRASE, edit, sql, statements


def having(vault, status):
    ids = browse(vault, Selection(status=status)).ids
    return {one.statement: one for one in memory_views(vault, ids)}


def waiting(vault):
    return having(vault, Status.PENDING)


def counts(refreshed):
    return refreshed.new, refreshed.changed, refreshed.gone


@pytest.fixture
def graph(tmp_path):
    path = tmp_path / "memory.jsonl"
    path.write_text(graph_file(Ida=["Keeps four beehives", "Plays the oboe"], Bo=["Rows at dawn"]))
    return path


def test_new_and_changed_items_wait_and_the_old_wording_stands_until_approved(vault, graph):
    source_id = bring(vault, graph, link=True).source_id
    graph.write_text(graph_file(Ida=["Keeps five beehives", "Speaks Welsh"], Bo=["Rows at dawn"]))

    assert counts(refresh_source(vault, source_id)) == (1, 1, 1)

    current, cards = having(vault, Status.CURRENT), waiting(vault)
    assert set(cards) == {"Keeps five beehives", "Speaks Welsh"}
    assert cards["Keeps five beehives"].replaces_id == current["Keeps four beehives"].id
    assert list_sources(vault)[0].link.gone_ids == (current["Plays the oboe"].id,)
    approve(vault, [cards["Keeps five beehives"].id])
    assert statements(vault, "beehives") == ["Keeps five beehives"]
    assert counts(refresh_source(vault, source_id)) == (0, 0, 1)


def test_a_like_item_about_someone_else_is_no_change(vault, graph):
    source_id = bring(vault, graph).source_id
    graph.write_text(graph_file(Ida=["Plays the oboe"], Bo=["Rows at dawn", "Keeps five beehives"]))

    assert counts(refresh_source(vault, source_id)) == (1, 0, 1)


def test_an_id_follows_an_item_through_any_rewording(vault, tmp_path):
    path = tmp_path / "dump.json"
    path.write_text(mem0_dump(a="Drinks rooibos", b="Cycles to work"))
    source_id = bring(vault, path).source_id
    path.write_text(mem0_dump(a="Has gone over to black coffee", b="Cycles to work"))

    assert counts(refresh_source(vault, source_id)) == (0, 1, 0)


def test_importing_it_again_by_hand_replaces_at_once_and_can_be_undone(vault, tmp_path):
    path = tmp_path / "dump.json"
    path.write_text(mem0_dump(a="Drinks rooibos"))
    bring(vault, path)
    path.write_text(mem0_dump(a="Has gone over to black coffee"))

    bring(vault, path)
    assert statements(vault) == ["Has gone over to black coffee"]
    undo(vault)
    assert statements(vault) == ["Drinks rooibos"]


def test_a_second_change_takes_the_place_of_the_one_that_still_waits(vault, graph):
    source_id = bring(vault, graph).source_id
    for number in ("five", "nine"):
        said = [f"Keeps {number} beehives", "Plays the oboe"]
        graph.write_text(graph_file(Ida=said, Bo=["Rows at dawn"]))
        refresh_source(vault, source_id)

    [card] = waiting(vault).values()
    assert card.statement == "Keeps nine beehives"
    assert card.replaces_id == having(vault, Status.CURRENT)["Keeps four beehives"].id


@pytest.mark.parametrize("approved", [True, False])
def test_a_source_that_changes_back_is_followed(vault, tmp_path, approved):
    (path := tmp_path / "dump.json").write_text(mem0_dump(a="Standup is at nine"))
    source_id = bring(vault, path).source_id
    for hour in ("ten", "nine", "ten"):
        path.write_text(mem0_dump(a=f"Standup is at {hour}"))
        refresh_source(vault, source_id)
        if approved:
            approve(vault, [one.id for one in waiting(vault).values()])
            assert statements(vault) == [f"Standup is at {hour}"]
        else:
            assert list(waiting(vault)) == ([] if hour == "nine" else ["Standup is at ten"])


def test_what_the_owner_edited_rejected_or_forgot_does_not_come_again(vault, graph):
    source_id = bring(vault, graph, review=True).source_id
    cards = waiting(vault)
    edit(vault, cards["Keeps four beehives"].id, statement="Keeps bees")
    reject(vault, [cards["Plays the oboe"].id])
    forget(vault, Target((cards["Rows at dawn"].id,)))

    assert counts(refresh_source(vault, source_id)) == (0, 0, 0)
    assert sql(vault, "SELECT count(*) FROM source_items") == [(2,)]


def test_unlocking_reads_a_linked_folder_and_leaves_undo_alone(vault, tmp_path):
    folder = memory_folder(tmp_path / "memory", tea="Drinks rooibos every morning.")
    step = bring(vault, folder, link=True).undo_step
    memory_folder(folder, tea="Drinks rooibos every morning.", bike="Cycles to work all year.")

    with unlock_vault(vault.folder.path, PASSPHRASE) as again:
        assert list(waiting(again)) == ["Cycles to work all year."]
        assert next_step_number(again) == step


def test_nothing_is_written_while_the_files_stay_as_they_are(vault, graph):
    bring(vault, graph, link=True)
    refresh_linked(vault, Progress())
    before = vault_version(vault)

    refresh_linked(vault, Progress())

    assert vault_version(vault) == before


def test_a_change_in_a_file_that_instructions_import_is_noticed(vault, tmp_path):
    write_files(tmp_path, {"CLAUDE.md": "@docs/style.md\n", "docs/style.md": "- Use tabs.\n"})
    bring(vault, tmp_path / "CLAUDE.md", link=True)
    refresh_linked(vault, Progress())
    write_files(tmp_path, {"docs/style.md": "- Use tabs.\n- Never push on a Friday.\n"})

    refresh_linked(vault, Progress())

    assert list(waiting(vault)) == ["Never push on a Friday."]


def test_only_a_linked_source_is_read_unasked(vault, graph):
    source_id = bring(vault, graph, link=True).source_id
    unlink_source(vault, source_id)
    graph.write_text(graph_file(Ida=["Speaks Welsh"]))
    refresh_linked(vault, Progress())
    assert not waiting(vault)

    link_source(vault, source_id)
    refresh_linked(vault, Progress())
    assert list(waiting(vault)) == ["Speaks Welsh"]


def test_a_source_that_has_gone_is_marked_and_recovers(vault, graph):
    source_id = bring(vault, graph, link=True).source_id
    moved = shutil.move(graph, graph.with_name("elsewhere"))

    refresh_linked(vault, Progress())
    link = list_sources(vault)[0].link
    assert (link.unreadable, link.gone_ids) == (True, ())
    with pytest.raises(InvalidInputError, match="no such file"):
        refresh_source(vault, source_id)

    shutil.move(moved, graph)
    refresh_linked(vault, Progress())
    assert not list_sources(vault)[0].link.unreadable


def test_the_link_goes_with_an_undone_or_forgotten_import(vault, graph):
    bring(vault, graph, link=True)
    undo(vault)
    assert (
        sql(vault, "SELECT * FROM source_links") == sql(vault, "SELECT * FROM source_items") == []
    )

    source_id = bring(vault, graph, link=True).source_id
    assert forget(vault, Target(source_ids=(source_id,))).verified
    assert (
        sql(vault, "SELECT * FROM source_links") == sql(vault, "SELECT * FROM source_items") == []
    )


def test_new_items_join_the_project_that_the_import_was_put_in(vault, graph):
    source_id = bring(vault, graph, project="Cedar").source_id
    graph.write_text(graph_file(Ida=["Speaks Welsh"]))

    refresh_source(vault, source_id)

    assert waiting(vault)["Speaks Welsh"].project.name == "Cedar"


def test_corrected_names_stay_corrected(vault, tmp_path):
    path = tmp_path / "list.txt"
    lines = "- Partner is named Sam.\n- Her colleague Imke reviews the budget on Mondays.\n"
    path.write_text(lines)
    choices = (NameChoice("Sam", None), NameChoice("Imke", EntityKind.PERSON, "Imke Roos"))
    source_id = bring(vault, path, names=choices).source_id
    names = directory(vault).entities

    assert bring(vault, path).memories == 0
    path.write_text(lines.replace("Mondays", "Fridays"))
    assert counts(refresh_source(vault, source_id)) == (0, 1, 0)

    assert [one.subject.name for one in waiting(vault).values()] == ["Imke Roos"]
    assert [one.id for one in directory(vault).entities] == [one.id for one in names]


def test_a_forgotten_item_stays_out_however_it_is_filed_next_time(vault, tmp_path):
    path = tmp_path / "notes.md"
    path.write_text(
        "# Notes\n\n## Imke\n\n- Takes the night ferry to work.\n- Hums while typing.\n"
    )
    bring(vault, path, names=(NameChoice("Imke", EntityKind.PERSON),))
    memory = having(vault, Status.CURRENT)["Takes the night ferry to work."]
    assert memory.subject.name == "Imke"
    forget(vault, Target((memory.id,)))

    assert bring(vault, path, find_names=False).forgotten == 1
    assert statements(vault, "ferry") == []


def test_pasted_text_cannot_be_linked(vault):
    report = import_file(vault, load_text("- Keeps bees.\n- Rows.\n"), ImportOptions(link=True))

    [source] = list_sources(vault)
    assert (report.linkable, source.linkable, source.link) == (False, False, None)
    with pytest.raises(InvalidInputError, match="pasted text"):
        link_source(vault, source.id)


def test_approving_everything_always_catches_up_with_the_source(vault, tmp_path):
    chance, path = random.Random(6), tmp_path / "dump.json"
    fresh = (f"Keeps {number} hives" for number in range(1_000))
    held = {"kept": next(fresh)}
    path.write_text(mem0_dump(**held))
    source_id = bring(vault, path, link=True).source_id
    for _ in range(12):
        for key in chance.sample("abcde", 2):
            held[key] = next(fresh)
        held.pop(chance.choice("abcde"), None)
        path.write_text(mem0_dump(**held))
        gone = refresh_source(vault, source_id).gone_ids
        if cards := waiting(vault):
            approve(vault, [one.id for one in cards.values()])
        current = having(vault, Status.CURRENT).items()
        assert {text for text, one in current if one.id not in gone} == set(held.values())
