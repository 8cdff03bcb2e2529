"""The rules of sight: table and question in, answer and evidence out."""
