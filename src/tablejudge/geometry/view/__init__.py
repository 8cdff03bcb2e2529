"""All that a source sees of a field, exactly.

1. `shadows` sorts the blockers round the source, nearest first, and drops those that are hidden.
   It finds where their shadows can end, and the edges that can be lit.
2. `region` cuts the field along both, and keeps the cells of which one point is seen.

What stops a line is decided by the kernels of `sight`.
"""
