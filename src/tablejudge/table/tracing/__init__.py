"""Tables that were traced from a photo.

`marks` is what such a table keeps, and `entries` the same in a file. `guessing` tells which corners
were marked, `bundle` fits everything to the marks at once, and `drafts` makes a table from them.
"""
