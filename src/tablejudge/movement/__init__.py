"""The rules of movement: table and question in, answer and evidence out."""
