"""Rulings on what the players declare: a move, a phase, a unit's coherency and a barrage."""
