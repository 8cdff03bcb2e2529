"""The region that a convex source sees."""
