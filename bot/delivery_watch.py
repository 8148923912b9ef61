"""Whether posts are reaching Discord, for the health check."""

import time

STUCK_AFTER = 120  # seconds


class DeliveryWatch:
    """Delivery is stuck when a post has been tried, and Discord has dealt with none, in any channel, for too long."""

    def __init__(self) -> None:
        self._trying_since: float | None = None

    def tried(self) -> None:
        if self._trying_since is None:
            self._trying_since = time.monotonic()

    def answered(self) -> None:
        """Discord took a post, or refused it for a reason that lies with its channel."""
        self._trying_since = None

    @property
    def is_stuck(self) -> bool:
        return self._trying_since is not None and time.monotonic() - self._trying_since > STUCK_AFTER
