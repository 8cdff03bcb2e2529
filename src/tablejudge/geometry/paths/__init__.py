"""Shortest paths for a point among convex, rounded obstacles. `graph` is the way in."""
