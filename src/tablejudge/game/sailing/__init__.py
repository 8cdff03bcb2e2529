"""A ship's course, and the shot at its end."""
