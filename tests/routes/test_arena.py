"""The 160 published shortest paths across the Moving AI `arena` map."""

import csv

import pytest
import shapely
from shapely.ops import nearest_points

import tablejudge

pytestmark = pytest.mark.compiled

#: Millimetres to a map unit, so that a 0.001 mm base is a point to within the data's precision.
SCALE = 100


def walkable(mesh):
    _, _, counts, *lines = mesh.read_text().splitlines()
    vertices = int(counts.split()[0])
    points = [[float(word) * SCALE for word in line.split()[:2]] for line in lines[:vertices]]
    cells = [[int(word) for word in line.split()] for line in lines[vertices:] if line.strip()]
    return shapely.union_all([shapely.Polygon([points[n] for n in c[1 : c[0] + 1]]) for c in cells])


def test_all_published_lengths(shared_data):
    floor = walkable(shared_data / "arena" / "arena.mesh")
    side = 50 * SCALE
    terrain = [
        {
            "id": f"wall{n}",
            "polygon": wall.exterior.coords[:],
            "holes": [h.coords[:] for h in wall.interiors],
        }
        for n, wall in enumerate(shapely.box(0, 0, side, side).difference(floor).geoms)
    ]
    clear_of_walls = floor.buffer(-0.001)
    with (shared_data / "arena" / "arena_lengths.tsv").open() as file:
        rows = [
            [float(cell) * SCALE for cell in row] for row in list(csv.reader(file, "excel-tab"))[1:]
        ]
    assert len(rows) == 160
    for *ends, length in rows:
        start, goal = (
            nearest_points(clear_of_walls, shapely.Point(at))[0].coords[0]
            for at in (ends[:2], ends[2:])
        )
        mover = {"id": "dot", "side": "a", "base": {"diameter": 0.001}, "at": start}
        table = tablejudge.load(
            {"rules": "netepic", "size": [side, side], "terrain": terrain, "models": [mover]}
        )
        assert tablejudge.route(table, "dot", goal).length == pytest.approx(
            length, abs=1.5e-4 * SCALE
        )
