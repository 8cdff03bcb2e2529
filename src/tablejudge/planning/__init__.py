"""Shortest routes and reach, searched in the mover's configuration space."""
