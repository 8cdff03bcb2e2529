"""Find where things lie from a picture of them."""
