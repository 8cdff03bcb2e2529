"""Plans of several charges that open a way."""
