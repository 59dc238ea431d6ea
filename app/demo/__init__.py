"""An invented year of memories, for trying Memlens without a vault of one's own."""

from app.demo.replay import fill_with_demo
from app.demo.throwaway import DEMO_PASSPHRASE, demo_vault

__all__ = ["DEMO_PASSPHRASE", "demo_vault", "fill_with_demo"]
