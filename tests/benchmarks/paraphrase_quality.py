"""Measures the inbox's groups: python -m tests.benchmarks.paraphrase_quality MODEL_FOLDER

Each pair of paraphrase_pairs.txt is proposed in a project of its own, and the inbox is asked.
"""

import argparse
import tempfile
from pathlib import Path

from app.meaning.indexing import catch_up
from app.meaning.switching import turn_on
from app.review.paraphrases import find_paraphrases
from app.search.browse import browse_inbox
from app.vault import create_vault
from tests.support.vaults import PASSPHRASE, import_rows, view


def labelled_pairs():
    """Whether the two say the same, and the two."""
    lines = Path(__file__).with_name("paraphrase_pairs.txt").read_text("utf-8").splitlines()
    return [(line[0] == "=", *line[2:].split(" | ")) for line in lines if line[0] != "#"]


def grouped(vault, folder, pairs):
    """The numbers of the pairs that the inbox shows together. The vault has meaning on."""
    rows = [
        {"statement": text, "person": "Mira Okafor", "project": f"Pair {number}"}
        for number, (_, *texts) in enumerate(pairs)
        for text in texts
    ]
    import_rows(vault, folder / "pairs.jsonl", rows, review=True)
    catch_up(vault)
    groups = find_paraphrases(vault, browse_inbox(vault)).groups
    return {int(view(vault, id_).project.name.split()[1]) for id_ in groups}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    model, pairs = parser.parse_args().model, labelled_pairs()
    with tempfile.TemporaryDirectory() as folder:
        vault, _ = create_vault(Path(folder, "vault"), PASSPHRASE)
        with vault:
            turn_on(vault, model)
            found = grouped(vault, Path(folder), pairs)
    for start, name in enumerate(("half that guided the rules", "held-out half")):
        half = range(start, len(pairs), 2)
        same = {number for number in half if pairs[number][0]}
        right, wrong = found & same, found.intersection(half) - same
        print(f"{name}: grouped {len(right)}/{len(same)} rewordings", end=", ")
        print(f"{len(wrong)}/{len(half) - len(same)} others")


if __name__ == "__main__":
    main()
