"""Real faults: flipped bytes, and child processes with a full disk or without root's powers."""

import ctypes
import multiprocessing
import os
import shutil
import signal
from concurrent.futures import ProcessPoolExecutor

from app.doctor.examining import examine
from app.doctor.findings import State
from app.progress import Progress
from app.vault import unlock_with_master_key
from store.vault import Vault, system_clock
from tests.support.vaults import add, at_stage

PAGE = 4096


def flip(path, offset):
    with path.open("r+b") as stream:
        stream.seek(offset)
        byte = stream.read(1)[0]
        stream.seek(offset)
        stream.write(bytes([byte ^ 0x10]))


class Closed:
    """A vault that has been closed, with quick ways back in: no passphrase is stretched."""

    def __init__(self, vault):
        self.folder, self.keys = vault.folder, vault.keys
        with vault.read() as tx:
            roots = "SELECT name, rootpage FROM sqlite_master"
            self.roots = dict(tx.connection.exec_driver_sql(roots).all())
        vault.close()

    def flip_in(self, table_or_index):
        flip(self.folder.database, (self.roots[table_or_index] - 1) * PAGE + 999)

    def open(self):
        """Without what an unlock catches up on."""
        return Vault.open(self.folder, self.keys, system_clock)

    def unlock(self):
        return unlock_with_master_key(self.folder.path, self.keys.master, Progress())

    def doctor(self, **options):
        master = self.keys.master
        return examine(
            self.folder.path, lambda file: file.unlock_with_master_key(master), **options
        )


def codes(report, state=State.PROBLEM):
    return [finding.code for finding in report.findings if finding.state is state]


def _children():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "tests.support.commands"])
    return context


def in_child(function, *args):
    """`function` is in an importable module."""
    with ProcessPoolExecutor(1, _children()) as pool:
        return pool.submit(function, *args).result()


def crash_after_adding(closed, statements, *, checkpoint=False):
    """Each is acknowledged, and then the process is killed with its log in place."""
    child = _children().Process(target=_add_and_die, args=(closed, statements, checkpoint))
    child.start()
    child.join()
    assert child.exitcode == -signal.SIGKILL


def _add_and_die(closed, statements, checkpoint):
    vault = closed.open()
    for statement in statements:
        add(vault, statement)
    if checkpoint:
        with vault.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()
    os.kill(os.getpid(), signal.SIGKILL)


def kill_doctor_at(closed, stage):
    child = _children().Process(target=_repair_and_die, args=(closed, stage))
    child.start()
    child.join()
    assert child.exitcode == -signal.SIGKILL


def _repair_and_die(closed, stage):
    closed.doctor(progress=at_stage(stage, lambda _: os.kill(os.getpid(), signal.SIGKILL)))


def fill_disk(folder, room):
    """For a child. On a small disk of its own it is filled; else no file may grow past `room`."""
    import resource

    if not os.path.ismount(folder.path.parent):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    elif (surplus := shutil.disk_usage(folder.path).free - room) > 0:
        (folder.path.parent / "filler").write_bytes(bytes(surplus))


def obey_permissions():
    """For a child. Root keeps its name and its files, but not the right to ignore their modes."""
    if os.geteuid() == 0:
        header, nothing = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(header, nothing) == 0


def run_on_full_disk(folder, room, *args, **variables):
    from tests.support.commands import run

    fill_disk(folder, room)
    return run(folder.path, *args, **variables)


def run_obeying_permissions(folder, commands):
    from tests.support.commands import run

    obey_permissions()
    return [run(folder.path, *command, MEMLENS_NEW_PASSPHRASE="x" * 12) for command in commands]


def forget_as_the_disk_fills(closed, memory_id, nth_stage):
    """The stages reached, and the receipt or the error."""
    from app.errors import StorageError
    from app.forgetting.erase import forget
    from app.forgetting.target import Target

    stages = []

    def listen(stage, *_):
        if stage not in stages:
            stages.append(stage)
            if len(stages) == nth_stage:
                fill_disk(closed.folder, 0)

    with closed.open() as vault:
        try:
            return stages, forget(vault, Target((memory_id,)), Progress(listen))
        except StorageError as error:
            return stages, str(error)
