import random
import re

import pytest

from app.exchange.readers.notes.front_matter import front_matter_of
from app.exchange.readers.notes.passages import MAX_NOTE_CHARACTERS, outline_of, passages_of
from app.progress import Progress
from store.errors import CancelledError, InvalidInputError

CUTS = {
    "wrapped item": (
        "- Keeps bees on\n  the roof\n\n\n- Rows",
        [("Keeps bees on the roof", 1, 2), ("Rows", 5, 5)],
    ),
    "wrapped paragraph": (
        "Ida works at\nFernhill. She rows.",
        [("Ida works at Fernhill. She rows.", 1, 2)],
    ),
    "a sentence a line": (
        "Keeps bees.\nRows a boat.\nIt is red.",
        [("Keeps bees.", 1, 1), ("Rows a boat. It is red.", 2, 3)],
    ),
    "keys": (
        "Name: Ida\nHome town: Bergen, by\nthe sea",
        [("Name: Ida", 1, 1), ("Home town: Bergen, by the sea", 2, 3)],
    ),
    "reasons": (
        "Ask first.\n\n**Why:** it broke\n**How to apply:**\n- wait\n- ask\n\n---\nNext one.",
        [("Ask first. Why: it broke. How to apply: wait; ask", 1, 6), ("Next one.", 9, 9)],
    ),
    "nested reason": (
        "- No mocks\n  - Why: they hid a bug",
        [("No mocks. Why: they hid a bug", 1, 2)],
    ),
    "code": (
        "Build with:\n\n```sh\nmake\n# all\n```\nThen rest.",
        [("Build with:\nmake\n# all", 1, 6), ("Then rest.", 7, 7)],
    ),
    "code alone": ("# Tests\n```\nmake test\n```", [("Tests:\nmake test", 2, 4)]),
    "lead-in": (
        "Never touch:\n- the logs\n- the keys",
        [("Never touch: the logs", 2, 2), ("Never touch: the keys", 3, 3)],
    ),
    "steps": (
        "To make a release, do this:\n1. Tag\n2. Push",
        [("To make a release, do this: (1) Tag; (2) Push", 1, 3)],
    ),
    "label": (
        "- **Ida**\n  - keeps bees\n  - rows",
        [("Ida: keeps bees", 2, 2), ("Ida: rows", 3, 3)],
    ),
    "details": (
        "- Indent all code with tabs.\n  - Not YAML",
        [("Indent all code with tabs. Not YAML", 1, 2)],
    ),
    "unindented": (
        "- Keeps bees\nDislikes:\n- loud bars",
        [("Keeps bees", 1, 1), ("Dislikes: loud bars", 3, 3)],
    ),
    "negative heading": ("## Don't\n- push to main", [("Don't: push to main", 2, 2)]),
    "table": (
        "|Who|Does|\n|-|-|\n|Ida|rows|\n|Bo||\n|Al|x|y|",
        [("Who: Ida; Does: rows", 3, 3), ("Who: Bo", 4, 4), ("Al|x|y", 5, 5)],
    ),
    "comments": (
        "<!-- a\n```\n\nb -->\nKeeps <!-- c --> bees\n\n***\n<details>",
        [("Keeps bees", 5, 5)],
    ),
    "unclosed comment": ("<!-- Keeps bees", [("<!-- Keeps bees", 1, 1)]),
    "above a rule": ("Ida keeps bees.\n---\nRows.", [("Ida keeps bees.", 1, 1), ("Rows.", 3, 3)]),
    "bare heading": ("# Never push on Fridays\n# Other things", [("Never push on Fridays", 1, 1)]),
    "bold rule": ("**Ask first.**\n\nRows.", [("Ask first.", 1, 1), ("Rows.", 3, 3)]),
    "front matter": (
        "---\na: b\n---\n> Keeps bees\n>\n> • x y",
        [("Keeps bees", 4, 4), ("• x y", 6, 6)],
    ),
    "boxes": (
        "• [ ] Buy wax\n• [x] Paint hive",
        [("To do: Buy wax", 1, 1), ("Done: Paint hive", 2, 2)],
    ),
}


@pytest.mark.parametrize(("text", "expected"), CUTS.values(), ids=CUTS)
def test_text_is_cut_into_statements_with_their_lines(text, expected):
    assert [(one.text, one.line, one.last_line) for one in passages_of(text)] == expected


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("**Do _not_ run** *this* `a *b* c`", "Do not run this `a *b* c`"),
        (
            "See [docs](https://a.example/x_(y)) or <https://b.example>",
            "See docs (https://a.example/x_(y)) or https://b.example",
        ),
        ("Ask [[Ida Berg|Ida]] on [[hive_care]]", "Ask Ida on hive care"),
        (r"Edit src/**/*.ts, *.py, __init__.py and C:\Users\.a", None),
        ("It is 2 * 3 * 4, ~~not~~ a_b_c or List<int>", None),
    ],
)
def test_marks_go_and_all_else_stays(written, said):
    assert passages_of(written)[0].text == (said or written)


def test_headings_and_bold_lines_make_the_trail():
    text = "Top\n===\n## A\n- one x\n**Work**\ntwo x\n\n**Home**\n- three x\n## B\nfour x"
    assert [one.headings for one in passages_of(text)] == [
        ("Top", "A"),
        ("Top", "A", "Work"),
        ("Top", "A", "Home"),
        ("Top", "B"),
    ]


def test_a_shared_lead_in_tells_its_lines():
    (one,) = passages_of("People:\n- Ida\n  - keeps bees")
    assert (one.lead_lines, one.own_text) == ((1, 2), "keeps bees")


SHAPES = [
    *("", "", "@", "@ and", "@.", "@:", "Key: @", "Why: @", "- @", "- @:", "  - @", "    - @."),
    *("1. @", "   @", "> @", "```", "---", "| @ | @ |", "**@.**", "\t@", "- ", "[2031-01-02] @"),
    "\n| A | B |\n|-|-|\n| @ | @ |",
]


@pytest.mark.parametrize("seed", range(4))
def test_every_word_is_kept_and_lies_in_the_lines_of_its_passage(seed):
    chance = random.Random(seed)
    for _ in range(60):
        numbers = iter(range(100))
        shapes = "\n".join(chance.choices(SHAPES, k=12))
        text = "Start.\n\n" + re.sub("@", lambda _: f"W{next(numbers)}x y", shapes)  # noqa: B023
        lines, passages = text.split("\n"), passages_of(text)
        taken = [at for one in passages for at in range(one.line, one.last_line + 1)]
        assert taken == sorted(set(taken)), text
        for one in passages:
            held = "\n".join(lines[one.line - 1 : one.last_line])
            assert set(re.findall(r"W\d+x", held)) == set(re.findall(r"W\d+x", one.own_text)), text
        kept = " ".join(part for one in passages for part in (one.text, *one.headings))
        underlined = re.findall(r"(W\d+x).*\n---", text)
        assert set(re.findall(r"W\d+x", text)) <= {*re.findall(r"W\d+x", kept), *underlined}, text


@pytest.mark.parametrize(
    ("text", "cause"),
    [("> " * 200 + "deep", "nested too deeply"), ("a" * (MAX_NOTE_CHARACTERS + 1), "8,000,000")],
    ids=["deep", "long"],
)
def test_limits_are_named(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        passages_of(text)


def test_a_long_text_can_be_cancelled_midway():
    progress = Progress(lambda _, done, total: done and progress.cancel())
    with pytest.raises(CancelledError):
        outline_of("- a b\n" * 5_000, progress)


def test_front_matter_stays_text_at_both_levels():
    front = front_matter_of("---\nTitle: 2031-01-02\nmetadata:\n  node_type: no\n  a: ~\n---\n")
    assert front.fields == {"title": ["2031-01-02"], "nodetype": ["no"], "a": []}


def test_front_matter_that_is_not_yaml_is_read_line_by_line():
    front = front_matter_of("---\ndescription: Deploys: never\npaths:\n  - *.py\n---\n")
    assert front.fields == {"description": ["Deploys: never"], "paths": ["*.py"]}


def test_yaml_builds_no_object_and_expands_no_alias(tmp_path):
    bomb = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(30))
    call = f"run: !!python/object/apply:os.mkdir ['{tmp_path / 'made'}']"
    front = front_matter_of(f"---\na0: &a0 [x]\n{bomb}{call}\ntype: user\n---\n")
    assert (front.text("type"), front.fields["a30"]) == ("user", [])
    assert not (tmp_path / "made").exists()
