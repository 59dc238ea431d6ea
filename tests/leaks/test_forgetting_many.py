"""Forgets 1,000 of 20,000 memories, and has a scanner of its own judge the files."""

import json
import random
import subprocess
import sys
from pathlib import Path

from app.backups.making import back_up
from app.forgetting.erase import forget
from app.forgetting.target import Target
from tests.support.vaults import edit, import_rows, sql

STORED, FORGOTTEN, EDITED = 20_000, 1_000, 200
# The letters of each script, and what stands between its words.
SCRIPTS = (
    ("abcdefghijklmnopqrstuvwxyz", " "),
    ("aąbcćdeęfghijklłmnńoóprsśtuwyzźż", " "),
    ("абвгдежзиклмнопрстуфхцчшыэюя", " "),
    ("αβγδεζηθικλμνξοπρτυφχψω", " "),
    ("ابتثجحخدذرزسشصضطظعغفقكلمنهوي", " "),
    ("कखगघचछजझटठडढतथदधनपफबभमयरलवशसह", " "),
    ("".join(map(chr, range(0x4E00, 0x4E80))), ""),
    ("".join(map(chr, range(0x3042, 0x3094))), ""),
)
# Words in a statement, by how often. The longest run over several pages.
LENGTHS = {0: 10, 2: 20, 8: 50, 25: 18, 120: 1.8, 1200: 0.2}
# Rewritten or added to by any erasure.
HOUSEKEEPING = {"activity", "counters", "erasures", "summary_lines", "sqlite_sequence"}
EMPTIED = {"undo_steps", "undo_items"}


class Writer:
    """Each text has one word of its own among words that many others share."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.shared = {one: [self.word(one[0], 3, 9) for _ in range(400)] for one in SCRIPTS}

    def word(self, letters, shortest, longest):
        return "".join(self.chance.choices(letters, k=self.chance.randint(shortest, longest)))

    def text(self):
        letters, gap = script = self.chance.choice(SCRIPTS)
        [length] = self.chance.choices(list(LENGTHS), list(LENGTHS.values()))
        words, own = self.chance.choices(self.shared[script], k=length), self.word(letters, 18, 18)
        words.insert(self.chance.randint(0, length), own)
        return gap.join(words), own


def halves(word):
    """One stays whole where a page ends in the word, or the index leaves out its beginning."""
    return {word[:9], word[9:]}


def scan(vault, files, needles):
    request = {"key": vault.keys.database.hex(), "files": files, "needles": sorted(needles)}
    done = subprocess.run(
        [sys.executable, "-I", Path(__file__).with_name("scanner.py")],
        input=json.dumps(request).encode(),
        capture_output=True,
        check=True,
    )
    return json.loads(done.stdout)


def fill(vault, path, writer):
    """Returns the words of its own that each memory has or had, by id."""
    own, rows = {}, []
    for number in range(STORED):
        statement, word = writer.text()
        row = {"statement": statement, "source_ref": f"note-{number}"}
        own[statement] = [word]
        if number % 3 == 0:
            row["person"] = f"Person {number % 40}"
        if number % 10 == 0:
            row["quote"] = statement
        rows.append(row)
    import_rows(vault, path, rows, keep_sensitive=True)
    words = {id_: own[text] for id_, text in sql(vault, "SELECT id, statement FROM memories")}
    assert len(words) == STORED
    return words


def test_nothing_is_left_and_nothing_else_changes(vault, tmp_path):
    writer = Writer(seed=7)
    words = fill(vault, tmp_path / "memories.jsonl", writer)
    in_order = sorted(words, key=words.get)
    doomed = set(writer.chance.sample(in_order, FORGOTTEN))
    edited = [id_ for id_ in in_order if id_ in doomed][: EDITED // 2]
    for id_ in edited + writer.chance.sample(in_order, EDITED // 2):
        statement, word = writer.text()
        edit(vault, id_, statement=statement)
        words[id_].append(word)
    files = [str(vault.folder.database), str(back_up(vault).path)]
    gone = [word for id_ in doomed for word in words[id_]]
    staying = [word for id_ in words.keys() - doomed for word in words[id_]]
    needles = {half for word in gone + staying for half in halves(word)}
    before = scan(vault, files, needles)

    receipt = forget(vault, Target(tuple(doomed)))

    assert (receipt.verified, receipt.reason) == (True, None)
    assert (receipt.memories, receipt.kept_mentions) == (FORGOTTEN, 0)
    assert receipt.unchanged_memories == STORED - FORGOTTEN
    assert sorted(map(str, vault.folder.path.rglob("*.db"))) == sorted(files)
    lost_terms = {name: set(before[name]["terms"]) for name in files}
    for name, now in scan(vault, files, needles).items():
        seen_before, seen = set(before[name]["found"]), set(now["found"])
        assert [word for word in gone if not halves(word) & seen_before] == []
        assert [word for word in gone if halves(word) & seen] == []
        assert [word for word in staying if not halves(word) & seen] == []
        assert_only_their_rows_went(before[name]["rows"], now["rows"], doomed)
        lost_terms[name] -= set(now["terms"])

    # The index spells words its own way, without accents and as stems.
    endings = {term[-9:] for term in lost_terms[files[0]] if len(term) >= 16}
    assert len(endings) > FORGOTTEN // 2
    assert lost_terms[files[0]] == lost_terms[files[1]]
    assert [one["found"] for one in scan(vault, files, endings).values()] == [[], []]


def assert_only_their_rows_went(before, after, doomed):
    for table in before.keys() - HOUSEKEEPING - EMPTIED:
        others = [row for row in before[table] if doomed.isdisjoint(row)]
        assert sorted(after[table]) == sorted(others), table
    assert all(doomed.isdisjoint(row) for row in after["summary_lines"])
