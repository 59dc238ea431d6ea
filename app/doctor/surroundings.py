"""The folder, the disk, the clock, the model and the environment."""

import os
import shutil
import stat
from datetime import timedelta

from app.agents.clients.entry import PASSPHRASE_VARIABLE, passphrase_risk
from app.doctor.clock import LEAP_YEARS, is_doubtful
from app.doctor.findings import Finding, State
from app.doctor.visit import Visit
from app.meaning.standing import standing
from app.translation import tr
from app.wording import listed_in_part, local_day_and_time
from store.files import explained
from store.tables.past import Past
from store.vault import Vault

_MEGABYTE = 10**6
_SPARE_BYTES = 20 * _MEGABYTE
# Time servers nudge a clock both ways.
_CLOCK_SLACK = timedelta(minutes=5)


def check_permissions(visit: Visit) -> None:
    folder = visit.folder
    with explained("read", folder.path):
        mode = stat.S_IMODE(folder.path.stat().st_mode)
        ours = (folder.path, *folder.subfolders, folder.database, folder.ledger, *folder.locks)
        barred = [path for path in ours if path.exists() and not os.access(path, os.R_OK | os.W_OK)]
    if barred:
        names = listed_in_part([path.name for path in barred], 3)
        what = (
            tr("The vault’s folder")
            if folder.path in barred
            else tr("In the vault’s folder, {names}", names=names)
        )
        visit.note(
            Finding(
                "read_only",
                State.PROBLEM,
                tr("{what} cannot be written to, so nothing can be saved or forgotten.", what=what),
                tr(
                    "Make {path} and its files yours and writable, or copy it to such a place.",
                    path=folder.path,
                ),
                command=("chmod", "-R", "u+rwX", str(folder.path)) if os.name == "posix" else (),
            )
        )
    elif os.name == "posix" and mode & 0o077:

        def close() -> None:
            with explained("change the permissions of", folder.path):
                folder.path.chmod(mode & ~0o077)

        sentence = tr("Other accounts on this computer can open the vault’s folder.")
        fix = tr("Repairing makes it yours alone.")
        visit.mend(
            Finding("open_folder", State.WARNING, sentence, fix), close, tr("Now only yours can.")
        )


def check_room(visit: Visit) -> None:
    database = visit.folder.database
    with explained("read", visit.folder.path):
        free = shutil.disk_usage(visit.folder.path).free
        # Forgetting writes the whole database into its log, and then a copy of each backup.
        needed = _SPARE_BYTES + (3 * database.stat().st_size if database.is_file() else 0)
    if free < needed:
        visit.note(
            Finding(
                "low_disk_space",
                State.PROBLEM if free < _MEGABYTE else State.WARNING,
                tr(
                    "The vault’s disk has only {free:,.1f} MB free. Saving, forgetting and backing "
                    "up may be refused.",
                    free=free / _MEGABYTE,
                ),
                tr(
                    "Make room on that disk, until {needed:,.0f} MB are free.",
                    needed=needed / _MEGABYTE,
                ),
            )
        )


def check_environment(visit: Visit) -> None:
    if risk := passphrase_risk():
        fix = tr(
            "Unset {passphrase_variable} before you start one. Scripts can use --passphrase-file.",
            passphrase_variable=PASSPHRASE_VARIABLE,
        )
        visit.note(Finding("passphrase_inherited", State.WARNING, risk, fix))


def check_clock(visit: Visit, vault: Vault) -> None:
    now = vault.clock()
    with vault.read() as tx:
        last, latest = Past(tx.connection).last_write(), Past(tx.connection).latest_time()
    if last and last - now > _CLOCK_SLACK:
        sentence = tr(
            "The clock says {time}, but the vault was last changed on {time_2}.",
            time=local_day_and_time(now),
            time_2=local_day_and_time(last),
        )
        fix = tr(
            "Set this computer’s clock. If it is right now and was wrong then, the next change to "
            "the vault settles this."
        )
        visit.note(Finding("clock_behind", State.PROBLEM, sentence, fix))
    elif latest and latest - now > _CLOCK_SLACK:
        sentence = tr(
            "Some changes are dated up to {time}, which the clock has not reached.",
            time=local_day_and_time(latest),
        )
        fix = tr("Check this computer’s clock. If it is right, only those dates are wrong.")
        visit.note(Finding("clock_was_ahead", State.WARNING, sentence, fix))
    if is_doubtful(vault):
        sentence = tr(
            "The clock says {time}, over {leap_years} years after earlier changes. For now, "
            "nothing expires and nothing is erased for its age.",
            time=local_day_and_time(now),
            leap_years=LEAP_YEARS,
        )
        fix = tr(
            "Check this computer’s clock. If it is right, this ends a week after your next change."
        )
        visit.note(Finding("clock_leapt", State.WARNING, sentence, fix))


def check_model(visit: Visit, vault: Vault) -> None:
    if trouble := standing(vault).trouble:
        sentence = tr(
            "Search by meaning is on, but searches go by words alone. {trouble}", trouble=trouble
        )
        fix = tr("Set it up again, or turn it off: in Settings, or with “memlens model”.")
        visit.note(Finding("model_unusable", State.WARNING, sentence, fix))
