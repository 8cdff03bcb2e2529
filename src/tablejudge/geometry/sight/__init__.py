"""How much of one base can be seen from another, exactly.

A *look* runs from a source to a target:

1. `corridors` keeps the blockers that can stand between the two.
2. `bitangents` finds their edges and discs, and the lines on which a gap opens or shuts.
3. `cells` cuts the target along those, so that each cell is wholly seen or hidden, and tests one
   point of each.
4. `looks` adds up the cells. Its `Blockers` is the way in from Python.

Functions marked `@kernel` run plain or compiled.
"""
