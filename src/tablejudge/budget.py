"""A limit on a search that is counted in work, not time, so that every machine rules alike."""


class OutOfBudget(Exception):
    """The search must stop, and has proved nothing more."""


class Budget:
    """So much of one kind of work. Any other kind is charged as what it would pay for."""

    def __init__(self, work: float) -> None:
        self.left = work

    @property
    def is_spent(self) -> bool:
        return self.left <= 0.0

    def count(self, work: float) -> None:
        """Count some work, for a search that checks `is_spent` instead of being stopped."""
        self.left -= work

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < 0.0:
            raise OutOfBudget
