"""A vault that has been opened, and not yet handed to the window."""

import weakref

from app.vault import Vault, lock_vault


class Unclaimed:
    """It locks itself when dropped, as the result of a discarded job is."""

    def __init__(self, vault: Vault, recovery_key: str = "") -> None:
        self.vault, self.recovery_key = vault, recovery_key
        self.lock = weakref.finalize(self, lock_vault, vault)

    def claim(self) -> Vault:
        self.lock.detach()
        return self.vault
