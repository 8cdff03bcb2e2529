"""Read and write the values of rule options."""

from collections.abc import Mapping

from tablejudge.errors import quoted
from tablejudge.table.flaws import Flaw, under
from tablejudge.table.options import OPTIONS, OptionValue
from tablejudge.table.plain import Data
from tablejudge.table.spelling import choose, yes_or_no
from tablejudge.table.units import Units, degrees, millimetres, plain_number, tidy, written


def read_options(given: object, units: Units) -> dict[str, OptionValue]:
    """Options as a file or a question writes them, with their lengths in millimetres."""
    if not isinstance(given, Mapping):
        raise Flaw(f"expected options such as {{zone_from: centre}}, not {quoted(given)}.")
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
    """An option's value as a file in `units` would write it."""
    if isinstance(value, str | bool):
        return value
    return units.write(value) if OPTIONS[name].kind == "length" else written(value)


def spoken_value(name: str, value: OptionValue, units: Units) -> str:
    """An option's value for a sentence or a listing."""
    suffix = {"length": f" {units.name}", "angle": "°"}.get(OPTIONS[name].kind, "")
    written = written_value(name, value, units)
    return f"{written:.6g}{suffix}" if isinstance(written, float) else f"{written}{suffix}".lower()


def options_schema() -> Data:
    """The JSON Schema of a group of options."""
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
