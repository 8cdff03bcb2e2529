"""Where something can be put: a base among solids, and a disc over most bases."""
