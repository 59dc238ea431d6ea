import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.agents.clients.syntax import JSON, JSON_WITH_COMMENTS, TOML

OURS = {"command": "/opt/a b/memlens", "args": ["mcp"], "env": {"A": 'ø "\\'}}
PATH = ("servers", "memlens")

gaps = st.sampled_from(
    ["", " ", "\n", "\r\n\t", ' // note, "}\n', "/* note, } */", "\n  // note\n  "]
)
texts = st.text(alphabet='a/*,}"\\ ø\u2028', max_size=6)
values = st.one_of(texts, st.integers(), st.lists(texts, max_size=2), st.dictionaries(texts, texts))


@st.composite
def written_object(draw, members):
    def gap():
        return draw(gaps)

    parts = [
        f"{gap()}{json.dumps(key)}{gap()}:{gap()}{value}{gap()}"
        for key, value in draw(st.permutations(list(members.items())))
    ]
    trailing = "," if parts and draw(st.booleans()) else ""
    return "{" + ",".join(parts) + trailing + gap() + "}"


@st.composite
def documents(draw, **more_servers):
    others = st.dictionaries(texts, values.map(json.dumps), max_size=3)
    servers = draw(written_object(draw(others) | more_servers))
    return draw(gaps) + draw(written_object(draw(others) | {"servers": servers})) + draw(gaps)


@given(documents())
def test_adding_to_json_only_inserts(text):
    expected = JSON_WITH_COMMENTS.parse(text)
    expected["servers"]["memlens"] = OURS

    added = JSON_WITH_COMMENTS.put(text, PATH, OURS)

    assert JSON_WITH_COMMENTS.parse(added) == expected
    letters = iter(added)
    assert all(letter in letters for letter in text)


@given(documents(memlens=json.dumps(OURS)))
def test_removing_from_json_keeps_the_rest_wherever_ours_stands(text):
    expected = JSON_WITH_COMMENTS.parse(text)
    del expected["servers"]["memlens"]

    removed = JSON_WITH_COMMENTS.remove(text, PATH)

    assert JSON_WITH_COMMENTS.parse(removed) == expected
    # Only the two around our colon can go.
    assert removed.count("note") >= text.count("note") - 2


@pytest.mark.parametrize(
    "text",
    [
        '{\n  "servers": {}\n}\n',
        '{\r\n\t"servers": {\r\n\t\t"a": {"url": "http://x//y"} // mine\r\n\t}\r\n}',
        '// top\n{\n    "servers": {\n        "a": 1.50,\n        // "b": 2\n    },\n}\n',
        '{\n  "servers": {\n    // none yet\n  }\n}\n',
    ],
)
def test_json_comes_back_to_the_byte(text):
    added = JSON_WITH_COMMENTS.put(text, PATH, OURS)
    assert ("\r" in text) == ("\n" not in added.replace("\r\n", ""))
    assert JSON_WITH_COMMENTS.remove(added, PATH) == text


def test_an_addition_is_indented_like_its_neighbours():
    before = {"servers": {"a": {"b": 1}}, "z": 2}
    after = {"servers": {"a": {"b": 1}, "memlens": OURS}, "z": 2}
    added = JSON.put(json.dumps(before, indent=4), PATH, OURS)
    assert added == json.dumps(after, indent=4, ensure_ascii=False)


def test_an_entry_that_is_there_twice_goes_twice():
    removed = JSON.remove('{"servers": {"memlens": 1, "a": 2, "memlens": 3}}', PATH)
    assert json.loads(removed) == {"servers": {"a": 2}}


@pytest.mark.parametrize("text", ["{,}", '{"a": 1,,}', '{"a": 1} /* open', "[]", '{"a": "b'])
def test_what_is_not_json_even_with_comments_is_refused(text):
    with pytest.raises(ValueError, match=r"line 1|start with"):
        JSON_WITH_COMMENTS.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        '# top\nmodel = "x"  # why\n\n[servers.a]\ncommand = "a"\n\n# About b\n[b]\nc = nan\n',
        '[servers.a]\r\ncommand = "a"\r\n\r\n[b]\r\nc = 1\r\n\r\n[servers.d]\r\ncommand = "d"\r\n',
        '[servers]\na = { command = "a" }\n# the end\n',
        'servers.a.command = "a"\nmodel = "x"\n',
    ],
)
def test_toml_comes_back_to_the_byte(text):
    added = TOML.put(text, PATH, OURS)
    assert added.startswith(text)
    assert TOML.parse(added)["servers"]["memlens"] == OURS
    assert TOML.remove(added, PATH) == text


def test_an_inline_table_of_servers_takes_one_more():
    added = TOML.put('servers = { a = { command = "a" } }  # mine\n', PATH, OURS)
    assert TOML.parse(added) == {"servers": {"a": {"command": "a"}, "memlens": OURS}}
    removed = TOML.remove(added, PATH)
    assert TOML.parse(removed) == {"servers": {"a": {"command": "a"}}}
    assert "# mine" in removed


def test_the_comment_on_the_next_table_outlives_ours():
    following = '# About b\n\n# More\n[servers.b]\ncommand = "b"\n'
    text = f'[servers.memlens]\ncommand = "m"\n\n[servers.memlens.env]\nA = "1"\n\n{following}'
    assert TOML.remove(text, PATH) == following
