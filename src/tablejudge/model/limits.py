"""Limits on input, which are well above any real game and low enough to refuse at once."""

FILE_BYTES = 5_000_000
#: A Universal VTT map carries its picture.
MAP_BYTES = 100_000_000
NESTING = 32
#: A file may hold this many values, counting each use of a YAML alias in full.
VALUES = 500_000
MODELS = 5_000
TERRAIN = 5_000
#: All the terrain on a table may have this many corners.
CORNERS = 50_000
#: No coordinate or length may exceed this many millimetres, or a double loses the tolerance.
LENGTH = 1_000_000.0
#: A base is at least this many millimetres wide.
SMALLEST_BASE = 0.001
#: A model may have this many weapons at one position.
WEAPONS = 50
NAME_LETTERS = 200
WAYPOINTS = 10_000
MOVES = 5_000
#: One game, or one `play`, may have this many actions.
ACTIONS = 50_000
GRID_POINTS = 1_000_000
#: A map of cover may take about this many looks from an enemy to a point.
LOOKS = 5_000_000
#: These limit a tracing's marks on all its pieces, its tape measurements, and its photo's sides.
MARKS, TAPES, PIXELS = 1_000, 30, 100_000
#: One chain of `extends` may have this many packs.
PACK_CHAIN = 20
#: One course may have this many steps.
STEPS = 10
