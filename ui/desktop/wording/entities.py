"""What people, projects, organisations and things are called."""

from typing import NamedTuple

from app.beliefs.names import OWNER_NAME
from app.beliefs.views import EntityLabel
from app.translation import tr
from app.vocabulary import EntityKind
from app.wording import Noun


class EntityWords(NamedTuple):
    """Whole for each kind, as the words around a noun change with it in many languages."""

    noun: Noun
    heading: str
    show_all: str
    none_yet: str
    filter: str
    add_button: str
    add_title: str
    rename_title: str
    merge_title: str


ENTITY_KINDS = {
    EntityKind.PERSON: tr("Person"),
    EntityKind.PROJECT: tr("Project"),
    EntityKind.ORGANISATION: tr("Organisation"),
    EntityKind.THING: tr("Thing"),
}
ENTITY_WORDS = {
    EntityKind.PERSON: EntityWords(
        Noun("person", "people"),
        tr("People"),
        tr("All people…"),
        tr("No people yet"),
        tr("Filter people"),
        tr("Add person…"),
        tr("Add a person"),
        tr("Rename this person"),
        tr("Merge this person into another"),
    ),
    EntityKind.PROJECT: EntityWords(
        Noun("project", "projects"),
        tr("Projects"),
        tr("All projects…"),
        tr("No projects yet"),
        tr("Filter projects"),
        tr("Add project…"),
        tr("Add a project"),
        tr("Rename this project"),
        tr("Merge this project into another"),
    ),
    EntityKind.ORGANISATION: EntityWords(
        Noun("organisation", "organisations"),
        tr("Organisations"),
        tr("All organisations…"),
        tr("No organisations yet"),
        tr("Filter organisations"),
        tr("Add organisation…"),
        tr("Add an organisation"),
        tr("Rename this organisation"),
        tr("Merge this organisation into another"),
    ),
    EntityKind.THING: EntityWords(
        Noun("thing", "things"),
        tr("Things"),
        tr("All things…"),
        tr("No things yet"),
        tr("Filter things"),
        tr("Add thing…"),
        tr("Add a thing"),
        tr("Rename this thing"),
        tr("Merge this thing into another"),
    ),
}


def in_sentence(entity: EntityLabel) -> str:
    return name_in_sentence(entity.name)


def name_in_sentence(name: str) -> str:
    return tr("you") if name == OWNER_NAME else name
