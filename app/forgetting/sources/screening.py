"""A quick first look at a source's statements, while the forgotten words are at hand.

Judging one closely takes several fingerprints, and a source may have a hundred thousand.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain

from app.forgetting.sources.likeness import Likeness, telling_sentences
from app.forgetting.sources.trail import Trail
from app.progress import Progress
from app.review.secrets import mask_secrets
from store.needles import Sieve
from store.words import normal_form, stem

_STAGE = "Looking in the source"


class Screen:
    """Never clears a statement that is forgotten, retells one, or is one of the phrases."""

    def __init__(self, trail: Trail) -> None:
        self._statements = trail.statements
        self.forms = _forms([*trail.statements, *trail.signs]) | trail.phrases

    def suspects(self, statements: Iterable[str], progress: Progress) -> set[str]:
        forms = {one: normal_form(one) for one in progress.over(_STAGE, list(statements))}
        counts = Counter(chain.from_iterable(map(str.split, forms.values())))
        # A rewording's own words are sought as well.
        self.forms |= _forms(self._retellings(forms, counts, progress))
        found = {one for one, form in forms.items() if form in self.forms}
        maskable = progress.over(_STAGE, self._alike_if_masked(forms, counts))
        return found.union(one for one in maskable if normal_form(mask_secrets(one)) in self.forms)

    def _retellings(
        self, forms: dict[str, str], counts: Counter[str], progress: Progress
    ) -> list[str]:
        stems, uses = {word: stem(word) for word in counts}, Counter[str]()
        for word, count in counts.items():
            uses[stems[word]] += count
        # Taking no opening word for a name lets more through, never less.
        likeness = Likeness(self._statements, lambda _: False, uses)
        near = _having(forms, {word for word in counts if likeness.needs(stems[word])})
        return [one for one in progress.over(_STAGE, near) if any(likeness.retold_by(one))]

    def _alike_if_masked(self, forms: dict[str, str], counts: Counter[str]) -> list[str]:
        if "" in self.forms:
            return list(forms)
        rarest = (min(form.split(), key=lambda w: (counts[w], -len(w))) for form in self.forms)
        # Masking a secret may leave a part of a word, so these are sought inside words too.
        sieve = Sieve(map(str.encode, rarest))
        return _having(forms, {word for word in counts if sieve.catches(word.encode())})


def _having(forms: dict[str, str], words: set[str]) -> list[str]:
    return [one for one, form in forms.items() if not words.isdisjoint(form.split())]


def _forms(statements: Collection[str]) -> set[str]:
    texts = [*statements, *map(mask_secrets, statements), *telling_sentences(statements)]
    return set(map(normal_form, texts))
