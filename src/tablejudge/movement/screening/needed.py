"""Cut a set of pieces down to those that are needed."""

from collections.abc import Callable, Sequence


def needed_of(names: Sequence[str], suffice: Callable[[frozenset[str]], bool]) -> frozenset[str]:
    """Some of `names` that `suffice`, with none to spare. Earlier names are preferred.

    All of them together must suffice, and adding a name must never stop a set from sufficing.
    Halving (Junker's QuickXplain) asks far less often than trying each name in turn.
    """

    def cut(kept: frozenset[str], names: Sequence[str], changed: bool) -> frozenset[str]:
        if changed and suffice(kept):
            return frozenset()
        if len(names) <= 1:
            return frozenset(names)
        early, late = names[: len(names) // 2], names[len(names) // 2 :]
        of_late = cut(kept.union(early), late, True)
        return of_late | cut(kept | of_late, early, bool(of_late))

    return cut(frozenset(), names, True)
