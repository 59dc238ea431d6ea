"""The places in the window, and which of them the sidebar lists."""

from dataclasses import dataclass
from enum import Enum, auto

from app.beliefs.directory import Directory
from app.translation import tr
from app.vocabulary import EntityKind, Status
from ui.desktop.wording import ENTITY_WORDS

# How many people and projects to name, from the tallest window to the shortest.
LENGTHS = ((4, 3), (3, 3), (3, 2), (2, 2), (2, 1), (1, 1), (1, 0), (0, 0))
# With whether they have headings, which give way before the names get too few.
LAYOUTS = (*((one, True) for one in LENGTHS if sum(one) >= 4), *((one, False) for one in LENGTHS))


class Screen(Enum):
    OVERVIEW = auto()
    # The list behind one of the overview's numbers, whose key the place has.
    FIGURE = auto()
    INBOX = auto()
    LOOK = auto()
    MEMORIES = auto()
    MAP = auto()
    CONVERSATIONS = auto()
    ENTITY = auto()
    DIRECTORY = auto()
    SOURCES = auto()
    SOURCE = auto()
    RECEIPTS = auto()
    AGENTS = auto()
    RULES = auto()
    PRIVACY = auto()
    ACTIVITY = auto()
    BACKUPS = auto()
    SETTINGS = auto()


@dataclass(frozen=True, slots=True)
class Place:
    screen: Screen
    # The id of the entity or file, the directory's kind, or the reason for a look.
    key: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    """With no icon it is a heading. With no place it opens the search for a phrase."""

    text: str
    icon: str = ""
    place: Place | None = None
    count: int = 0
    badge: bool = False


def entries(
    directory: Directory | None,
    waiting: int,
    here: Place,
    lengths: tuple[int, int],
    agents: int = 0,
    to_look_at: int = 0,
    *,
    headed: bool = True,
) -> list[Entry]:
    shown = {EntityKind.PERSON: lengths[0], EntityKind.PROJECT: lengths[1]}
    current = directory.memories[Status.CURRENT] if directory else 0
    found = [
        Entry(tr("Overview"), "overview", Place(Screen.OVERVIEW)),
        Entry(tr("Inbox"), "inbox", Place(Screen.INBOX), waiting, badge=True),
        Entry(tr("Needs a look"), "look", Place(Screen.LOOK), to_look_at),
        Entry(tr("All memories"), "memories", Place(Screen.MEMORIES), current),
        Entry(tr("Map"), "map", Place(Screen.MAP)),
        Entry(tr("Conversations"), "conversations", Place(Screen.CONVERSATIONS)),
    ]
    others = []
    for kind, words in ENTITY_WORDS.items():
        members = [one for one in directory.entities if one.kind is kind] if directory else []
        listed = [one for one in members if not one.retired][: shown.get(kind, 0)]
        listed += [one for one in members if one.id == here.key and one not in listed]
        pages = [Entry(one.name, kind, Place(Screen.ENTITY, one.id), one.current) for one in listed]
        everyone = Place(Screen.DIRECTORY, kind)
        if shown.get(kind) and (headed or pages):
            found += [Entry(words.heading)] if headed else []
            found += [*pages, Entry(words.show_all, "more", everyone)]
        elif kind in shown:
            found += [Entry(words.show_all, kind, everyone), *pages]
        elif members or here == everyone:
            others += [Entry(words.heading, kind, everyone, len(members)), *pages]
    return [
        *found,
        *([Entry(tr("Others")), *others] if others and headed and any(lengths) else others),
        Entry(tr("Control")),
        Entry(tr("Agents"), "agent", Place(Screen.AGENTS), agents),
        Entry(tr("Rules"), "rules", Place(Screen.RULES)),
        Entry(tr("Privacy"), "privacy", Place(Screen.PRIVACY)),
        Entry(tr("Activity"), "activity", Place(Screen.ACTIVITY)),
        Entry(tr("Vault")),
        Entry(tr("Backups"), "backup", Place(Screen.BACKUPS)),
        Entry(tr("Imported files"), "source", Place(Screen.SOURCES)),
        Entry(tr("Receipts"), "receipt", Place(Screen.RECEIPTS)),
        Entry(tr("Settings"), "settings", Place(Screen.SETTINGS)),
        Entry(tr("Find a phrase…"), "search"),
    ]
