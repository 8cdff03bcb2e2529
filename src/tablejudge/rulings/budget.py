"""A limit on a search that is counted in work, not time, so that every machine rules alike."""


class OutOfBudget(Exception):
    """The search must stop, and has proved nothing more."""


class Budget:
    """So many searches for a path. Other work is charged as the searches that it would pay for."""

    def __init__(self, searches: float) -> None:
        self.left = searches

    def spend(self, searches: float) -> None:
        self.left -= searches
        if self.left < 0.0:
            raise OutOfBudget
