"""Sealed files that hold what an erasure must search for, until its check has passed."""

import json
from pathlib import Path
from typing import Any

from store.errors import SEE_DOCTOR, DamagedVaultError
from store.files import explained, sync_folder, write_atomically
from store.keys import derive_key
from store.sealing import seal, unseal
from store.translation import tr
from store.vault import Vault

_SUFFIX = ".job"


class JobFiles:
    def __init__(self, vault: Vault) -> None:
        self._folder = vault.folder.erasures
        self._key = derive_key(vault.keys.ledger, "erasure jobs")

    def ids(self) -> list[str]:
        return sorted(path.stem for path in self._folder.glob(f"*{_SUFFIX}"))

    def save(self, job_id: str, job: dict[str, Any]) -> None:
        with explained("create", self._folder):
            self._folder.mkdir(mode=0o700, exist_ok=True)
        write_atomically(self._path(job_id), seal(self._key, json.dumps(job).encode(), job_id))

    def load(self, job_id: str) -> dict[str, Any]:
        path = self._path(job_id)
        with explained("read", path):
            plain = unseal(self._key, path.read_bytes(), job_id)
        if plain is None:
            raise DamagedVaultError(
                tr(
                    "An unfinished erasure's file, {path}, is damaged. Delete it, then look for "
                    "the forgotten text with “Is this phrase anywhere in my vault?”. {see_doctor}",
                    path=path,
                    see_doctor=SEE_DOCTOR,
                )
            )
        job: dict[str, Any] = json.loads(plain)
        return job

    def remove(self, job_id: str) -> None:
        with explained("remove", self._path(job_id)):
            self._path(job_id).unlink(missing_ok=True)
            # A crash while saving leaves a part file, which holds the same text.
            for part in self._folder.glob("*.part"):
                part.unlink()
            sync_folder(self._folder)

    def _path(self, job_id: str) -> Path:
        return self._folder / f"{job_id}{_SUFFIX}"
