"""Every rule option, declared once. A game's own values live in its pack, not here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from tablejudge.errors import quoted
from tablejudge.model.units import Units, degrees, millimetres, plain_number, tidy, written
from tablejudge.model.validation import Data, ValidationError, choose, under, yes_or_no

OptionValue = str | bool | float
Kind = Literal["choice", "flag", "length", "angle", "share", "whole"]
Topic = Literal["sight", "shooting", "move", "unit", "barrage"]


class Option(NamedTuple):
    """What an option takes and decides. A `reading` settles a text that can be read two ways."""

    kind: Kind
    topic: Topic
    help: str
    choices: tuple[str | bool, ...] = ()
    reading: bool = False


def _choice(topic: Topic, help: str, *choices: str | bool, reading: bool = True) -> Any:
    kind: Kind = "flag" if isinstance(choices[0], bool) else "choice"
    return field(default=choices[0], metadata={"is": Option(kind, topic, help, choices, reading)})


def _number(kind: Kind, topic: Topic, help: str, default: float = 0) -> Any:
    return field(default=default, metadata={"is": Option(kind, topic, help)})


@dataclass(frozen=True)
class Options:
    """The options in force: lengths in millimetres, angles in degrees.

    The defaults here stand only where a pack is silent.
    """

    viewpoint: Literal["any", "single"] = _choice(
        "sight", "Whether lines may start anywhere on the base, or all at one point.",
        "any", "single",
    )  # fmt: skip
    seen_needed: float = _number(
        "share",
        "sight",
        "More than this share of the target must be seen for full visibility.",
        0.5,
    )
    models_block: Literal["all", "other-units", "enemies", "none"] = _choice(
        "sight", "Which models block sight: all, other units', the shooter's enemies, or none.",
        "all", "other-units", "enemies", "none", reading=False,
    )  # fmt: skip
    see_over: Literal["either", "target"] = _choice(
        "sight", "A piece is seen over if it is lower than either model, or only than the target.",
        "either", "target",
    )  # fmt: skip
    half_in_arc: Literal["full", "partial"] = _choice(
        "shooting", "The verdict when exactly half of the target is in the arc.", "full", "partial"
    )
    lines_from: Literal["position", "whole-base"] = _choice(
        "shooting", "Whether a shot's lines start on the firing edge or anywhere on the base.",
        "position", "whole-base",
    )  # fmt: skip
    line_in_arc: bool = _choice(
        "shooting", "Whether a shot needs a clear line to a part that is inside the arc.",
        True, False,
    )  # fmt: skip
    broadside_spread: float = _number(
        "angle", "shooting", "How far the edges of the left and right arcs lean outwards."
    )
    end_spread: float = _number(
        "angle", "shooting", "How far the edges of the front and rear arcs lean outwards."
    )
    arc_needed: float = _number(
        "share", "shooting", "The share of the target that must be in the arc for a full shot.", 0.5
    )
    filled_arc_counts: bool = _choice(
        "shooting", "House rule: a target that spans the arc from edge to edge counts as in it.",
        False, True, reading=False,
    )  # fmt: skip
    unmasked_needed: float = _number(
        "share", "shooting",
        "House rule: the share of the firing edge that needs a clear line, or the shot is partial.",
    )  # fmt: skip
    partial_to_hit: int = _number(
        "whole", "shooting", "The to-hit modifier for a partly visible target."
    )

    closest_first: bool = _choice(
        "shooting", "Whether the closest enemy in an arc is the usual target.",
        False, True, reading=False,
    )  # fmt: skip

    zone_radius: float = _number("length", "move", "How far a zone of control reaches.")
    zone_from: Literal["edge", "centre"] = _choice(
        "move", "Whether a zone is measured from the base's edge or its centre.", "edge", "centre"
    )
    zone_edge: Literal["outside", "inside"] = _choice(
        "move", "Whether a base exactly on a zone's edge is outside it or inside.",
        "outside", "inside",
    )  # fmt: skip
    charge_through: Literal["none", "overlapping", "nearest"] = _choice(
        "move", "Which other zones a charge may cross: none, those that cover its point of "
        "contact, or those of models no nearer than its target.",
        "none", "overlapping", "nearest",
    )  # fmt: skip
    on_entry: Literal["forbid", "free-shot"] = _choice(
        "move", "Whether passing through a zone is illegal, or gives its owner a free shot.",
        "forbid", "free-shot",
    )  # fmt: skip
    moved_keeps_zone: bool = _choice(
        "move", "Whether a model that has finished its move still has a zone.", True, False
    )
    pass_friends: bool = _choice(
        "move", "Whether a mover may pass over friendly bases.", False, True
    )
    contact_gap: float = _number("length", "move", "Bases this close are in contact.")
    zone_binds: Literal["pinnable", "all", "none"] = _choice(
        "move", "Whom a zone binds: enemies that its model can pin, all enemies, or nobody.",
        "pinnable", "all", "none", reading=False,
    )  # fmt: skip
    zone_lost: Literal["pinned", "contact"] = _choice(
        "move", "Whether a model loses its zone only when pinned, or on any enemy's contact.",
        "pinned", "contact", reading=False,
    )  # fmt: skip
    start_inside: Literal["no-closer", "must-leave"] = _choice(
        "move", "A mover that starts in a zone may come no closer, or must end outside it.",
        "no-closer", "must-leave", reading=False,
    )  # fmt: skip

    attackers: int = _number(
        "whole", "move", "The most enemies that may touch one model; 0 for any."
    )
    pinned_may_move: bool = _choice(
        "move", "Whether a model that is pinned by contact may still move.",
        False, True, reading=False,
    )  # fmt: skip

    coherency: float = _number("length", "unit", "The longest link in a coherent unit's chain.")
    coherency_from: Literal["edge", "centre"] = _choice(
        "unit", "Whether a link is measured between bases' edges or centres.", "edge", "centre"
    )
    template: float = _number("length", "barrage", "The barrage template's diameter.")
    under_template: Literal["touched", "centre", "half"] = _choice(
        "barrage", "What of a stand must be under the template: any part, its centre, or half.",
        "touched", "centre", "half",
    )  # fmt: skip


OPTIONS: Mapping[str, Option] = {option.name: option.metadata["is"] for option in fields(Options)}


def read_options(given: object, units: Units) -> dict[str, OptionValue]:
    """Read options as a file or a question writes them, with lengths in millimetres."""
    if not isinstance(given, Mapping):
        raise ValidationError(
            f"expected options such as {{zone_from: centre}}, not {quoted(given)}."
        )
    options: dict[str, OptionValue] = {}
    for key, value in given.items():
        with under(str(key)):
            name = choose(key, OPTIONS, "option")
            if name in options:
                raise ValueError(f"{name} is given twice. Keep one.")
            options[name] = _read_value(name, value, units)
    return options


def _read_value(name: str, value: object, units: Units) -> OptionValue:
    match OPTIONS[name].kind:
        case "choice":
            return choose(value, [str(choice) for choice in OPTIONS[name].choices], "value")
        case "flag":
            return yes_or_no(value)
        case "length":
            number = millimetres(value, units.mm)
            allowed, wanted = number >= 0, "a length of 0 or more"
        case "angle":
            number = degrees(value)
            allowed, wanted = 0 <= number <= 90, "an angle from 0 to 90 degrees"
        case "share":
            number = plain_number(value)
            allowed, wanted = 0 <= number <= 1, "a share from 0 to 1, such as 0.5 or '50%'"
        case "whole":
            number = tidy(plain_number(value))
            allowed, wanted = isinstance(number, int), "a whole number"
            if name == "attackers":
                allowed, wanted = allowed and number >= 0, "a whole number, or 0 for no limit"
    if not allowed:
        raise ValueError(f"expected {wanted}, not {quoted(value)}.")
    return number


def written_value(name: str, value: OptionValue, units: Units) -> OptionValue:
    """Write an option's value as a file in `units` would."""
    if isinstance(value, str | bool):
        return value
    return units.write(value) if OPTIONS[name].kind == "length" else written(value)


def spoken_value(name: str, value: OptionValue, units: Units) -> str:
    """Say an option's value, for a sentence or a listing."""
    suffix = {"length": f" {units.name}", "angle": "°"}.get(OPTIONS[name].kind, "")
    written = written_value(name, value, units)
    return f"{written:.6g}{suffix}" if isinstance(written, float) else f"{written}{suffix}".lower()


def options_schema() -> Data:
    """Make the JSON Schema of a group of options."""
    properties = {
        name: {
            "description": option.help,
            **(
                {"enum": list(option.choices)} if option.choices else {"type": ["number", "string"]}
            ),
        }
        for name, option in OPTIONS.items()
    }
    return {"type": "object", "properties": properties, "additionalProperties": False}
