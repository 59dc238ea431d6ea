"""Holds a real vault, and what two agents get from it, against the model of it."""

from contextlib import suppress
from datetime import datetime, timedelta
from itertools import pairwise

from app.beliefs.directory import entity_page
from app.beliefs.entities import add_entity
from app.beliefs.lifecycle import retire
from app.beliefs.stages import milestones_of
from app.beliefs.then import Then
from app.beliefs.views import memory_views
from app.briefs.summaries import rebuild_summaries
from app.search.browse import Selection, browse
from app.search.indexing import index_memories
from app.vocabulary import EntityKind
from tests.support.life_model import Grant, Life
from tests.support.service import DirectAgent
from tests.support.vaults import add, view

PROJECTS = ("Cedar", "Heron")
PERSON = "Ida"
MILESTONE = "Draft"
GRANTS = {
    "Scout": Grant(("Cedar",), sensitive=True),
    "Clerk": Grant(("Heron", "Cedar", None), sensitive=False),
}

_DERIVED = (
    "SELECT rowid, statement, context FROM memory_search ORDER BY rowid",
    "SELECT * FROM memory_search_terms",
    "SELECT * FROM summary_lines ORDER BY entity_id, position",
)


class _RollBackError(Exception):
    pass


def statement_of(belief):
    return f"The venue is {belief.word}" if belief.contested else f"Uses the {belief.word} method"


class CheckedVault:
    def __init__(self, vault):
        self.vault = vault
        self.life = Life(PROJECTS, datetime(2027, 3, 1, 12).astimezone())
        vault.clock = lambda: self.life.now
        # Of every belief that there ever was, by its number in the model.
        self.ids = {}
        self.entity_ids = {PERSON: add_entity(vault, PERSON, EntityKind.PERSON).entity_ids[0]}
        # A milestone is kept only while some memory names it.
        anchors = [add(vault, f"Opens {one}", project=one, milestone=MILESTONE) for one in PROJECTS]
        retire(vault, anchors)
        self._anchors = set(anchors)
        self.milestone_ids = {}
        for anchor in (view(vault, id_) for id_ in anchors):
            self.entity_ids[anchor.project.name] = anchor.project.id
            self.milestone_ids[anchor.project.name] = anchor.milestone_id
        self.agents = {
            name: DirectAgent(
                vault,
                name,
                projects=tuple(filter(None, grant.scopes)),
                personal=None in grant.scopes,
                sensitive=grant.sensitive,
            )
            for name, grant in GRANTS.items()
        }
        with vault.write() as tx:
            tx.undo.clear()
        self.life.end(undoable=False)

    def stored(self):
        """Every field of every memory, except those that say how it came to be so."""
        with self.vault.read() as tx:
            rows = tx.connection.exec_driver_sql("SELECT * FROM memories").mappings().all()
        unstamped = dict.fromkeys(("revision", "action", "changed_by", "changed_at"))
        return {row["id"]: {**row, **unstamped} for row in rows}

    def check_records(self):
        life = self.life
        listed = browse(self.vault, Selection(status=None)).ids
        shown = self._shown([id_ for id_ in listed if id_ not in self._anchors])
        assert shown == self._expected(life.beliefs, life.now)
        for name in PROJECTS:
            [milestone] = milestones_of(self.vault, self.entity_ids[name])
            assert milestone.completed_at == life.completed[name]

    def check_believed_at(self, at):
        listing = browse(self.vault, Selection(then=Then(at, believed=True)))
        shown = self._shown(listing.ids, listing.then)
        assert shown == self._expected(self.life.believed_at(at), at)

    def check_recall(self, word, as_of):
        """Asked now, exactly what holds and is granted; asked about any time, no more than that."""
        life = self.life
        for name, agent in self.agents.items():
            granted = {
                self.ids[k]: one for k, one in life.beliefs.items() if GRANTS[name].covers(one)
            }
            holding = {
                id_: (statement_of(one), one.exceptions(life.now))
                for id_, one in granted.items()
                if one.holds(life.now)
            }
            given = {
                one["id"]: (one["statement"], one["exceptions"])
                for one in agent.call("recall", query=word, limit=50)["memories"]
            }
            assert given == {id_: holding.get(id_) for id_ in given}
            assert {id_ for id_ in holding if granted[id_].word == word} <= given.keys()
            if not given:
                for one in agent.call("recall", query=word, as_of=as_of.isoformat())["memories"]:
                    assert granted[one["id"]].status in ("current", "superseded", "expired")

    def check_summaries(self):
        life = self.life
        for name, entity_id in self.entity_ids.items():
            page = entity_page(self.vault, entity_id)
            assert page.entity.closed == (name in PROJECTS and bool(life.records[name].closed_at))
            about = [one for one in life.beliefs.values() if name in (one.project, one.person)]
            open_ = [one for one in about if one.status == "current" and not one.sensitive]
            sentences = {
                statement_of(one) + "".join(f" (exception: {x})" for x in one.exceptions(life.now))
                for one in open_
                if one.holds(life.now)
            }
            summary = page.summary
            if sum(one.contested and one.holds(life.now) for one in about) > 1:
                summary = summary.replace("another memory disagrees; ", "")
                summary = summary.replace(" (another memory disagrees)", "")
            given = {part.strip() for part in summary.split(".")} - {""}
            assert given == sentences if len(open_) <= 4 else given <= sentences

    def check_rebuild(self):
        with suppress(_RollBackError), self.vault.write() as tx:
            kept = [tx.connection.exec_driver_sql(query).all() for query in _DERIVED]
            tx.index.clear()
            tx.connection.exec_driver_sql("DELETE FROM summary_lines")
            index_memories(tx, list(tx.memories.get(tx.memories.all_ids()).values()))
            rebuild_summaries(tx, [entity.id for entity in tx.entities.all()])
            assert kept == [tx.connection.exec_driver_sql(query).all() for query in _DERIVED]
            raise _RollBackError

    def moments(self):
        """Each moment at which something happened, and the end of each long wait."""
        times = [at for at, _ in self.life.snapshots]
        waits = (later for at, later in pairwise(times) if later - at > timedelta(hours=1))
        return times + [at - timedelta(seconds=1) for at in waits]

    def _shown(self, ids, then=None):
        return {
            one.id: (
                *(one.statement, one.status, one.project and one.project.name, one.sensitive),
                *(one.pinned, one.expires, bool(one.milestone)),
                [case.text for case in one.exceptions_in_force],
            )
            for one in memory_views(self.vault, ids, then)
        }

    def _expected(self, beliefs, at):
        return {
            self.ids[key]: (
                *(statement_of(one), one.status, one.project, one.sensitive),
                *(one.pinned, one.last_day, one.staged),
                one.exceptions(at),
            )
            for key, one in beliefs.items()
        }
