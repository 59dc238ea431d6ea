"""Invented memory stores, as other programs write them."""

import json
import zipfile

from app.exchange.importing import ImportOptions, import_file, load_file


def bring(vault, path, **options):
    return import_file(vault, load_file(path), ImportOptions(**options))


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def note(name, body, type_="user"):
    """A topic file of Claude Code's memory."""
    return f"---\nname: {name}\ndescription: About {name}\ntype: {type_}\n---\n\n{body}\n"


def memory_folder(folder, **bodies):
    index = "".join(f"- [{name}]({name}.md) — about {name}\n" for name in bodies)
    notes = {f"{name}.md": note(name, body) for name, body in bodies.items()}
    return write_files(folder, {"MEMORY.md": index, **notes})


def mem0_dump(**memories):
    return json.dumps({"results": [{"id": id_, "memory": text} for id_, text in memories.items()]})


def graph_file(**observations):
    """The reference server's file, of people."""
    return "\n".join(
        json.dumps({"type": "entity", "name": name, "entityType": "person", "observations": said})
        for name, said in observations.items()
    )
