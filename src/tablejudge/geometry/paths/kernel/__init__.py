"""The hot loops of shortest paths, written once to run plain or compiled."""
