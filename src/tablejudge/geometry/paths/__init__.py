"""Shortest paths for a point among convex, rounded obstacles.

`space.Space` is the way in. Behind it, `layout`, `clearance`, `arcs`, `search`, `polyline` and
`flood` are kernels, which run plain or compiled; the other modules are ordinary Python.
"""
