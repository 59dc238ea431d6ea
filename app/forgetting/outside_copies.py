"""The backups and reports that the owner saved outside the vault, which forgetting cannot reach."""

from datetime import datetime
from pathlib import PurePath

from app import wording
from app.translation import marked, tr, translated
from app.wording import Noun
from store.tables.copies import Copy
from store.transaction import Transaction
from store.vocabulary import CopyKind

_MOST_NAMED = 5
_ADVICE = {
    CopyKind.BACKUP: (
        Noun("backup", "backups"),
        marked(
            "Restoring here erases it again, but on a computer without this vault it would return."
        ),
    ),
    CopyKind.REPORT: (Noun("report", "reports"), marked("A report with contents is plain text.")),
}


def saved_elsewhere(tx: Transaction, since: datetime, *, with_names: bool) -> list[str]:
    """A receipt gives only the days, as a file's name may give the text away."""
    copies, sentences = [one for one in tx.copies.all() if one.exported_at >= since], []
    for kind, (what, advice) in _ADVICE.items():
        if own := [one for one in reversed(copies) if one.kind is kind]:
            named = list(dict.fromkeys(_named(one, with_name=with_names) for one in own))
            sentences.append(
                tr(
                    "You saved {copies} elsewhere that may hold it, {days}. {advice}",
                    copies=wording.counted(len(own), *what),
                    days=wording.listed_in_part(named, _MOST_NAMED),
                    advice=translated(advice),
                )
            )
    return sentences


def _named(copy: Copy, *, with_name: bool) -> str:
    day = tr("on {day}", day=wording.local_day(copy.exported_at))
    return f"{day} ({PurePath(copy.path).name})" if with_name else day
