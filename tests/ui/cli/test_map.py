import subprocess
import sys

from app.beliefs.entities import retire_entity
from tests.support.commands import run
from tests.support.maps import id_of, relate
from tests.support.vaults import add


def test_the_map_around_a_name(vault):
    mentors = relate(vault, "Mira", "mentors", "Tomas")
    add(vault, "Tomas checks the loggers", "Tomas", project="Cedar")

    near = run(vault, "map", "mira").json
    mira, tomas = near["nodes"]
    assert mira == {"id": near["centre"], "name": "Mira", "kind": "person", "memories": 1}
    [edge] = near["edges"]
    assert (edge["source"], edge["label"], edge["target"]) == (mira["id"], "mentors", tomas["id"])
    assert edge["memory_ids"] == [mentors]
    assert run(vault, "map", "Mira", "--depth", 2, plain=True).out.splitlines() == [
        "Mira (person, 1 memory)",
        "  -> mentors Tomas",
        "Tomas (person, 2 memories)",
        "  <- Mira mentors",
        "  -- shares 1 memory with Cedar",
        "Cedar (project, 1 memory)",
        "  -- shares 1 memory with Tomas",
    ]
    cut = run(vault, "map", "--limit", 2)
    assert (len(cut.json["nodes"]), cut.json["nodes_left_out"]) == (2, 1)
    assert "leaves out 1 name" in cut.err


def test_what_cannot_be_mapped_says_why(vault):
    assert "empty" in run(vault, "map", plain=True).err
    assert run(vault, "map", "--depth", 2).code == run(vault, "map", "Mira", "--depth", 0).code == 2
    add(vault, "Mira rows on Sundays", "Mira")
    retire_entity(vault, id_of(vault, "Mira"))
    assert "retired" in run(vault, "map", "Mira").json["error"]["message"]


def test_the_layout_libraries_are_not_loaded_until_a_map_is_drawn():
    code = "import sys, ui.cli.commands.map, ui.desktop.map; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert {"app.map.graph", "numpy", "networkx"} & set(done.stdout.split()) == {"app.map.graph"}
