"""A rule in our words, with the pack's authority for it."""

from collections.abc import Iterator

from tablejudge.table.options import OPTIONS
from tablejudge.table.table import Table

#: An option's name, an assumption's key, or an entry of the pack such as `("weapons", "heavy")`.
Basis = str | tuple[str, str]


def cited(table: Table, rule: str, *bases: Basis) -> str:
    """`rule` as a sentence that ends in the sources of all that it rests on.

    >>> import tablejudge
    >>> cited(tablejudge.example("example-a"), "Arcs are strips", "broadside_spread")
    'Arcs are strips (assumed).'
    """
    found = dict.fromkeys(source for basis in bases for source in _source(table, basis))
    if "assumed" in found and len(found) > 1:
        del found["assumed"]
        found["partly assumed"] = None
    return f"{rule} ({'; '.join(found) or f'the {table.pack.name} rules give no source'})."


def _source(table: Table, basis: Basis) -> Iterator[str]:
    if isinstance(basis, str) and basis not in OPTIONS:
        yield from ["assumed"] if basis in table.pack.assumptions else []
    elif basis in dict(table.overrides):
        yield "an option set for this table"
    elif origin := table.pack.origins.get(("options", basis) if isinstance(basis, str) else basis):
        if basis in table.pack.assumed_keys and origin.source:
            yield origin.source
        yield "assumed" if origin.assumed else origin.source or f"the {origin.pack} rules"
