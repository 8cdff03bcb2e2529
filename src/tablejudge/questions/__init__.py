"""The list of questions, `ask`, and the case runner."""
