"""The two tolerances. Use them in comparisons only: a shape shrunk by one shows in the lengths."""

#: Millimetres. Things this close touch. It is far below what a tape shows and far above the
#: rounding of a double at table sizes (about 1e-13 mm).
TOLERANCE = 1e-6

#: A share this close to a threshold is on it.
SHARE_TOLERANCE = 1e-9
