"""Invented content that is hard to show: very long, unbroken, right to left, markup and emoji."""

import itertools

from app.agents.registry import Access, add_agent
from app.beliefs.editing import add_memory
from app.review.inbox import propose
from app.review.proposal import EntityRef, Proposal
from app.vocabulary import Kind
from store.records import ExceptionCase
from tests.support.talks import import_talks, talk
from tests.support.vaults import import_rows

ARABIC = "يفضل الاجتماعات بعد الساعة 14:30 في مكتب Cedar (الطابق 3)، وليس يوم الجمعة!"
HEBREW = "הדוח של Q3 יישלח ב־12 במאי אל Dana (גרסה 2.1), לא לפני כן."
MARKUP = '<b>Bold</b> & <img src="x.png"> <a href="x">R&D</a> &amp; {braces} %s <h1>stay text</h1>'
EMOJI = "Celebrates each launch 🎉🚀 with the family 👨‍👩‍👧‍👦 in 京都, and says ありがとう"
UNBROKEN = "Donaudampfschifffahrtsgesellschaftskapitän" * 8
LONG = " ".join(
    f"Step {number} of the handover is to read the whole checklist aloud before anything ships."
    for number in range(1, 41)
)
STATEMENTS = (ARABIC, HEBREW, MARKUP, EMOJI, UNBROKEN, LONG)

LONG_PERSON = "Maximiliana Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh " * 2 + "the Third"
LONG_PROJECT = "Replacing" + "TheWholeBillingAndInvoicingSystem" * 5
PEOPLE = (LONG_PERSON, "ليلى عبد الرحمن (HR) 2", "<i>Tom</i> & Jerry 🐭")
PROJECTS = (LONG_PROJECT, "פרויקט Atlas 2030!")
AGENTS = ("An agent whose name goes on and on and on and on and on", "مساعد <b>R&D</b> 7")
FILE = "הערות 2030 & " + "a very long name for a file " * 5


def add_oddities(vault):
    """They are the newest and the most numerous, so they come first in most lists."""
    _import_files(vault)
    for number, (text, person, project) in enumerate(_mixed(12)):
        add_memory(vault, _proposal(f"{text} {number}", person, project))
    access = Access(projects=PROJECTS, personal=True)
    agents = itertools.cycle([add_agent(vault, name, access) for name in AGENTS])
    for (text, person, project), agent in zip(_mixed(6), agents, strict=False):
        propose(vault, agent.id, _proposal(f"{text} {project}", person, project))
    add_memory(vault, _proposal(f"{ARABIC} {LONG} {UNBROKEN}", LONG_PERSON, LONG_PROJECT))


def _mixed(count):
    cycles = map(itertools.cycle, (STATEMENTS, PEOPLE, PROJECTS))
    return itertools.islice(zip(*cycles, strict=True), count)


def _proposal(text, person, project):
    return Proposal(
        text,
        subject=EntityRef(person),
        project=project,
        kind=Kind.PREFERENCE,
        exceptions=(ExceptionCase(HEBREW), ExceptionCase(UNBROKEN)),
        source_ref=FILE,
        speaker=person,
        quote=text,
    )


def _import_files(vault):
    rows = [
        {"statement": f"{number}: {text[:300]}", "person": person, "project": project}
        for number, (text, person, project) in enumerate(_mixed(120))
    ]
    import_rows(vault, vault.folder.path.parent / f"{FILE}.jsonl", rows)
    lines = [*zip(itertools.cycle(PEOPLE), STATEMENTS), f"> {ARABIC}", f"I always want {UNBROKEN}"]
    today = vault.clock().isoformat()
    talks = [
        talk(f"odd-{at}", *lines[at:], date=today) | {"title": STATEMENTS[at][:190]}
        for at in range(6)
    ]
    import_talks(vault, *talks, name=f"{FILE} talks.jsonl", project=PROJECTS[1])
