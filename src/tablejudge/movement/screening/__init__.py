"""Whether a screen of defenders is sealed, and where its gaps are."""
