"""The time that a game has taken at this sitting. It counts for nothing in the score."""

from time import monotonic


class Clock:
    def __init__(self) -> None:
        self.deal: object = None
        self.seconds, self.is_running, self.read_at = 0.0, False, monotonic()

    def follow(self, deal: object, is_running: bool) -> None:
        """It begins again with each deal."""
        now = monotonic()
        self.seconds += (now - self.read_at) * self.is_running
        self.seconds *= deal is self.deal
        self.deal, self.is_running, self.read_at = deal, is_running, now

    @property
    def wait(self) -> float | None:
        return 1 - self.seconds % 1 if self.is_running else None

    def __str__(self) -> str:
        return "{}:{:02}".format(*divmod(int(self.seconds), 60))
