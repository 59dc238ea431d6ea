"""Fetching candidates takes short cuts. It must choose what the plain way does."""

import random
from collections import Counter
from datetime import timedelta
from itertools import combinations

import pytest

from app.recall import candidates
from app.recall.reading import Part, read_question
from store.tables import recall
from store.tables.conditions import AllOf, Readable
from store.tables.recall import Pool
from tests.support.vaults import import_rows

COMMON = 12
WORDS = (
    *("garden", "invoice", "harbour", "budget", "ladder", "violin", "pepper", "usually"),
    *("tunnel", "saddle", "meadow", "copper", "lantern", "orchard", "decisions", "walnut"),
)


def some_words(chance, count):
    return chance.choices(WORDS, [1 / rank**1.3 for rank in range(1, len(WORDS) + 1)], k=count)


def invented_row(chance, number):
    row = {"statement": f"Note {number} is on {' '.join(some_words(chance, 4))}."}
    row |= chance.choice(({}, {"project": "Cedar"}, {"project": "Birch"}))
    row |= chance.choice(({}, {}, {"kind": "decision"}, {"authority": "policy"}))
    row |= chance.choice(({}, {}, {}, {"expires": "2099-01-01"}))
    return row | chance.choice(({}, {}, {"attribute": f"size {number}", "value": "large"}))


def plainly(tx, reading, pool, weights, most):
    def hits(needs, limit=COMMON, **options):
        words = AllOf(tuple(need.condition for need in needs))
        return tx.recall.hits(words, pool, limit, **options)

    found = {need: hits([need]) for need in sorted(reading.needs, key=candidates._telling_first)}
    of_kind = {n: tx.recall.latest(pool.narrowed(n.kind), COMMON) for n in found if n.kind}
    common = [need for need in found if len(found[need]) == COMMON]
    needed = [need for need in common if need.part in (Part.TOPIC, Part.BROAD)] or common
    several = hits(needed, valued=True) if needed else []
    groups = [needed] if len(needed) > 1 else []
    for group in groups + (
        list(combinations(needed, len(needed) - 1)) if 2 < len(needed) < 5 else []
    ):
        several += hits(group)
        if len(several) >= COMMON:
            break
    scores = Counter()
    for need in found:
        for hit in {*hits([need], 1000), *of_kind.get(need, ())}:
            scores[hit] += round(weights[need] * 1000)
    seen = set(several).union(*found.values(), *of_kind.values())
    ranked = sorted(seen, key=lambda hit: (scores[hit], hit.weighty, hit.seq), reverse=True)
    return [hit.id for hit in ranked[:most]]


@pytest.mark.parametrize(("seed", "few_valued", "slivers"), [(0, 1000, 1), (1, 1, 25)])
def test_the_short_cuts_change_no_candidate(
    vault, tmp_path, monkeypatch, seed, few_valued, slivers
):
    monkeypatch.setattr(recall, "_SLIVERS_TO_A_VAULT", slivers)
    monkeypatch.setattr(recall, "_FEW", few_valued)
    monkeypatch.setattr(candidates, "_COMMON", COMMON)
    chance = random.Random(seed)
    import_rows(vault, tmp_path / "rows.jsonl", [invented_row(chance, n) for n in range(200)])
    now, fetched = vault.clock(), 0

    with vault.read() as tx:
        cedar = frozenset(one.id for one in tx.entities.named("Cedar"))
        pools = [
            Pool(Readable(), now),
            Pool(Readable(cedar, personal=False, sensitive=False), now),
            Pool(Readable(cedar), now),
            Pool(Readable(frozenset()), now, small=True),
            Pool(Readable(), now + timedelta(days=36_500), looking_back=True),
            Pool(Readable(cedar), now, as_believed=True),
        ]
        for _ in range(90):
            reading = read_question(" ".join(chance.sample(WORDS, chance.randint(1, 6))))
            pool, most = chance.choice(pools), chance.choice((3, 8, 40))
            found = candidates.fetch(tx, reading, pool, most)

            assert [one.id for one in found.memories] == plainly(
                tx, reading, pool, found.weights, most
            )
            fetched += len(found.memories)
    assert fetched > 500
