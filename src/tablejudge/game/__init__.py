"""Getting from one position to the next: actions, games, and questions about a whole turn."""
