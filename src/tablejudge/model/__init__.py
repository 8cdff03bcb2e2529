"""The immutable table, rule packs and units, and the files that hold them."""
