"""How often one agent may call. A burst is fine; a steady flood is slowed to a trickle."""

import math
import threading
from dataclasses import dataclass
from datetime import datetime

from app.agents.protocol import LimitError


@dataclass(frozen=True, slots=True)
class Rate:
    what: str
    burst: int
    per_minute: int


READS = Rate("questions", burst=10_000, per_minute=1_200)
WRITES = Rate("proposals and other writes", burst=5_000, per_minute=60)


class Allowances:
    """A token bucket for each agent and rate."""

    def __init__(self) -> None:
        self._left: dict[tuple[str, Rate], tuple[float, datetime]] = {}
        self._lock = threading.Lock()

    def spend(self, agent_id: str, rate: Rate, now: datetime) -> None:
        with self._lock:
            left, since = self._left.get((agent_id, rate), (rate.burst, now))
            minutes = max((now - since).total_seconds(), 0) / 60
            left = min(left + minutes * rate.per_minute, rate.burst)
            self._left[agent_id, rate] = (left - 1 if left >= 1 else left, now)
        if left < 1:
            raise LimitError(
                f"This agent has sent too many {rate.what}: the limit is {rate.burst:,} at once, "
                f"then {rate.per_minute:,} a minute. Nothing was done. "
                f"Wait {math.ceil(60 / rate.per_minute)} s before the next."
            )
