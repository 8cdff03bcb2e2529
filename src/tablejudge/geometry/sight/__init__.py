"""How much of one base can be seen from another, exactly.

A *look* runs from a source to a target:

1. `corridors` and `occluders` keep the edges and discs that can stand between the two.
2. `bitangents` finds the lines on which a gap between them opens or shuts.
3. `cuts` and `cells` cut the target along those, so that each cell is wholly seen or hidden.
4. `rays` tests one point of each cell.

`looks` adds up the cells, and `measure` is the way in from Python.
Functions marked `@kernel` run plain or compiled.
"""
