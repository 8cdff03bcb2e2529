"""Reading, saving and importing files."""
