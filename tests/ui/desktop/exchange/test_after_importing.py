"""What the window says of imported memories is true of them."""

from datetime import date

from app.exchange.importing import ImportOptions, import_file, load_file
from app.review.proposal import Past, Wording
from app.vocabulary import SourceFormat
from tests.support.computer import write
from tests.support.desktop import click, shown_text
from tests.support.forgetting import forget_saying
from tests.support.imported import imported
from tests.support.vaults import add, edit, pass_time, view
from tests.support.workspace import choose, dialogs, open_window, settle
from ui.desktop import wording
from ui.desktop.sidebar import Screen


def line(vault, id_):
    return wording.origin_line(view(vault, id_), wording.today_in(vault))


def confidence(vault, id_):
    return wording.confidence_words(view(vault, id_), wording.today_in(vault))


def waiting(vault, root, project, *statements):
    """Returns the ids of all that waits, by statement."""
    folder = root / ".claude" / "projects" / project / "memory"
    write(folder / "MEMORY.md", "- [Team](team.md) - Who does what\n")
    head = "---\nname: team\ndescription: Who does what\ntype: project\n---\n\n"
    write(folder / "team.md", head + "".join(f"- {one}\n" for one in statements))
    import_file(vault, load_file(folder), ImportOptions(review=True))
    with vault.read() as tx:
        return {one.statement: one.id for one in tx.memories.get(tx.memories.all_ids()).values()}


def test_the_owners_words_are_not_put_in_the_programs_mouth(vault):
    past = Past(wordings=(Wording("Keeps ants"),))
    id_ = imported(vault, "Keeps bees", speaker="Scout", past=past)
    edit(vault, id_, sensitive=True)
    assert line(vault, id_) == "Scout said this · imported today"
    edit(vault, id_, statement="Keeps wasps")
    assert line(vault, id_) == "You reworded this today · originally from Scout"
    edit(vault, id_, statement="Keeps bees")
    assert line(vault, id_).startswith("Scout said this")

    own = add(vault, "Plays the oboe")
    edit(vault, own, statement="Plays the horn")
    assert line(vault, own) == "You added this · today"


def test_an_undated_note_is_not_called_confirmed_until_it_is(vault):
    id_ = imported(vault, "Keeps bees")
    dated = imported(vault, "Owns a canoe", said_at=date(2020, 3, 2))
    assert confidence(vault, id_).endswith("no date in its source")
    assert "imported" not in line(vault, dated) + confidence(vault, dated)
    pass_time(vault, days=1)
    edit(vault, id_, statement="Keeps wasps")
    assert confidence(vault, id_).endswith("confirmed today")


def test_a_name_that_says_little_comes_with_its_format():
    assert wording.source_title("workspace", SourceFormat.OPENCLAW) == "workspace (OpenClaw notes)"
    assert wording.source_title("notes.csv", SourceFormat.CSV) == "notes.csv"


def test_rejecting_a_notes_cards_spares_its_namesake_elsewhere(qtbot, vault, tmp_path):
    waiting(vault, tmp_path, "-hives", "The smoker is in the shed.", "The frames are new.")
    ids = waiting(vault, tmp_path, "-boats", "The hull is tarred.")
    window = open_window(qtbot, vault, Screen.INBOX)
    page = window.workspace.page
    choose(qtbot, window, ids["The frames are new."])
    click(qtbot, page.detail, "Reject all 2 from team.md")
    assert "If an agent proposed it" in shown_text(dialogs(window)[0])
    dialogs(window)[0].save_button.click()
    settle(qtbot, window)
    assert list(page.list.ids) == [ids["The hull is tarred."]]
    choose(qtbot, window, ids["The hull is tarred."])
    click(qtbot, page.detail, "From -boats/memory")
    assert window.workspace.place.screen is Screen.SOURCE


def test_a_masked_secret_is_said_to_be_left_in_its_source(qtbot, vault, tmp_path):
    [id_] = waiting(vault, tmp_path, "-hives", "The password is hunter2hunter2!").values()
    window = open_window(qtbot, vault, Screen.INBOX)
    choose(qtbot, window, id_)
    assert "in plain text in -hives/memory" in shown_text(window.workspace.page.detail)


def test_a_card_whose_target_was_forgotten_replaces_nothing(qtbot, vault):
    old = add(vault, "Keeps bees")
    id_ = add(vault, "Keeps wasps", replaces=old, review=True)
    assert "Replaces one" in [tag.text for tag in wording.tags(view(vault, id_))]
    forget_saying(vault, "bees")
    assert wording.tags(view(vault, id_)) == []
    window = open_window(qtbot, vault, Screen.INBOX)
    choose(qtbot, window, id_)
    assert "Nothing left to replace" in shown_text(window.workspace.page.detail)
