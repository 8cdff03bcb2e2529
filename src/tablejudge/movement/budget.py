"""A limit on a search that is counted in work, not time, so that every machine rules alike."""

#: A search among this many obstacles counts as one more.
_OBSTACLES_A_SEARCH = 40


class OutOfBudget(Exception):
    """The search must stop, and has proved nothing more."""


class Budget:
    """So many searches for a path. Other work is charged as the searches that it would pay for."""

    def __init__(self, searches: float) -> None:
        self.left = searches

    def spend(self, searches: float = 1.0, obstacles: int = 0) -> None:
        self.left -= searches * (1 + obstacles / _OBSTACLES_A_SEARCH)
        if self.left < 0.0:
            raise OutOfBudget
