"""All that a source sees of a field, exactly.

1. `sectors` sorts the blockers round the source, nearest first, and drops those that are hidden.
2. `shadows` finds where their shadows can end, and `outlines` the edges that can be lit.
3. `region` cuts the field along both, and keeps the cells of which one point is seen.

What stops a line is decided by the kernels of `sight`.
"""
