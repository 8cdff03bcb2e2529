"""Search an outlook for the sets of charges that would let the runner through.

Whatever fails names a barrier: blockers of which one must go. So only the charges that remove one
of those are tried next, and no plan is missed. A charge that is shut out names a barrier too.
"""

import math
from collections.abc import Iterator
from functools import cache

from tablejudge.movement.errands import Blockers
from tablejudge.movement.outlook import Charge, Outlook, removed_by

#: In searches for a path: the price of looking at one set of charges.
_PRICE_OF_A_SET = 0.01

Plan = tuple[Charge, ...]


class Plans:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._run = outlook, outlook.run
        self._seen: set[frozenset[Charge]] = set()
        self._companions = cache(self._find_companions)
        self._could_open = cache(self._find_could_open)
        self._lifts = cache(self._find_lifts)
        #: Whether the last search left anything that more charges could add to.
        self.could_be_longer = True

    def of_length(self, count: int, *, or_fewer: bool = False) -> Iterator[Plan]:
        """The plans of `count` charges that work in the outlook, each in an order that does."""
        self._seen.clear()
        self.could_be_longer = False
        yield from self._extended(frozenset(), count, or_fewer)

    def _extended(self, chosen: frozenset[Charge], spare: int, or_fewer: bool) -> Iterator[Plan]:
        run, gone = self._run, removed_by(chosen)
        barrier = None if run.is_open(gone) else run.barrier(gone)
        if barrier == frozenset() or self._needs_more_than(spare, gone):
            return
        made, shut_out = self._in_order(chosen)
        self.could_be_longer |= not spare
        if barrier is None and not shut_out and (or_fewer or not spare):
            yield made
        if not spare:
            return
        errands = [self._outlook.errand(charge) for charge in shut_out or made]
        if shut_out:
            gone = removed_by(made)
            barrier = frozenset().union(*(errand.barrier(gone) for errand in errands))
        elif barrier is None:
            # It works here, but did not on the table. Anything nearby might make the difference.
            barrier = run.blockers.union(*(errand.blockers for errand in errands)) - gone
        for charge in self._next_charges(chosen, barrier, gone, spare - 1):
            yield from self._extended(chosen | {charge}, spare - 1, or_fewer)

    def _in_order(self, chosen: frozenset[Charge]) -> tuple[Plan, list[Charge]]:
        """The charges that can be made one after another, and those that are shut out."""
        made: Plan = ()
        waiting = sorted(chosen)
        while ready := [c for c in waiting if self._outlook.errand(c).is_open(removed_by(made))]:
            made += tuple(ready)
            waiting = [charge for charge in waiting if charge not in ready]
        return made, waiting

    def _next_charges(
        self, chosen: frozenset[Charge], barrier: Blockers, gone: Blockers, spare: int
    ) -> Iterator[Charge]:
        """Those that remove part of a barrier. The ones that can be made at once come first."""
        outlook, busy, later = self._outlook, {charge.friend for charge in chosen}, []
        removed = removed_by(chosen)
        for blocker in sorted(barrier - busy, key=self._detour):
            for charge in sorted(outlook.charges_removing(blocker), key=self._effort):
                outlook.budget.spend(_PRICE_OF_A_SET)
                if charge.friend in busy or chosen | {charge} in self._seen:
                    continue
                self._seen.add(chosen | {charge})
                if self._needs_more_than(spare, removed | charge.removes):
                    continue
                if outlook.errand(charge).is_open(gone):
                    yield charge
                else:
                    later.append(charge)
        yield from later

    def _detour(self, blocker: str) -> tuple[bool, float, str]:
        outlook = self._outlook
        at = outlook.table.model(blocker).at
        by_way_of = math.dist(outlook.runner.at, at) + math.dist(at, outlook.goal)
        return blocker in outlook.targets, round(by_way_of, 6), blocker

    def _effort(self, charge: Charge) -> tuple[float, int, str, tuple[str, ...]]:
        model = self._outlook.table.model
        far = max(math.dist(model(charge.friend).at, model(e).at) for e in charge.touches)
        return round(far, 6), len(charge.touches), charge.friend, charge.touches

    def _needs_more_than(self, spare: int, gone: Blockers) -> bool:
        """Two lower bounds, neither of which asks whether any charge can be made."""
        friends = self._outlook.targets
        more = self._barriers_apart(gone) > spare or not self._could_open(
            gone.union(friends), spare
        )
        self.could_be_longer |= more
        return more

    def _barriers_apart(self, gone: Blockers) -> int:
        """Counts the runner's known barriers of which no one charge could break two."""
        count, shared = 0, set(gone)
        for barrier in sorted(self._run.barriers, key=len):
            if shared.isdisjoint(barrier):
                count += 1
                shared.update(*map(self._companions, barrier))
        return count

    def _find_could_open(self, gone: Blockers, spare: int) -> bool:
        """Whether so many charges could lift enough zones, with every friend out of the way.

        It ignores who charges, which is what makes most sets of charges differ.
        """
        self._outlook.budget.spend(_PRICE_OF_A_SET)
        if self._barriers_apart(gone) > spare:
            return False
        if self._run.is_open(gone):
            return True
        zones = sorted(self._run.barrier(gone), key=self._detour) if spare else []
        lifts = (lifted for zone in zones for lifted in self._lifts(zone))
        return any(self._could_open(gone | lifted, spare - 1) for lifted in lifts)

    def _find_lifts(self, zone: str) -> list[Blockers]:
        return sorted({charge.lifts for charge in self._outlook.charges_removing(zone)}, key=sorted)

    def _find_companions(self, blocker: str) -> Blockers:
        """All that a charge which removes `blocker` might remove."""
        return removed_by(self._outlook.charges_removing(blocker))

    def are_hopeless(self) -> bool:
        """Whether the way would stay shut even if each friend could charge again and again."""
        outlook, run = self._outlook, self._run
        gone = frozenset(outlook.targets)
        while not run.is_open(gone):
            first = run.barrier(gone)
            if not first:
                return True
            zones = sorted(
                outlook.lifters.keys() - gone, key=lambda z: (z not in first, self._detour(z))
            )
            charges = (charge for zone in zones for charge in outlook.charges_removing(zone))
            made = next((c for c in charges if outlook.errand(c).is_open(gone)), None)
            if made is None:
                return True
            gone |= made.lifts
        return outlook.any_facing and outlook.is_too_tight(gone.union(outlook.lifters))
