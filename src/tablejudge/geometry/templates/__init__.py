"""A round template over bases: which it catches, and where it catches most."""
