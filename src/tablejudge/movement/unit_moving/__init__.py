"""Plans that move a whole unit: to a place, or as a charge."""
