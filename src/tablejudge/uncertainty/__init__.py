"""What every question shares: its declaration, its fields, its answer and its wording."""
