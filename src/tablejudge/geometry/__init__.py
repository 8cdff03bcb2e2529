"""Shapes, distance, visibility and shortest paths, in millimetres. Knows nothing of games."""
