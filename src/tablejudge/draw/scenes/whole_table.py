"""A table with no question asked."""

from tablejudge.draw import styles
from tablejudge.draw.scene import Scene, figure
from tablejudge.explain.findings import counted
from tablejudge.geometry.regions import region_of, union
from tablejudge.model.table import Table
from tablejudge.rules.zones import zone_of


def table_scene(table: Table) -> Scene:
    units = table.units
    size = f"{units.figure(table.size[0])} \u00d7 {units.say(table.size[1])}"
    models = counted(len(table.models), "model")
    scene = Scene(table, f"{table.pack.name} rules, {size}, {models}")
    scene.show_whole_table()
    scene.focus += [model.bounds for model in table.models]
    # One outline round each side's zones shows where a line holds and where it leaks.
    for side in sorted({model.side for model in table.models}):
        zones = (zone_of(table, model) for model in table.models if model.side == side)
        held = union([region_of(zone) for zone in zones if zone])
        scene.under.append(figure(styles.FAINT_ZONE, held.outlines))
    return scene
