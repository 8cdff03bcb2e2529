"""Each rule of movement, once. Every question about movement asks here."""
