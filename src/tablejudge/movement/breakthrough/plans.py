"""Search the relaxation for the sets of charges that would let the runner through.

Whatever fails names a barrier: blockers of which one must go. So only the charges that remove one
of those are tried next, and no plan is missed. A charge that is shut out names a barrier too.
"""

import math
from collections.abc import Iterator
from functools import cache

from tablejudge.geometry.core.tolerance import snapped
from tablejudge.movement.breakthrough.queries import Blockers
from tablejudge.movement.breakthrough.relaxation import Charge, Relaxation, removed_by

#: In searches for a path: the price of looking at one set of charges.
_PRICE_OF_A_SET = 0.01

Plan = tuple[Charge, ...]


class Plans:
    def __init__(self, relaxation: Relaxation) -> None:
        self._relaxation, self._run = relaxation, relaxation.run
        self._seen: set[frozenset[Charge]] = set()
        self._companions = cache(self._find_companions)
        self._could_open = cache(self._find_could_open)
        self._lifts = cache(self._find_lifts)
        #: Whether the last search left anything that more charges could add to.
        self.could_be_longer = True

    def of_length(self, count: int, *, or_fewer: bool = False) -> Iterator[Plan]:
        """The plans of `count` charges that work in the relaxation, each in an order that does."""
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
        queries = [self._relaxation.query(charge) for charge in shut_out or made]
        if shut_out:
            gone = removed_by(made)
            barrier = frozenset().union(*(query.barrier(gone) for query in queries))
        elif barrier is None:
            # It works here, but did not on the table. Anything nearby might make the difference.
            barrier = run.blockers.union(*(query.blockers for query in queries)) - gone
        for charge in self._next_charges(chosen, barrier, gone, spare - 1):
            yield from self._extended(chosen | {charge}, spare - 1, or_fewer)

    def _in_order(self, chosen: frozenset[Charge]) -> tuple[Plan, list[Charge]]:
        """The charges that can be made one after another, and those that are shut out."""
        made: Plan = ()
        waiting = sorted(chosen)
        while ready := [c for c in waiting if self._relaxation.query(c).is_open(removed_by(made))]:
            made += tuple(ready)
            waiting = [charge for charge in waiting if charge not in ready]
        return made, waiting

    def _next_charges(
        self, chosen: frozenset[Charge], barrier: Blockers, gone: Blockers, spare: int
    ) -> Iterator[Charge]:
        """Those that remove part of a barrier. The ones that can be made at once come first."""
        relaxation, busy, later = self._relaxation, {charge.friend for charge in chosen}, []
        removed = removed_by(chosen)
        for blocker in sorted(barrier - busy, key=self._detour):
            for charge in sorted(relaxation.charges_removing(blocker), key=self._effort):
                relaxation.budget.spend(_PRICE_OF_A_SET)
                if charge.friend in busy or chosen | {charge} in self._seen:
                    continue
                self._seen.add(chosen | {charge})
                if self._needs_more_than(spare, removed | charge.removes):
                    continue
                if relaxation.query(charge).is_open(gone):
                    yield charge
                else:
                    later.append(charge)
        yield from later

    def _detour(self, blocker: str) -> tuple[bool, float, str]:
        relaxation = self._relaxation
        at = relaxation.table.model(blocker).at
        by_way_of = math.dist(relaxation.runner.at, at) + math.dist(at, relaxation.goal)
        return blocker in relaxation.targets, snapped(by_way_of), blocker

    def _effort(self, charge: Charge) -> tuple[float, int, str, tuple[str, ...]]:
        model = self._relaxation.table.model
        far = max(math.dist(model(charge.friend).at, model(e).at) for e in charge.touches)
        return snapped(far), len(charge.touches), charge.friend, charge.touches

    def _needs_more_than(self, spare: int, gone: Blockers) -> bool:
        """Two lower bounds, neither of which asks whether any charge can be made."""
        friends = self._relaxation.targets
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
        self._relaxation.budget.spend(_PRICE_OF_A_SET)
        if self._barriers_apart(gone) > spare:
            return False
        if self._run.is_open(gone):
            return True
        zones = sorted(self._run.barrier(gone), key=self._detour) if spare else []
        lifts = (lifted for zone in zones for lifted in self._lifts(zone))
        return any(self._could_open(gone | lifted, spare - 1) for lifted in lifts)

    def _find_lifts(self, zone: str) -> list[Blockers]:
        return sorted(
            {charge.lifts for charge in self._relaxation.charges_removing(zone)}, key=sorted
        )

    def _find_companions(self, blocker: str) -> Blockers:
        """All that a charge which removes `blocker` might remove."""
        return removed_by(self._relaxation.charges_removing(blocker))

    def are_hopeless(self) -> bool:
        """Whether the way would stay shut even if each friend could charge again and again."""
        relaxation, run = self._relaxation, self._run
        gone = frozenset(relaxation.targets)
        while not run.is_open(gone):
            first = run.barrier(gone)
            if not first:
                return True
            zones = sorted(
                relaxation.lifters.keys() - gone, key=lambda z: (z not in first, self._detour(z))
            )
            charges = (charge for zone in zones for charge in relaxation.charges_removing(zone))
            made = next((c for c in charges if relaxation.query(c).is_open(gone)), None)
            if made is None:
                return True
            gone |= made.lifts
        return relaxation.any_facing and relaxation.is_too_tight(gone.union(relaxation.lifters))
