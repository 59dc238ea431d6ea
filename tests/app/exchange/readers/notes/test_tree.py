import json
import os
import re
from pathlib import Path, PurePosixPath

import pytest

from app.exchange.readers.found_file import FoundFile
from app.exchange.readers.notes.tree import read_tree
from app.progress import Progress
from app.review.proposal import EntityRef
from store.errors import InvalidInputError
from store.vocabulary import EntityKind, SourceFormat

MEMORY = ".claude/projects/-srv-bee-log/memory"
HOME = {
    f"{MEMORY}/MEMORY.md": "- [Tea](tea.md) — drinks\n- [Boat](gone.md) — is red\n- Port is 81\n",
    f"{MEMORY}/tea.md": "---\nname: tea\ntype: user\n---\nDrinks tea.\n",
    f"{MEMORY}/plain.md": "Builds are slow.\n",
    "claw/MEMORY.md": "# About the human\n- Keeps bees\n",
    "claw/SOUL.md": "Be kind.\n",
    "claw/memory/2031-02-03.md": "Met Bo.\n",
    "kb/people/ida.md": "---\ntitle: Ida\ntype: person\npermalink: people/ida\n---\n"
    "- leads [[hive]]\n",
    "kb/work/hive.md": "---\ntitle: Hive Two\ntype: project\npermalink: work/hive\n---\nIt hums.\n",
    "shop/CLAUDE.md": "@AGENTS.md\n",
    "shop/AGENTS.md": "- Use tabs\n",
    "shop/.claude/rules/sql.md": "Never drop tables.\n",
    "shop/README.md": "A shop for wax.\n",
}
needs_links = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")


def said(reading):
    return [(item.file, item.proposal.statement) for item in reading.items]


def project(name):
    return (EntityRef(name, EntityKind.PROJECT),)


def test_each_store_is_one_reading_and_other_markdown_is_shut_out(write, read_path):
    root = write(HOME)
    found = {
        one.path.relative_to(root).as_posix(): (one.format, said(one)) for one in read_path(root)
    }
    assert found == {
        MEMORY: (
            SourceFormat.CLAUDE_CODE_MEMORY,
            [
                ("MEMORY.md", "Boat: is red"),
                ("MEMORY.md", "Port is 81"),
                ("plain.md", "Builds are slow."),
                ("tea.md", "Drinks tea."),
            ],
        ),
        "claw": (
            SourceFormat.OPENCLAW,
            [("MEMORY.md", "Keeps bees"), ("memory/2031-02-03.md", "Met Bo.")],
        ),
        "kb": (
            SourceFormat.BASIC_MEMORY,
            [("people/ida.md", "Ida leads Hive Two"), ("work/hive.md", "It hums.")],
        ),
        "shop/CLAUDE.md": (SourceFormat.INSTRUCTIONS, [("AGENTS.md", "Use tabs")]),
        "shop/.claude/rules/sql.md": (SourceFormat.INSTRUCTIONS, [(None, "Never drop tables.")]),
    }


def test_reading_a_store_by_its_path_gives_the_same(write, read_path):
    for reading in read_path(write(HOME)):
        (again,) = read_path(reading.path)
        again.path = again.path or reading.path
        assert again == reading


def test_a_zip_gives_the_same_statements_with_ways_from_its_top(write, read_path):
    files = [FoundFile(PurePosixPath(way), None, text.encode) for way, text in HOME.items()]
    zipped = read_tree(Path("home.zip"), files, Progress(), only_known=True)
    assert {one.path for one in zipped} == {Path("home.zip")}
    assert {item.file for one in zipped for item in one.items} <= HOME.keys()
    assert [[item.proposal for item in one.items] for one in zipped] == [
        [item.proposal for item in one.items] for one in read_path(write(HOME))
    ]


def test_without_a_known_store_all_are_notes_and_a_bad_file_is_named(write, read_path):
    root = write({"a.md": "Keeps bees.", "b/c.md": "Rows.", "d.md": b"%PDF-1", "e.md": ""})
    (reading,) = read_path(root)
    assert (reading.format, reading.path) == (SourceFormat.MARKDOWN, root)
    assert said(reading) == [("a.md", "Keeps bees."), ("b/c.md", "Rows.")]
    (problem,) = reading.problems
    assert problem.message.startswith("“d.md”: It seems to be a PDF")
    assert read_path(root, only_known=True) == []


def test_a_stray_note_does_not_bring_in_its_neighbours(write, read_path):
    root = write({"tea.md": HOME[f"{MEMORY}/tea.md"], "a.md": "One.", "b.md": "Two."})
    assert [said(one) for one in read_path(root)] == [[("tea.md", "Drinks tea.")]]


def test_an_index_alone_says_to_import_its_folder(write, read_path):
    root = write({"MEMORY.md": "- [Tea](tea.md) — drinks", "tea.md": "Drinks tea."})
    with pytest.raises(InvalidInputError, match="Import the folder"):
        read_path(root / "MEMORY.md")


def test_imports_are_followed_four_hops_inside_the_folder(write, read_path):
    chain = {f"r/d/{n}.md": f"Step {n} here.\n\n@{n + 1}.md\n@1.md" for n in range(1, 6)}
    top = "Ask @ida, see @d/1.md, @../out.md, @x.json and `@code.md`.\n```\n@code.md\n```"
    root = write(
        {"r/CLAUDE.md": top, "out.md": "No.", "r/x.json": "{}", "r/code.md": "No."} | chain
    )
    (reading,) = read_path(root / "r/CLAUDE.md")
    assert [item.file for item in reading.items] == [None, "d/1.md", "d/2.md", "d/3.md", "d/4.md"]
    assert "points to “../out.md”, “x.json”, which" in reading.notes[0]
    assert "“5.md”" in reading.notes[1]


def test_a_file_that_only_points_elsewhere_says_so(pasted):
    with pytest.raises(InvalidInputError, match=r"only points to “AGENTS\.md”"):
        pasted("@AGENTS.md\n")


@needs_links
def test_a_link_is_not_read_twice_nor_followed_out_of_the_folder(write, read_path):
    root = write({"r/AGENTS.md": "Use tabs.\n\n@in.md", "out.md": "Private."})
    (root / "r/CLAUDE.md").symlink_to("AGENTS.md")
    (root / "r/in.md").symlink_to("../out.md")
    (reading,) = read_path(root / "r")
    assert (reading.path.name, said(reading)) == ("AGENTS.md", [(None, "Use tabs.")])


def test_the_project_comes_from_a_transcript_that_gives_the_slug(write, read_path):
    def likely():
        return [item.free_text.likely for item in read_path(root / MEMORY)[0].items]

    root = write(HOME | {f"{MEMORY}/../a.jsonl": json.dumps({"cwd": "/srv/other"})})
    assert likely() == [()] * 4
    write({f"{MEMORY}/../b.jsonl": json.dumps({"cwd": "/srv/bee_log/src"})})
    assert likely() == [project("bee_log")] * 3 + [()]


def test_the_project_comes_from_an_existing_folder_or_a_repository(write, read_path, tmp_path):
    slug = re.sub(r"[^A-Za-z0-9]", "-", str(tmp_path / "wax.shop"))
    write({f"projects/{slug}/memory/a.md": "Builds are slow.", "loose/AGENTS.md": "Use tabs."})
    write({"wax.shop/.git/HEAD": "", "wax.shop/api/AGENTS.md": "Use tabs."})
    likely = [one.items[0].free_text.likely for one in read_path(tmp_path)]
    assert likely == [project("wax.shop"), (), project("wax.shop")]
