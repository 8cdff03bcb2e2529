"""How much we accept: well above any real game, and low enough to refuse at once."""

FILE_BYTES = 5_000_000
#: A Universal VTT map carries its picture.
MAP_BYTES = 100_000_000
NESTING = 32
#: Values in one file, counting each use of a YAML alias in full.
VALUES = 500_000
MODELS = 5_000
TERRAIN = 5_000
#: The corners of all the terrain on a table.
CORNERS = 50_000
#: Any coordinate or length, in millimetres. Beyond this a double cannot hold the tolerance.
LENGTH = 1_000_000.0
#: The width of a base, in millimetres.
SMALLEST_BASE = 0.001
#: The weapons at one position of one model.
WEAPONS = 50
NAME_LETTERS = 200
WAYPOINTS = 10_000
MOVES = 5_000
#: The actions in one game, or one `play`.
ACTIONS = 50_000
GRID_POINTS = 1_000_000
#: A tracing's marks on all its pieces, its tape measurements, and a side of its photo.
MARKS, TAPES, PIXELS = 1_000, 30, 100_000
#: Packs in one chain of `extends`.
PACK_CHAIN = 20
#: The steps of one course.
STEPS = 10
