"""`memlens mcp --reference`, and the real package whose tools it offers."""

import json
import shutil
import subprocess

import pytest

from app.agents.registry import Access, add_agent
from app.review.requests import grant_requests, waiting_requests
from tests.support.agents import client_of, connected, serving
from tests.support.commands import run

PACKAGE, VERSION = "@modelcontextprotocol/server-memory", "2026.8.31"

TENDS = {"from": "Ida", "to": "North Hive", "relationType": "tends"}
ENTITIES = [
    {"name": "Ida", "entityType": "person", "observations": ["Keeps bees"]},
    {"name": "North Hive", "entityType": "beehive", "observations": []},
    {"name": "Slate", "entityType": "organisation", "observations": ["Bills monthly"]},
]
ADDITIONS = [
    ("create_entities", {"entities": ENTITIES}),
    ("create_relations", {"relations": [TENDS]}),
    ("add_observations", {"observations": [{"entityName": "Ida", "contents": ["Speaks Danish"]}]}),
]
READS = [
    ("read_graph", {}),
    ("search_nodes", {"query": "BEE"}),
    ("search_nodes", {"query": "nothing like it"}),
    ("open_nodes", {"names": ["North Hive", "Nobody"]}),
]
DELETIONS = [
    ("delete_observations", {"deletions": [{"entityName": "Ida", "observations": ["Keeps bees"]}]}),
    ("delete_relations", {"relations": [TENDS]}),
    ("delete_entities", {"entityNames": ["Slate", "Nobody"]}),
]


@pytest.fixture
def token(vault):
    return add_agent(vault, "Scribe", Access(all_projects=True, personal=True)).token


@pytest.fixture
def reference(tmp_path):
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        pytest.skip("needs Node.js and npm")
    folder = tmp_path / "reference"
    folder.mkdir()
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=0"]
    options += ["--fetch-timeout=30000", f"--cache={folder / 'cache'}", f"--prefix={folder}"]
    try:
        command = [npm, "install", *options, f"{PACKAGE}@{VERSION}"]
        subprocess.run(command, cwd=folder, capture_output=True, timeout=300, check=True)
    except subprocess.SubprocessError:
        pytest.skip(f"npm could not download {PACKAGE}@{VERSION}")
    script = folder / "node_modules" / PACKAGE / "dist" / "index.js"
    variables = {"MEMORY_FILE_PATH": str(folder / "memory.jsonl")}
    with client_of([node, str(script)], variables, folder) as agent:
        yield agent


def bare(schema):
    """Without what is only there to be read."""
    if not isinstance(schema, dict):
        return schema
    return {
        key: bare(part) for key, part in schema.items() if key not in ("description", "$schema")
    }


def unordered(value):
    if isinstance(value, dict):
        return {key: unordered(part) for key, part in value.items()}
    return sorted(map(unordered, value), key=json.dumps) if isinstance(value, list) else value


def test_tools_and_replies_match_the_real_package(vault, token, reference):
    def compare(calls):
        for tool, arguments in calls:
            ours, theirs = (one.result(tool, **arguments) for one in (agent, reference))
            assert not (ours.is_error or theirs.is_error)
            assert unordered(ours.structured_content) == unordered(theirs.structured_content)
            texts = [unordered(json.loads(one.content[0].text)) for one in (ours, theirs)]
            assert texts[0] == texts[1]

    with serving(vault), connected(vault, token, reference=True) as agent:
        ours, theirs = agent.tools(), reference.tools()
        assert (len(ours), list(ours)) == (9, list(theirs))
        for name, tool in ours.items():
            assert bare(tool.input_schema) == bare(theirs[name].input_schema)
            assert bare(tool.output_schema) == bare(theirs[name].output_schema)
            assert tool.annotations.read_only_hint == theirs[name].annotations.read_only_hint

        compare(ADDITIONS)
        assert run(vault, "approve", "--all").code == 0
        compare([*READS, *ADDITIONS])
        unknown = [{"entityName": "Nobody", "contents": ["Sings"]}]
        for one in (agent, reference):
            assert "Nobody not found" in one.error("add_observations", observations=unknown)

        for tool, arguments in DELETIONS:
            for result in (one.result(tool, **arguments) for one in (agent, reference)):
                [block] = result.content
                assert result.structured_content == {"success": True, "message": block.text}
        grant_requests(vault, [one.id for one in waiting_requests(vault)])
        compare(READS)


def test_replies_say_what_is_queued_and_what_waits(vault, token):
    with connected(vault, token, reference=True) as agent:
        for tool, arguments in ADDITIONS:
            result = agent.result(tool, **arguments)
            assert list(result.structured_content.values()) == [[]]
            assert result.content[1].text.startswith("Queued.")
        assert agent.call("delete_entities", entityNames=["Bo"])["message"].startswith("Queued.")
        assert "locked" in agent.error("read_graph")
        assert "“entities[0]” needs “entityType”" in agent.error(
            "create_entities", entities=[{"name": "Bo"}]
        )
        with serving(vault):
            assert run(vault, "status").json["waiting"] == 5
            assert agent.call("read_graph") == {"entities": [], "relations": []}
            sings = [{"entityName": "Ida", "contents": ["Sings in a choir"]}]
            result = agent.result("add_observations", observations=sings)
            assert result.content[1].text.startswith("Waiting for the owner")
