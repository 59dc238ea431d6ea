"""Short ways to bring conversations into a vault and to look at them."""

import json

from app.beliefs.views import memory_views
from app.conversations.reading import open_conversation
from app.conversations.views import conversation_ids
from app.exchange.importing import ImportOptions, import_file, load_file
from app.search.browse import Selection, browse
from app.vocabulary import Status


def talk(ref, *lines, date=None):
    """A line that opens with ">" is the assistant's. A pair is a speaker and their words."""
    messages = []
    for at, line in enumerate(lines):
        name, text = line if isinstance(line, tuple) else (None, line)
        role = "assistant" if text.startswith(">") else "user"
        content = text.removeprefix("> ")
        messages.append({"id": f"{ref}:{at}", "role": role, "name": name, "content": content})
    return {"id": ref, "date": date, "messages": messages}


def write_talks(path, *talks):
    path.write_text("".join(json.dumps(one) + "\n" for one in talks), encoding="utf-8")
    return path


def import_path(vault, path, **options):
    return import_file(vault, load_file(path), ImportOptions(**options))


def import_talks(vault, *talks, name="talks.jsonl", **options):
    return import_path(vault, write_talks(vault.folder.path.parent / name, *talks), **options)


def messages(vault):
    """By message_ref."""
    opened = (open_conversation(vault, id_) for id_ in conversation_ids(vault))
    return {message.ref: message for one in opened for message in one.messages}


def texts(vault):
    return {ref: message.text for ref, message in messages(vault).items()}


def cards(vault):
    return memory_views(vault, browse(vault, Selection(status=Status.PENDING)).ids)


def card_with(vault, word):
    [card] = [one for one in cards(vault) if word in one.statement]
    return card
