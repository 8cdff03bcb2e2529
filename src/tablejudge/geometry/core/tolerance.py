"""The tolerances.

They serve in comparisons, and as margins on the boxes and shapes that a search tries. A length that
is reported should come from the true shapes, since a shape grown or shrunk by one shows in it.
"""

#: Things within this many millimetres touch. It is far below what a tape shows and far above the
#: rounding of a double at table sizes (about 1e-13 mm).
TOLERANCE = 1e-6

#: Points within this many millimetres are one point, worked out in two ways.
ROUNDING = 1e-9

#: A corner within this many millimetres of the line between its neighbours is only rounding.
STRAIGHT = 1e-10

#: A share this close to a threshold is on it.
SHARE_TOLERANCE = 1e-9

#: A drawn curve strays at most this many millimetres from the true one.
CURVE_ERROR = 0.01


def snapped(length: float) -> float:
    """Round a length for sorting, so that rounding error cannot choose between equal ones."""
    return round(length / TOLERANCE) * TOLERANCE
