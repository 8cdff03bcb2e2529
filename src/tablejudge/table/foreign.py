"""Know other programs' files by their keys, so as to say what can be read instead."""

from tablejudge.table.flaws import Flaw
from tablejudge.table.spelling import key_in

READABLE = (
    "tablejudge reads its own files, Universal VTT maps (.dd2vtt, .uvtt, .df2vtt) "
    "and sheets of models (.csv)."
)
_LIST_THEM = "List the models in a sheet, with id, side, base, x and y."
#: Keys that none of our files has at its top.
_SIGNS = {
    ("roster", "forces"): ("an army roster", _LIST_THEM),
    ("ObjectStates", "SaveName"): ("a Tabletop Simulator save", _LIST_THEM),
    ("walls", "tokens", "tiles", "_stats", "navName", "gridType"): (
        "a Foundry scene",
        "Export its map as Universal VTT.",
    ),
}


def refuse_foreign(data: object) -> None:
    """Raises `Flaw` for a file that is plainly another program's."""
    if key_in(data, "rules", "size", "resolution"):
        return
    for keys, (what, mend) in _SIGNS.items():
        if key_in(data, *keys):
            raise Flaw(f"this looks like {what}, which cannot be read. {READABLE} {mend}")
