"""Searches for moves that the rules allow. They return facts, in millimetres."""
