"""Shortest paths for a point among convex, rounded obstacles. `space.Space` is the way in."""
