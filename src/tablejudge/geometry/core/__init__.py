"""The one shape, and the one copy of each primitive that the rest of geometry is built from."""
