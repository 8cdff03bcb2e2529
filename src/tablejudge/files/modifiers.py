"""A pack's modifiers: folded over those that it extends, and checked against one another."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import permutations
from typing import get_args

from tablejudge.errors import quoted, suggest
from tablejudge.model.pack import CONDITIONS, Lookup, Modifier, Pack
from tablejudge.model.validation import Data, ValidationError, choose, find_name, under

#: A modifier may have these keys only if it goes by that.
_ONLY_FOR = {"over": "range", "up_to": "range", "excludes": "player", "when_partial": "cover"}


def fold_modifier(said: Data, inherited: Modifier | None, pack: Pack) -> Modifier:
    """Make a modifier of the keys that a pack gives it, over those of the one that it extends."""
    if inherited and said.get("by", inherited.by) != inherited.by:
        inherited = None
    if not (inherited or "by" in said):
        hint = suggest("", CONDITIONS + get_args(Lookup))
        raise ValidationError(f"a new modifier needs `by`, which says when it applies. {hint}")
    usual = inherited or Modifier(said["by"])
    for key in (key for key in said if _ONLY_FOR.get(key, usual.by) != usual.by):
        raise ValidationError(
            f"this is only for a modifier by {_ONLY_FOR[key]}. Remove it.", (key,)
        )
    with under("not_with"):
        weapons = (_weapon(name, pack) for name in said.get("not_with", usual.not_with))
        modifier = usual._replace(**said)._replace(not_with=tuple(weapons))
    if usual.by not in CONDITIONS:
        return modifier._replace(value=0, values=_values(said, usual, modifier.not_with, pack))
    if "values" in said:
        raise ValidationError(f"a modifier by {usual.by} has one value. Write value.", ("values",))
    if not (inherited or "value" in said or usual.by == "partial"):
        raise ValidationError("'value' is missing. Add it.")
    if usual.by == "range" and modifier.over is None and modifier.up_to is None:
        raise ValidationError("a modifier by range needs `over`, `up_to` or both.")
    if usual.by == "range" and _band(modifier)[0] >= _band(modifier)[1]:
        raise ValidationError("no range is both over the one and up to the other. Raise up_to.")
    return modifier


def _values(said: Data, usual: Modifier, not_with: Sequence[str], pack: Pack) -> dict[str, int]:
    values, what = dict(usual.values), usual.by.rpartition("-")[2]
    if "value" in said:
        # A bare number changes the only value that there is, and 0 turns them all off.
        if "values" in said or not values or (len(values) > 1 and said["value"]):
            hint = f"Write values: {{{next(iter(values), 'NAME')}: {said['value']}}}."
            raise ValidationError(f"a modifier by {usual.by} has a value for each {what}. {hint}")
        return dict.fromkeys(values, int(said["value"]))
    known: Mapping[str, Mapping[str, object]] = {
        "weapon": pack.weapons, "speed": pack.speeds, "orders": pack.orders, "class": pack.classes
    }  # fmt: skip
    given: dict[str, int] = {}
    for word, value in said.get("values", {}).items():
        with under("values", word):
            if what == "size":
                name = find_name(word, values) or word
            else:
                name = _weapon(word, pack) if what == "weapon" else choose(word, known[what], what)
                name = getattr(known[what].get(name), "name", name)
            if given.setdefault(name, value) != value:
                raise ValueError(f"{quoted(name)} is given two values. Keep one.")
            if value and what == "weapon" and name in not_with:
                raise ValueError("not_with says that this weapon has no modifier. Remove one.")
    if not (values or given):
        raise ValidationError(f"'values' is missing. Add one for each {what} that counts.")
    return values | given


def _weapon(name: str, pack: Pack) -> str:
    """Find a weapon's own name. A pack without weapons may name those that its models list."""
    return choose(name, pack.weapons, "weapon") if pack.weapons else name


def _band(modifier: Modifier) -> tuple[float, float]:
    over, up_to = modifier.over, modifier.up_to
    return -math.inf if over is None else over, math.inf if up_to is None else up_to


def checked_modifiers(modifiers: dict[str, Modifier], own: Collection[str]) -> dict[str, Modifier]:
    """Refuse modifiers that contradict each other. An error lies with one of the pack's `own`."""
    for (name, one), (other_name, other) in permutations(modifiers.items(), 2):
        if not find_name(name, own):
            continue
        if one.is_for_partial and other.is_for_partial:
            problem = f"{other_name} counts a partial shot already. Change that one instead."
            raise ValidationError(problem, (name,))
        (low, high), (other_low, other_high) = _band(one), _band(other)
        are_opposed = one.by == other.by == "range" and one.value * other.value < 0
        if are_opposed and max(low, other_low) < min(high, other_high):
            problem = f"some ranges would get both this and {other_name}, which is its opposite."
            raise ValidationError(f"{problem} Move one of their limits.", (name,))
    for name, each in modifiers.items():
        others = [other for other in modifiers if other != name and modifiers[other].by == "player"]
        with under(name, "excludes"):
            names = tuple(choose(word, others, "factor") for word in each.excludes)
        modifiers[name] = each._replace(excludes=names)
    if modifiers and not any(each.is_for_partial for each in modifiers.values()):
        return {"partial": Modifier("partial"), **modifiers}
    return modifiers
